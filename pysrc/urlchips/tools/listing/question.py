"""What the List tab asks, and how far the work on it has come."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from urlchips.lists.summaries.duplicates import Loose
from urlchips.lists.table import Reading, Table
from urlchips.operations.base import Operation
from urlchips.tools.tab_state import File

if TYPE_CHECKING:  # They come with a bundle.
    from urlchips.lists.results import Report, Results


class Task(NamedTuple):
    """All that a row's result depends on."""

    source: File | str
    reading: Reading
    steps: Operation


class Question(NamedTuple):
    task: Task
    lang: str
    loose: Loose = frozenset()
    against: int | None = None  # a column


class Work(NamedTuple):
    question: Question | None = None
    status: Literal["reading", "working", "done", "cancelled"] = "done"
    table: Table | None = None  # without its rows
    rows: int = 0  # so far
    results: "Results | None" = None  # once all rows are done. They hold for any question on the same task.
    report: "Report | None" = None
    earlier: "Work | None" = None  # the last that has a report, until this one does
    refusal: str = ""
    saving: str = ""  # the kind of file that is being made, with `:these` for the rows on show
    losses: tuple[str, ...] = ()  # what the last one doesn't hold
