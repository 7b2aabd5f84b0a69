"""The job that `batch` does, for the command and the API: its collectors, and the columns that it adds."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from urlchips.files.remarks import Remark
from urlchips.lists.parallel import Preparation, Sharing, digested, work
from urlchips.lists.pipeline import Collector, Worked, collected
from urlchips.lists.read.own_columns import USUAL
from urlchips.lists.summaries.duplicates import Duplicates, Loose
from urlchips.lists.summaries.totals import Totals
from urlchips.lists.summaries.verdicts import Verdicts, other_column
from urlchips.lists.table import Table
from urlchips.operations.base import Operation, listed
from urlchips.operations.links import Redact
from urlchips.operations.tagging import Tagging

_Digest = TypeVar("_Digest")


class Job:
    def __init__(self, table: Table, steps: Operation, *, unique: bool, loose: Loose, against: str) -> None:
        self._table, self._steps, self.totals = table, steps, Totals()
        self.added = (*USUAL, "reason") if against else USUAL
        # They are counted only on request, as that takes memory.
        duplicates = Duplicates(loose, of_links=steps.takes_links, leaves_out=unique)
        self.duplicates = duplicates if unique or (loose and not against) else None
        self._preparations: list[Preparation] = [self.duplicates.prepare] if self.duplicates else []
        if against:
            verdicts = Verdicts(table.outline, other_column(table, against), loose, replaces=True)
            self._preparations.append(verdicts.add)

    @property
    def remarks_on_table(self) -> list[Remark]:
        """For where the results are written beside their inputs."""
        steps = self._steps.steps if isinstance(self._steps, Tagging) else self._steps
        return [Remark("secrets-kept", {})] if any(isinstance(step, Redact) for step in listed(steps)) else []

    def rows(self, sharing: Sharing) -> Iterator[Worked]:
        collectors: list[Collector] = [self.duplicates, self.totals] if self.duplicates else [self.totals]
        rows = work(
            self._table, self._steps, self._preparations, sharing, with_findings=not sharing.print_out
        )
        return collected(rows, collectors)

    @property
    def can_be_digested(self) -> bool:
        """Duplicates, and the remark on a row's other links, need each row in turn."""
        return not self.duplicates and not self._table.other_urls

    def digests(
        self, sharing: Sharing, digest: Callable[[Iterator[Worked]], _Digest]
    ) -> Iterator[Worked | _Digest]:
        """The `totals` are then the caller's to add up."""
        return digested(self._table, self._steps, self._preparations, sharing, digest)
