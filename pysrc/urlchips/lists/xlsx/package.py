"""A workbook's zip: where its sheets are, and the texts and number formats that they share."""

import io
import posixpath
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree
from xml.etree.ElementTree import Element
from xml.parsers.expat import ExpatError

from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from urlchips.limits import Refusal
from urlchips.lists.xlsx.grid import unescaped

_WORKBOOK = "xl/workbook.xml"
_ROOT = re.compile(rb"<[^?!]")
_FAULTS = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError,
    ElementTree.ParseError, ExpatError, LookupError, ValueError, OverflowError,
)  # fmt: skip


class Entry(NamedTuple):
    path: str
    is_visible: bool


class Relation(NamedTuple):
    kind: str
    target: str


@contextmanager
def refusing_damage() -> Iterator[None]:
    try:
        yield
    except Refusal:
        raise
    except _FAULTS:
        raise Refusal("file-damaged") from None


class Package:
    def __init__(self, data: bytes) -> None:
        self.archive = zipfile.ZipFile(io.BytesIO(data))
        self._names = {name.lower(): name for name in self.archive.namelist()}
        self._relations = self.relations(_WORKBOOK)
        book = ElementTree.fromstring(self.part(_WORKBOOK))
        self.sheets: dict[str, Entry] = {}
        for sheet in book.iterfind("{*}sheets/{*}sheet"):
            key = next((value for name, value in sheet.items() if name.endswith("}id")), "")
            kind, target = self._relations.get(key, ("", ""))
            if kind == "worksheet":
                is_visible = sheet.get("state", "visible") == "visible"
                self.sheets[unescaped(sheet.attrib["name"])] = Entry(self._path(target), is_visible)
        is_mac = any(each.get("date1904") in ("1", "true") for each in book.iterfind("{*}workbookPr"))
        self.epoch = MAC_EPOCH if is_mac else WINDOWS_EPOCH
        self._texts: list[str] = []
        self._unread_texts = elements(self._related("sharedStrings"), "si")

    @property
    def is_plain(self) -> bool:
        """Excel won't open a template, or a workbook with macros, that is named `.xlsx`."""
        types = self.part("[Content_Types].xml") if "[content_types].xml" in self._names else b""
        return b"spreadsheetml.sheet.main+xml" in types

    @property
    def is_signed(self) -> bool:
        return any(name.startswith("_xmlsignatures/") for name in self._names)

    def part(self, path: str) -> bytes:
        """Its XML, in an encoding that agrees with ASCII."""
        xml = self.archive.read(self._names[path.lower()])
        if xml.startswith((b"\xff\xfe", b"\xfe\xff")):
            xml = re.sub(r"\A<\?xml[^>]*>", "", xml.decode("utf-16")).encode()
        root = _ROOT.search(xml)
        if not root or b"<!DOCTYPE" in xml[: root.start()]:
            raise Refusal("file-damaged")
        return xml

    def relations(self, path: str) -> dict[str, Relation]:
        folder, name = posixpath.split(path)
        path = posixpath.join(folder, "_rels", f"{name}.rels")
        if path.lower() not in self._names:
            return {}
        return {
            each.attrib["Id"]: Relation(each.get("Type", "").rpartition("/")[2], each.get("Target", ""))
            for each in ElementTree.fromstring(self.part(path))
        }

    def text(self, index: int) -> str:
        """The shared texts are read only as far as they are needed, so that the first rows come at once."""
        while index >= len(self._texts):
            element = next(self._unread_texts, None)
            if element is None:
                raise Refusal("file-damaged")
            self._texts.append(text_of(element))
        return self._texts[index]

    @cached_property
    def number_formats(self) -> dict[str, str]:
        """By a cell's `s` attribute."""
        styles = ElementTree.fromstring(self._related("styles"))
        codes = dict(BUILTIN_FORMATS)
        for each in styles.iterfind("{*}numFmts/{*}numFmt"):
            codes[int(each.attrib["numFmtId"])] = each.get("formatCode", "General")[:255]
        return {
            str(index): codes.get(int(style.get("numFmtId", 0)), "General")
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
        }

    def _path(self, target: str) -> str:
        path = posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")
        return self._names.get(path.lower()) or self._names.get(unquote(path).lower(), path)

    def _related(self, kind: str) -> bytes:
        paths = (self._path(each.target) for each in self._relations.values() if each.kind == kind)
        return next((self.part(path) for path in paths if path.lower() in self._names), b"<none/>")


def elements(xml: bytes, name: str) -> Iterator[Element]:
    """Each is emptied once the next is asked for."""
    ending = "}" + name
    for _, element in ElementTree.iterparse(io.BytesIO(xml)):
        if element.tag.endswith(ending):
            yield element
            element.clear()


def text_of(element: Element) -> str:
    """A text's runs, without the guide to its pronunciation."""
    runs = (part for child in element for part in (child if child.tag.endswith("}r") else (child,)))
    return "".join([unescaped(part.text or "") for part in runs if part.tag.endswith("}t")])
