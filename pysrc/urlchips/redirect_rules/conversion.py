"""The one way from a table to its rules, for the page, the command and the API."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module
from itertools import chain, islice

from urlchips import limits
from urlchips.files.remarks import Remark
from urlchips.lists.table import SAMPLE_ROWS, Row, Table, cell
from urlchips.redirect_rules import columns
from urlchips.redirect_rules.notes import Notes
from urlchips.redirect_rules.plan import Planner, Rule
from urlchips.redirect_rules.targets import STATUSES, TARGETS

_STATUS_COLUMN = re.compile(r"(?i)status|code|typ|\bart\b")
_ABOUT_THE_URL_COLUMN = "column"


@dataclass(frozen=True)
class Redirects:
    """`output` is the file's text. `remarks` say what was chosen, changed or left out."""

    output: str
    remarks: tuple[Remark, ...]


class Conversion:
    """Iterate over it to do the work, one row, rule or line at a time. Then it has its `result`."""

    def __init__(self, table: Table, chosen: columns.Columns, server: str, status: str) -> None:
        self._target = TARGETS[limits.check_choice("server", server, TARGETS)]
        self._status = limits.check_choice("status", status, STATUSES)
        self._table, self._chosen = table, chosen
        self.result = Redirects("", ())

    def __iter__(self) -> Iterator[Row | Rule | str]:
        table, notes, lines = self._table, Notes(), []
        planner, other_statuses = Planner(self._chosen, notes), set(STATUSES) - {self._status}
        asking = [index for index, name in enumerate(table.header) if _STATUS_COLUMN.search(name)]
        for number, row in enumerate(table.rows, table.first_line):
            if any(cell(row, index).strip()[:3] in other_statuses for index in asking):
                notes.add("status", number)  # All rules have one status.
            planner.add(number, row)
            yield row
        yield from planner.rules()
        writer = import_module(f"{__package__}.{self._target.module}")
        for line in writer.lines(planner.plan, self._status, notes):
            lines.append(line)
            yield line
        self.result = Redirects("".join(lines), notes.remarks())


def make(table: Table, server: str, old: str = "", new: str = "", status: str = "301") -> Redirects:
    """All at once, with the remarks on how the table was read."""
    rows = iter(table.rows)
    sample = list(islice(rows, SAMPLE_ROWS))
    chosen = columns.choose(table, sample, old, new)
    conversion = Conversion(table._replace(rows=chain(sample, rows)), chosen, server, status)
    for _ in conversion:
        pass
    made = conversion.result
    reading = [remark for remark in table.remarks if remark.flag != _ABOUT_THE_URL_COLUMN]
    return Redirects(made.output, (*reading, *([] if old and new else [chosen.remark(table)]), *made.remarks))
