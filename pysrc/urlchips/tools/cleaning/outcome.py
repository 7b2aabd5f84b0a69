"""What the steps made of a text, and the stretches of it that are shown one at a time."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from urlchips.checks.check import SEVERITIES
from urlchips.checks.finding import Finding
from urlchips.codec.encoding import utf8
from urlchips.files.remarks import Remark
from urlchips.limits import Refusal
from urlchips.operations.changes import Change
from urlchips.operations.links import Redact
from urlchips.redaction.hiding import Redaction, redaction
from urlchips.redaction.survey import Survey
from urlchips.texts.document import Document
from urlchips.texts.formats import CODE, FORMATS, PLAIN
from urlchips.texts.link import Link
from urlchips.texts.redacting import remarks_on
from urlchips.tools import passwords
from urlchips.tools.cleaning.targets import Targets
from urlchips.tools.tab_state import File
from urlchips.url.parts import Span
from urlchips.url.splice import Splice, apply_all, composed
from urlchips.views.alerts import grouped
from urlchips.views.text import SHOWN

_LEAD = 200  # characters before a window's first link


class Place(NamedTuple):
    """A link in the text, and what became of it."""

    link: Link
    line: int
    output: str
    changes: tuple[Change, ...]  # with those that the user has put back
    findings: Sequence[Finding]  # of the output
    hindrance: str  # why it stays, if it does
    refusal: Refusal | None

    @property
    def key(self) -> tuple[str, int]:
        return self.link.url, self.link.start

    @property
    def severity(self) -> str:
        return min((each.severity for each in self.findings), key=SEVERITIES.index, default="note")

    @property
    def can_change(self) -> bool:
        return self.link.locked in ("", "mail")

    @property
    def is_held(self) -> bool:
        return bool(self.refusal) or self.hindrance not in ("", "mail")


class Found(NamedTuple):
    """One link's findings of one code."""

    at: int  # among the places
    place: Place
    findings: Sequence[Finding]

    @property
    def severity(self) -> str:
        return min((each.severity for each in self.findings), key=SEVERITIES.index)


class Secret(NamedTuple):
    kind: str
    name: str
    line: int  # of the first


@dataclass(frozen=True, eq=False)
class Outcome:
    document: Document
    places: Sequence[Place]
    splices: Sequence[Splice]
    text: str  # with the splices, or else a mail's targets
    remarks: Sequence[Remark]  # on how it was read, and what wasn't read or repaired
    targets: Targets | None
    secrets: Sequence[Secret] = ()  # that `text` holds, unless they are to be hidden
    survey: Survey | None = None  # of `text`, if they are
    redaction: Redaction | None = None  # once they are hidden
    _chosen: dict[frozenset[str], "Outcome"] = field(default_factory=dict, init=False)  # the latest

    @cached_property
    def is_one_link(self) -> bool:
        return len(self.places) == 1 and self.places[0].link.url == self.document.text.strip()

    @cached_property
    def changes(self) -> Mapping[Change, int]:
        """How many links have each. Putting one back must not move the chips, so they are sorted."""
        counts = Counter(change for place in self.places for change in place.changes)
        return dict(
            sorted(
                counts.items(),
                key=lambda each: (each[0].kind != "wrapper", each[0].kind, each[0].owner, each[0].name),
            )
        )

    @cached_property
    def found(self) -> Mapping[str, Sequence[Found]]:
        """By code, the gravest first."""
        groups: dict[str, list[Found]] = {}
        for index, place in enumerate(self.places):
            for code, findings in grouped(place.findings).items():
                groups.setdefault(code, []).append(Found(index, place, findings))
        return dict(sorted(groups.items(), key=lambda group: SEVERITIES.index(group[1][0].severity)))

    def as_shown(self, link: str) -> str:
        """A list of links doesn't show what the text has lost."""
        return Redact(in_bulk=True).run(link, 0).output if self.redaction else passwords.masked(link)

    def choosing(self, flipped: frozenset[str]) -> "Outcome":
        """With the secrets hidden, as far as the user has left them so."""
        if self.survey and flipped not in self._chosen:
            done = redaction(self.survey, flipped)
            both, text = composed(self.splices, self.text, done.splices), apply_all(self.text, done.splices)
            remarks = [*self.remarks, *remarks_on(done)]
            self._chosen.clear()
            self._chosen[flipped] = replace(
                self, splices=both, text=text, remarks=remarks, survey=None, redaction=done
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
        for start, end in sorted(
            [*(p.link[:2] for p in self.places), *((c.start, c.end) for c in self.splices)]
        ):
            spots.append(
                (spots.pop()[0], max(end, last)) if spots and start < (last := spots[-1][1]) else (start, end)
            )
        return list(_windows(text, spots)) if len(text) > SHOWN and spots else [(0, min(len(text), SHOWN))]

    @cached_property
    def _growth(self) -> list[int]:
        return [0, *accumulate(len(each.text) - (each.end - each.start) for each in self.splices)]

    def moved(self, offset: int) -> int:
        """Where a place outside the links, or at the edge of one, is after the changes."""
        return offset + self._growth[bisect_left(self.splices, offset, key=lambda each: each.start)]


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
