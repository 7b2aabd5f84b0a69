"""The original table with columns added, as a file that a spreadsheet opens safely."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from urlchips.codec.characters import excerpt
from urlchips.files.remarks import Remark
from urlchips.limits import Refusal
from urlchips.lists.cells import shown
from urlchips.lists.table import SAMPLE_ROWS, Row, Table

ADDED = ("result", "findings")
# https://owasp.org/www-community/attacks/CSV_Injection, which lists the full-width signs too
_FORMULA = re.compile(r"\s*[=+@\-\uff1d\uff0b\uff20\uff0d]|[\t\r\n]")
_HARMLESS = re.compile(r"\s*+[+-]?(?:[0-9.,]*(?:[0-9][eE][+-]?[0-9]{1,3})? ?[%€]?)")
# A spreadsheet may split at another delimiter than ours.
_NEEDS_QUOTES = re.compile('[,;\t"\r\n]')
_HALF_A_PAIR = re.compile("[\ud800-\udc7f\udd00-\udfff]")  # The others stand for bytes that weren't read.
_ALWAYS_PADDED, _MOST_PADDING = 256, 5_000_000  # cells in a row, and in all beyond those

Rows = Iterable[tuple[Row, Row]]


def extended(table: Table, rows: Rows, added: Row = ADDED) -> Iterator[Row]:
    """Every original row in order, each given with its `added` cells, or none if it is empty."""
    yield from _extended(table, *_common_width(table, rows), added)


def _common_width(table: Table, rows: Rows) -> tuple[int, Rows]:
    """Where the added columns go. A few very wide rows don't decide that for all."""
    if table.width <= _ALWAYS_PADDED:
        return table.width, rows
    rest = iter(rows)
    sample = list(islice(rest, SAMPLE_ROWS))
    widths = [len(table.header), *(len(row) for row, cells in sample if cells)]
    most = max(_ALWAYS_PADDED, 4 * sum(widths) // len(widths))
    return max(table.column + 1, *(width for width in [0, *widths] if width <= most)), chain(sample, rest)


def _extended(table: Table, width: int, rows: Rows, added: Row) -> Iterator[Row]:
    def joined(row: Row, cells: Row) -> Row:
        # The cells of an overlong row go last, so that the added columns stay in line.
        return [*row[:width], *[""] * (width - len(row)), *cells, *row[width:]]

    yield from table.above
    yield joined(table.header or (["url"] if width == 1 else []), added)
    padding = 0
    for number, (row, cells) in enumerate(rows, table.first_line):
        if cells and (padding := padding + max(0, width - len(row) - _ALWAYS_PADDED)) > _MOST_PADDING:
            raise Refusal("table-sparse", row=number)
        yield joined(row, cells) if cells else row


def as_text(cell: str) -> str:
    """Mark a cell that a spreadsheet would run as a formula. Numbers stay numbers."""
    return "'" + cell if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def csv_lines(rows: Iterable[Row], delimiter: str, ending: str = "\r\n") -> Iterator[str]:
    def field(cell: str) -> str:
        text = as_text(shown(cell))
        return (
            '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) or delimiter in text else text
        )

    for row in rows:
        yield delimiter.join([cell and field(cell) for cell in row]) + ending


def saved(
    table: Table,
    rows: Rows,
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
    if _keeps_workbook(table, name, is_whole=is_whole):
        from urlchips.lists.xlsx.splicing import spliced

        header = table.first_line - 1 if table.header else 0
        numbered = enumerate((cells for _, cells in rows), table.first_line)
        yield from spliced(table.original, table.source, header, added, numbered)
    elif name.lower().endswith(".xlsx"):
        from urlchips.lists.xlsx.fresh import fresh

        width, rows = _common_width(table, rows)
        numeric = () if table.kind == "workbook" else range(width)
        yield from fresh(_extended(table, width, rows, added), len(table.above) + 1, numeric)
    else:
        delimiter = "\t" if name.lower().endswith(".tsv") else output_delimiter(table, delimiter)
        # Without the byte order mark, or with a `sep=` line, Excel garbles umlauts.
        yield b"\xef\xbb\xbf"
        for line in csv_lines(extended(table, rows, added), delimiter):
            yield _HALF_A_PAIR.sub("\ufffd", line).encode(errors="surrogateescape")


def _keeps_workbook(table: Table, name: str, *, is_whole: bool) -> bool:
    if not (table.original and is_whole and name.lower().endswith(".xlsx")):
        return False
    from urlchips.lists.xlsx.package import Package, refusing_damage

    with refusing_damage():
        return Package(table.original).is_plain


def losses(table: Table, name: str, *, is_whole: bool = True) -> list[Remark]:
    """What the table's own file holds, and one saved under `name` won't."""
    if _keeps_workbook(table, name, is_whole=is_whole):
        from urlchips.lists.xlsx.package import Package

        return [Remark("lost-signature", {})] if Package(table.original).is_signed else []
    lost = [] if is_whole else [Remark("lost-rows", {})]
    if others := [excerpt(source) for source in table.sources if source != table.source]:
        code = "lost-sheets" if table.kind == "workbook" else "lost-files"
        lost.append(Remark(code, {"names": excerpt(", ".join(others), 300)}))
    if table.kind == "workbook":
        lost.append(Remark("lost-formulas" if name.lower().endswith(".xlsx") else "lost-formats", {}))
    elif table.kind == "sitemap":
        lost.append(Remark("lost-sitemap", {}))
    return lost


def output_delimiter(table: Table, default: str = ",") -> str:
    """A table keeps its comma or semicolon, which its owner's spreadsheet evidently expects."""
    return table.delimiter if table.width > 1 and table.delimiter in (",", ";") else default
