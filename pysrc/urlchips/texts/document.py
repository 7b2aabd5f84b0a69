"""A text with its format, and the way back to the very bytes that it came from."""

import codecs
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from urlchips import limits
from urlchips.files import decoding
from urlchips.files.remarks import Remark
from urlchips.texts import formats
from urlchips.texts.link import Link

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_CODE = "bat c cpp cs go h java js jsx kt lua mjs php pl ps1 py rb rs scala sh swift ts tsx zsh".split()


@dataclass(frozen=True)
class Document:
    text: str
    format: str = "text"
    name: str = ""
    codec: str = "utf-8"
    mark: bytes = b""  # of the byte order
    is_exact: bool = True  # whether `text` gives the file's bytes again
    remarks: tuple[Remark, ...] = ()

    def links(self) -> Iterator[Link]:
        links = formats.find(self.text, self.format)
        # In prose a comma may be part of a link, so changing one here could take the next cells along.
        is_table = self.format == "text" and self.name.lower().endswith(".csv")
        return (link._replace(locked="table") for link in links) if is_table else links

    @property
    def is_read_only(self) -> bool:
        return self.format in formats.FORMATS and formats.FORMATS[self.format].is_read_only

    @property
    def is_code(self) -> bool:
        """A program has escapes of its own, so that no fix in it is sure."""
        return self.format == "text" and self.name.rpartition(".")[2] in _CODE

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *(match.end() for match in re.finditer(r"\r\n?|\n", self.text))]

    def place(self, offset: int) -> tuple[int, int]:
        """The line and the column, from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def as_bytes(self, text: str) -> bytes:
        """`text` as this file would hold it."""
        if not self.is_exact:
            raise limits.Refusal("inexact", encoding=self.codec)
        return self.mark + text.encode(self.codec, "surrogateescape")


def is_binary(data: bytes) -> bool:
    return b"\0" in data and not data.startswith(tuple(_MARKS))


def read(data: bytes, name: str = "", kind: str = "", encoding: str = "") -> Document:
    """Without a `kind`, the format follows from the name."""
    if is_binary(data) and not encoding:
        raise limits.Refusal("not-text")
    is_empty = not data or data in _MARKS
    decoded = decoding.Decoded("", "utf-8", "utf-8") if is_empty else decoding.decode(data, encoding)
    if decoded.is_broken_utf_8:  # Read as windows-1252, its good letters would be "repaired".
        decoded = decoding.decode(data, "utf-8")
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    codec = _MARKS.get(mark, decoded.codec)
    try:
        is_exact = mark + decoded.text.encode(codec, "surrogateescape") == data
    except UnicodeError:
        is_exact = False
    return Document(decoded.text, kind or formats.by_name(name), name, codec, mark, is_exact, decoded.remarks)
