"""A file to a table. What a file is, its first bytes say, and its name only for CSV."""

import io
import os
import re
from collections.abc import Iterator
from pathlib import Path

from urlchips import limits
from urlchips.codec.characters import excerpt
from urlchips.files.decoding import Decoded, decode
from urlchips.files.lines import bounded_lines, text_lines
from urlchips.limits import Refusal
from urlchips.lists.read.delimited import from_lines
from urlchips.lists.read.packing import GZIP, ZIP, is_packed
from urlchips.lists.read.sitemap import is_markup, read_sitemap
from urlchips.lists.table import Reading, Table

_NOT_LISTS = {
    b"%PDF": "pdf", b"\xd0\xcf\x11\xe0": "xls", b"\x89PNG": "image", b"\xff\xd8\xff": "image",
    b"GIF8": "image", b"{\\rtf": "document",
}  # fmt: skip
_HEAD_BYTES = 1 << 16


def read_path(path: str | os.PathLike[str], reading: Reading = Reading()) -> Table:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal("unreadable", path=os.fspath(path), reason=error.strerror) from None
    return read_file(data, os.fspath(path), reading)


def read_file(data: bytes, name: str = "", reading: Reading = Reading()) -> Table:
    limits.check_size(len(data))
    table = _from_packed(data, name, reading) if is_packed(data) else _from_bytes(data, name, reading)
    return table.with_column(reading.column)


def read_text(text: str, name: str = "", reading: Reading = Reading()) -> Table:
    _check_no_sheet(reading)
    return _from_text(text, name, reading).with_column(reading.column)


def read_stream(stream: io.BufferedReader, reading: Reading = Reading()) -> Table:
    """Lines stream in constant memory. An archive or a sitemap is read whole, like a file."""
    head = stream.peek(_HEAD_BYTES)
    if not head:
        return Table(iter(()))
    if is_packed(head) or head.startswith(tuple(_NOT_LISTS)) or is_markup(head):
        return read_file(stream.read(limits.FILE_BYTES + 1), "-", reading)
    _check_no_sheet(reading)
    # The head may end inside a character. Cut at an even length, which suits UTF-16 too.
    end = head.rfind(b"\n") + 1 or head.rfind(b"\r") + 1 or len(head)
    decoded = decode(head[: end & ~1 if b"\0" in head else end] or head, reading.encoding)
    if decoded.is_broken_utf_8:  # A bad byte is then reported in its row, as one after the head is.
        decoded = decode(b"", "utf-8")
    table = from_lines(_stream_lines(stream, decoded), is_csv=False, reading=reading)
    return _in_encoding(table, decoded).with_column(reading.column)


def _stream_lines(stream: io.BufferedReader, decoded: Decoded) -> Iterator[str]:
    reader = io.TextIOWrapper(stream, decoded.codec, errors="surrogateescape", newline="")
    try:
        for line in bounded_lines(reader):
            yield line.removeprefix("\ufeff")
    except UnicodeDecodeError:
        raise Refusal("undecodable-stream", encoding=decoded.label) from None


def _check_no_sheet(reading: Reading) -> None:
    if reading.sheet:
        raise Refusal("no-sheets", name=excerpt(reading.sheet))


def _from_packed(data: bytes, name: str, reading: Reading) -> Table:
    from urlchips.lists.read.archives import gunzipped, read_zip

    if data.startswith(GZIP):
        data, name = gunzipped(data), name.removesuffix(".gz")
    return read_zip(data, reading, _from_bytes) if data.startswith(ZIP) else _from_bytes(data, name, reading)


def _from_bytes(data: bytes, name: str, reading: Reading) -> Table:
    if not data:  # UnicodeDammit would log a warning about no bytes.
        raise Refusal("file-empty")
    for magic, kind in _NOT_LISTS.items():
        if data.startswith(magic):
            raise Refusal(f"file-{kind}")
    _check_no_sheet(reading)
    if is_markup(data):
        return read_sitemap(data, reading)
    decoded = decode(data, reading.encoding)
    return _in_encoding(_from_text(decoded.text, name, reading), decoded)


def _in_encoding(table: Table, decoded: Decoded) -> Table:
    return table.remarking(decoded.remarks)._replace(encoding=decoded.label)


def _from_text(text: str, name: str, reading: Reading) -> Table:
    text = text.removeprefix("\ufeff")
    start = text[:2000].lstrip()
    if not text or text.isspace():
        raise Refusal("file-empty")
    if name and "\0" in start:
        raise Refusal("file-binary")
    if is_markup(text):
        return read_sitemap(text, reading)
    if name and re.match(r'[{\[]\s*["{\[]', start):
        raise Refusal("file-json")
    table = from_lines(text_lines(text), is_csv=name.lower().endswith((".csv", ".tsv")), reading=reading)
    return table._replace(expected=text.count("\n") or text.count("\r"))
