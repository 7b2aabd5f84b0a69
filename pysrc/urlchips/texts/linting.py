"""Which findings in a text count, and fixing those."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import NamedTuple, Self

from urlchips.checks.families import every_check
from urlchips.checks.finding import Finding, for_steps
from urlchips.limits import Refusal
from urlchips.operations.base import Operation, Steps
from urlchips.operations.links import Examine, Mend, Repair
from urlchips.patterns import regex
from urlchips.texts.document import Document
from urlchips.texts.link import Link
from urlchips.texts.working import Worked, work

_DELETING = ("surrounding-text", "credentials")  # Their fixes take words away, so none is suggested.
_COMMENT = regex(r"urlchips-ignore(?P<reach>-next-line|-file)?(?:\[(?P<codes>[\w, -]{0,500})\]|(?![\w`\[-]))")


@dataclass(frozen=True)
class Rules:
    """Warnings and errors count, or else whatever is selected."""

    select: tuple[str, ...] = ()
    ignore: frozenset[str] = frozenset()

    @classmethod
    def of(cls, select: Iterable[str], ignore: Iterable[str]) -> Self:
        """Each name may be several, with commas."""
        return cls(_known(select), frozenset(_known(ignore)))

    def counts(self, finding: Finding) -> bool:
        is_wanted = finding.code in self.select if self.select else finding.severity != "note"
        return is_wanted and finding.code not in self.ignore

    @property
    def fixing(self) -> Operation:
        if not self.select:
            return Repair(sparing=self.ignore | _notes())
        mend = Mend(codes=tuple(code for code in self.select if code not in self.ignore))
        return Steps((mend, mend))  # One fix may bring out what an earlier one was for.


class Reported(NamedTuple):
    worked: Worked  # with only the findings that count
    rules: Rules  # as the text's comments have changed them there


@cache
def _every_code() -> frozenset[str]:
    return frozenset(check.code for check in every_check())


@cache
def _notes() -> frozenset[str]:
    """What isn't reported isn't fixed. A defanged link must not come alive unasked."""
    return frozenset(check.code for check in every_check() if check.severity == "note")


def _codes(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(",".join(names).replace(",", " ").split())


def _known(names: Iterable[str]) -> tuple[str, ...]:
    codes = _codes(names)
    for code in codes:
        if code not in _every_code():
            raise Refusal("finding-code", name=code[:60], choices=", ".join(sorted(_every_code())))
    return codes


def reported(document: Document, rules: Rules) -> Iterator[Reported]:
    """The links that have findings that count. A refused link is among them."""
    for own, links in _by_rules(document, rules):
        for worked in work(document, links, Examine()):
            counted = tuple(filter(own.counts, worked.result.findings))
            if counted or worked.result.refusal:
                yield Reported(worked._replace(result=replace(worked.result, findings=counted)), own)


def fixes(document: Document, reports: Iterable[Reported]) -> Iterator[Worked]:
    """What `--fix` makes of each. Nothing changes that isn't reported."""
    for rules, run in groupby(reports, lambda each: each.rules):
        yield from work(document, (each.worked.link for each in run), rules.fixing)


def offers(document: Document, report: Reported) -> list[str]:
    """The codes whose fixes would change the link if they were selected."""
    codes = dict.fromkeys(finding.code for finding in for_steps(report.worked.result.findings))
    harmless = (code for code in codes if code not in _DELETING)
    tried = ((code, work(document, [report.worked.link], Mend(codes=(code,)))) for code in harmless)
    return [code for code, worked in tried if next(worked).is_written]


def _by_rules(document: Document, rules: Rules) -> Iterator[tuple[Rules, Iterable[Link]]]:
    """Runs of links, each with the rules as the text's comments have changed them there."""
    ignored: dict[int, frozenset[str]] = {}  # by line, or at 0 for all lines
    for comment in _COMMENT.finditer(document.text):
        line = document.place(comment.start())[0]
        line = {"-file": 0, "-next-line": line + 1}.get(comment["reach"], line)
        codes = _every_code().intersection(_codes([comment["codes"]])) if comment["codes"] else _every_code()
        ignored[line] = ignored[line] | codes if line in ignored else codes
    everywhere = ignored.get(0, frozenset())

    def codes_at(link: Link) -> frozenset[str]:
        return everywhere.union(ignored.get(document.place(link.start)[0], ())) if ignored else everywhere

    for codes, links in groupby(document.links(with_slips=True), codes_at):
        if codes != _every_code():
            yield replace(rules, ignore=rules.ignore | codes), links
