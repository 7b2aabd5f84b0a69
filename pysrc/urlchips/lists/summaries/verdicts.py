"""One column against another, such as each address against its canonical one."""

from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urljoin

from urlchips import limits
from urlchips.lists.pipeline import Worked, codes
from urlchips.lists.summaries.duplicates import Loose, sameness
from urlchips.lists.table import Table, cell
from urlchips.operations.base import Result
from urlchips.operations.comparing import Compared
from urlchips.url.comparison import compare
from urlchips.url.comparison.difference import Difference, cause_of
from urlchips.url.parts import split
from urlchips.url.scan.likeness import Likeness, is_absolute, likeness


def other_column(table: Table, name: str) -> int:
    column = table.with_column(name).column
    if column == table.column:
        raise limits.Refusal("against-itself", name=table.name(column))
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
            raise limits.Refusal("empty-cell", name=self.table.name(self.column))
        loose, meant = self.loose, _resolved(limits.check_length(other), result.output)
        found = compare(result.output, meant)
        verdict = found.verdict
        if loose and verdict == "different" and sameness(result.output, loose) == sameness(meant, loose):
            verdict = "equivalent"
        return Compared(result.input, verdict, result.findings, str(other), found.differences)


def _resolved(other: str, page: str) -> str:
    """A relative address is read from its row's page, as a canonical is. `e.com/a` starts with a host."""
    is_relative = not split(other).scheme and (other.strip()[0] in "/.?#" or likeness(other) < Likeness.HOST)
    if not is_relative or not is_absolute(page):
        return other
    with suppress(ValueError):
        return urljoin(page, other.strip())
    return other


def _reasons(result: Compared) -> tuple[str, ...]:
    """The kinds of difference behind a verdict."""
    telling = [each for each in result.differences if each.matters or result.output != "different"]
    lacking = {each.part for each in telling if each.kind == "missing" and each.name is None}
    return tuple(
        dict.fromkeys(f"missing-{one.part}" if one.part in lacking else _reason(one) for one in telling)
    )


def _reason(difference: Difference) -> str:
    """A list counts whole parts. What says nothing by itself, or lies inside a value, only names its part."""
    is_inner = any(turn.to not in ("segment", "name") for turn in cause_of(difference).trail)
    is_of_value = difference.name is not None and difference.kind in ("trailing-slash", "padding")
    is_vague = difference.kind in (
        "other",
        "changed",
        "missing",
        "equals-sign",
        "empty-parameter",
        "json-layout",
    )
    return f"other-{difference.part}" if is_inner or is_of_value or is_vague else difference.kind
