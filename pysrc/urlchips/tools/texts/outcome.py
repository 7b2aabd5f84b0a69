"""What the steps made of a text, and the stretches of it that are shown one at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from urlchips.codec.encoding import utf8
from urlchips.files.remarks import Remark
from urlchips.redaction.hiding import Redaction, redaction
from urlchips.redaction.survey import Survey
from urlchips.texts.document import Document
from urlchips.texts.formats import CODE, FORMATS, PLAIN
from urlchips.texts.redacting import remarks_on
from urlchips.tools.tab_state import File
from urlchips.url.parts import Span
from urlchips.url.splice import Splice, apply_all, composed
from urlchips.views.text import SHOWN

_LEAD = 200  # characters before a window's first link


class Place(NamedTuple):
    """A link in the text. The report has a row for each."""

    start: int
    end: int
    line: int
    tone: str  # its worst finding's severity
    hindrance: str  # why it stays, if it does
    is_slip: bool


@dataclass(frozen=True, eq=False)
class Outcome:
    document: Document
    places: Sequence[Place]
    changes: Sequence[Splice]
    text: str  # with the changes
    changed: int  # links
    remarks: Sequence[Remark]  # on what wasn't read or repaired
    survey: Survey | None = None  # of `text`, if its secrets are to be hidden
    redaction: Redaction | None = None  # once they are
    _chosen: dict[frozenset[str], "Outcome"] = field(default_factory=dict, init=False)  # the latest

    def choosing(self, flipped: frozenset[str]) -> "Outcome":
        """With the secrets hidden, as far as the user has left them so."""
        if self.survey and flipped not in self._chosen:
            done = redaction(self.survey, flipped)
            both, text = composed(self.changes, self.text, done.splices), apply_all(self.text, done.splices)
            remarks = [*self.remarks, *remarks_on(done)]
            self._chosen.clear()
            self._chosen[flipped] = replace(
                self, changes=both, text=text, remarks=remarks, survey=None, redaction=done
            )
        return self._chosen.get(flipped, self)

    def file(self) -> File:
        document = self.document
        if document.name:
            return File(document.name, document.as_bytes(self.text))
        ending = FORMATS[PLAIN if document.format == CODE else document.format].endings.split()[0]
        return File(f"text-urlchips.{ending}", utf8(self.text))

    @cached_property
    def windows(self) -> list[tuple[int, int]]:
        """Together they hold every link and every change. Long stretches without one are passed over."""
        text = self.document.text
        spots: list[Span] = []
        for start, end in sorted([*(p[:2] for p in self.places), *((c.start, c.end) for c in self.changes)]):
            spots.append(
                (spots.pop()[0], max(end, last)) if spots and start < (last := spots[-1][1]) else (start, end)
            )
        return list(_windows(text, spots)) if len(text) > SHOWN and spots else [(0, min(len(text), SHOWN))]

    @cached_property
    def _growth(self) -> list[int]:
        return [0, *accumulate(len(each.text) - (each.end - each.start) for each in self.changes)]

    def moved(self, offset: int) -> int:
        """Where a place outside the links, or at the edge of one, is after the changes."""
        return offset + self._growth[bisect_left(self.changes, offset, key=lambda each: each.start)]


def _windows(text: str, spots: Sequence[Span]) -> Iterator[Span]:
    index, end = 0, 0
    while index < len(spots):
        first_start, first_end = spots[index]
        start = max(first_start - _LEAD, end)
        if start > end:
            start = text.find("\n", start, first_start) + 1 or start
        end = min(max(start + SHOWN, first_end), len(text))
        index = max(bisect_right(spots, end, key=lambda spot: spot[1]), index + 1)
        if index < len(spots):
            end = max(min(end, spots[index][0]), first_end)
        if end < len(text):
            end = text.rfind("\n", spots[index - 1][1], end) + 1 or end
        yield start, end
