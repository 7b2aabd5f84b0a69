"""A file to a table. What a file is, its first bytes say, and its name only for CSV."""

import gzip
import io
import os
import re
import zipfile
import zlib
from pathlib import Path
from typing import IO
from xml.etree import ElementTree

from urlchips import limits
from urlchips.codec.characters import excerpt
from urlchips.limits import Refusal
from urlchips.lists.delimited import from_lines
from urlchips.lists.lines import bounded_lines, text_lines
from urlchips.lists.table import Reading, Table

_GZIP, _ZIP = b"\x1f\x8b", b"PK"
_NOT_LISTS = {
    b"%PDF": "pdf", b"\xd0\xcf\x11\xe0": "xls", b"\x89PNG": "image", b"\xff\xd8\xff": "image",
    b"GIF8": "image", b"{\\rtf": "document",
}  # fmt: skip
_TEXT_FILES = (".csv", ".tsv", ".txt", ".xml")
_MARKUP = re.compile(r"(?i)<(?:\?xml|!doctype|!--|html|(?:\w+:)?(?:urlset|sitemapindex))")
_HEAD_BYTES = 1 << 16


def read_path(path: str | os.PathLike[str], reading: Reading = Reading()) -> Table:
    try:
        with Path(path).open("rb") as file:
            data = file.read(limits.FILE_BYTES + 1)
    except OSError as error:
        raise Refusal("unreadable", path=os.fspath(path), reason=error.strerror) from None
    return read_file(data, os.fspath(path), reading)


def read_file(data: bytes, name: str = "", reading: Reading = Reading()) -> Table:
    return _read_file(data, name, reading.encoding).with_column(reading.column)


def read_text(text: str, name: str = "", reading: Reading = Reading()) -> Table:
    return _read_text(text, name).with_column(reading.column)


def read_stream(stream: io.BufferedReader, reading: Reading = Reading()) -> Table:
    return _read_stream(stream, reading.encoding).with_column(reading.column)


def _read_file(data: bytes, name: str, encoding: str) -> Table:
    limits.check_size(len(data))
    if not data:  # UnicodeDammit would log a warning about no bytes.
        raise Refusal("file-empty")
    if data.startswith(_GZIP):
        data, name = _unpacked(gzip.GzipFile(fileobj=io.BytesIO(data))), name.removesuffix(".gz")
        limits.check_size(len(data))
    if _is_zip(data):
        return _from_zip(data, encoding)
    for magic, kind in _NOT_LISTS.items():
        if data.startswith(magic):
            raise Refusal(f"file-{kind}")
    return read_text(_as_text(data, encoding)[0], name)


def _read_text(text: str, name: str = "") -> Table:
    text = text.removeprefix("\ufeff")
    start = text[:2000].lstrip()
    if not text or text.isspace():
        raise Refusal("file-empty")
    if name and "\0" in start:
        raise Refusal("file-binary")
    if _MARKUP.match(start):
        return _from_sitemap(text.strip())
    if name and re.match(r'[{\[]\s*["{\[]', start):
        raise Refusal("file-json")
    table = from_lines(text_lines(text), is_csv=name.lower().endswith((".csv", ".tsv")))
    return table._replace(expected=text.count("\n") or text.count("\r"))


def _read_stream(stream: io.BufferedReader, encoding: str) -> Table:
    """Lines stream in constant memory. An archive or a sitemap is read whole, like a file."""
    head = stream.peek(_HEAD_BYTES)
    if not head:
        return Table(iter(()))
    # The head may end inside a character. Cut at an even length, which suits UTF-16 too.
    whole_lines = head[: (head.rfind(b"\n") + 1) & ~1] if b"\0" in head else head[: head.rfind(b"\n") + 1]
    is_binary = head.startswith((_GZIP, *_NOT_LISTS)) or _is_zip(head)
    text, codec = ("", "") if is_binary else _as_text(whole_lines or head, encoding)
    if is_binary or _MARKUP.match(text.lstrip()):
        return _read_file(stream.read(limits.FILE_BYTES + 1), "-", encoding)
    reader = io.TextIOWrapper(stream, codec, errors="surrogateescape", newline="")
    lines = bounded_lines(reader)
    return from_lines((line.removeprefix("\ufeff") for line in lines), is_csv=False)


def _as_text(data: bytes, label: str | None) -> tuple[str, str]:
    """The text, and the name of the codec that read it."""
    if label:
        import webencodings

        if not label.isascii() or webencodings.lookup(label) is None:
            raise Refusal("encoding", label=excerpt(label))
        text, used = webencodings.decode(data, label)
        return text, used.codec_info.name
    from bs4.dammit import UnicodeDammit

    guess = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    return guess.unicode_markup or "", guess.original_encoding or "utf-8"


def _is_zip(data: bytes) -> bool:
    return data.startswith((_ZIP + b"\x03\x04", _ZIP + b"\x05\x06"))


def _unpacked(packed: gzip.GzipFile | IO[bytes]) -> bytes:
    try:
        return packed.read(limits.FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile):
        raise Refusal("file-damaged") from None


def _from_zip(data: bytes, encoding: str | None) -> Table:
    """A workbook, or the first list in the archive that has URLs, as in Search Console's."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        limits.check_size(sum(member.file_size for member in archive.infolist()))
        names = [name for name in archive.namelist() if not name.startswith("__MACOSX/")]
        if "xl/workbook.xml" in names:
            from urlchips.lists.workbook import read_workbook

            return read_workbook(data)
        if "word/document.xml" in names or "mimetype" in names:
            raise Refusal("file-document")
        members = {name: archive.open(name) for name in names if name.lower().endswith(_TEXT_FILES)}
    except (zipfile.BadZipFile, NotImplementedError, RuntimeError, ValueError, OSError) as error:
        raise (error if isinstance(error, Refusal) else Refusal("file-damaged")) from None
    texts = {name: _as_text(_unpacked(member), encoding)[0] for name, member in members.items()}
    # Search queries can look like hosts, so the list with the most whole URLs wins.
    for name in sorted(texts, key=lambda name: -texts[name].count("://")):
        if texts[name].strip() and (table := read_text(texts[name], name)).has_urls:
            return table._replace(source=name)
    raise Refusal("zip-without-list", names=excerpt(", ".join(names), 200))


def _from_sitemap(text: str) -> Table:
    if re.search(r"(?i)<html|<!doctype html", text[:2000]):
        raise Refusal("file-html")
    if "<!ENTITY" in text:
        raise Refusal("file-xml")
    try:
        root = ElementTree.fromstring(text)
    except ElementTree.ParseError as error:
        raise Refusal("xml-syntax", line=error.position[0], column=error.position[1] + 1) from None
    except ValueError:
        raise Refusal("file-xml") from None
    kind = root.tag.rpartition("}")[2]
    links = [(entry.findtext("{*}loc") or "").strip() for entry in root]
    if kind == "sitemapindex":
        raise Refusal("sitemap-index", count=len(links), first=excerpt("".join(links[:1]), 200))
    if kind != "urlset":
        raise Refusal("file-xml")
    return Table(((link,) for link in links), expected=len(links))
