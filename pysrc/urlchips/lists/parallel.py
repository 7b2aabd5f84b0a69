"""The pipeline's first half on several cores: the steps, and whatever else needs only one row.

The collectors still get the rows one by one and in order, in this process.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, fields
from functools import partial
from itertools import chain, count, islice
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

from urlchips.lists.pipeline import Worked, fitted, remarking, worked
from urlchips.lists.table import Row, Table
from urlchips.operations.base import Operation, Result
from urlchips.workers import ahead

Preparation = Callable[[Worked], None]  # It fills in a row. It must be fit to be pickled.
_Digest = TypeVar("_Digest")
_Packed = list[tuple[Any, ...]]  # Plain tuples are pickled many times as fast as records.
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

    def on_row(self, number: int, cells: Row) -> Worked:
        row = worked(self.table, self.steps, number, cells)
        for prepare in self.preparations:
            prepare(row)
        return row

    def on_parcel(self, parcel: _Parcel) -> Iterator[Worked]:
        return map(self.on_row, count(parcel.first), parcel.rows)


def work(
    table: Table,
    steps: Operation,
    preparations: Sequence[Preparation],
    sharing: Sharing,
    *,
    with_findings: bool,
) -> Iterator[Worked]:
    """As `pipeline.work`. Unless `with_findings`, a result may come back as only its two texts."""
    task = _Task(table.outline, fitted(table, steps), preparations)
    alone, parcels = _divided(table, task, sharing)
    answers = ahead(partial(_packed, task, sharing.print_out, with_findings), parcels, sharing.jobs)
    rows = (task.on_parcel(parcel) if sent is None else _unpacked(parcel, sent) for parcel, sent in answers)
    return remarking(table, chain(alone, chain.from_iterable(rows)))


def digested(
    table: Table,
    steps: Operation,
    preparations: Sequence[Preparation],
    sharing: Sharing,
    digest: Callable[[Iterator[Worked]], _Digest],
) -> Iterator[Worked | _Digest]:
    """Where no row depends on those before it, a worker can send what `digest` makes of many at once."""
    task = _Task(table.outline, fitted(table, steps), preparations)
    alone, parcels = _divided(table, task, sharing)
    yield from alone
    for parcel, sent in ahead(partial(_digested, task, digest), parcels, sharing.jobs):
        yield from task.on_parcel(parcel) if sent is None else [sent]


def _digested(task: _Task, digest: Callable[[Iterator[Worked]], _Digest], parcel: _Parcel) -> _Digest:
    return digest(task.on_parcel(parcel))


def _packed(task: _Task, print_out: Preparation | None, with_findings: bool, parcel: _Parcel) -> _Packed:
    packed = []
    for cells, row in zip(parcel.rows, task.on_parcel(parcel), strict=True):
        if print_out:
            print_out(row)
        result = row.result
        sent = result if with_findings or not result or result.refusal else (result.input, result.output)
        packed.append((None if row.cells is cells else row.cells, sent, _LATER_FIELDS(row)))
    return packed


def _unpacked(parcel: _Parcel, packed: _Packed) -> Iterator[Worked]:
    for number, cells, (changed, sent, later) in zip(count(parcel.first), parcel.rows, packed):
        result = Result(sent[0], sent[1], ()) if type(sent) is tuple else sent
        yield Worked(number, changed or cells, result, *later)


def _divided(
    table: Table, task: _Task, sharing: Sharing
) -> tuple[Iterator[Worked], Iterator[_Parcel | None]]:
    """The rows that this process does by itself, and then the rest."""
    rows, first = iter(table.rows), table.first_line
    alone = map(task.on_row, count(first), islice(rows, _ALONE) if sharing.jobs > 1 else rows)
    return alone, _parcels(rows, first + _ALONE, sharing.is_dry)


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
