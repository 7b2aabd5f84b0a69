"""What every operation is, and what it gives."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import ClassVar

from urlchips import limits, requests
from urlchips.checks.finding import Finding
from urlchips.checks.subject import Subject
from urlchips.codec.sets import UNREAD_BYTE


@dataclass(frozen=True, slots=True)
class Result:
    """What an operation made of `input`. The findings describe the input.

    Only among many rows is there a `refusal`, in place of an exception. The output is then empty.
    """

    input: str
    output: str
    findings: tuple[Finding, ...]
    refusal: limits.Refusal | None = field(default=None, kw_only=True, repr=False)


@dataclass(frozen=True, slots=True)
class Untagged(Result):
    """A row in which no parameter was set, because it is `signed` or `no-link`."""

    untagged: str


@dataclass(frozen=True)
class Operation(ABC):
    takes_links: ClassVar[bool] = True  # or else any text

    def run(self, text: str, most: int | None = None) -> Result:
        """With `most`, no code has more findings than that."""
        subject = self.examine(limits.check_length(text))
        return Result(text, self.apply(subject).text, subject.findings(most))

    def one_by_one(self, text: str) -> Iterator[Result]:
        """The same, unless it has a result for each of several things in the text."""
        yield self.run(text)

    @abstractmethod
    def examine(self, text: str) -> Subject:
        """`text` as this operation's checks see it."""

    @abstractmethod
    def apply(self, subject: Subject) -> Subject:
        """The output, as a subject for the next step. The same one where nothing changes."""

    def needs(self) -> frozenset[str]:
        """The bundles that the page must have loaded."""
        return frozenset()

    def for_cells(self) -> "Operation":
        """The same for a table, where a link ends with its cell."""
        return self


@dataclass(frozen=True)
class Steps(Operation):
    """Several operations, each on the output of the one before."""

    steps: tuple[Operation, ...]

    @property
    def takes_links(self) -> bool:  # type: ignore[override]
        return self.steps[0].takes_links

    def examine(self, text: str) -> Subject:
        return self.steps[0].examine(text)

    def run(self, text: str, most: int | None = None) -> Result:
        """What only a later step's checks find has no place in the input, so it spans all of it."""
        if requests.may_be_one(limits.check_length(text)):  # Each step reads it anew, field by field.
            first, *others = self.steps
            result = first.run(text, most)
            last = reduce(lambda done, step: step.run(done.output, 0), others, result)
            return Result(text, last.output, result.findings)
        *examined, output = self._through(self.examine(text))
        findings = examined[0].findings(most)
        for subject in examined[1:]:
            known = {finding.code for finding in findings}
            later = (finding for finding in subject.findings(1) if finding.code not in known)
            findings += tuple(replace(finding, start=0, end=len(text), fix=None) for finding in later)
        return Result(text, output.text, findings)

    def apply(self, subject: Subject) -> Subject:
        return [*self._through(subject)][-1]

    def _through(self, subject: Subject) -> Iterator[Subject]:
        """The text as each set of checks gets it, and then the output."""
        earlier = None
        yield subject
        for step in self.steps:
            # Steps on links share what their checks have found.
            if earlier and not (earlier.takes_links and step.takes_links):
                subject = step.examine(limits.check_length(subject.text))
                yield subject
            subject, earlier = step.apply(subject), step
        yield subject

    def needs(self) -> frozenset[str]:
        return frozenset().union(*(step.needs() for step in self.steps))

    def for_cells(self) -> Operation:
        return Steps(tuple(step.for_cells() for step in self.steps))


def listed(steps: Operation) -> tuple[Operation, ...]:
    """The single steps, however they are nested."""
    return (
        tuple(each for step in steps.steps for each in listed(step)) if isinstance(steps, Steps) else (steps,)
    )


def attempt(operation: Operation, text: str) -> Result:
    """The result for one line of many, or the refusal in its place."""
    try:
        if not text.isascii() and (byte := UNREAD_BYTE.search(text)):
            raise limits.Refusal("not-utf-8", byte=f"{ord(byte[0]) & 0xFF:02X}", position=byte.end())
        return operation.run(text)
    except limits.Refusal as refusal:
        return Result(text, "", (), refusal=refusal.with_traceback(None))
