"""Applying every sure fix."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from operator import attrgetter

from urlchips import limits
from urlchips.checks.finding import Finding, apply_fixes
from urlchips.checks.subject import Subject

_SCRIPT = re.compile(r"(?i)[\x00-\x20]*+(?:javascript:|vbscript:|data:(?:text/html|image/svg))")


def repair(subject: Subject, sparing: Collection[str] = ()) -> Subject:
    """Mend one kind of damage at a time until none is left, so that a second repair finds none."""
    typed = subject
    rounds: Counter[str] | None = None
    while findings := _next_damage(subject, sparing):
        rounds = rounds or Counter()
        rounds[findings[0].code] += 1
        if rounds[findings[0].code] > limits.DEPTH:
            raise limits.Refusal("layers", limit=limits.DEPTH)
        subject = Subject(apply_fixes(subject.text, findings), subject.setting)
    return typed if rounds and becomes_a_script(typed.text, subject.text) else subject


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
