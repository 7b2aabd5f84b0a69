"""Applying every sure fix."""

import re
from collections.abc import Collection, Iterator, Sequence
from operator import attrgetter

from urlchips import limits
from urlchips.checks.finding import Finding, apply_fixes
from urlchips.checks.subject import Subject
from urlchips.patterns import regex

_SCRIPT = regex(r"(?i)[\x00-\x20]*+(?:javascript:|vbscript:|data:(?:text/html|image/svg))")


def repair(subject: Subject, sparing: Collection[str] = ()) -> Subject:
    """Mend one kind of damage at a time until none is left, so that a second repair finds none."""
    repaired = subject
    for _, repaired in rounds(subject, sparing):  # noqa: B007 - The last is wanted.
        pass
    return subject if repaired is not subject and becomes_a_script(subject.text, repaired.text) else repaired


def rounds(subject: Subject, sparing: Collection[str]) -> Iterator[tuple[str, Subject]]:
    """The code of each kind of damage in turn, with the text once that is mended."""
    codes: list[str] = []
    while findings := _next_damage(subject, sparing):
        codes.append(code := findings[0].code)
        if codes.count(code) > limits.DEPTH:
            raise limits.Refusal("layers", limit=limits.DEPTH)
        yield code, (subject := Subject(apply_fixes(subject.text, findings), subject.setting))


def becomes_a_script(old: str, new: str) -> bool:
    """Whether a browser would run `new` and not `old`, which may have been disarmed on purpose."""
    runs_old, runs_new = (_SCRIPT.match(re.sub("[\t\r\n]", "", link)) for link in (old, new))
    return bool(runs_new and not runs_old)


def _next_damage(subject: Subject, sparing: Collection[str]) -> Sequence[Finding]:
    sure = [check for check in subject.checks if check.sure and check.code not in sparing]
    for check in sorted(sure, key=attrgetter("sure")):
        if findings := [finding for finding in subject.found(check) if finding.fix and finding.fix.sure]:
            return findings
    return ()
