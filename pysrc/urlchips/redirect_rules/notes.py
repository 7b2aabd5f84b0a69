"""What there is to say about a table's rows, gathered by kind."""

from collections.abc import Iterable
from typing import NamedTuple

from urlchips.files.remarks import Remark

_MOST_ROWS_NAMED = 20
# With these, a row doesn't do all that the table says, or may not.
_WARNINGS = """
    half fragment scheme null long elsewhere backslash bar slash segment extra pattern literal unusable
    old-damaged new-damaged odd-status two-statuses stays-with-target gone-with-target to-gone
    off hyperlink slashes lost-letter inner-address
""".split()


def named(rows: Iterable[int]) -> dict[str, object]:
    """The details for a message about these rows."""
    distinct = list(dict.fromkeys(rows))
    shown = [*map(str, distinct[:_MOST_ROWS_NAMED]), *["…"] * (len(distinct) > _MOST_ROWS_NAMED)]
    return {"count": len(distinct), "rows": ", ".join(shown)}


class _Group(NamedTuple):
    rows: set[int]
    details: dict[str, object]  # of the first row, as the example


class Notes:
    def __init__(self) -> None:
        self.general: list[Remark] = []
        self._groups: dict[tuple[str, str], _Group] = {}

    def add(self, kind: str, row: int, topic: str = "", **details: object) -> None:
        """Each `topic` of a kind gets a remark of its own."""
        self._groups.setdefault((kind, topic), _Group(set(), details)).rows.add(row)

    def remarks(self) -> tuple[Remark, ...]:
        """Warnings first."""
        about_rows = [
            Remark(f"redirect-{kind}", named(sorted(rows)) | details, kind in _WARNINGS)
            for (kind, _), (rows, details) in self._groups.items()
        ]
        return tuple(sorted([*about_rows, *self.general], key=lambda remark: not remark.is_warning))
