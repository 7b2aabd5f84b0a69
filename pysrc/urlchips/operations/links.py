"""The operations on a URL. They all get the same checks."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar, Self

from urlchips import limits, requests
from urlchips.checks.finding import apply_fixes, for_steps
from urlchips.checks.personal import DEFAULTS, Personal
from urlchips.checks.repair import repair
from urlchips.checks.rules import layers, secrets, trackers, wrappers
from urlchips.checks.subject import Setting, Subject
from urlchips.operations.base import Operation, Result
from urlchips.url import hosts
from urlchips.url.edit.defanging import defanged
from urlchips.url.splice import Splice

if TYPE_CHECKING:  # A plain link doesn't wait for them.
    from urlchips.redaction.hiding import Redaction, Value
    from urlchips.requests.request import Request, Role


@dataclass(frozen=True, slots=True)
class Redacted(Result):
    """What is `left` looks random, and no rule knows it."""

    hidden: list["Value"]
    left: list["Value"]


@dataclass(frozen=True, slots=True)
class Unwrapped(Result):
    """The `Result` of `unwrap`. Each of its `hops` has a `wrapper` and a `target`, from the outside in."""

    hops: list[dict[str, str]]


@dataclass(frozen=True)
class LinkOperation(Operation):
    """What the operations on a URL build on. One that adds no option needs no `@dataclass`, which is slow."""

    personal: Personal = DEFAULTS
    base: str | None = None
    has_sure_end: bool | None = field(default=None, kw_only=True)
    roles: ClassVar[tuple["Role", ...]] = ("url",)  # the fields of a request that it changes
    spares_signed: ClassVar[bool] = True  # requests

    def run(self, text: str, most: int | None = None) -> Result:
        if requests.may_be_one(limits.check_length(text)) and (sent := requests_of(text)):
            return self._on_requests(sent, most)
        return self._on_link(self.examine(text), most)

    def _on_requests(self, sent: Sequence["Request"], most: int | None) -> Result:
        from urlchips.operations.requests import each_by_itself

        return each_by_itself(sent, lambda request: self.on_request(request, most))

    def _on_link(self, subject: Subject, most: int | None) -> Result:
        return Result(subject.text, self.apply(subject).text, subject.findings(most))

    def on_request(self, request: "Request", most: int | None = None) -> Result:
        from urlchips.operations import requests

        def output(role: "Role", text: str) -> str:
            return self._for(role).apply(self.in_request(role, text)).text

        is_spared = request.is_signed and self.spares_signed
        text = (
            request.text
            if is_spared
            else requests.changed(request, output, self.roles, is_told=self._is_told())
        )
        return Result(request.text, text, requests.findings(request, self.in_request, most))

    def _is_told(self) -> bool:
        """Whether the user has named what to change."""
        return False

    def in_request(self, role: "Role", text: str) -> Subject:
        """One of a request's fields, whose end is known."""
        return self._for(role).examine(text)

    def _for(self, role: "Role") -> Self:
        return replace(self, has_sure_end=True)

    @cached_property
    def _setting(self) -> Setting:
        base = self.base and limits.check_length(self.base)
        return Setting(personal=self.personal, base=base, has_sure_end=self.has_sure_end)

    def examine(self, text: str) -> Subject:
        return Subject(text, self._setting)

    def apply(self, subject: Subject) -> Subject:
        output = self._output(subject)
        return subject if output == subject.text else self.examine(output)

    def _output(self, subject: Subject) -> str:
        return subject.text

    def needs(self) -> frozenset[str]:
        return frozenset({"url"})

    def for_cells(self) -> Self:
        return replace(self, has_sure_end=True)


def requests_of(text: str) -> Sequence["Request"]:
    if not requests.may_be_one(text):
        return ()
    from urlchips.requests.reading import requests_in

    return requests_in(text)


class Examine(LinkOperation):
    """Only the findings."""


@dataclass(frozen=True)
class Host(LinkOperation):
    unicode: bool = False

    def _on_link(self, subject: Subject, most: int | None) -> Result:
        text, result = subject.text, super()._on_link(subject, most)
        if hosts.host_span(text) != (0, len(text)):
            return result
        # A bare name is what was asked for, and lacks nothing.
        return Result(text, result.output, tuple(f for f in result.findings if f.code != "no-scheme"))

    def _output(self, subject: Subject) -> str:
        start, end = hosts.host_span(subject.text)
        spelled = hosts.spell_host(subject.text[start:end])
        return Splice(start, end, spelled.unicode if self.unicode else spelled.ascii).apply(subject.text)


class Clean(LinkOperation):
    roles = ("url", "link")

    def _on_link(self, subject: Subject, most: int | None) -> Result:
        return Result(subject.text, trackers.clean(subject), subject.findings(most))

    def apply(self, subject: Subject) -> Subject:
        text = trackers.clean(subject)
        return subject if text == subject.text else trackers.keeping_apart(subject, self.examine(text))


@dataclass(frozen=True)
class Repair(LinkOperation):
    sparing: frozenset[str] = frozenset()  # the codes to leave alone
    roles = ("url", "form", "link")

    def _for(self, role: "Role") -> Self:
        from urlchips.operations.requests import not_for_forms

        fitted = super()._for(role)
        return replace(fitted, sparing=self.sparing.union(not_for_forms())) if role == "form" else fitted

    def apply(self, subject: Subject) -> Subject:
        repaired = repair(subject, self.sparing)
        if layers.is_too_deep(repaired):
            raise limits.Refusal("layers", limit=limits.DEPTH)
        return repaired


@dataclass(frozen=True)
class Mend(LinkOperation):
    """The fixes of some codes, sure or not. A signed link gets only the sure ones."""

    codes: tuple[str, ...] = ()
    is_by_hand: bool = False  # The user is looking at this very link.

    def apply(self, subject: Subject) -> Subject:
        for code in self.codes:
            found = [f for check in subject.checks if check.code == code for f in subject.found(check)]
            found = found if self.is_by_hand else for_steps(found)
            if chosen := [f for f in found if f.fix and (f.fix.sure or subject.signature is None)]:
                subject = self.examine(apply_fixes(subject.text, chosen))
        return subject


class Unwrap(LinkOperation):
    def _on_link(self, subject: Subject, most: int | None) -> Unwrapped:
        hops = [hop._asdict() for hop in self._hops(subject)]
        return Unwrapped(subject.text, self._output(subject), subject.findings(most), hops)

    def _on_requests(self, sent: Sequence["Request"], most: int | None) -> Unwrapped:
        result = super()._on_requests(sent, most)
        hops = [hop._asdict() for request in sent for hop in self._hops(self.examine(request.url))]
        return Unwrapped(result.input, result.output, result.findings, hops)

    def _output(self, subject: Subject) -> str:
        found = subject.found(wrappers.wrapped) if self._hops(subject) else []
        return apply_fixes(subject.text, for_steps(found))

    def _hops(self, subject: Subject) -> list[wrappers.Hop]:
        """It refuses what is wrapped too often."""
        return wrappers.hops(wrappers.wrapper_in(subject)) if wrappers.wrapped in subject.checks else []


@dataclass(frozen=True)
class Redact(LinkOperation):
    defang: bool = False
    hide: tuple[str, ...] = ()  # more values
    restore: tuple[str, ...] = ()  # names or values
    flipped: frozenset[str] = frozenset()  # the same as the page has them: see `hiding.redaction`
    in_bulk: bool = False  # Nobody reads the lists.

    def run(self, text: str, most: int | None = None) -> Result:
        subject = self.examine(limits.check_length(text))
        findings = (
            Examine(self.personal).run(text, most).findings if requests_of(text) else subject.findings(most)
        )
        if self.in_bulk:
            return Result(text, self._output(subject), findings)
        output, done = self.redacted(subject)
        return Redacted(text, output, findings, done.hidden, done.left)

    def redacted(self, subject: Subject) -> tuple[str, "Redaction"]:
        from urlchips.operations.redacting import without_secrets

        text, done = without_secrets(subject, self.hide, self.restore, self.flipped)
        return Defang(self.personal, self.base)._output(self.examine(text)) if self.defang else text, done

    def _output(self, subject: Subject) -> str:
        is_spared = subject.is_plain and not (self.defang or self.hide or secrets.secrets_of(subject))
        return subject.text if is_spared else self.redacted(subject)[0]


class Defang(LinkOperation):
    """What is left of `Redact` for each link of a text whose secrets are hidden all at once."""

    def _output(self, subject: Subject) -> str:
        return defanged(subject.url)
