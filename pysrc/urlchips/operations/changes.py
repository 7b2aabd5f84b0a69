"""What steps do to a link, piece by piece: each repair, each wrapper and each tracker."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from urlchips.checks.finding import detail, for_steps
from urlchips.checks.repair import rounds
from urlchips.checks.rules import trackers, wrappers
from urlchips.checks.subject import Subject
from urlchips.codec.decoding import decode
from urlchips.operations.base import Operation, listed
from urlchips.operations.links import Clean, Repair, Unwrap


class Change(NamedTuple):
    kind: Literal["repair", "wrapper", "tracker", "fix", "edit"]  # The last two are a user's own.
    name: str  # of the finding's code, the wrapper, or the parameter as a keep-list has it
    owner: str = ""  # who sets a tracker, and what for
    purpose: str = ""

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"


def changes_by(steps: Operation, text: str) -> Iterator[Change]:
    subject = steps.examine(text)
    for step in listed(steps) if all(step.takes_links for step in listed(steps)) else ():
        before, subject = subject, step.apply(subject)
        if subject.text != before.text:
            yield from _of_step(step, before)


def _of_step(step: Operation, subject: Subject) -> Iterator[Change]:
    if isinstance(step, Repair):
        yield from (Change("repair", code) for code, _ in rounds(subject, step.sparing))
    elif isinstance(step, Unwrap):
        chain = wrappers.hops(wrappers.wrapper_in(subject))
        yield Change("wrapper", " → ".join(hop.wrapper for hop in chain))
    elif isinstance(step, Clean):
        for found in for_steps(subject.found(trackers.trackers)):
            name = decode(subject.text[found.start : found.end].partition("=")[0]).lower().removesuffix("\\")
            yield Change("tracker", name, detail(found, "owner"), detail(found, "purpose").rpartition(".")[2])
