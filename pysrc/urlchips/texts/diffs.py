"""Changes to a text as a unified diff. `difflib` would search for them anew, in quadratic time."""

import posixpath
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from urlchips.patterns import regex
from urlchips.url.splice import Splice, apply_all

_CONTEXT = 3
_LINE = regex(r"[^\n]*\n|[^\n]+")  # as `patch` counts them


class _Change(NamedTuple):
    first: int  # of the old lines, from 0
    end: int
    splices: list[Splice]


def unified(name: str, text: str, splices: Sequence[Splice]) -> Iterator[str]:
    """The `splices` are in text order."""
    lines = _LINE.findall(text)
    starts = [0, *accumulate(map(len, lines))]
    name = posixpath.normpath(name)  # `git apply` refuses `./`.
    old, new = (name, name) if name.startswith("/") else (f"a/{name}", f"b/{name}")
    tab = "\t" * (" " in name)  # It tells `patch` where the name ends.
    yield f"--- {old}{tab}\n+++ {new}{tab}\n"
    growth = 0
    for hunk in _hunks(_by_lines(starts, splices)):
        first, end = max(hunk[0].first - _CONTEXT, 0), min(hunk[-1].end + _CONTEXT, len(lines))
        body, done, added = [], first, 0
        for change in hunk:
            start, stop = starts[change.first], starts[change.end]
            moved = [each.moved(-start) for each in change.splices]
            after = _LINE.findall(apply_all(text[start:stop], moved))
            body += _marked(" ", lines[done : change.first])
            body += _marked("-", lines[change.first : change.end]) + _marked("+", after)
            done, added = change.end, added + len(after) - (change.end - change.first)
        yield f"@@ -{first + 1},{end - first} +{first + 1 + growth},{end - first + added} @@\n"
        yield "".join(body + _marked(" ", lines[done:end]))
        growth += added


def _by_lines(starts: Sequence[int], splices: Sequence[Splice]) -> list[_Change]:
    changes: list[_Change] = []
    for splice in splices:
        first, last = (
            min(bisect_right(starts, at), len(starts) - 1) - 1 for at in (splice.start, splice.end)
        )
        if changes and first < changes[-1].end:
            changes[-1].splices.append(splice)
            changes[-1] = changes[-1]._replace(end=last + 1)
        else:
            changes.append(_Change(first, last + 1, [splice]))
    return changes


def _hunks(changes: list[_Change]) -> list[list[_Change]]:
    hunks: list[list[_Change]] = []
    for change in changes:
        if not hunks or change.first - hunks[-1][-1].end > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(change)
    return hunks


def _marked(mark: str, lines: Sequence[str]) -> list[str]:
    return [mark + line + "\n\\ No newline at end of file\n" * (not line.endswith("\n")) for line in lines]
