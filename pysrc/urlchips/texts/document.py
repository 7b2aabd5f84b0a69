"""A text with its format, and the way back to the very bytes that it came from."""

import codecs
import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from urlchips import limits
from urlchips.codec.characters import excerpt
from urlchips.files import decoding
from urlchips.files.remarks import Remark
from urlchips.texts import formats
from urlchips.texts.link import Gap, Link
from urlchips.texts.read_back import Malformed

_MARKS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
_MOST_GAPS = 20  # that are said one by one
# A `legacy-page` has declared another encoding than UTF-8, in which a browser also sends its queries.
EncodingBy = Literal["knowledge", "legacy-page", "guess"]


@dataclass(frozen=True)
class Document:
    text: str
    format: str = formats.PLAIN
    name: str = ""
    codec: str = "utf-8"
    mark: bytes = b""  # of the byte order
    is_exact: bool = True  # whether `text` gives the file's bytes again
    remarks: tuple[Remark, ...] = ()  # on its encoding
    encoding_by: EncodingBy = "knowledge"
    _gaps: dict[Gap, None] = field(default_factory=dict, init=False, compare=False)

    def __post_init__(self) -> None:
        limits.check_choice("as", self.format, formats.FORMATS)

    def links(self, *, with_slips: bool = False, with_forms: bool = True) -> Iterator[Link]:
        forgiven = ("invalid-bytes",) if self.encoding_by == "legacy-page" else ()
        for found in formats.find(self.text, self.format):
            if isinstance(found, Gap):
                self._gaps[found] = None
            elif (with_slips or not found.slip) and (with_forms or not found.is_form):
                yield found._replace(forgiven=found.forgiven + forgiven) if forgiven else found

    @property
    def unread(self) -> list[Remark]:
        """What wasn't looked through, once `links` has been."""
        gaps = list(self._gaps)
        remarks = [
            Remark(
                f"unread-{kind}", {"line": self.place(start)[0], "name": excerpt(name, 80)}, is_warning=True
            )
            for kind, start, name in gaps[:_MOST_GAPS]
        ]
        more = len(gaps) - _MOST_GAPS
        return remarks + [Remark("unread-more", {"count": more}, is_warning=True)] * (more > 0)

    @property
    def is_read_only(self) -> bool:
        return formats.FORMATS[self.format].is_read_only

    @property
    def is_prose(self) -> bool:
        """No program fills it in."""
        return self.format == formats.PLAIN or self.is_read_only

    @property
    def is_understood(self) -> bool:
        return self.not_understood is None

    @cached_property
    def not_understood(self) -> Remark | None:
        """Why it isn't read exactly, so that nothing in it is repaired."""
        if self.format == formats.CODE:
            return Remark("format-unknown", {}, flag="as")
        record = formats.FORMATS[self.format]
        try:
            if record.is_strict and (structure := formats.structure(self.format)):
                deque(structure(self.text), maxlen=0)
        except Malformed as error:
            return Remark("format-malformed", {"format": record.title, "line": error.line}, flag="as")
        return None

    @cached_property
    def adds_parameters(self) -> bool:
        """Whether some code in it joins `&name=` to a link, which then needs its `?`."""
        return bool(re.search(r"""(?:["'`]|\$\{?\w{1,80}\}?|%s)\\?&[\w.-]{1,80}=""", self.text))

    def has_code_at(self, offset: int) -> bool:
        return bisect_right(self._code_edges, offset) % 2 == 1

    @cached_property
    def _code_edges(self) -> list[int]:
        code = formats.FORMATS[self.format].code
        return (
            [edge for each in re.finditer(f"(?s){code}", self.text) for edge in each.span()] if code else []
        )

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
    """Without a `kind`, the format follows from the name. `-` is no name."""
    if is_binary(data) and not encoding:
        raise limits.Refusal("not-text")
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    start = data[len(mark) : 2000].decode(_MARKS.get(mark, "utf-8"), "replace")
    kind = kind or formats.of_file("" if name == "-" else name, start)
    decoded, encoding_by = _decoded(data, kind, encoding, is_marked=bool(mark))
    codec = _MARKS.get(mark, decoded.codec)
    try:
        is_exact = mark + decoded.text.encode(codec, "surrogateescape") == data
    except UnicodeError:
        is_exact = False
    return Document(decoded.text, kind, name, codec, mark, is_exact, decoded.remarks, encoding_by)


def _decoded(data: bytes, kind: str, label: str, *, is_marked: bool) -> tuple[decoding.Decoded, EncodingBy]:
    if not data or data in _MARKS:
        return decoding.Decoded("", "utf-8", "utf-8"), "knowledge"
    if not label and not is_marked and kind in ("html", "xml") and (declared := decoding.declared(data)):
        decoded = decoding.decode(data, declared)._replace(remarks=())
        if declared == "utf-8":
            return decoded, "knowledge"
        # A server's header overrules the page, so one that reads as UTF-8 may be served as that.
        return decoded, "guess" if not data.isascii() and decoding.is_utf_8(data) else "legacy-page"
    decoded = decoding.decode(data, label)
    if decoded.is_broken_utf_8:  # Read as windows-1252, its good letters would be "repaired".
        return decoding.decode(data, "utf-8"), "knowledge"
    return decoded, "knowledge" if label or is_marked or decoded.label == "utf-8" else "guess"
