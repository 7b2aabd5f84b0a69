"""A workbook's zip: where its sheets are, and the texts and number formats that they share."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from xml.parsers.expat import ExpatError

from urlchips.limits import Refusal
from urlchips.lists import zips
from urlchips.lists.table import GENERAL, NumberFormat
from urlchips.lists.xlsx.dates import SYSTEM_1900, SYSTEM_1904
from urlchips.lists.xlsx.elements import Part, elements, local, relation_id
from urlchips.lists.xlsx.grid import unescaped

_WORKBOOK = "xl/workbook.xml"
_FAULTS = (ExpatError, LookupError, ValueError, OverflowError)
# Excel allows about 65,000 styles, and as many links in a sheet. Other programs write more links than that.
_MOST_SHEETS, _MOST_STYLES, _MOST_RELATIONS = 20_000, 200_000, 600_000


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
        self.archive = zips.opened(data)
        self._names = {name.lower(): name for name in self.archive.namelist()}
        self._relations = self.relations(_WORKBOOK)
        self.sheets: dict[str, Entry] = {}
        self.day_zero = SYSTEM_1900
        for each in elements(self.part(_WORKBOOK), "sheets/sheet", "workbookPr", most=_MOST_SHEETS):
            kind, target = self._relations.get(relation_id(each), ("", ""))
            if kind == "worksheet":
                is_visible = each.get("state", "visible") == "visible"
                self.sheets[unescaped(each.attrib["name"])] = Entry(self._path(target), is_visible)
            elif each.get("date1904") in ("1", "true"):
                self.day_zero = SYSTEM_1904
        self._texts: list[str] = []
        self._unread_texts = elements(self._related("sharedStrings"), "si")
        self._text_refusal = Refusal("file-damaged")  # for a text beyond those that can be read

    @property
    def is_plain(self) -> bool:
        """Excel won't open a template, or a workbook with macros, that is named `.xlsx`."""
        types = self.part("[Content_Types].xml").xml if "[content_types].xml" in self._names else b""
        return b"spreadsheetml.sheet.main+xml" in types

    @property
    def is_signed(self) -> bool:
        return any(name.startswith("_xmlsignatures/") for name in self._names)

    def part(self, path: str) -> Part:
        """With its XML in an encoding that agrees with ASCII."""
        xml = zips.unpacked(self.archive, self._names[path.lower()])
        if xml.startswith((b"\xff\xfe", b"\xfe\xff")):
            xml = re.sub(r"\A<\?xml[^>]*>", "", xml.decode("utf-16")).encode()
        if not xml:
            raise Refusal("file-damaged")
        return Part(path, xml)

    def relations(self, path: str) -> dict[str, Relation]:
        folder, name = posixpath.split(path)
        path = posixpath.join(folder, "_rels", f"{name}.rels")
        if path.lower() not in self._names:
            return {}
        return {
            each.attrib["Id"]: Relation(each.get("Type", "").rpartition("/")[2], each.get("Target", ""))
            for each in elements(self.part(path), "Relationship", most=_MOST_RELATIONS)
        }

    def text(self, index: int) -> str:
        """The shared texts are read only as far as they are needed, so that the first rows come at once."""
        while index >= len(self._texts):
            try:
                element = next(self._unread_texts, None)
            except Refusal as refusal:
                element, self._text_refusal = None, refusal
            if element is None:
                raise self._text_refusal.with_traceback(None)
            self._texts.append(text_of(element))
        return self._texts[index]

    def number_format(self, style: str) -> NumberFormat:
        """By a cell's `s` attribute."""
        if isinstance(self._number_formats, Refusal):
            raise self._number_formats.with_traceback(None)
        return self._number_formats.get(style, GENERAL)

    @cached_property
    def _number_formats(self) -> dict[str, NumberFormat] | Refusal:
        """A refusal is kept too, or each sheet would have the styles read again."""
        codes, used = {}, []
        try:
            with refusing_damage():
                for each in elements(
                    self._related("styles"), "numFmts/numFmt", "cellXfs/xf", most=_MOST_STYLES
                ):
                    if local(each.tag) == "xf":
                        used.append(int(each.get("numFmtId", 0)))
                    else:
                        codes[int(each.attrib["numFmtId"])] = each.get("formatCode", "General")[:255]
        except Refusal as refusal:
            return refusal
        return {str(index): codes.get(number, number) for index, number in enumerate(used)}

    def _path(self, target: str) -> str:
        path = posixpath.normpath(posixpath.join("/xl", target)).lstrip("/")
        return self._names.get(path.lower()) or self._names.get(unquote(path).lower(), path)

    def _related(self, kind: str) -> Part:
        paths = (self._path(each.target) for each in self._relations.values() if each.kind == kind)
        return next(
            (self.part(path) for path in paths if path.lower() in self._names), Part(kind, b"<none/>")
        )


def text_of(element: Element) -> str:
    """A text's runs, without the guide to its pronunciation."""
    runs = (part for child in element for part in (child if local(child.tag) == "r" else (child,)))
    return "".join([unescaped(part.text or "") for part in runs if local(part.tag) == "t"])
