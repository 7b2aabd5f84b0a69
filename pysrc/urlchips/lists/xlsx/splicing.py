"""The same workbook with cells added. They are spliced into one sheet's XML, and all else is copied."""

import io
import re
import zipfile
from array import array
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from math import inf
from typing import NamedTuple
from xml.parsers import expat

from urlchips.limits import Refusal
from urlchips.lists import zips
from urlchips.lists.table import Row
from urlchips.lists.xlsx.elements import Part
from urlchips.lists.xlsx.grid import COLUMNS, ROWS, cell_name, column_of, corners, escaped
from urlchips.lists.xlsx.package import Package, refusing_damage

_PIECE = 1 << 13
_MOST_ATTRIBUTES = 30  # The format has ten for a column.
_TAG = re.compile(rb"""<(?:[^>"']|"[^"]*"|'[^']*')*+>""")


class _Splice(NamedTuple):
    start: int
    end: int
    markup: str


class _Ending(NamedTuple):
    """What follows a row's content."""

    blanks: Sequence[int]  # by turns, the column and the offset of each cell that has only a style
    end: int
    style: str  # of the last cell with content


class _Survey:
    """Where things are in a sheet's XML."""

    def __init__(self, sheet: Part, first_row: int, own: range) -> None:
        self.width = 0
        self.own = own  # Cells in these columns, counted from 0, give way as blank ones do.
        self.prefix = ""
        self.endings: dict[int, _Ending] = {}
        self.layout: list[tuple[str, dict[str, str], int]] = []  # the tags that describe columns
        self._sheet, self._xml, self._first_row = sheet, sheet.xml, first_row
        self._row = self._column = self._done = 0
        self._blanks = array("L")  # A sheet may have millions.
        self._cell_style = ""
        self._style: str | None = None
        self._is_in_row = False
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler, self._parser.EndElementHandler = self._start, self._end

    def read_to(self, row: float) -> None:
        # With pieces of one size, expat takes quadratic time for a very long tag.
        size = max(_PIECE, len(self._xml) // 2000)
        while self._done < len(self._xml) and self._row <= row:
            start, self._done = self._done, self._done + size
            with refusing_damage():
                self._parser.Parse(self._xml[start : self._done], self._done >= len(self._xml))

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        name, at = tag.rpartition(":")[2], self._parser.CurrentByteIndex
        if self._is_in_row:
            if name == "c":
                self._column = column_of(attributes["r"]) if attributes.get("r") else self._column + 1
                self._cell_style = attributes.get("s", "")
                self._blanks.extend((self._column, at))
            elif name in ("v", "f", "is") and self._column - 1 in self.own and self._row >= self._first_row:
                self._style = self._style or ""
            elif name in ("v", "f", "is"):
                self.width = max(self.width, self._column)
                self._style = self._cell_style
                del self._blanks[:]
        elif name == "row" and self.prefix + name == tag:
            self._row = int(float(attributes.get("r") or self._row + 1))
            self._column, self._blanks, self._style, self._is_in_row = 0, array("L"), None, True
        elif name == "sheetData":
            self.prefix = tag.removesuffix(name)
        elif name in ("dimension", "col") and not self._row:
            self.layout.append((name, attributes, at))
            if len(self.layout) > 2 * COLUMNS or len(attributes) > _MOST_ATTRIBUTES:
                raise self._sheet.bloated()
        elif name == "mergeCell":  # It would cover the new cells.
            _, _, bottom, right = corners(attributes["ref"])
            if bottom >= self._first_row:
                self.width = max(self.width, right)

    def _end(self, tag: str) -> None:
        if self._is_in_row and tag == self.prefix + "row":
            self._is_in_row = False
            if self._style is not None:
                self.endings[self._row] = _Ending(self._blanks, self._parser.CurrentByteIndex, self._style)
            if len(self.endings) > ROWS:
                raise self._sheet.bloated()


class Spliced:
    """Without a `header` row the columns get no `names`, as a new row would move cells that formulas name."""

    def __init__(self, data: bytes, sheet: str, header: int, names: Row, own: range = range(0)) -> None:
        with refusing_damage():
            self._package = Package(data)
            self._path = self._package.sheets[sheet].path
            part = self._package.part(self._path)
        self._xml = part.xml
        self._survey, self._header, self._names = _Survey(part, header, own), header, names
        self._rows: list[tuple[int, Row]] = []

    def add(self, row: int, cells: Row) -> None:
        """The sheet is surveyed along the way, so that no single call takes long."""
        self._survey.read_to(row)
        self._rows.append((row, _as_markup(cells, row)))

    def saved(self) -> bytes:
        survey, header, archive = self._survey, self._header, self._package.archive
        names = dict.fromkeys(archive.namelist())
        survey.read_to(inf)
        if survey.width + len(self._names) > COLUMNS:
            raise Refusal("workbook-width", row=max(header, 1))
        with refusing_damage():
            splices = list(_layout(self._xml, survey, len(self._names)))
            parts = {name: zips.unpacked(archive, name) for name in names if name != self._path}
        if ending := survey.endings.get(header):
            splices.append(_cells(survey, header, _as_markup(self._names, header), ending.style))
        splices += [_cells(survey, row, cells) for row, cells in self._rows]
        parts[self._path] = _applied(self._xml, splices)
        out = io.BytesIO()
        with zipfile.ZipFile(out, "w") as saved:
            for name in names:
                saved.writestr(zipfile.ZipInfo(name), parts[name], zipfile.ZIP_DEFLATED)
        return out.getvalue()


def _as_markup(cells: Row, row: int) -> Row:
    return [escape(escaped(text, row), quote=False) for text in cells]


def _cells(survey: _Survey, row: int, cells: Row, style: str = "") -> _Splice:
    """They take the place of any blank cells in their columns."""
    blanks, end, _ = survey.endings[row]
    start, stop = (
        next((at for column, at in zip(blanks[::2], blanks[1::2], strict=True) if column > last), end)
        for last in (survey.width, max(survey.width + len(cells), survey.own.stop))
    )
    x, style = survey.prefix, style and f' s="{escape(style)}"'
    markup = [
        f'<{x}c r="{cell_name(row, column)}"{style} t="inlineStr"><{x}is><{x}t xml:space="preserve">'
        f"{text}</{x}t></{x}is></{x}c>"
        for column, text in enumerate(cells, survey.width + 1)
        if text
    ]
    return _Splice(start, stop, "".join(markup))


def _layout(xml: bytes, survey: _Survey, count: int) -> Iterator[_Splice]:
    """The sheet's stated size takes in the new columns, and they aren't among its hidden ones."""
    first, last = survey.width + 1, survey.width + count
    for name, attributes, at in survey.layout:
        if name == "dimension":
            tags = [{"ref": f"A1:{cell_name(max(survey.endings, default=1), last)}"}]
        elif attributes.get("hidden") in ("1", "true"):
            low, high = int(attributes["min"]), int(attributes["max"])
            if high < first or low > last:
                continue
            tags = [
                attributes | {"min": str(low), "max": str(first - 1)},
                {"min": str(max(low, first)), "max": str(min(high, last)), "width": "20"},
                attributes | {"min": str(last + 1), "max": str(high)},
            ]
            tags = [tag for tag in tags if int(tag["min"]) <= int(tag["max"])]
        else:
            continue
        if old := _TAG.match(xml, at):
            texts = (" ".join(f'{key}="{escape(value)}"' for key, value in tag.items()) for tag in tags)
            markup = "/>".join(f"<{survey.prefix}{name} {text}" for text in texts)
            yield _Splice(at, old.end(), markup + old[0][len(old[0].rstrip(b" />")) :].decode())


def _applied(xml: bytes, splices: Iterable[_Splice]) -> bytes:
    pieces, at = [], 0
    for start, end, markup in splices:
        pieces += [xml[at:start], markup.encode("ascii", "xmlcharrefreplace")]
        at = end
    return b"".join([*pieces, xml[at:]])
