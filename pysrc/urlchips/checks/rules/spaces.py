"""Spaces inside a link."""

from collections.abc import Iterator

from urlchips.checks.check import Spot, Stage, Trigger, check, spot
from urlchips.checks.rules.escapes import stray_percent
from urlchips.checks.rules.plus import plus_as_space
from urlchips.checks.rules.trackers import extent_of
from urlchips.checks.subject import Subject
from urlchips.codec.sets import SPLIT_ESCAPE, compiled
from urlchips.patterns import regex
from urlchips.url.parts import trimmed

_SPACES = regex(" +")


@check("raw-space", "error", Trigger({" ": ""}), sure=Stage.CONTENT, whole_text=True)
def raw_spaces(subject: Subject) -> Iterator[Spot]:
    url, text = subject.url, subject.text
    if " " not in text or not subject.is_link:
        return
    pluses = {finding.start for finding in subject.found(plus_as_space)}
    split = {text.index(" ", escape.start()) for escape in compiled(SPLIT_ESCAPE).finditer(text)}
    # One alert is enough for a space that the fix of an escape removes.
    strays = subject.found(stray_percent) if split else ()
    mended = {at for each in strays if each.fix for at in range(each.start, each.end)}
    link = extent_of(subject)
    for part in ("username", "password", "path", "query", "fragment"):
        if url.get(part):
            for run in _SPACES.finditer(text, url.span(part)[0], min(url.span(part)[1], link.end)):
                if run.start() in mended:
                    continue
                if run.start() in split:
                    yield spot(*run.span(), None, "stray")
                else:
                    yield spot(*run.span(), "%20" * len(run[0]), offered=run.start() in pluses)
    if link.around == "perhaps":
        for run in _SPACES.finditer(text, link.end, trimmed(text)[1]):
            if run.start() not in mended:
                yield spot(*run.span(), "%20" * len(run[0]), "perhaps", offered=True, severity="note")
