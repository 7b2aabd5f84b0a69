"""The one way from a table to its rules, for the page, the command and the API."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

from urlchips import limits
from urlchips.files.remarks import Remark
from urlchips.lists.table import SAMPLE_ROWS, Row, Table
from urlchips.redirect_rules import apache, columns, nginx, spreadsheet
from urlchips.redirect_rules.choices import SERVERS, STATUSES
from urlchips.redirect_rules.notes import Notes
from urlchips.redirect_rules.plan import Pausing, plan

_WRITERS = {"nginx": nginx.lines, "apache": apache.lines, "csv": spreadsheet.lines}
_STATUS_COLUMN = re.compile(r"(?i)status|code|typ|\bart\b")
_ABOUT_THE_URL_COLUMN = "column"


@dataclass(frozen=True)
class Redirects:
    """`output` is the file's text. `remarks` say what was chosen, changed or left out."""

    output: str
    remarks: tuple[Remark, ...]


def making(table: Table, chosen: columns.Columns, server: str, status: str) -> Pausing[Redirects]:
    write = _WRITERS[limits.check_choice("server", server, SERVERS)]
    status = limits.check_choice("status", status, STATUSES)
    notes = Notes()
    planned = yield from plan(_minding_status(table, status, notes), table.first_line, chosen, notes)
    pieces = []
    for piece in write(planned, status, notes):  # An empty one is only a chance to pause.
        pieces.append(piece)
        yield
    return Redirects("".join(pieces), notes.remarks())


def _minding_status(table: Table, status: str, notes: Notes) -> Iterator[Row]:
    """The rows. All rules have one status, so a row that asks for another is named."""
    asking = [index for index, name in enumerate(table.header) if _STATUS_COLUMN.search(name)]
    for number, row in enumerate(table.rows, table.first_line):
        if any(columns.cell(row, index).strip()[:3] in set(STATUSES) - {status} for index in asking):
            notes.add("status", number)
        yield row


def make(table: Table, server: str, old: str = "", new: str = "", status: str = "301") -> Redirects:
    """All at once, with the remarks on how the table was read."""
    rows = iter(table.rows)
    sample = list(islice(rows, SAMPLE_ROWS))
    chosen = columns.choose(table, sample, old, new)
    steps = making(table._replace(rows=chain(sample, rows)), chosen, server, status)
    try:
        while True:
            next(steps)
    except StopIteration as end:
        made: Redirects = end.value
    reading = [remark for remark in table.remarks if remark.flag != _ABOUT_THE_URL_COLUMN]
    return Redirects(made.output, (*reading, *([] if old and new else [chosen.remark(table)]), *made.remarks))
