"""The original table with `result` and `findings` added, as CSV that a spreadsheet opens safely."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from urlchips.lists.remarks import Remark
from urlchips.lists.table import Row, Table

ADDED = ("result", "findings")
# https://owasp.org/www-community/attacks/CSV_Injection
_FORMULA = re.compile(r"\s*[=+@-]|[\t\r]")
_HARMLESS = re.compile(r"\s*[+-]?(?:[0-9.,]*(?:[0-9][eE][+-]?[0-9]{1,3})? ?[%€]?)")


def extended(table: Table, rows: Iterable[tuple[Row, Row]]) -> Iterator[Row]:
    """Every original row in order, each given with its two added cells, or none if it is empty."""

    def joined(row: Row, added: Row) -> Row:
        # The cells of an overlong row go last, so that the added columns stay in line.
        return [*row[: table.width], *[""] * (table.width - len(row)), *added, *row[table.width :]]

    yield from table.above
    yield joined(table.header or (["url"] if table.width == 1 else []), ADDED)
    for row, added in rows:
        yield joined(row, added) if added else row


def as_text(cell: str) -> str:
    """Mark a cell that a spreadsheet would run as a formula. Numbers stay numbers."""
    return "'" + cell if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def csv_lines(rows: Iterable[Row], delimiter: str, ending: str = "\r\n") -> Iterator[str]:
    line = io.StringIO()
    writer = csv.writer(line, delimiter=delimiter)
    for row in rows:
        writer.writerow(map(as_text, row))
        yield line.getvalue()[:-2] + ending
        line.seek(0)
        line.truncate()


def saved(
    table: Table,
    rows: Iterable[tuple[Row, Row]],
    name: str,
    delimiter: str = ",",
    *,
    added: Row = ADDED,
    is_whole: bool = True,
) -> Iterator[bytes]:
    """A file of the kind that `name` says, in small pieces, so that a caller can pause.

    `rows` has each original row with its cells for the `added` columns, or none if it is empty. Unless
    `is_whole`, they are a choice of the table's rows. `delimiter` is for a table that has none of its own.
    """
    return for_excel(extended(table, rows), name, output_delimiter(table, delimiter))


def losses(table: Table, name: str, *, is_whole: bool = True) -> list[Remark]:
    """What the table's own file holds, and one saved under `name` won't."""
    return []


def for_excel(rows: Iterable[Row], name: str, delimiter: str) -> Iterator[bytes]:
    """A workbook or a CSV file, as `name` says, in one piece for each row."""
    if name.lower().endswith(".xlsx"):
        from urlchips.lists.workbook import write_workbook

        yield from write_workbook(rows)
        return
    # Without the byte order mark, or with a `sep=` line, Excel garbles umlauts.
    yield b"\xef\xbb\xbf"
    for line in csv_lines(rows, delimiter):
        yield line.encode(errors="replace")


def output_delimiter(table: Table, default: str = ",") -> str:
    """A table keeps its comma or semicolon, which its owner's spreadsheet evidently expects."""
    return table.delimiter if table.width > 1 and table.delimiter in (",", ";") else default
