"""What a tab for many links asks, and how far the work on it has come."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from urlchips.lists.summaries.duplicates import Loose
from urlchips.lists.table import Reading, Table
from urlchips.operations.base import Operation
from urlchips.tools.tab_state import File

if TYPE_CHECKING:  # They come with a bundle.
    from urlchips.lists.results import Report, Results
    from urlchips.tools.texts.outcome import Outcome


class Task(NamedTuple):
    """All that a row's result depends on."""

    source: File | str
    reading: Reading
    steps: Operation
    kind: str  # a list, or a text's format


class Question(NamedTuple):
    task: Task
    lang: str
    loose: Loose = frozenset()
    against: int | None = None  # a column


class Work(NamedTuple):
    question: Question | None = None
    status: Literal["reading", "working", "searching", "done", "cancelled"] = "done"
    table: Table | None = None  # without its rows
    rows: int = 0  # so far, or while searching, percent
    results: "Results | None" = None  # once all rows are done. They hold for any question on the same task.
    report: "Report | None" = None
    outcome: "Outcome | None" = None  # for a text
    refusal: str = ""
    saving: str = ""  # the kind of file that is being made, with `:these` for the rows on show
    losses: tuple[str, ...] = ()  # what the last one doesn't hold
