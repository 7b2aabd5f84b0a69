"""The original table with columns added, as a file that a spreadsheet opens safely."""

from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import BinaryIO, NamedTuple

from urlchips.codec.characters import excerpt
from urlchips.files.remarks import Remark
from urlchips.limits import Refusal
from urlchips.lists.pipeline import Collector, Worked
from urlchips.lists.read.own_columns import USUAL
from urlchips.lists.table import Row, Table, shown
from urlchips.lists.write.csv_text import as_text, csv_line
from urlchips.patterns import regex

_HALF_A_PAIR = regex("[\ud800-\udc7f\udd00-\udfff]")  # The others stand for bytes that weren't read.
_ALWAYS_PADDED, _MOST_PADDING = 256, 5_000_000  # cells in a row, and in all beyond those


def _findings(row: Worked, lang: str) -> str:
    refusal = row.result and row.result.refusal
    return f"refused: {refusal.explain(lang)}" if refusal else " ".join(row.codes)


# The columns that a table can gain. Each gives its cell for a row with a result, in a language.
COLUMNS: dict[str, Callable[[Worked, str], str]] = {
    "result": lambda row, _: row.result.output if row.result else "",
    "findings": _findings,
    "duplicate of row": lambda row, _: str(row.duplicate_of or ""),
    "verdict": lambda row, _: row.verdict,
    "reason": lambda row, _: " ".join(row.reasons),
}


class Writer:
    """A collector that hands each row to `append`, with its cells for the `added` columns."""

    def __init__(self, table: Table, append: Callable[[Row], object], added: Row, lang: str = "en") -> None:
        self._width, self._append, self._padding = table.width, append, 0
        self._own = table.own_columns or range(table.width, table.width)
        self._added = partial(_added_cells, added, lang)
        for row in table.above:
            append(row)
        append(self._joined(table.header or (["url"] if table.width == 1 else []), added))

    def add(self, row: Worked) -> None:
        if row.result is None:
            self._append(row.cells)
            return
        self._padding += max(0, self._width - len(row.cells) - _ALWAYS_PADDED)
        if self._padding > _MOST_PADDING:
            raise Refusal("table-sparse", row=row.number)
        self._append(self._joined(row.cells, self._added(row)))

    def _joined(self, row: Row, cells: Row) -> Row:
        """The cells of an overlong row go last, so that the added columns stay in line."""
        start, stop = self._own.start, self._own.stop
        return [*row[:start], *[""] * (start - len(row)), *cells, *row[stop:]]


class _InPlace(NamedTuple):
    """A collector for a file that has the rows already, and gains only the new cells."""

    add_cells: Callable[[int, Row], None]
    added: Row
    lang: str

    def add(self, row: Worked) -> None:
        if row.result:
            self.add_cells(row.number, _added_cells(self.added, self.lang, row))


def _added_cells(added: Row, lang: str, row: Worked) -> Row:
    return [COLUMNS[name](row, lang) for name in added]


def is_workbook(name: str) -> bool:
    return name.lower().endswith(".xlsx")


@contextmanager
def writing(
    table: Table, out: BinaryIO, name: str, added: Row = USUAL, lang: str = "en", *, is_whole: bool = True
) -> Iterator[Collector]:
    """A collector that writes a file of the kind that `name` says. It is complete once the block ends.

    Unless `is_whole`, it gets a choice of the rows. For a workbook, `table.rows` must hold them beforehand.
    """
    if _keeps_workbook(table, name, is_whole=is_whole):
        from urlchips.lists.xlsx.splicing import Spliced

        spliced = Spliced(
            table.original,
            table.source,
            table.first_line - 1 if table.header else 0,
            added,
            table.own_columns,
        )
        yield _InPlace(spliced.add, added, lang)
        out.write(spliced.saved())
    elif is_workbook(name):
        from urlchips.lists.xlsx.fresh import fresh, numeric_columns

        numeric = set() if table.kind == "workbook" else numeric_columns(table.rows, table.width)
        remarks = table.remarks if isinstance(table.remarks, list) else []
        with fresh(out, len(table.above) + 1, numeric, remarks) as append:
            yield Writer(table, append, added, lang)
    else:
        # A German Excel splits CSV at semicolons.
        usual = output_delimiter(table, ";" if lang == "de" else ",")
        delimiter = "\t" if name.lower().endswith(".tsv") else usual
        out.write(BOM_UTF8)  # Without it, or with a `sep=` line, Excel garbles umlauts.
        yield Writer(table, lambda row: out.write(_encoded(csv_line(row, delimiter))), added, lang)


def _encoded(line: str) -> bytes:
    return _HALF_A_PAIR.sub("\ufffd", line).encode(errors="surrogateescape")


def _keeps_workbook(table: Table, name: str, *, is_whole: bool) -> bool:
    if not (table.original and is_whole and is_workbook(name)):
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
        lost.append(Remark("lost-formulas" if is_workbook(name) else "lost-formats", {}))
    elif table.kind == "sitemap":
        lost.append(Remark("lost-sitemap", {}))
    return lost


def marked_cells(table: Table, name: str) -> list[Remark]:
    """That a CSV file under `name` has a `'` before some of the table's own cells. It reads the rows."""
    return [] if is_workbook(name) else marked_in(table.rows)


def marked_in(rows: Iterable[Row]) -> list[Remark]:
    cells = (shown(cell) for row in rows for cell in row if cell)
    first = next((cell for cell in cells if as_text(cell) != cell), None)
    return [Remark("marked-cells", {"cell": excerpt(first)})] if first else []


def output_delimiter(table: Table, default: str = ",") -> str:
    """A table keeps its comma or semicolon, which its owner's spreadsheet evidently expects."""
    return table.delimiter if table.width > 1 and table.delimiter in (",", ";") else default
