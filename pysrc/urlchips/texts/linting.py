"""Which findings in a text count, and fixing those."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import groupby
from typing import Self

from urlchips.checks.families import every_check
from urlchips.checks.finding import Finding
from urlchips.limits import Refusal
from urlchips.operations.base import Operation, Steps
from urlchips.operations.links import Examine, Mend, Repair
from urlchips.texts.document import Document
from urlchips.texts.link import Link
from urlchips.texts.rewriting import Worked, rewritten, work

_COMMENT = re.compile(
    r"urlchips-ignore(?P<reach>-next-line|-file)?(?:\[(?P<codes>[\w, -]{0,500})\]|(?![\w`\[-]))"
)
_EVERY_CODE = "*"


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


@cache
def _notes() -> frozenset[str]:
    """What isn't reported isn't fixed. A defanged link must not come alive unasked."""
    return frozenset(check.code for check in every_check() if check.severity == "note")


def _codes(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(",".join(names).replace(",", " ").split())


def _known(names: Iterable[str]) -> tuple[str, ...]:
    codes, known = _codes(names), sorted(check.code for check in every_check())
    for code in codes:
        if code not in known:
            raise Refusal("finding-code", name=code[:60], choices=", ".join(known))
    return codes


def findings(document: Document, rules: Rules) -> Iterator[Worked]:
    """The links that have findings that count, with only those. A refused link is among them."""
    for own, links in _by_rules(document, rules):
        for link, result in work(links, Examine()):
            counted = tuple(filter(own.counts, result.findings))
            if counted or result.refusal:
                yield Worked(link, replace(result, findings=counted))


def fixed(document: Document, rules: Rules) -> tuple[str, int]:
    """The text with its fixes, and how many links they changed."""
    if document.is_code and not rules.select:
        return document.text, 0
    worked = (each for own, links in _by_rules(document, rules) for each in work(links, own.fixing))
    changed = [each for each in worked if each.is_changed and not each.link.locked]
    return rewritten(document, changed), len(changed)


def _by_rules(document: Document, rules: Rules) -> Iterator[tuple[Rules, Iterable[Link]]]:
    """Runs of links, each with the rules as the text's comments have changed them there."""
    ignored: dict[int, frozenset[str]] = {}  # by line, or at 0 for all lines
    for comment in _COMMENT.finditer(document.text):
        line = document.place(comment.start())[0]
        line = {"-file": 0, "-next-line": line + 1}.get(comment["reach"], line)
        ignored[line] = ignored.get(line, frozenset()).union(_codes([comment["codes"] or _EVERY_CODE]))
    everywhere = ignored.get(0, frozenset())

    def codes_at(link: Link) -> frozenset[str]:
        here = ignored.get(document.place(link.start)[0], ()) if ignored else ()
        return everywhere.union(here)

    for codes, links in groupby(document.links(), codes_at):
        if _EVERY_CODE not in codes:
            yield replace(rules, ignore=rules.ignore | codes), links
