"""Steps on each link of a text, as far as its place there allows."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple, Self

from urlchips.checks.check import Check, Spot, spot
from urlchips.checks.finding import Finding, Fix
from urlchips.checks.rules.placement import markdown_link, misleading_label
from urlchips.checks.rules.syntax import no_scheme
from urlchips.operations.base import Operation, Result, Steps, attempt, listed
from urlchips.operations.links import Defang, Examine, LinkOperation, Mend, Redact, Repair
from urlchips.texts import caution, targets
from urlchips.texts.document import Document
from urlchips.texts.link import Link, Slip
from urlchips.url.splice import Splice, apply_all

# Where a page stands is unknown, and no check minds which base a relative link has.
_BASE = "https://base.invalid/"
_ODD_NAMES = ("double-encoded", "mojibake", "invisible", "decomposed")
_NO_REPAIRS = ("tracker", "wrapped")  # Their fixes are the steps `clean` and `unwrap`.


class Worked(NamedTuple):
    link: Link
    result: Result
    held: caution.Objection = ""  # why the steps did less than they would have
    by: Operation | None = None  # the steps that gave the output, as they were fitted to its place

    @property
    def is_changed(self) -> bool:
        """Whether the steps would change it. A locked link stays all the same."""
        return not self.result.refusal and self.result.output != self.result.input

    @property
    def is_written(self) -> bool:
        return self.is_changed and not self.link.locked

    @property
    def hindrance(self) -> str:
        """Why it stays, wholly or in part, if the steps have something to change."""
        return self.link.locked if self.link.locked and self.is_changed else self.held


class _Place(NamedTuple):
    """What the steps need to know of where a link stands."""

    is_relative: bool
    forgiven: tuple[str, ...]
    has_sure_end: bool | None
    is_form: bool

    def forgiving(self, *codes: str) -> Self:
        return self._replace(forgiven=self.forgiven + codes)


def work(document: Document, links: Iterable[Link], steps: Operation) -> Iterator[Worked]:
    return map(Worker(document, steps).on, links)


def repairs(steps: Operation) -> bool:
    return _without_repairs(listed(steps)) != listed(steps)


def redacting(steps: Operation) -> Redact | None:
    return next((step for step in listed(steps) if isinstance(step, Redact)), None)


def _for_each_link(document: Document, steps: Operation) -> tuple[Operation, ...]:
    """Secrets are hidden in the whole text afterwards, unless only its links are given out."""
    if document.is_read_only:
        return listed(steps)
    others = (step for step in listed(steps) if not isinstance(step, Redact) or step.defang)
    return tuple(Defang() if isinstance(step, Redact) else step for step in others)


class Worker:
    def __init__(self, document: Document, steps: Operation) -> None:
        self._document, every = document, _for_each_link(document, steps)
        self._chosen = {code for step in every if isinstance(step, Mend) for code in step.codes}
        # All the steps, and then less and less of them.
        levels = (
            every,
            _without_repairs(every),
            tuple(each for each in every if isinstance(each, Redact | Defang)),
        )
        self._fitted: Callable[[int, _Place], Operation] = cache(lambda level, at: _fitted(levels[level], at))

    def on(self, link: Link) -> Worked:
        return self._on_slip(link, link.slip) if link.slip else self._on_link(link)

    def _on_slip(self, link: Link, slip: Slip) -> Worked:
        moved = [each.moved(-link.start) for each in slip.splices]
        meant = apply_all(link.url, moved) if moved else None
        is_markdown = caution.doubt(self._document, link) not in ("code", "template", "key")
        found = _findings(
            markdown_link, markdown_link.find(link.url, meant, slip.variant) if is_markdown else ()
        )
        return Worked(link, self._with(Result(link.url, link.url, ()), found))

    def _on_link(self, link: Link) -> Worked:
        is_relative = link.is_target and targets.is_relative(link.url)
        lacks_scheme = is_relative and targets.starts_with_host(link.url)
        lacks_scheme = lacks_scheme and not caution.names_a_file(self._document, link)
        has_sure_end = caution.has_sure_end(self._document, link)
        place = _Place(is_relative and not lacks_scheme, link.forgiven, has_sure_end, link.is_form)
        steps = self._fitted(0, place)
        worked = Worked(link, attempt(steps, link.url), by=steps)
        if worked.result.findings or worked.is_changed:
            worked = self._with_caution(worked, place, lacks_scheme)
        result = worked.result
        if link.url.startswith("?") and result.output[:1] in ("", "#") and not result.refusal:
            result = replace(result, output="?" + result.output)  # An empty link would keep the page's query.
        if "." in link.label and not result.refusal:
            spots = misleading_label.find(link.url, link.label, is_in_mail=link.locked == "mail")
            result = self._with(result, _findings(misleading_label, spots))
        if is_relative and not link.doubt and targets.is_mail_address(link.url):
            lack = spot(0, len(link.url), Splice(0, 0, "mailto:"), "mail", severity="warning")
            result = self._with(result, _findings(no_scheme, [lack]))
        return worked if result is worked.result else worked._replace(result=result)

    def _with_caution(self, worked: Worked, place: _Place, lacks_scheme: bool) -> Worked:
        link, result, held, by = worked
        doubt = caution.doubt(self._document, link)
        if doubt not in ("", "encoding"):
            place = place.forgiving(*caution.explicable())
        if doubt == "template" and "\n" in link.url:  # A template's tag may take several lines.
            place = place.forgiving("invisible")
        if place.is_relative and caution.names_a_file(self._document, link):
            place = place.forgiving(*_ODD_NAMES)
        findings = (finding for finding in result.findings if finding.code not in place.forgiven)
        result = replace(result, findings=tuple(map(_as_path, findings) if lacks_scheme else findings))
        if link.is_target and targets.has_stray_space(link.url):
            place = place.forgiving("raw-space")
            result = replace(result, findings=tuple(map(_as_stray, result.findings)))
        if worked.is_changed:
            level, output, held = self._allowed(link, doubt, place)
            result, by = replace(result, output=output), self._fitted(level, place)
        return Worked(link, result, held, by)

    def _allowed(self, link: Link, doubt: caution.Doubt, place: _Place) -> tuple[int, str, caution.Objection]:
        """The level that does the most of what the steps may do, its output, and why not more."""
        results = (attempt(self._fitted(level, place), link.url) for level in range(3))
        wanted, unrepaired, redacted = (link.url if each.refusal else each.output for each in results)
        held: caution.Objection = ""
        for level, output in enumerate((wanted, unrepaired)):
            if output == redacted:
                break
            found = caution.objection(self._document, link, doubt, output, is_repaired=output != unrepaired)
            if not found:
                return level, output, held
            held = held or found
        return 2, redacted, held

    def _with(self, result: Result, found: list[Finding]) -> Result:
        """With findings about the link's place, and their fixes if those were chosen."""
        if not found:
            return result
        fixes = [finding.fix for finding in found if finding.fix and finding.code in self._chosen]
        return replace(result, output=apply_all(result.output, fixes), findings=(*result.findings, *found))


def _findings(check: Check, spots: Iterable[Spot]) -> list[Finding]:
    findings = []
    for start, end, change, variant, details, _, severity, _ in spots:
        splice = Splice(start, end, change) if isinstance(change, str) else change
        fix = Fix(splice.start, splice.end, splice.text) if splice else None
        findings.append(Finding(check.code, start, end, fix, variant, details, severity))
    return findings


def _as_path(finding: Finding) -> Finding:
    """Here no address bar will add the scheme."""
    return replace(finding, _severity="warning") if finding.code == "no-scheme" else finding


def _as_stray(finding: Finding) -> Finding:
    return replace(finding, fix=None, _variant="stray") if finding.code == "raw-space" else finding


def _without_repairs(steps: tuple[Operation, ...]) -> tuple[Operation, ...]:
    return tuple(
        replace(step, codes=tuple(code for code in step.codes if code in _NO_REPAIRS))
        if isinstance(step, Mend)
        else step
        for step in steps
        if not isinstance(step, Repair)
    )


def _fitted(steps: tuple[Operation, ...], place: _Place) -> Operation:
    if place.is_form:
        steps = tuple(step for step in steps if isinstance(step, Repair | Mend))
    fitted = tuple(_for_place(step, place) for step in steps or (Examine(),))
    return Steps(fitted) if len(fitted) > 1 else fitted[0]


def _for_place(step: Operation, place: _Place) -> Operation:
    if isinstance(step, Repair):
        step = replace(step, sparing=step.sparing.union(place.forgiven))
    elif isinstance(step, Mend):
        step = replace(step, codes=tuple(code for code in step.codes if code not in place.forgiven))
    if not isinstance(step, LinkOperation):
        return step
    return replace(step, base=_BASE if place.is_relative else None, has_sure_end=place.has_sure_end)
