"""Percent-encoded text to text, decoding all that can be decoded.

`urllib.parse.unquote` won't do: it can't say where the faults are, doesn't read `%uXXXX`, and is
several times slower. `decode` gives the result fast; `pieces` gives the same result with positions.
"""

import re
from codecs import escape_decode
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from urlchips import limits
from urlchips.codec import charsets
from urlchips.codec.characters import abbreviation, unseen
from urlchips.codec.charsets import UTF_8
from urlchips.codec.encoding import encode
from urlchips.codec.sets import HEX, PERCENT_U, STRAY_PERCENT, SURROGATE, URI_STRUCTURE
from urlchips.patterns import regex

LITERAL = "literal"  # a mode for `decode` alone, for values that their program takes as they stand

_STRUCTURE_ESCAPE = regex(f"(?i)%(?={'|'.join(f'{ord(c):X}' for c in URI_STRUCTURE)})")
# A character has at most four bytes. Legacy trail bytes may come as raw ASCII.
_BYTE = f"%{HEX}{{2}}|[\x00-\x7f]"
_TOKEN = regex(
    f"(?P<plain>[^%+]+)|(?P<bytes>%[89A-Fa-f]{HEX}(?:{_BYTE}){{0,3}}|%[0-7]{HEX})"
    f"|(?P<unit>%u[Dd][89ABab]{HEX}{{2}}%u[Dd][C-Fc-f]{HEX}{{2}}|%u{HEX}{{4}})|."
)


class Piece(NamedTuple):
    """A stretch of the input and what it decodes to."""

    start: int
    source: str
    text: str
    kind: str  # plain, decoded, kept, plus, percent-u, stray or invalid

    @property
    def end(self) -> int:
        return self.start + len(self.source)


def decode(text: str, mode: str = "component", charset: str = UTF_8) -> str:
    if charset != UTF_8:
        return "".join([piece.text for piece in pieces(text, mode, charset)])
    if mode == "form":
        text = text.replace("+", " ")
    if "%" not in text or mode == LITERAL:
        return text
    if mode == "uri":
        text = _STRUCTURE_ESCAPE.sub("%25", text)
    try:
        return _unescape(text)
    except ValueError:
        text = PERCENT_U.sub(lambda run: encode(_units(run[0])), STRAY_PERCENT.sub("%25", text))
        stretches = SURROGATE.split(text)
        stretches[::2] = map(_unescape, stretches[::2])
        return "".join(stretches)


def _unescape(text: str) -> str:
    """Decode in C, by way of Python's own `\\xNN` escapes. Raises unless every `%` is an escape."""
    data = text.replace("\\", "\\\\").replace("%", "\\x").encode()
    return escape_decode(data)[0].decode("utf-8", "replace")


def _units(run: str) -> str:
    return bytes.fromhex(run.replace("%u", "")).decode("utf-16-be", "replace")


def pieces(text: str, mode: str = "component", charset: str = UTF_8) -> Iterator[Piece]:
    at = 0
    while token := _TOKEN.match(text, at):
        source = token[0]
        if token.lastgroup == "bytes":
            source, decoded, kind = _first_character(source, mode, charset)
        elif token.lastgroup == "unit":
            decoded, kind = _units(source), "percent-u"
        elif source == "+":
            decoded, kind = (" " if mode == "form" else "+"), "plus"
        else:
            decoded, kind = source, ("stray" if source == "%" else "plain")
        yield Piece(at, source, decoded, kind)
        at += len(source)


@lru_cache(maxsize=4096)
def _first_character(source: str, mode: str, charset: str) -> tuple[str, str, str]:
    written = re.findall(_BYTE, source)
    data = bytes(int(byte[1:], 16) if len(byte) == 3 else ord(byte) for byte in written)
    size, char = charsets.read(data, charset)
    source = "".join(written[:size])
    if char is None:
        return source, "\ufffd", "invalid"
    if mode == "uri" and char in URI_STRUCTURE:
        return source, source, "kept"
    return source, char, "decoded"


def layers(text: str, count: int | None, mode: str = "component", charset: str = UTF_8) -> list[str]:
    """The text after each of `count` rounds of decoding, or of as many as change it."""
    steps = [decode(text, mode, charset)]
    while count is None or len(steps) < count:
        step = decode(steps[-1], inner_mode(mode), charset)
        if step == steps[-1]:
            break
        if len(steps) == limits.DEPTH:
            raise limits.Refusal("layers", limit=limits.DEPTH)
        steps.append(step)
    return steps


def inner_mode(mode: str) -> str:
    """The mode for layers after the first, in which a `+` came from decoding and is no space."""
    return "component" if mode == "form" else mode


def peel(text: str) -> str:
    """Take one layer off a link, losing nothing: bytes that aren't UTF-8 stay escaped."""
    decoded = decode(text)
    if "\ufffd" not in decoded:
        return decoded
    return "".join([p.source if p.kind == "invalid" else p.text for p in pieces(text)])


def origins(text: str, mode: str = "component", charset: str = UTF_8) -> list[int]:
    """For each offset in the decoded text, its end included, the offset in `text`."""
    offsets: list[int] = []
    for piece in pieces(text, mode, charset):
        if piece.source == piece.text:
            offsets += range(piece.start, piece.end)
        else:
            offsets += [piece.start] * len(piece.text)
    return [*offsets, len(text)]


def spelled_back(shown: str, link: str) -> str:
    """Undo `spelled_out`, for those characters that `link` has in any of its layers."""
    inmost = layers(link, limits.DEPTH)[-1]
    for char in {inmost[at] for at in unseen(inmost)}:
        shown = shown.replace(f"⟨{abbreviation(char)}⟩", char)
    return shown


class Trace:
    """The way back from any layer to the input. `sources` has what each layer is decoded from."""

    def __init__(self, sources: list[str], mode: str, charset: str = UTF_8) -> None:
        self._origins = cache(lambda depth: origins(sources[depth], mode, charset))

    def span(self, start: int, end: int, depth: int) -> tuple[int, int]:
        """A stretch of the text that `depth` rounds of decoding give, as one of the input."""
        for offsets in map(self._origins, reversed(range(depth))):
            start, end = offsets[start], offsets[end]
        return start, end
