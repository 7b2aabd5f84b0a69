"""What there is to say about a table's rows, gathered by kind."""

from collections import defaultdict
from collections.abc import Iterable

from urlchips.files.remarks import Remark

_MOST_ROWS_NAMED = 20
# With these, a row doesn't do all that the table says, or may not.
_WARNINGS = "half fragment scheme null long elsewhere backslash bar star twice slash segment status".split()


def named(rows: Iterable[int]) -> dict[str, object]:
    """The details for a message about these rows."""
    distinct = list(dict.fromkeys(rows))
    shown = [*map(str, distinct[:_MOST_ROWS_NAMED]), *["…"] * (len(distinct) > _MOST_ROWS_NAMED)]
    return {"count": len(distinct), "rows": ", ".join(shown)}


class Notes:
    def __init__(self) -> None:
        self.general: list[Remark] = []
        self._rows: defaultdict[str, set[int]] = defaultdict(set)

    def add(self, kind: str, row: int) -> None:
        self._rows[kind].add(row)

    def remarks(self) -> tuple[Remark, ...]:
        """Warnings first."""
        about_rows = [
            Remark(f"redirect-{kind}", named(sorted(rows)), kind in _WARNINGS)
            for kind, rows in self._rows.items()
        ]
        return tuple(sorted([*about_rows, *self.general], key=lambda remark: not remark.is_warning))
