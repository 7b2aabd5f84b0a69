"""Text to percent-encoded text."""

import codecs
from collections.abc import Callable
from typing import cast

from urlchips.codec import charsets
from urlchips.codec.charsets import UTF_8
from urlchips.codec.sets import ESCAPE_RUN, SURROGATE, mode_spellings
from urlchips.patterns import regex

LINE_BREAK = regex(r"\r\n|\r|\n")

# The fastest way to map bytes to strings. It takes any sequence, which its type stub leaves out.
_charmap = cast("Callable[[bytes, str, list[str]], tuple[str, int]]", codecs.charmap_decode)


def utf8(text: str) -> bytes:
    """UTF-8, with U+FFFD for a lone surrogate, as in browsers."""
    try:
        return text.encode()
    except UnicodeEncodeError:
        return SURROGATE.sub("\ufffd", text).encode()


def spell(data: bytes, spellings: list[str]) -> str:
    return _charmap(data, "strict", spellings)[0]


def encode(
    text: str, mode: str = "component", charset: str = UTF_8, keep_escapes: bool = False, crlf: bool = False
) -> str:
    if crlf:
        text = LINE_BREAK.sub("\r\n", text)
    if keep_escapes:
        pieces = ESCAPE_RUN.split(text)
        pieces[::2] = [encode(piece, mode, charset) for piece in pieces[::2]]
        return "".join(pieces)
    if charset == UTF_8:
        return _charmap(utf8(text), "strict", mode_spellings(mode))[0]
    text = SURROGATE.sub("\ufffd", text)
    return text.translate({ord(char): _encode_legacy(char, mode, charset) for char in set(text)})


def _encode_legacy(char: str, mode: str, charset: str) -> str:
    """https://url.spec.whatwg.org/#string-percent-encode-after-encoding"""
    data = charsets.write(char, charset)
    if data is None:
        return f"%26%23{encode(str(ord(char)), mode)}%3B"
    return spell(data, mode_spellings(mode))
