"""Escapes that can't be read, or only by guessing what was meant."""

from collections.abc import Iterator

from urlchips.checks.check import Spot, Stage, Trigger, Use, check, spot
from urlchips.checks.subject import Subject
from urlchips.codec import charsets
from urlchips.codec.charsets import UTF_8
from urlchips.codec.decoding import Piece, decode, origins, pieces
from urlchips.codec.encoding import encode
from urlchips.codec.sets import PERCENT_U, STRAY_PERCENT

_BOTH = Use.DECODE | Use.URL


@check("stray-percent", "error", Trigger(STRAY_PERCENT.pattern), uses=_BOTH, sure=Stage.CONTENT)
def stray_percent(subject: Subject) -> Iterator[Spot]:
    # The zone of an IPv6 address is often written with a bare `%`.
    if not STRAY_PERCENT.search(subject.text):
        return
    url = subject.url
    spared = range(*url.span("host")) if (url.get("host") or "").startswith("[") else range(0)
    for match in STRAY_PERCENT.finditer(subject.text):
        if match.start() not in spared:
            yield spot(*match.span(), "%25")


@check("invalid-bytes", "error", Trigger(decoded="\ufffd"), uses=_BOTH)
def invalid_bytes(subject: Subject) -> Iterator[Spot]:
    """Bytes that fail in a later layer are traced back to their place in the input."""
    mode, charset = subject.setting.mode, subject.setting.charset
    sources, name = [subject.text, *subject.results[:-1]], charsets.title(charset)
    maps: list[list[int]] = []
    for depth, source in enumerate(sources):
        for piece in _invalid_pieces(source, charset):
            maps += [origins(outer, mode, charset) for outer in sources[len(maps) : depth]]
            start, end = piece.start, piece.end
            for offsets in reversed(maps):
                start, end = offsets[start], offsets[end]
            yield spot(start, end, bytes=piece.source, charset=name)


def _invalid_pieces(text: str, charset: str) -> Iterator[Piece]:
    if "%" in text and (charset != UTF_8 or "\ufffd" in decode(text)):
        yield from (piece for piece in pieces(text, "component", charset) if piece.kind == "invalid")


@check("percent-u", "note", Trigger("%u"), uses=_BOTH)
def percent_u(subject: Subject) -> Iterator[Spot]:
    for run in PERCENT_U.finditer(subject.text):
        yield spot(*run.span(), encode(decode(run[0])), escape=run[0][:6])
