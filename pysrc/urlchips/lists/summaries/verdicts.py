"""One column against another, such as each address against its canonical one."""

from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urljoin

from urlchips import limits
from urlchips.lists.pipeline import Worked, codes
from urlchips.lists.summaries.duplicates import Loose, sameness
from urlchips.lists.table import Table, cell
from urlchips.operations.base import Result
from urlchips.operations.links import Compared
from urlchips.url.comparison import compare
from urlchips.url.parts import split
from urlchips.url.scan.likeness import Likeness, is_absolute, likeness


def other_column(table: Table, name: str) -> int:
    column = table.with_column(name).column
    if column == table.column:
        raise limits.Refusal("against-itself", name=table.names[column])
    return column


@dataclass(frozen=True)
class Verdicts:
    """Compares each result with the row's cell in `column`."""

    table: Table
    column: int
    loose: Loose = frozenset()
    replaces: bool = False  # whether the comparison becomes the row's result

    def add(self, row: Worked) -> None:
        if not row.result or row.result.refusal:
            return
        try:
            compared = self._compared(row.result, cell(row.cells, self.column))
        except limits.Refusal as refusal:
            row.verdict = "empty"
            result = Result(row.result.input, "", (), refusal=refusal.with_traceback(None))
        else:
            row.verdict, row.reasons, result = compared.output, _reasons(compared), compared
        if self.replaces:
            row.result, row.codes = result, codes(result)

    def _compared(self, result: Result, other: str) -> Compared:
        if not other.strip():
            raise limits.Refusal("empty-cell", name=self.table.names[self.column])
        loose, meant = self.loose, _resolved(limits.check_length(other), result.output)
        verdict, differences = compare(result.output, meant)
        if loose and verdict == "different" and sameness(result.output, loose) == sameness(meant, loose):
            verdict = "equivalent"
        return Compared(result.input, verdict, result.findings, str(other), differences)


def _resolved(other: str, page: str) -> str:
    """A relative address is read from its row's page, as a canonical is. `e.com/a` starts with a host."""
    is_relative = not split(other).scheme and (other.strip()[0] in "/.?#" or likeness(other) < Likeness.HOST)
    if not is_relative or not is_absolute(page):
        return other
    with suppress(ValueError):
        return urljoin(page, other.strip())
    return other


def _reasons(result: Compared) -> tuple[str, ...]:
    """The kinds of difference behind a verdict. The two that say nothing by themselves name their part."""
    telling = (each for each in result.differences if each.matters or result.output != "different")
    named = (
        f"{each.kind}-{each.part}" if each.kind in ("other", "missing") else each.kind for each in telling
    )
    return tuple(dict.fromkeys(named))
