"""The only way a URL changes: one span is replaced, and every other byte survives."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Splice:
    """Replace the code points from `start` up to, but not including, `end` with `text`."""

    start: int
    end: int
    text: str

    def apply(self, to: str) -> str:
        return to[: self.start] + self.text + to[self.end :]


def apply_all(text: str, splices: Iterable[Splice]) -> str:
    """Apply splices given in text order. One that overlaps an earlier one is left out."""
    pieces, done = [], 0
    for splice in splices:
        if splice.start >= done:
            pieces += [text[done : splice.start], splice.text]
            done = splice.end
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
