"""Links held in another link's parameters."""

from collections.abc import Iterator

from urlchips.checks.check import Shown, Spot, Trigger, Use, check, spot
from urlchips.checks.rules.layers import Unit, is_everything, is_nested, is_openable, mendable, units
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.codec.decoding import decode, peel
from urlchips.codec.sets import HEX
from urlchips.patterns import regex
from urlchips.url.parts import split
from urlchips.url.splice import Splice

# A second layer, or a value that starts like a link. Its letters may be escaped, though no encoder does so.
MAY_NEST = {
    "%": f"25{HEX}{{2}}",
    "=": r"[Ww]{3}(?:\.|%2[Ee])|[Mm](?i:ailto)"
    r"|[a-zA-Z0-9+.-]*+(?=[:%])(?:%2[BbDdEe][a-zA-Z0-9+.-]*+)*+(?:(?::|%3[Aa])(?:[/?]|%[23][Ff])|%3[0-9]|%[4-7])",
}
_TWICE = regex(f"%25{HEX}{{2}}")
_TARGET = regex(r"(?i)https?://[^\s/?#]+(?:[/?#]|\Z)|mailto:\S")
_HEAD = 400  # characters, enough to tell what a value is


def held_link(unit: Unit) -> str | None:
    """The web or mail link that is a parameter's value, as the server reads it: decoded once."""
    return peel(unit.text) if unit.is_value and _TARGET.match(decode(unit.text[:_HEAD])) else None


@check("nested-url", "note", Trigger(MAY_NEST), uses=Use.READING, shown=Shown.PLAIN | Shown.VARIED)
def nested_urls(subject: Subject) -> Iterator[Spot]:
    url, is_decode = subject.url, subject.setting.use is Use.DECODE
    if "%25" not in url.text if is_decode else _is_disguised(subject):
        return
    may_offer = not is_decode
    for unit in units(url):
        if len(unit.text) < 6 or not is_nested(unit) or is_everything(unit, url):
            continue
        head = unit.text[:_HEAD]
        decoded = decode(head)
        is_absolute = unit.is_value and is_openable(decoded) and not decoded.startswith("/")
        if _TWICE.search(unit.text) or (is_absolute and not is_decode):
            fix = _taking_out(subject, unit) if may_offer else None
            may_offer = may_offer and not fix  # Each fix would replace the whole link, so only one can apply.
            end, variant = unit.start + len(unit.text), _nesting(head, decoded)
            yield spot(unit.start, end, fix, variant, url=excerpt(decoded) if is_decode else _quoted(decoded))


# Decode has no need of the families that are imported below.
def _quoted(link: str) -> str:
    from urlchips.checks.rules.secrets import Quotation

    return Quotation(link)


def _is_disguised(subject: Subject) -> bool:
    from urlchips.checks.rules.transport import is_disguised

    return is_disguised(subject)


def _taking_out(subject: Subject, unit: Unit) -> Splice | None:
    """A known wrapper has its own fix, which knows the parameter that counts."""
    from urlchips.checks.rules.wrappers import in_place_of, wrapped

    target = held_link(unit)
    if target is None or (wrapped in subject.checks and subject.found(wrapped)):
        return None
    return in_place_of(subject.url, target)


def _nesting(typed: str, decoded: str) -> str:
    """Which message fits a nested URL. Only one that is encoded as it should be is called right."""
    if "?" in typed:
        return "raw"
    if any(mendable(split(decoded))):
        return "double"
    return "" if _TWICE.search(typed) else "plain"
