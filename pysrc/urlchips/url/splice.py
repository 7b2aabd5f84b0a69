"""The only way a URL changes: one span is replaced, and every other byte survives."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import inf


@dataclass(frozen=True, slots=True)
class Splice:
    """Replace the code points from `start` up to, but not including, `end` with `text`."""

    start: int
    end: int
    text: str

    def apply(self, to: str) -> str:
        return to[: self.start] + self.text + to[self.end :]

    def moved(self, by: int) -> "Splice":
        return Splice(self.start + by, self.end + by, self.text)


def apply_all(text: str, splices: Iterable[Splice]) -> str:
    """Apply splices in any order. Equal ones count once. Of two that overlap, the earlier or outer wins."""
    pieces, done = [], 0
    # Of the splices that start at one place, an insertion comes first, then the longest.
    for start, _, end, new in sorted(
        {(s.start, -s.end if s.end > s.start else -inf, s.end, s.text) for s in splices}
    ):
        if start >= done:
            pieces += [text[done:start], new]
            done = end
    return "".join(pieces) + text[done:]


def between(old: str, new: str, after_caret: int = 0) -> Splice:
    """The shortest single splice that turns `old` into `new`.

    A space typed next to a space could be either one. The length of the text after the caret decides.
    """
    if after_caret and old.endswith(new[-after_caret:]):
        old, new = old[: len(old) - len(new[-after_caret:])], new[:-after_caret]
    start = _shared_length(old, new)
    tail = _shared_length(old[start:][::-1], new[start:][::-1])
    return Splice(start, len(old) - tail, new[start : len(new) - tail])


def _shared_length(one: str, other: str) -> int:
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low
