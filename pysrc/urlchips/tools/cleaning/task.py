"""All that the Clean tab's result depends on, and how far the work on it has come."""

from typing import TYPE_CHECKING, Literal, NamedTuple

from urlchips.checks.personal import Personal
from urlchips.limits import Refusal
from urlchips.operations.coding import Decode, Encode
from urlchips.tools.tab_state import File
from urlchips.url.splice import between

if TYPE_CHECKING:  # It comes with a bundle.
    from urlchips.tools.cleaning.outcome import Outcome

# A link as it came, and where it starts.
LinkKey = tuple[str, int]
EVERY_LINK: LinkKey = ("", 0)


class Choices(NamedTuple):
    """What the user has decided about this input, beyond the steps."""

    put_back: frozenset[str] = frozenset()  # the keys of changes
    fixes: tuple[tuple[str, LinkKey], ...] = ()  # each a code, and where it is to be fixed
    edits: tuple[tuple[LinkKey, str], ...] = ()  # links as they were left in Inspect

    def after_typing(self, old: str, new: str) -> "Choices":
        """Each stays with its link as that moves, and goes with it."""
        if not self.fixes and not self.edits:
            return self
        change = between(old, new)

        def moved(key: LinkKey) -> LinkKey | None:
            url, start = key
            if key == EVERY_LINK or start < change.start:
                return key
            if start >= change.end:
                return url, start + len(new) - len(old)
            return (url, new.index(url)) if old.count(url) == new.count(url) == 1 else None

        fixes = tuple((code, at) for code, key in self.fixes if (at := moved(key)))
        return self._replace(
            fixes=fixes, edits=tuple((at, url) for key, url in self.edits if (at := moved(key)))
        )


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
