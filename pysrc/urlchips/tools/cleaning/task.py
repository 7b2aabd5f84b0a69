"""All that the Clean tab's result depends on, and how far the work on it has come."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from urlchips.checks.personal import Personal
from urlchips.limits import Refusal
from urlchips.operations.coding import Decode, Encode
from urlchips.tools.tab_state import File

if TYPE_CHECKING:  # It comes with a bundle.
    from urlchips.tools.cleaning.outcome import Outcome

# A link as it came, and how many equal ones stand before it. Unlike an offset, that outlasts typing.
LinkKey = tuple[str, int]
EVERY_LINK: LinkKey = ("", 0)


class Choices(NamedTuple):
    """What the user has decided about this input, beyond the steps."""

    put_back: frozenset[str] = frozenset()  # the keys of changes
    fixes: tuple[tuple[str, LinkKey], ...] = ()  # each a code, and where it is to be fixed
    edits: tuple[tuple[LinkKey, str], ...] = ()  # links as they were left in Inspect


class Task(NamedTuple):
    source: File | str
    kind: str  # its format
    encoding: str
    steps: tuple[str, ...]
    coding: Encode | Decode | None
    personal: Personal
    choices: Choices


class Work(NamedTuple):
    task: Task | None = None
    status: Literal["reading", "working", "searching", "done", "cancelled"] = "done"
    done: int = 0  # links so far, or while searching, percent
    outcome: "Outcome | None" = None  # Until it is done, the one before, so that the page keeps its shape.
    refusal: Refusal | None = None
