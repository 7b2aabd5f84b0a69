"""Escapes that can't be read, or only by guessing what was meant."""

import re
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from urlchips.checks.check import Spot, Stage, Trigger, Use, check, spot
from urlchips.checks.rules.percent_signs import NUMBER_START, before_words, wildcards
from urlchips.checks.subject import Subject
from urlchips.codec import charsets
from urlchips.codec.characters import excerpt
from urlchips.codec.charsets import UTF_8
from urlchips.codec.decoding import Piece, Trace, decode, pieces
from urlchips.codec.encoding import encode
from urlchips.codec.sets import HEX, PERCENT_U, SPLIT_ESCAPE, STRAY_PERCENT, compiled
from urlchips.patterns import regex
from urlchips.url import placeholders
from urlchips.url.dialects import is_literal
from urlchips.url.format_verbs import POSSIBLE_VERB
from urlchips.url.splice import Splice

_VALUE = regex(r"[^/?&=#\s]+")
_CUT_OFF = regex(rf"(?<![0-9])%{HEX}\Z|(?<=%{HEX}{{2}})%{HEX}\Z")
_WORD = regex(rf"(?:%[89A-Fa-f]{HEX}(?:%[4-7]{HEX})?|[A-Za-z0-9_~@\[\]\\^`{{|}}])+|%[0-7]{HEX}")
_NUMBER_IN_WILDCARDS = rf"{NUMBER_START}[\w.-]{{0,200}}+%25"
_STRAY = regex(rf"{STRAY_PERCENT.pattern}|%(?=[0-7]){_NUMBER_IN_WILDCARDS}")
_SPLIT_RUN = rf"(?:% {HEX}{{2}}|%{HEX} {HEX})(?:% ?{HEX}{{2}})*"
_CONTROL = regex("(?i)%(?:0[0-8BEF]|1[0-9AC-F])")  # Text has none of these, and a hash mostly does.
# A parameter that tells the site which older charset the others are in.
_DECLARED = (
    r"(?i)[?&]((?:ie|enc|encoding|(?:_?input)?_?charset_?)"
    r"=(?:iso|latin|win|cp[0-9]|gb|big5|euc|s(?:hift[-_])?jis|koi)[\w-]{0,20})"
)
_LONGEST_WORD = 600
_WORDS_TO_GUESS_BY = 40


@check(
    "stray-percent",
    "error",
    Trigger({"%": f"(?!{HEX}{{2}})|{_NUMBER_IN_WILDCARDS}"}),
    uses=Use.READING,
    sure=Stage.CONTENT,
)
def stray_percent(subject: Subject) -> Iterator[Spot]:
    """Each value is mended whole or not at all."""
    if not _STRAY.search(subject.text) or is_literal(subject.url):
        return
    url, text = subject.url, placeholders.masked(subject.text)
    # The zone of an IPv6 address is often written with a bare `%`.
    spared = range(*url.span("host")) if (url.get("host") or "").startswith("[") else range(0)
    # A format string writes a percent sign as `%%`, and would take `%25` for one more verb.
    is_format = any(match["verb"] for match in placeholders.find(subject.text))
    done = 0
    for value in _VALUE.finditer(text):
        if "%" in value[0] and value.start() + value[0].index("%") not in spared:
            strays = _strays(value[0], value.start(), is_last=value.end() == url.extent[1])
            may_be_verb = is_format or _may_hold_verb(value[0])
            for stray in strays:
                if stray.start < done:
                    continue
                if split := compiled(SPLIT_ESCAPE).match(text, stray.start):
                    yield (found := _split_escapes(text, split))
                    done = found.end
                else:
                    yield _as_possible_verb(stray) if may_be_verb else stray


def _split_escapes(text: str, first: re.Match[str]) -> Spot:
    """All in a row are mended together, as they may be one character. Half an escape can't be."""
    run = compiled(_SPLIT_RUN).match(text, first.start())
    return spot(*(run or first).span(), run[0].replace(" ", "") if run else None, "split", offered=True)


def _may_hold_verb(value: str) -> bool:
    return any(compiled(POSSIBLE_VERB).match(value, sign.start()) for sign in STRAY_PERCENT.finditer(value))


def _as_possible_verb(stray: Spot) -> Spot:
    return stray._replace(variant=stray.variant or "format", offered=True)


def _strays(value: str, at: int, *, is_last: bool) -> Iterator[Spot]:
    if not _STRAY.search(value):
        return
    doubtful = wildcards(value)
    variant = "wildcard" if doubtful else "cut" if is_last and _CUT_OFF.search(value[-6:]) else ""
    doubtful |= before_words(value)
    # Bytes that can't be read may be more signs, or the rest of a character that was cut in two.
    offered = bool(variant or doubtful) or ("\ufffd" in decode(value) and "%20" not in value)
    for match in re.finditer("%", value):
        if match.start() in doubtful or STRAY_PERCENT.match(value, match.start()):
            yield spot(at + match.start(), at + match.end(), "%25", variant, offered=offered)


# A placeholder that starts like an escape does spoil what Decode gives.
@check("invalid-bytes", "error", Trigger(decoded="\ufffd"), uses=Use.READING, in_placeholders=Use.DECODE)
def invalid_bytes(subject: Subject) -> Iterator[Spot]:
    """Bytes that fail in a later layer are traced back to their place in the input."""
    mode, charset = subject.setting.mode, subject.setting.charset
    sources, name = [subject.text, *subject.results[:-1]], charsets.title(charset)
    trace = Trace(sources, mode, charset)
    declared = compiled(_DECLARED).search(subject.text) if subject.setting.use is Use.URL else None
    for depth, source in enumerate(sources):
        mender = _Mender(source) if charset == UTF_8 else None
        for piece in invalid_pieces(source, charset):
            start, end = trace.span(piece.start, piece.end, depth)
            fix, variant, details = mender.fix(piece) if mender else (None, "", {})
            if fix and depth:
                fix = _in_the_input(fix, sources, depth, trace)
            details = {"bytes": piece.source, "charset": name, **details}
            if declared and variant == "legacy":  # In UTF-8, the site would misread them.
                yield spot(
                    start, end, None, "declared", severity="note", parameter=declared[1], bytes=piece.source
                )
            else:
                yield Spot(start, end, fix, variant, details)


def _in_the_input(fix: Splice, sources: list[str], depth: int, trace: Trace) -> Splice | None:
    """A later layer's fix, under as many layers as its word is. None if that would change other bytes."""
    (start, end), sign = trace.span(fix.start, fix.end, depth), "%" + "25" * depth
    is_plain = sources[0][start:end] == sources[depth][fix.start : fix.end].replace("%", sign)
    return Splice(start, end, fix.text.replace("%", sign)) if is_plain else None


def invalid_pieces(text: str, charset: str) -> Iterator[Piece]:
    if "%" in text and (charset != UTF_8 or "\ufffd" in decode(text)):
        yield from (piece for piece in pieces(text, "component", charset) if piece.kind == "invalid")


def legacy_pieces(text: str, charset: str) -> Iterator[Piece]:
    """The unreadable bytes that another charset may explain, unlike the `%Ba` of `100%Baumwolle`."""
    values = _Values(text)
    return (piece for piece in invalid_pieces(text, charset) if not values.around(piece.start).sign(piece))


class _Value(NamedTuple):
    end: int
    signs: dict[int, str]  # each percent sign that starts no escape, with its message
    is_binary: bool

    def sign(self, piece: Piece) -> str | None:
        return self.signs.get(piece.start)


class _Values:
    """What a text's values say about the bytes in them. It is asked in text order."""

    def __init__(self, text: str) -> None:
        self._matches, self._value = _VALUE.finditer(text), _Value(0, {}, is_binary=False)

    def around(self, at: int) -> _Value:
        if self._value.end <= at:
            match = next(match for match in self._matches if match.end() > at)
            start, typed = match.start(), match[0]
            signs = {start + place: "percent" for place in before_words(typed)}
            signs |= {start + place: "wildcard" for place in wildcards(typed)}
            self._value = _Value(match.end(), signs, is_binary=bool(_CONTROL.search(typed)))
        return self._value


class _Mender:
    """Rewrites as UTF-8 the words that hold an older charset's bytes. It is asked in text order."""

    def __init__(self, text: str) -> None:
        self._text, self._words, self._values = text, _WORD.finditer(text), _Values(text)
        self._word: re.Match[str] | None = None
        self._answer: tuple[Splice | None, str, dict[str, str]] = (None, "", {})

    def fix(self, piece: Piece) -> tuple[Splice | None, str, dict[str, str]]:
        value = self._values.around(piece.start)
        if variant := value.sign(piece):
            return Splice(piece.start, piece.start + 1, "%25"), variant, {}
        if value.is_binary:
            return None, "", {}
        while self._word is None or self._word.end() <= piece.start:
            self._word = next(self._words)
            if self._word.end() > piece.start:
                self._answer = self._for_word(self._word)
        return self._answer

    @cached_property
    def _charset_of(self) -> Callable[[str], str | None]:
        from urlchips.codec.readings import Guess

        return Guess(list(dict.fromkeys(islice(self._legacy_words(), _WORDS_TO_GUESS_BY)))).charset

    def _legacy_words(self) -> Iterator[str]:
        values = _Values(self._text)
        for word in _WORD.finditer(self._text):
            if "%" in word[0] and self._may_be_legacy(word):
                value = values.around(word.start())
                if not value.is_binary and not any(at in value.signs for at in range(*word.span())):
                    yield word[0]

    def _may_be_legacy(self, word: re.Match[str]) -> bool:
        as_utf8 = decode(word[0]) if len(word[0]) <= _LONGEST_WORD else ""
        # All but its last character reads well: that is UTF-8, cut off.
        is_cut = "\ufffd" not in as_utf8[:-1] and not as_utf8[:-1].isascii()
        is_split = "\\%" in self._text[word.start() : word.end() + 1]  # by LaTeX's backslashes
        return "\ufffd" in as_utf8 and not is_cut and not is_split

    def _for_word(self, word: re.Match[str]) -> tuple[Splice | None, str, dict[str, str]]:
        charset = self._charset_of(word[0]) if self._may_be_legacy(word) else None
        if charset is None:
            return None, "", {}
        read = list(pieces(word[0], "component", charset))
        rewritten = "".join([piece.source if piece.text.isascii() else encode(piece.text) for piece in read])
        details = {"other": charsets.title(charset), "meant": excerpt(decode(rewritten))}
        return Splice(*word.span(), rewritten), "legacy", details


@check("percent-u", "note", Trigger({"%": "u"}), uses=Use.READING)
def percent_u(subject: Subject) -> Iterator[Spot]:
    for run in PERCENT_U.finditer(subject.text):
        yield spot(*run.span(), encode(decode(run[0])), escape=run[0][:6])
