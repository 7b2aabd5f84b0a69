"""The only way a URL changes: one span is replaced, and every other byte survives."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import accumulate
from math import inf

_TOKEN = r"(?s)%[0-9A-Fa-f]{2}|\w+|."
_MOST_COMPARED = 1_000_000  # pairs of tokens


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


def joined(text: str, splices: Sequence[Splice]) -> Splice:
    """Several splices of `text`, in order, as one."""
    start, end = splices[0].start, splices[-1].end
    return Splice(start, end, apply_all(text[start:end], [each.moved(-start) for each in splices]))


def composed(first: Sequence[Splice], middle: str, second: Sequence[Splice]) -> list[Splice]:
    """Both at once: `first` gave the text `middle`, which `second` changes. All are in order."""
    if not first:
        return list(second)
    grown = [0, *accumulate(len(each.text) - (each.end - each.start) for each in first)]
    placed = [(each.start + grown[at], each.end + grown[at + 1], None) for at, each in enumerate(first)]
    groups: list[tuple[int, int, list[Splice | None]]] = []
    for start, end, splice in sorted(
        [*placed, *((s.start, s.end, s) for s in second)], key=lambda each: each[:2]
    ):
        if groups and start < groups[-1][1]:
            groups[-1] = groups[-1][0], max(end, groups[-1][1]), [*groups[-1][2], splice]
        else:
            groups.append((start, end, [splice]))
    both, passed = [], 0
    for start, end, members in groups:
        text = apply_all(middle[start:end], [each.moved(-start) for each in members if each])
        both.append(Splice(start - grown[passed], end - grown[passed := passed + members.count(None)], text))
    return both


def between(old: str, new: str, after_caret: int = 0) -> Splice:
    """The shortest single splice that turns `old` into `new`.

    A space typed next to a space could be either one. The length of the text after the caret decides.
    """
    if after_caret and old.endswith(new[-after_caret:]):
        old, new = old[: len(old) - len(new[-after_caret:])], new[:-after_caret]
    start = _shared_length(old, new)
    tail = _shared_length(old[start:][::-1], new[start:][::-1])
    return Splice(start, len(old) - tail, new[start : len(new) - tail])


def is_edit(old: str, new: str) -> bool:
    """Whether `new` is still the same text: one key was pressed, or half of the old one is still there."""
    change = between(old, new)
    removed = change.end - change.start
    return (not removed and len(change.text) <= 1) or (removed < len(old) and 2 * removed <= len(old))


def _shared_length(one: Sequence[str], other: Sequence[str]) -> int:
    low, high = 0, min(len(one), len(other))
    while low < high:
        middle = (low + high + 1) // 2
        low, high = (middle, high) if one[low:middle] == other[low:middle] else (low, middle - 1)
    return low


def differences(old: str, new: str) -> list[Splice]:
    """Splices that turn `old` into `new`, in order. They spare what lies between, and cut no escape."""
    from difflib import SequenceMatcher

    before, after = re.findall(_TOKEN, old), re.findall(_TOKEN, new)
    head = _shared_length(before, after)
    tail = _shared_length(before[head:][::-1], after[head:][::-1])
    edges = [0, *accumulate(map(len, before))][head:]
    before, after = before[head : len(before) - tail], after[head : len(after) - tail]
    if len(before) * len(after) > _MOST_COMPARED:
        return [Splice(edges[0], edges[len(before)], "".join(after))]
    edits = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    return [Splice(edges[a], edges[b], "".join(after[c:d])) for kind, a, b, c, d in edits if kind != "equal"]
