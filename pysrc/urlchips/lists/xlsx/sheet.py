"""A sheet's rows, read one by one."""

from collections.abc import Iterator
from itertools import repeat
from xml.etree.ElementTree import Element

from urlchips.limits import FILE_BYTES, Refusal
from urlchips.lists.table import SAMPLE_ROWS, Row, Stored, shown, stored
from urlchips.lists.xlsx.dates import meant
from urlchips.lists.xlsx.elements import elements, local
from urlchips.lists.xlsx.grid import COLUMNS, ROWS, cell_name, column_of, unescaped
from urlchips.lists.xlsx.links import Hyperlinks, formula_link
from urlchips.lists.xlsx.package import Package, refusing_damage, text_of
from urlchips.url.scan.likeness import is_url

# Empty cells take no room in the file, but do in a row.
_MOST_GAPS, _GAPS_IN_A_ROW = 2_000_000, 200
_MOST_TEXT = 2 * FILE_BYTES  # A shared text or a link is stored once, and any number of cells may hold it.
_FORMULA_LENGTH = 8192

Cells = dict[int, str]


class Sheet:
    def __init__(self, package: Package, name: str) -> None:
        path = package.sheets[name].path
        self._part = package.part(path)
        self.xml = self._part.xml
        self.notes: dict[tuple[str, int], str] = {}  # a remark's code and a column, with its first such cell
        self._package = package
        self._links = Hyperlinks(self._part, package.relations(path))
        self._shared: dict[str, tuple[str, int, int]] = {}  # formulas, with the row and column of each
        self._top: dict[int, Cells] = {}  # Formulas may refer to these rows, and to their own.

    def rows(self) -> Iterator[Row]:
        """From the first row of the sheet to the last that has content."""
        last = gaps = length = 0
        for number, cells in self.filled_rows():
            width = max(cells)
            gaps += width - len(cells) - _GAPS_IN_A_ROW
            if gaps > _MOST_GAPS:
                raise Refusal("table-sparse", row=number)
            length += sum(map(len, cells.values()))
            if length > _MOST_TEXT:
                raise self._part.bloated()
            row = [""] * width
            for column, cell in cells.items():
                row[column - 1] = cell
            yield from repeat((), number - last - 1)
            yield row
            last = number

    def filled_rows(self) -> Iterator[tuple[int, Cells]]:
        number = last = 0
        with refusing_damage():
            for element in elements(self._part, "sheetData/row", most=ROWS):
                number = int(float(element.get("r") or number + 1))
                if cells := self._cells(element, number):
                    if not last < number <= ROWS or max(cells) > COLUMNS:
                        raise Refusal("workbook-row", row=number)
                    last = number
                    yield number, cells

    def _cells(self, element: Element, row: int) -> Cells:
        cells: Cells = {}
        formulas = []
        column = 0
        for cell in element:
            if local(cell.tag) != "c":
                continue
            name = cell.get("r")
            column = column_of(name) if name else column + 1
            if not len(cell):
                continue
            content = {local(child.tag): child for child in cell}
            if text := self._value(cell, content):
                cells[column] = text
            if (formula := content.get("f")) is not None:
                # A formula whose value is an empty text has one.
                is_saved = bool(text) or (cell.get("t") == "str" and "v" in content)
                formulas.append((column, formula, is_saved))
        if row <= SAMPLE_ROWS:
            self._top[row] = cells
        for column, formula, is_saved in formulas:
            self._follow(formula, cells, row, column, is_saved=is_saved)
        if self._links:
            for column in list(cells):
                self._link(cells, row, column, self._links.at(row, column))
        return cells

    def _value(self, cell: Element, content: dict[str, Element]) -> str:
        kind = cell.get("t", "n")
        if kind == "inlineStr" and "is" in content:
            return text_of(content["is"])
        text = content["v"].text if "v" in content else None
        if not text:
            return ""
        if kind == "s":
            return self._package.text(int(text))
        if kind == "b":
            is_true = text in ("1", "true")
            return stored(str(is_true).upper(), is_true)
        return self._number(text, cell.get("s", "0")) if kind == "n" else unescaped(text)

    def _number(self, text: str, style: str) -> str:
        number = int(text) if text.lstrip("-").isdigit() else float(text)
        number_format = self._package.number_format(style)
        value = meant(number, number_format, self._package.day_zero)
        return stored(str(value), value, number_format)

    def _follow(self, element: Element, cells: Cells, row: int, column: int, *, is_saved: bool) -> None:
        formula, top, left = (element.text or "")[:_FORMULA_LENGTH], row, column
        if element.get("t") == "shared":
            formula, top, left = self._shared.setdefault(element.get("si", ""), (formula, row, column))

        def cell(at_row: int, at_column: int) -> str | None:
            found = (cells if at_row == row else self._top.get(at_row, {})).get(at_column)
            return None if found is None else shown(found)

        if "HYPERLINK(" in formula.upper():
            link = formula_link(formula, row - top, column - left, cell)
            if link is not None:
                self._link(cells, row, column, link)
            elif is_saved:
                self._note("formula-link", row, column)
        if not is_saved and column not in cells:
            self._note("formula-unsaved", row, column)

    def _link(self, cells: Cells, row: int, column: int, link: str) -> None:
        cell = cells.get(column, "")
        text = shown(cell)
        # Excel links a mail address as it is typed, which doesn't make its column one of URLs.
        if link in (text, f"mailto:{text}") or not is_url(link, surely=is_url(text)):
            return
        if isinstance(cell, Stored):
            cells[column] = stored(text, cell.value, cell.number_format, link)
        else:
            cells[column] = stored(text or link, text or link, link=link)
        self._note("hyperlinks", row, column)

    def _note(self, code: str, row: int, column: int) -> None:
        if (code, column) not in self.notes:
            self.notes[code, column] = cell_name(row, column)
