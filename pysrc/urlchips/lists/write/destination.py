"""Where the command and the API write a worked list, and when they refuse to."""

import os
import stat
import sys
import zipfile
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from urlchips.files.remarks import Remark
from urlchips.files.saving import STANDARD, saving
from urlchips.limits import Refusal
from urlchips.lists.pipeline import Worked, collect
from urlchips.lists.table import Row, Table
from urlchips.lists.write import writers
from urlchips.lists.write.csv_text import csv_line


def write(table: Table, rows: Iterable[Worked], output: str, added: Row, *, is_whole: bool = True) -> None:
    """The table with its results. Standard output is for programs, so it gets no byte order mark."""
    if output == STANDARD:
        line = partial(csv_line, delimiter=writers.output_delimiter(table), ending="\n")
        collect(rows, writers.Writer(table, lambda row: sys.stdout.write(line(row)), added))
        return
    if writers.is_workbook(output):
        rows = list(rows)
        table = table._replace(rows=[row.cells for row in rows])
    elif isinstance(table.remarks, list):
        rows = _remarking_marks(rows, table.remarks)
    with saving(output) as file, writers.writing(table, file, output, added, is_whole=is_whole) as writer:
        collect(rows, writer)


def _remarking_marks(rows: Iterable[Worked], remarks: list[Remark]) -> Iterator[Worked]:
    rest = iter(rows)
    for row in rest:
        yield row
        if marked := writers.marked_in([row.cells]):
            remarks += marked
            break
    yield from rest


def protect_input(table: Table, source: str | int, output: str, *, is_whole: bool = True) -> Table:
    """Refuse an `output` that would replace `source`, a path or a descriptor, with less than it holds.

    Written over itself, a table keeps the columns of an earlier pass, which may have been edited since.
    """
    if output == STANDARD or not _is_same_file(source, output):
        return table
    if kind := _lost_kind(table, Path(output)):
        raise Refusal(f"replaces-{kind}", path=output)
    doubts = [remark for remark in table.remarks if remark.is_warning]  # It may have been misread.
    if losses := doubts + writers.losses(table, Path(output).name, is_whole=is_whole):
        raise Refusal("replaces-input", path=output, losses=" ".join(loss.explain() for loss in losses))
    return table.keeping_own_columns()


def _is_same_file(source: str | int, output: str) -> bool:
    try:
        read, written = os.stat(source), Path(output).stat()  # noqa: PTH116 - it may be a descriptor
    except OSError:
        return False
    return stat.S_ISREG(read.st_mode) and os.path.samestat(read, written)


def _lost_kind(table: Table, path: Path) -> str:
    """What the file is, unless it would be written back as the same."""
    with path.open("rb") as file:
        if file.read(2) == b"\x1f\x8b":
            return "archive"
        if zipfile.is_zipfile(file):
            if "xl/workbook.xml" not in zipfile.ZipFile(file).namelist():
                return "archive"
            return "" if path.name.lower().endswith(".xlsx") else "workbook"
    return "sitemap" if table.kind == "sitemap" else ""
