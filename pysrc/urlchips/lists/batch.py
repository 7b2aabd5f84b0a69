"""The steps of `batch` that look beyond a row's own link: at earlier rows, or at another column."""

from collections.abc import Iterator

from urlchips.lists.pipeline import work
from urlchips.lists.summaries.duplicates import Duplicates, Loose
from urlchips.lists.summaries.verdicts import against, other_column
from urlchips.lists.table import Row, Table
from urlchips.operations.base import Operation, Result


class Across:
    def __init__(self, table: Table, *, unique: bool, loose: Loose, other: str | None) -> None:
        self._table, self._loose, self.unique = table, loose, unique
        self.column = other_column(table, other) if other else None
        self.duplicates: int | None = None  # They are counted only on request, as that takes memory.

    def rows(self, steps: Operation) -> Iterator[tuple[int, Row, Result | None]]:
        """Each with its number in the table."""
        return self._rows(work(self._table, steps), steps.takes_links)

    def _rows(
        self, worked: Iterator[tuple[Row, Result | None]], of_links: bool
    ) -> Iterator[tuple[int, Row, Result | None]]:
        seen = Duplicates(self._loose, of_links=of_links)
        is_counting = self.unique or (self._loose and self.column is None)
        for number, (row, result) in enumerate(worked, self._table.first_line):
            is_later = is_counting and result and not result.refusal and seen.add(number, result.output)
            if is_later and self.unique:
                continue
            if result and self.column is not None:
                result = against(self._table, self.column, row, result, self._loose)
            yield number, row, result
        if is_counting:
            self.duplicates = len(seen.first_of)
