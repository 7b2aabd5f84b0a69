"""The one way from a table to its rules, for the page, the command and the API."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib import import_module

from urlchips import limits
from urlchips.files.remarks import Remark
from urlchips.lists.table import SAMPLE_ROWS, Row, Table
from urlchips.redirect_rules import columns, header
from urlchips.redirect_rules.moves import MoveReader
from urlchips.redirect_rules.notes import Notes
from urlchips.redirect_rules.plan import Planner
from urlchips.redirect_rules.rule import Rule
from urlchips.redirect_rules.targets import STATUSES, TARGETS


@dataclass(frozen=True)
class Redirects:
    """`output` is the file's text. `remarks` say what was chosen, changed or left out."""

    output: str
    remarks: tuple[Remark, ...]


class Conversion:
    """Iterate over it to do the work, one row, rule or line at a time. Then it has its `result`.

    Without a `status`, each row has the one that the table gives it.
    """

    def __init__(self, table: Table, chosen: columns.Columns, server: str, status: str) -> None:
        self._target = TARGETS[limits.check_choice("server", server, TARGETS)]
        self._status = status and limits.check_choice("status", status, STATUSES)
        self._table, self._chosen = table, chosen
        self.result = Redirects("", ())

    def __iter__(self) -> Iterator[Row | Rule | str]:
        table, notes, lines = self._table, Notes(), []
        rows = list(table.rows)
        notes.general += header.doubts(table, self._chosen)
        notes.general += columns.unused_hosts(table, rows, self._chosen)
        yield from (reader := MoveReader(table, rows, self._chosen, self._status, notes))
        yield from (planner := Planner(reader.moves, notes))
        writer = import_module(f"{__package__}.{self._target.module}")
        for line in writer.lines(planner.plan, notes):
            lines.append(line)
            yield line
        self.result = Redirects("".join(lines), notes.remarks())


def make(read: Table, server: str, old: str = "", new: str = "", status: str = "") -> Redirects:
    """All at once, with the remarks on how the table was read."""
    table = header.reviewed(read)
    rows = list(table.rows)
    chosen = columns.choose(table, rows[:SAMPLE_ROWS], old, new)
    conversion = Conversion(table._replace(rows=rows), chosen, server, status)
    for _ in conversion:
        pass
    made = conversion.result
    # We read two columns, not the list's one, so splitting the lines was right. The header may be another.
    outdated = ("column",) if table is read else ("column", "header")
    reading = [
        remark for remark in table.remarks if remark.flag not in outdated and remark.code != "links-cut"
    ]
    choice = [chosen.remark(table), *columns.rivals(table, rows[:SAMPLE_ROWS], chosen, old, new)]
    return Redirects(made.output, (*reading, *([] if old and new else choice), *made.remarks))
