"""One column against another, such as each address against its canonical one."""

from urlchips import limits
from urlchips.lists.summaries.duplicates import Loose, sameness
from urlchips.lists.table import Row, Table
from urlchips.operations.base import Result
from urlchips.operations.links import Compared
from urlchips.url.comparison import compare


def other_column(table: Table, name: str) -> int:
    column = table.with_column(name).column
    if column == table.column:
        raise limits.Refusal("against-itself", name=table.names[column])
    return column


def against(table: Table, column: int, row: Row, result: Result, loose: Loose = frozenset()) -> Result:
    """The row's result compared with its cell in `column`. The output is the verdict."""
    if result.refusal:
        return result
    other = str(row[column]) if column < len(row) else ""
    try:
        if not other.strip():
            raise limits.Refusal("empty-cell", name=table.names[column])
        verdict, differences = compare(result.output, limits.check_length(other))
    except limits.Refusal as refusal:
        return Result(result.input, "", (), refusal=refusal.with_traceback(None))
    if loose and verdict == "different" and sameness(result.output, loose) == sameness(other, loose):
        verdict = "equivalent"
    return Compared(result.input, verdict, result.findings, other, differences)


def reasons(result: Result) -> tuple[str, ...]:
    """The kinds of difference behind a verdict. The two that say nothing by themselves name their part."""
    if not isinstance(result, Compared):
        return ()
    telling = (each for each in result.differences if each.matters or result.output != "different")
    named = (
        f"{each.kind}-{each.part}" if each.kind in ("other", "missing") else each.kind for each in telling
    )
    return tuple(dict.fromkeys(named))
