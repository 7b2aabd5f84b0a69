"""A list as rows of cells, and the choices by which it is read."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

from urlchips.codec.characters import excerpt
from urlchips.files.remarks import Remark, listed
from urlchips.limits import Refusal

Row = Sequence[str]

SAMPLE_ROWS = 200


class Reading(NamedTuple):
    """The user's choices of how to read a list. What is left empty is found from its content."""

    sheet: str = ""  # or a file in a zip
    encoding: str = ""
    delimiter: str = ""  # a character, or "none"
    header: str = ""  # the number of its row, or "none"
    column: str = ""  # a name, or a number from 1


class Table(NamedTuple):
    rows: Iterable[Row]  # the rows after the header, empty ones included; from a source, read once
    column: int = 0
    header: Row = ()
    above: Sequence[Row] = ()  # a title and empty rows above the header
    width: int = 1
    delimiter: str = ""  # nothing for a plain list
    source: str = ""  # the sheet, or the file in a zip
    has_urls: bool = True
    expected: int = 0  # about how many rows there are, where that is known
    kind: Literal["text", "sitemap", "workbook"] = "text"
    sources: Sequence[str] = ()  # all the sheets or files that can be chosen
    encoding: str = ""  # the label of the one that was used
    remarks: Sequence[Remark] = ()  # Reading the rows may add to them.
    other_urls: Sequence[int] = ()  # columns with further links to check, one a line, as a sitemap's images
    original: bytes = b""  # a workbook, to be written back
    own_columns: range = range(0)  # those that an earlier pass added, and that this one replaces

    @property
    def names(self) -> list[str]:
        return [self.name(column) for column in range(self.width)]

    def name(self, column: int) -> str:
        """What to call a column: its header, or else its number."""
        return cell(self.header, column).strip() or str(column + 1)

    @property
    def outline(self) -> "Table":
        """All that working on a row has to know of it."""
        return self._replace(rows=(), remarks=(), original=b"")

    @property
    def first_line(self) -> int:
        """The number that a spreadsheet gives the first of `rows`."""
        return 1 + len(self.above) + bool(self.header)

    def with_column(self, name: str | None) -> "Table":
        """Choose the column by its name, in any case, or by its number from 1."""
        if not name:
            return self
        numbers = [str(index + 1) for index in range(self.width)]
        folded = [known.casefold() for known in self.names]
        for known, wanted in ((self.names, name), (folded, name.strip().casefold()), (numbers, name)):
            if wanted in known:
                return self.reading(known.index(wanted))
        raise Refusal("column", name=excerpt(name), choices=listed(self.names))

    def reading(self, column: int) -> "Table":
        """With the links in that column, which no result then replaces."""
        table = self.keeping_own_columns() if column in self.own_columns else self
        return table._replace(column=column, has_urls=True)

    def keeping_own_columns(self) -> "Table":
        if isinstance(self.remarks, list):  # In place, as reading the rows adds to it.
            self.remarks[:] = [remark for remark in self.remarks if remark.code != "own-columns"]
        return self._replace(own_columns=range(0))

    def remarking(self, first: Iterable[Remark]) -> "Table":
        """Put remarks before the others, in the same list, as reading the rows may still add to it."""
        remarks = self.remarks if isinstance(self.remarks, list) else list(self.remarks)
        remarks[:0] = first
        return self._replace(remarks=remarks)


def is_empty(row: Row) -> bool:
    return not any(map(str.strip, row))


def cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


NumberFormat = str | int  # a code such as `0.0%`, or the number of a built-in format
GENERAL = 0


class Stored(str):
    """As a string, it is what the steps work on: the cell's link, or else its value as text."""

    __slots__ = ("link", "number_format", "shown", "value")
    shown: str
    value: Any  # a text, number, truth value, date or duration
    number_format: NumberFormat
    link: str


def stored(shown: str, value: object, number_format: NumberFormat = GENERAL, link: str = "") -> Stored:
    cell = Stored(link or shown)
    cell.shown, cell.value, cell.number_format, cell.link = shown, value, number_format, link
    return cell


def shown(cell: str) -> str:
    return cell.shown if isinstance(cell, Stored) else cell
