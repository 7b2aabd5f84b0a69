"""Escapes that can't be read, or only by guessing what was meant."""

import re
from collections.abc import Iterator

from urlchips.checks.check import Spot, Stage, Trigger, Use, check, spot
from urlchips.checks.subject import Subject
from urlchips.codec import charsets
from urlchips.codec.characters import excerpt
from urlchips.codec.charsets import UTF_8
from urlchips.codec.decoding import Piece, Trace, decode, pieces
from urlchips.codec.encoding import encode
from urlchips.codec.sets import HEX, PERCENT_BEFORE_WORD, PERCENT_U, SPLIT_ESCAPE, STRAY_PERCENT, compiled
from urlchips.url import placeholders
from urlchips.url.dialects import is_literal
from urlchips.url.format_verbs import POSSIBLE_VERB
from urlchips.url.splice import Splice

_VALUE = re.compile(r"[^/?&=#\s]+")
# SQL's wildcards, or a placeholder that we don't know: `%daniel%`, `%42%`.
_BETWEEN_SIGNS = re.compile(
    rf"(?:(?<!%[89A-Fa-f]{HEX})%[A-Za-z]|\A%(?!20)\d(?![\w.-]*\+))[\w.+-]*%(?!{HEX}{{2}})"
)
_CUT_OFF = re.compile(rf"(?<![0-9])%{HEX}\Z|(?<=%{HEX}{{2}})%{HEX}\Z")
_WORD = re.compile(rf"(?:%[89A-Fa-f]{HEX}(?:%[4-7]{HEX})?|[A-Za-z0-9_~@\[\]\\^`{{|}}])+|%[0-7]{HEX}")


@check("stray-percent", "error", Trigger({"%": f"(?!{HEX}{{2}})"}), uses=Use.READING, sure=Stage.CONTENT)
def stray_percent(subject: Subject) -> Iterator[Spot]:
    """Each value is mended whole or not at all."""
    if not STRAY_PERCENT.search(subject.text) or is_literal(subject.url):
        return
    url, text = subject.url, placeholders.masked(subject.text)
    # The zone of an IPv6 address is often written with a bare `%`.
    spared = range(*url.span("host")) if (url.get("host") or "").startswith("[") else range(0)
    # A format string writes a percent sign as `%%`, and would take `%25` for one more verb.
    is_format = any(match["verb"] for match in placeholders.find(subject.text))
    for value in _VALUE.finditer(text):
        if "%" in value[0] and value.start() + value[0].index("%") not in spared:
            strays = _strays(value[0], value.start(), is_last=value.end() == url.extent[1])
            may_be_verb = is_format or _may_hold_verb(value[0])
            for stray in strays:
                if split := compiled(SPLIT_ESCAPE).match(text, stray.start):
                    yield spot(*split.span(), None, "split")
                else:
                    yield _as_possible_verb(stray) if may_be_verb else stray


def _may_hold_verb(value: str) -> bool:
    return any(compiled(POSSIBLE_VERB).match(value, sign.start()) for sign in STRAY_PERCENT.finditer(value))


def _as_possible_verb(stray: Spot) -> Spot:
    return stray._replace(variant=stray.variant or "format", offered=True)


def _strays(value: str, at: int, *, is_last: bool) -> Iterator[Spot]:
    if not STRAY_PERCENT.search(value):
        return
    doubtful = {match.start() for match in _BETWEEN_SIGNS.finditer(value)}
    variant = "wildcard" if doubtful else "cut" if is_last and _CUT_OFF.search(value[-6:]) else ""
    doubtful |= {match.start() for match in PERCENT_BEFORE_WORD.finditer(value)}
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
    for depth, source in enumerate(sources):
        mender = _Mender(source) if charset == UTF_8 else None
        for piece in invalid_pieces(source, charset):
            start, end = trace.span(piece.start, piece.end, depth)
            fix, variant, details = mender.fix(piece) if mender else (None, "", {})
            if fix and depth:
                fix = _in_the_input(fix, sources, depth, trace)
            yield Spot(start, end, fix, variant, {"bytes": piece.source, "charset": name, **details})


def _in_the_input(fix: Splice, sources: list[str], depth: int, trace: Trace) -> Splice | None:
    """A later layer's fix, under as many layers as its word is. None if that would change other bytes."""
    (start, end), sign = trace.span(fix.start, fix.end, depth), "%" + "25" * depth
    is_plain = sources[0][start:end] == sources[depth][fix.start : fix.end].replace("%", sign)
    return Splice(start, end, fix.text.replace("%", sign)) if is_plain else None


def invalid_pieces(text: str, charset: str) -> Iterator[Piece]:
    if "%" in text and (charset != UTF_8 or "\ufffd" in decode(text)):
        yield from (piece for piece in pieces(text, "component", charset) if piece.kind == "invalid")


class _Mender:
    """Rewrites as UTF-8 the words that hold an older charset's bytes. It is asked in text order."""

    def __init__(self, text: str) -> None:
        self._text, self._words = text, _WORD.finditer(text)
        self._word: re.Match[str] | None = None
        self._answer: tuple[Splice | None, str, dict[str, str]] = (None, "", {})

    def fix(self, piece: Piece) -> tuple[Splice | None, str, dict[str, str]]:
        if any(sign.match(self._text, piece.start) for sign in (PERCENT_BEFORE_WORD, _BETWEEN_SIGNS)):
            return Splice(piece.start, piece.start + 1, "%25"), "percent", {}
        while self._word is None or self._word.end() <= piece.start:
            self._word = next(self._words)
            if self._word.end() > piece.start:
                self._answer = self._for_word(self._word)
        return self._answer

    def _for_word(self, word: re.Match[str]) -> tuple[Splice | None, str, dict[str, str]]:
        from urlchips.codec.readings import likeliest

        as_utf8 = decode(word[0])
        # All but its last character reads well: that is UTF-8, cut off.
        is_cut = "\ufffd" not in as_utf8[:-1] and not as_utf8[:-1].isascii()
        is_split = "\\%" in self._text[word.start() : word.end() + 1]  # by LaTeX's backslashes
        charset = None if is_cut or is_split or len(word[0]) > 600 else likeliest(word[0])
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
