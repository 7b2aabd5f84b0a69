"""Escapes that can't be read, or only by guessing what was meant."""

from collections.abc import Iterator

from urlchips.checks.finding import Finding, found
from urlchips.checks.text import compositions
from urlchips.codec import charsets
from urlchips.codec.charsets import UTF_8
from urlchips.codec.decoding import decode, origins, pieces
from urlchips.codec.encoding import encode
from urlchips.codec.sets import PERCENT_U, STRAY_PERCENT


def stray_percent(text: str, spared: tuple[int, int] = (0, 0)) -> Iterator[Finding]:
    for match in STRAY_PERCENT.finditer(text):
        if not spared[0] <= match.start() < spared[1]:
            yield found("stray-percent", *match.span(), "%25")


def invalid_bytes(text: str, charset: str = UTF_8) -> Iterator[Finding]:
    if "%" not in text or (charset == UTF_8 and "\ufffd" not in decode(text)):
        return
    name = charsets.title(charset)
    for piece in pieces(text, "component", charset):
        if piece.kind == "invalid":
            yield found("invalid-bytes", piece.start, piece.end, bytes=piece.source, charset=name)


def percent_u(text: str) -> Iterator[Finding]:
    for run in PERCENT_U.finditer(text):
        yield found("percent-u", *run.span(), encode(decode(run[0])), escape=run[0][:6])


def decomposed_escapes(text: str) -> Iterator[Finding]:
    """Decomposed letters in a URL, raw or escaped."""
    offsets: list[int] = []
    for start, end, composed in compositions(decode(text)):
        offsets = offsets or origins(text)
        start, end = offsets[start], offsets[end]
        fix = encode(composed) if "%" in text[start:end] else composed
        yield found("decomposed", start, end, fix, letter=composed)
