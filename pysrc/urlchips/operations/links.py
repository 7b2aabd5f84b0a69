"""The operations on a URL. They all get the same checks."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from urlchips import limits
from urlchips.checks.finding import apply_fixes, for_steps
from urlchips.checks.personal import DEFAULTS, Personal
from urlchips.checks.repair import repair
from urlchips.checks.rules import layers, secrets, signatures, trackers, wrappers
from urlchips.checks.subject import Setting, Subject
from urlchips.codec.encoding import encode
from urlchips.operations.base import Operation, Result
from urlchips.url import browser, comparison, hosts, placeholders, query
from urlchips.url.comparison import Difference
from urlchips.url.edit import editing
from urlchips.url.edit.defanging import defanged
from urlchips.url.edit.editing import Change
from urlchips.url.edit.standalone_query import keeping_standalone
from urlchips.url.normal import normal_form
from urlchips.url.parts import PARTS, Url
from urlchips.url.splice import Splice, apply_all

Pair = tuple[str, str | None]


@dataclass(frozen=True, slots=True)
class Parsed(Result):
    """The `parts` are as typed, and the parameters decoded. `browser` has the attributes of a `URL`."""

    parts: dict[str, str | None]
    params: list[Pair]
    fragment_params: list[Pair]
    host: dict[str, str] | None
    browser: dict[str, str] | None


@dataclass(frozen=True, slots=True)
class Unwrapped(Result):
    """Each hop has a `wrapper` and its `target`, from the outside in."""

    hops: list[dict[str, str]]


@dataclass(frozen=True, slots=True)
class Compared(Result):
    """The output is the verdict: `identical`, `equivalent` or `different`."""

    other: str
    differences: list[Difference]


@dataclass(frozen=True)
class LinkOperation(Operation):
    """What the operations on a URL build on."""

    personal: Personal = DEFAULTS
    base: str | None = None
    has_sure_end: bool | None = field(default=None, kw_only=True)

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


@dataclass(frozen=True)
class Examine(LinkOperation):
    """Only the findings."""


@dataclass(frozen=True)
class Parse(LinkOperation):
    def run(self, text: str, most: int | None = None) -> Parsed:
        subject = self.examine(limits.check_length(text))
        url = subject.url
        spelled, reading = hosts.host_of(url), browser.read(subject.link, self.base)
        return Parsed(
            text,
            text,
            subject.findings(most),
            parts={part: url.get(part) for part in PARTS},
            params=query.decoded_pairs(url, "query"),
            fragment_params=query.decoded_pairs(url, query.IN_FRAGMENT),
            host=spelled._asdict() if spelled else None,
            browser=reading._asdict() if reading else None,
        )


@dataclass(frozen=True)
class Edit(LinkOperation):
    changes: tuple[Change, ...] = ()  # They apply in order.
    keep_placeholders: bool = False

    def run(self, text: str, most: int | None = None) -> Result:
        subject = self.examine(limits.check_length(text))
        output, findings = self._output(subject), subject.findings(most)
        findings = findings if output == text else signatures.after_edit(findings, subject, text)
        return Result(text, output, findings)

    def _output(self, subject: Subject) -> str:
        def edited(url: Url) -> str:
            url = url if url.text == subject.text else self.examine(url.text).url
            return editing.edited(url, self.changes, self._spell)

        # What is added goes after any words, which may be the rest of the last value.
        names = {param.name for param in query.params(subject.url, "query")}
        adds = any(verb == "add" or (verb == "set" and name not in names) for verb, name, _ in self.changes)
        return keeping_standalone(subject.url if adds else trackers.without_words(subject), edited)

    def _spell(self, text: str) -> str:
        return placeholders.encode_around(text) if self.keep_placeholders else encode(text)


@dataclass(frozen=True)
class Normalize(Edit):
    """One signed link is respelt with a warning, as by any edit. `in_bulk`, nobody sees that, so it stays."""

    in_bulk: bool = False

    def _output(self, subject: Subject) -> str:
        if self.in_bulk and subject.signature is not None:
            return subject.text
        return normal_form(subject.text)


@dataclass(frozen=True)
class Drop(LinkOperation):
    """Takes parameters out of many rows, none of which the user sees, so a signed one stays."""

    names: frozenset[str] = frozenset()

    def _output(self, subject: Subject) -> str:
        if subject.signature is not None:
            return subject.text
        in_path = query.SESSION_IN_PATH.finditer(subject.text, *subject.url.span("path"))
        cuts = [Splice(*each.span(), "") for each in in_path if each[1] in self.names]
        text = apply_all(subject.text, cuts)
        if "?" not in text:
            return text
        url = trackers.without_words(subject if text == subject.text else self.examine(text))
        return editing.edited(url, [Change("delete", name) for name in self.names])


@dataclass(frozen=True)
class Host(LinkOperation):
    unicode: bool = False

    def run(self, text: str, most: int | None = None) -> Result:
        result = super().run(text, most)
        if hosts.host_span(text) != (0, len(text)):
            return result
        # A bare name is what was asked for, and lacks nothing.
        return Result(text, result.output, tuple(f for f in result.findings if f.code != "no-scheme"))

    def _output(self, subject: Subject) -> str:
        start, end = hosts.host_span(subject.text)
        spelled = hosts.spell_host(subject.text[start:end])
        return Splice(start, end, spelled.unicode if self.unicode else spelled.ascii).apply(subject.text)


@dataclass(frozen=True)
class Clean(LinkOperation):
    def apply(self, subject: Subject) -> Subject:
        text = trackers.clean(subject)
        return subject if text == subject.text else trackers.keeping_apart(subject, self.examine(text))


@dataclass(frozen=True)
class Repair(LinkOperation):
    sparing: frozenset[str] = frozenset()  # the codes to leave alone

    def apply(self, subject: Subject) -> Subject:
        repaired = repair(subject, self.sparing)
        if layers.is_too_deep(repaired):
            raise limits.Refusal("layers", limit=limits.DEPTH)
        return repaired


@dataclass(frozen=True)
class Mend(LinkOperation):
    """The fixes of some codes, sure or not. A signed link gets only the sure ones."""

    codes: tuple[str, ...] = ()

    def apply(self, subject: Subject) -> Subject:
        for code in self.codes:
            found = [f for check in subject.checks if check.code == code for f in subject.found(check)]
            if chosen := [f for f in for_steps(found) if f.fix and (f.fix.sure or subject.signature is None)]:
                subject = self.examine(apply_fixes(subject.text, chosen))
        return subject


@dataclass(frozen=True)
class Unwrap(LinkOperation):
    def run(self, text: str, most: int | None = None) -> Unwrapped:
        subject = self.examine(limits.check_length(text))
        hops = [hop._asdict() for hop in self._hops(subject)]
        return Unwrapped(text, self._output(subject), subject.findings(most), hops)

    def _output(self, subject: Subject) -> str:
        found = subject.found(wrappers.wrapped) if self._hops(subject) else []
        return apply_fixes(subject.text, for_steps(found))

    def _hops(self, subject: Subject) -> list[wrappers.Hop]:
        """It refuses what is wrapped too often."""
        return wrappers.hops(wrappers.wrapper_in(subject)) if wrappers.wrapped in subject.checks else []


@dataclass(frozen=True)
class Redact(LinkOperation):
    defang: bool = False

    def _output(self, subject: Subject) -> str:
        text = secrets.redacted(subject)
        return defanged(self.examine(text).url) if self.defang else text


@dataclass(frozen=True)
class Compare(LinkOperation):
    other: str = ""

    def run(self, text: str, most: int | None = None) -> Compared:
        verdict, differences = comparison.compare(limits.check_length(text), limits.check_length(self.other))
        return Compared(text, verdict, self.examine(text).findings(most), self.other, differences)
