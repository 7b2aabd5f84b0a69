"""What the steps made of a text, and the stretches of it that are shown one at a time."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from urlchips.codec.encoding import utf8
from urlchips.files.remarks import Remark
from urlchips.texts.document import Document
from urlchips.texts.formats import CODE, FORMATS, PLAIN
from urlchips.tools.tab_state import File
from urlchips.url.splice import Splice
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
    unreached: int = 0  # links that redacting passed over
    beyond: int = 0  # secrets that it left right after a link

    def file(self) -> File:
        document = self.document
        if document.name:
            return File(document.name, document.as_bytes(self.text))
        ending = FORMATS[PLAIN if document.format == CODE else document.format].endings.split()[0]
        return File(f"text-urlchips.{ending}", utf8(self.text))

    @cached_property
    def windows(self) -> list[tuple[int, int]]:
        """Together they hold every link. Long stretches without one are passed over."""
        text = self.document.text
        return list(self._windows()) if len(text) > SHOWN and self.places else [(0, min(len(text), SHOWN))]

    def _windows(self) -> Iterator[tuple[int, int]]:
        text, index, end = self.document.text, 0, 0
        while index < len(self.places):
            first = self.places[index]
            start = max(first.start - _LEAD, end)
            if start > end:
                start = text.find("\n", start, first.start) + 1 or start
            end = min(max(start + SHOWN, first.end), len(text))
            index = max(bisect_right(self.places, end, key=lambda place: place.end), index + 1)
            if index < len(self.places):
                end = max(min(end, self.places[index].start), first.end)
            if end < len(text):
                end = text.rfind("\n", self.places[index - 1].end, end) + 1 or end
            yield start, end

    @cached_property
    def _growth(self) -> list[int]:
        return [0, *accumulate(len(each.text) - (each.end - each.start) for each in self.changes)]

    def moved(self, offset: int) -> int:
        """Where a place outside the links, or at the edge of one, is after the changes."""
        return offset + self._growth[bisect_left(self.changes, offset, key=lambda each: each.start)]
