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
_NOWHERE = -1


class Choices(NamedTuple):
    """What the user has decided about this input, beyond the steps."""

    put_back: frozenset[str] = frozenset()  # the keys of changes
    fixes: tuple[tuple[str, LinkKey], ...] = ()  # each a code, and where it is to be fixed
    edits: tuple[tuple[LinkKey, str], ...] = ()  # links as they were left in Inspect

    def after_typing(self, old: str, new: str) -> "Choices":
        """Each stays with its link as that moves. One whose link is cut out waits for it to be pasted."""
        if not self.fixes and not self.edits:
            return self
        change = between(old, new)

        def moved(key: LinkKey) -> LinkKey:
            url, start = key
            if key == EVERY_LINK or 0 <= start < change.start:
                return key
            if start >= change.end:
                return url, start + len(new) - len(old)
            is_back = new.count(url) == 1 and old.count(url) == (start != _NOWHERE)
            return url, new.index(url) if is_back else _NOWHERE

        fixes = tuple((code, moved(key)) for code, key in self.fixes)
        return self._replace(fixes=fixes, edits=tuple((moved(key), url) for key, url in self.edits))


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
