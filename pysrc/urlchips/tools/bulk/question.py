"""What the List tab asks, and how far the work on it has come."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from urlchips.lists.asks import Asks
from urlchips.lists.table import Reading, Table
from urlchips.operations.base import Operation
from urlchips.tools.tab_state import File

if TYPE_CHECKING:
    from urlchips.lists.results import Report
    from urlchips.tools.texts.outcome import Outcome

TIDY_UP = ("unwrap", "repair", "clean")
BOXES = (*TIDY_UP, "redact", "normalize")
CODINGS = ("encode", "decode")


class Question(NamedTuple):
    source: File | str
    reading: Reading
    steps: Operation
    lang: str
    kind: str = "list"  # or a text's format
    asks: Asks = Asks()


class Work(NamedTuple):
    question: Question | None = None
    status: Literal["reading", "working", "done", "cancelled"] = "done"
    table: Table | None = None  # without its rows
    rows: int = 0  # so far
    report: "Report | None" = None
    outcome: "Outcome | None" = None  # for a text
    refusal: str = ""
    saving: str = ""  # the kind of file that is being made, with `:these` for the rows on show
    losses: tuple[str, ...] = ()  # what the last one doesn't hold
