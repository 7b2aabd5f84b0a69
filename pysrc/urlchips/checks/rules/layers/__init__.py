"""Double encoding, and the nested URLs that only look like it."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from urlchips import limits
from urlchips.checks.check import Spot, Stage, Trigger, Use, check, spot
from urlchips.checks.rules.layers.exceptions import is_meant
from urlchips.checks.rules.percent_signs import before_words, wildcards
from urlchips.checks.subject import Subject
from urlchips.codec.decoding import decode, origins, peel
from urlchips.codec.sets import HEX
from urlchips.patterns import regex
from urlchips.url.parts import Url
from urlchips.url.scan.likeness import is_absolute
from urlchips.url.scan.marks import SEARCHES
from urlchips.url.sign_ins import is_in_sign_in
from urlchips.url.splice import Splice

_TWICE = regex(f"%25({HEX}{{2}})")
_TWICE_RUN = regex(f"(?:%25{HEX}{{2}})+")
_HEX_PAIR = regex(f"{HEX}{{2}}")
_OUTER_SIGN = regex(f"%25(?={HEX}{{2}})")
_ONCE = regex(f"%(?!25){HEX}{{2}}")
_TWICE_OR_LEFT = regex(f"%25(?={HEX}{{2}})|%(?:2[4BbCc]|3[Aa]|40)")
_LAYERED = regex(f"%(?:25)+{HEX}{{2}}")
_LITERAL_PERCENT = regex(f"%25(?!{HEX}{{2}})")
# Every encoder escapes these, so one that is escaped only once has been through only one.
_ESCAPED_ONCE = regex("(?i)%(?:20|22|3C|3E|7B|7D)")
# A query held in a value, as in OAuth's `state`, has escapes of its own. Base64's padding is no query.
_INNER_QUERY = regex(r"(?i)[\w.-]+%3D(?!%3D|\Z)")
_RELATIVE = regex(r"[^\s/?]*(?:/|\?[^=]*=)")
_WHOLE_LINK = regex(
    r"(?i)(?:[a-z][a-z0-9.-]*%(?:25)*3A(?:%(?:25)*2F){2}|mailto%(?:25)*3A"
    r"|(?:[a-z0-9-]+\.)+[a-z]{2,}%(?:25)*2F)[^/?#]*"
)
_BEFORE_PAIRS = regex(r"(?=[^/?=]*=)|[^?]*\?")
_SEGMENT = regex("[^/]+")
_CELL = regex("=([^&]*)|[^&=]+")
# Turkish writes the sign first. The space after the number has only one layer.
_PERCENTAGE = regex(r"(?:\A|(?<=[+ ])|(?<=%20))%25\d\d(?:[+ ]|%20)")
# A word after a wildcard, or a number between two. A second layer would have made the last one `%2525`.
_SEARCH_PATTERN = regex(r"%25(?:[a-f]{2}[a-z]{2}|[0-9]+%25\Z)")
_LONGEST_PHRASE = 2000
_HANDED_BACK = ("state", "nonce", "relaystate", "wctx")
_FIRST_LATIN_1_LETTER = 0xC0


class _Odds(IntEnum):
    """That a second layer is damage."""

    NONE = 0
    PERHAPS = 1
    SURE = 2


class Unit(NamedTuple):
    """A stretch that is encoded as a whole: a path segment, a parameter's name or value."""

    start: int
    text: str
    is_value: bool


def units(url: Url) -> Iterator[Unit]:
    text = url.text
    for part in ("username", "password", "host", "port"):
        typed = url.get(part)
        if typed and not typed.startswith("["):  # `%25` introduces an IPv6 zone
            yield Unit(url.span(part)[0], typed, is_value=False)
    for part in ("path", "query", "fragment"):
        start, end = url.span(part)
        if start < 0:
            continue
        pairs_at = end
        if part == "query":
            pairs_at = start
        elif part == "fragment" or url.get("host") is None:
            # Sign-in tokens, a route with a query, or a query pasted alone.
            pairs = _BEFORE_PAIRS.match(text, start, end)
            pairs_at = pairs.end() if pairs else end
        for segment in _SEGMENT.finditer(text, start, pairs_at):
            yield Unit(segment.start(), segment[0], is_value=False)
        for cell in _CELL.finditer(text, pairs_at, end):
            is_value = cell[1] is not None
            yield Unit(cell.start() + is_value, cell[is_value], is_value)


def is_nested(unit: Unit) -> bool:
    """Whether a unit holds a URL or a path, whose own escapes rightly have a second layer."""
    decoded = decode(unit.text[:400])
    return is_absolute(decoded) or bool(unit.is_value and _RELATIVE.match(decoded))


def is_openable(decoded: str) -> bool:
    """Whether a parameter's decoded value can be taken apart as a URL of its own."""
    return is_absolute(decoded) or (decoded.startswith("/") and len(decoded) > 1)


def is_whole_link(url: Url) -> bool:
    return "%" in url.text and bool(_WHOLE_LINK.fullmatch(url.text, *url.extent))


def is_everything(unit: Unit, url: Url) -> bool:
    return (unit.start, unit.start + len(unit.text)) == url.extent


@check(
    "double-encoded",
    "warning",
    Trigger({"%": f"25{HEX}{{2}}"}, odd_start=True),
    uses=Use.READING,
    sure=Stage.CONTENT,
)
def double_encoded(subject: Subject) -> Iterator[Spot]:
    return second_layer(subject.url) if subject.setting.use is Use.DECODE else mendable(subject.url)


def is_too_deep(subject: Subject) -> bool:
    """Outside a signed URL, double encoding is left without a fix only when it is past the limit."""
    if "%25" not in subject.text or subject.signature:
        return False
    return any(finding.fix is None for finding in subject.found(double_encoded))


def second_layer(url: Url) -> Iterator[Spot]:
    """For Decode, which changes nothing and so can point out each `%25XX` that is no percent sign."""
    if "%25" not in url.text:
        return
    for unit in units(url):
        if "%25" in unit.text and (not is_nested(unit) or is_everything(unit, url)):
            signs = _percent_signs(unit.text)
            for run in _TWICE_RUN.finditer(unit.text):
                if run.start() not in signs or len(run[0]) > len("%2520"):
                    start = unit.start + run.start()
                    found = spot(start, start + len(run[0]), twice=run[0][:5], once="%" + run[0][3:5])
                    is_percentage = _PERCENTAGE.match(unit.text, run.start())
                    yield found._replace(variant="perhaps", severity="note") if is_percentage else found


def _percent_signs(typed: str) -> set[int]:
    """Where `%25` is rightly encoded, before a word or as a wildcard: `100%25Baumwolle`, `%25berlin%25`."""
    if len(typed) > _LONGEST_PHRASE or not _TWICE.search(typed):
        return set()
    once = decode(typed)
    places = before_words(once) | (set() if "%2520" in typed else wildcards(once))
    if _SEARCH_PATTERN.match(typed):
        places.add(0)
    offsets = origins(typed) if places else []
    return {offsets[place] for place in places}


def mendable(url: Url) -> Iterator[Spot]:
    """For the tools that repair, where a false alarm would damage a healthy link."""
    if is_whole_link(url):
        start, end = url.extent
        yield spot(start, end, peel(url.text[start:end]), variant="whole")
    elif "%25" in url.text:
        for unit in units(url):
            if (odds := _odds(unit)) and not is_meant(url, unit.start, unit.text):
                found = _with_one_layer(unit, _Odds.PERHAPS if _may_be_meant(unit, url) else odds)
                yield _as_guess(found, "password") if is_in_sign_in(url, found.start) else found


def _may_be_meant(unit: Unit, url: Url) -> bool:
    """A lone escape may be what is searched for. An app may decode its `#route` before it splits it.

    What a sign-in hands back to its app is opaque, and must return exactly.
    """
    # A `%2B` is taken for a form's space, which it isn't beside another space or in a mail address.
    if "%2B" in unit.text.upper() and ("%2520" in unit.text or "%2540" in unit.text):
        return True
    if unit.is_value:
        name = re.split("[?&;#]", url.text[max(unit.start - 20, 0) : unit.start - 1])[-1]
        is_searched_for = bool(_TWICE.fullmatch(unit.text)) and name.lower() in SEARCHES
        return is_searched_for or name.lower() in _HANDED_BACK
    return 0 <= url.span("fragment")[0] <= unit.start and "%252F" in unit.text.upper()


def _as_guess(found: Spot, variant: str) -> Spot:
    return found._replace(variant=variant, offered=True, severity="note") if found.fix else found


def _with_one_layer(unit: Unit, odds: _Odds) -> Spot:
    end = unit.start + len(unit.text)
    escapes = [match.span() for match in _LAYERED.finditer(unit.text)]
    first, last = escapes[0][0], escapes[-1][1]
    marked = unit.text[first:last]
    healed = unit
    for _ in range(limits.DEPTH - 1):
        # The second encoder also escaped what the first had left, such as a form's `+`.
        layer = _TWICE_OR_LEFT if odds is _Odds.SURE else _OUTER_SIGN
        healed = healed._replace(text=layer.sub(lambda escape: decode(escape[0]), healed.text))
        if _odds(healed) is not _Odds.SURE:
            fix, twice = Splice(unit.start, end, healed.text), marked[:5]
            found = spot(unit.start + first, unit.start + last, fix, twice=twice, once="%" + twice[3:])
            return found if odds is _Odds.SURE else _as_guess(found, "perhaps")
    return spot(unit.start, end, variant="deep", limit=limits.DEPTH)


def _odds(unit: Unit) -> _Odds:
    text = unit.text
    # Encoding twice turns a literal percent sign into `%2525`, so a single one rules it out.
    if not _TWICE.search(text) or is_nested(unit) or _LITERAL_PERCENT.search(text):
        return _Odds.NONE
    if unit.is_value and (_ESCAPED_ONCE.search(text) or _INNER_QUERY.match(text)):
        return _Odds.NONE
    odds = max(_odds_of_run(text, run) for run in _TWICE_RUN.finditer(text))
    once = {escape.upper() for escape in _ONCE.findall(text)} - {"%2B"}
    # An escape with one layer speaks against damage, unless letters went through the second one with it.
    letters = not decode(decode("".join(_TWICE_RUN.findall(text)))).isascii() or "%2525" in text
    is_explained = letters and all(map(_TWICE_OR_LEFT.match, once)) and (unit.is_value or "%2F" not in once)
    return min(odds, _Odds.PERHAPS) if once and not is_explained else odds


def _odds_of_run(text: str, run: re.Match[str]) -> _Odds:
    """Whether an encoder would have written the inner escapes, unlike `%Ba` in `100%25Baumwolle`."""
    inner = _TWICE.sub(r"%\1", run[0])
    meant, is_one_escape = decode(inner), len(inner) == len("%20")
    before, after = text[max(run.start() - 1, 0) : run.start()], text[run.end() : run.end() + 1]
    if "\ufffd" in meant:
        return _odds_of_older_charset(inner, before, after)
    has_third_layer = inner == "%25" and _HEX_PAIR.match(text, run.end())
    if has_third_layer or not is_one_escape:
        return _Odds.SURE
    is_line_break = meant in "\t\r\n" and not before.isdigit()
    if meant.isalnum() or not (meant.isprintable() or is_line_break):  # No encoder is given these to escape.
        return _Odds.NONE
    # Turkish writes the sign first: `%20 indirim`.
    starts_a_number = inner[1:].isdigit() and before in ("", "+", "-", "_")
    # So does a search for all that ends in a number: `like.%2024`.
    starts_a_number |= inner[1:].isdigit() and after.isdigit() and before in (".", "'", '"')
    is_round_or_apart = inner.endswith(("0", "5")) or not after.isalpha()
    return _Odds.PERHAPS if starts_a_number and is_round_or_apart and text != "%2520" else _Odds.SURE


def _odds_of_older_charset(inner: str, before: str, after: str) -> _Odds:
    """For escapes that aren't UTF-8. They may be an older charset's letters, or percentages: `%80%90`."""
    first, *others = inner[1:].split("%")
    if others:
        starts_with_digits = first[0].isdigit() and others[0][0].isdigit()
        return _Odds.PERHAPS if starts_with_digits else _Odds.SURE
    is_letter = int(first, 16) >= _FIRST_LATIN_1_LETTER and first == first.upper()
    is_in_a_word = (before + after).strip("+-") and not before.isdigit() and not after.isupper()
    return _Odds.SURE if is_letter and is_in_a_word else _Odds.NONE
