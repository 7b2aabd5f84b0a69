"""Where the command and the API write a worked list, and when they refuse to."""

import os
import stat
import sys
import zipfile
from collections.abc import Iterable
from pathlib import Path

from urlchips.files.saving import STANDARD, save
from urlchips.limits import Refusal
from urlchips.lists.pipeline import remarks
from urlchips.lists.summaries.verdicts import reasons
from urlchips.lists.table import Row, Table
from urlchips.lists.write import writers
from urlchips.operations.base import Result


def write(
    table: Table,
    worked: Iterable[tuple[Row, Result | None]],
    output: str,
    *,
    is_whole: bool = True,
    is_compared: bool = False,
) -> None:
    """The table with its results. Standard output is for programs, so it gets no byte order mark."""
    added = (*writers.ADDED, "reason") if is_compared else writers.ADDED

    def cells(result: Result) -> Row:
        return (result.output, remarks(result), *([" ".join(reasons(result))] if is_compared else []))

    rows = ((row, cells(result) if result else ()) for row, result in worked)
    if output == STANDARD:
        extended = writers.extended(table, rows, added)
        sys.stdout.writelines(writers.csv_lines(extended, writers.output_delimiter(table), "\n"))
    else:
        save(output, writers.saved(table, rows, Path(output).name, added=added, is_whole=is_whole))


def protect_input(table: Table, source: str | int, output: str, *, is_whole: bool = True) -> None:
    """Refuse an `output` that would replace `source`, a path or a descriptor, with less than it holds."""
    if output == STANDARD or not _is_same_file(source, output):
        return
    if kind := _lost_kind(table, Path(output)):
        raise Refusal(f"replaces-{kind}", path=output)
    doubts = [remark for remark in table.remarks if remark.is_warning]  # It may have been misread.
    if losses := doubts + writers.losses(table, Path(output).name, is_whole=is_whole):
        raise Refusal("replaces-input", path=output, losses=" ".join(loss.explain() for loss in losses))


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
