"""The pipeline's first half on several cores: the steps, and whatever else needs only one row.

The collectors still get the rows one by one and in order, in this process.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields
from itertools import chain, count, islice
from operator import attrgetter
from typing import Any, NamedTuple

from urlchips.lists.pipeline import Worked, fitted, remarking, worked
from urlchips.lists.table import Row, Table
from urlchips.operations.base import Operation, Result
from urlchips.workers import ahead

Preparation = Callable[[Worked], None]  # It fills in a row. It must be fit to be pickled.
_ALONE = 5000  # rows, which take about as long as starting a process does on some systems
_PARCEL = 100_000  # characters, and a few for each row
_LATER_FIELDS = attrgetter(*(field.name for field in fields(Worked)[3:]))


class Sharing(NamedTuple):
    jobs: int = 1
    is_dry: Callable[[], bool] = lambda: False  # whether a stream's next row may be long in coming
    print_out: Preparation | None = None  # Findings take longer to send than to find, so a worker words them.


class _Parcel(NamedTuple):
    first: int  # row's number
    rows: list[Row]


@dataclass(frozen=True)
class _Task:
    table: Table
    steps: Operation
    preparations: Sequence[Preparation]
    print_out: Preparation | None
    with_findings: bool

    def on_row(self, number: int, cells: Row) -> Worked:
        row = worked(self.table, self.steps, number, cells)
        for prepare in self.preparations:
            prepare(row)
        return row

    def packed(self, parcel: _Parcel) -> list[tuple[Any, ...]]:
        """As plain tuples, which are pickled many times as fast as records."""
        packed = []
        for number, cells in enumerate(parcel.rows, parcel.first):
            row = self.on_row(number, cells)
            if self.print_out:
                self.print_out(row)
            result = row.result
            is_whole = self.with_findings or not result or result.refusal
            sent = result if is_whole else result and (result.input, result.output)
            packed.append((None if row.cells is cells else row.cells, sent, _LATER_FIELDS(row)))
        return packed

    def unpacked(self, parcel: _Parcel, packed: list[tuple[Any, ...]] | None) -> Iterator[Worked]:
        if packed is None:
            yield from map(self.on_row, count(parcel.first), parcel.rows)
            return
        for number, cells, (changed, sent, later) in zip(count(parcel.first), parcel.rows, packed):
            result = Result(sent[0], sent[1], ()) if type(sent) is tuple else sent
            yield Worked(number, changed or cells, result, *later)


def work(
    table: Table,
    steps: Operation,
    preparations: Sequence[Preparation],
    sharing: Sharing,
    *,
    with_findings: bool,
) -> Iterator[Worked]:
    """As `pipeline.work`. Unless `with_findings`, a result may come back as only its two texts."""
    task = _Task(table.outline, fitted(table, steps), preparations, sharing.print_out, with_findings)
    rows = iter(table.rows)
    alone = map(task.on_row, count(table.first_line), islice(rows, _ALONE) if sharing.jobs > 1 else rows)
    answers = ahead(task.packed, _parcels(rows, table.first_line + _ALONE, sharing.is_dry), sharing.jobs)
    return remarking(table, chain(alone, chain.from_iterable(task.unpacked(*each) for each in answers)))


def _parcels(rows: Iterator[Row], number: int, is_dry: Callable[[], bool]) -> Iterator[_Parcel | None]:
    parcel, size = _Parcel(number, []), 0
    try:
        for row in rows:
            parcel.rows.append(row)
            size += len("".join(row)) + 20
            if (must_wait := is_dry()) or size > _PARCEL:
                yield from (parcel, None) if must_wait else (parcel,)
                parcel, size = _Parcel(parcel.first + len(parcel.rows), []), 0
    except Exception:  # The rows before a fault in the input still count.
        yield parcel
        raise
    if parcel.rows:
        yield parcel
