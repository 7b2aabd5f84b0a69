"""The steps on one link of a text, less what the user has put back, and with what they have fixed."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from urlchips import operations
from urlchips.checks.finding import Finding, apply_fixes, by_hand
from urlchips.checks.personal import Personal
from urlchips.operations.base import Operation, Steps
from urlchips.operations.changes import Change, changes_by
from urlchips.operations.links import Examine, Mend
from urlchips.texts import plain
from urlchips.texts.document import Document
from urlchips.texts.formats import PLAIN
from urlchips.texts.link import Link
from urlchips.texts.working import Worked, Worker
from urlchips.tools.cleaning.outcome import Place
from urlchips.tools.cleaning.task import EVERY_LINK, LinkKey, Task
from urlchips.url.edit.defanging import defanged
from urlchips.url.parts import split
from urlchips.url.scan.ends import link_at

_NONE: frozenset[Change] = frozenset()


def steps_of(
    task: Task, document: Document, put_back: frozenset[Change] = _NONE, mend: Mend | None = None
) -> Operation:
    """A link that was made unclickable on purpose stays so."""

    def names(kind: str) -> set[str]:
        return {change.name for change in put_back if change.kind == kind}

    chosen = [step for step in task.steps if step != "unwrap" or not names("wrapper")] or ["check"]
    personal = Personal(task.personal.keep | names("tracker"), task.personal.remove)
    sparing = {"defanged", *names("repair"), *(["raw-space"] if _may_end_in_a_note(document) else [])}
    options = {"personal": personal, "sparing": frozenset(sparing)}
    steps = operations.steps(chosen, options | (vars(task.coding) if task.coding else {}))
    # A step goes by what the one before it has found, so all need the same names to keep.
    return Steps((replace(mend, personal=personal), steps)) if mend else steps


def _may_end_in_a_note(document: Document) -> bool:
    """`…/city map.pdf` looks just like `…/repository Node.js`, so that fix is only offered."""
    link = plain.whole(document.text) if document.format == PLAIN else None
    return link is not None and " " in link.url[link_at(link.url, 0).end :]


class Cleaner:
    def __init__(self, document: Document, task: Task) -> None:
        self._document, self._task, self._edits = document, task, dict(task.choices.edits)
        self._examiner = Worker(document, Examine(task.personal))
        self._worker: Callable[[frozenset[Change], Mend | None], Worker] = cache(self._new_worker)

    def _new_worker(self, put_back: frozenset[Change], mend: Mend | None) -> Worker:
        return Worker(self._document, steps_of(self._task, self._document, put_back, mend))

    def clean(self, link: Link) -> tuple[Worked, Place]:
        key = link.url, link.start
        if key in self._edits:
            first = self._examiner.on(link)
            worked = first._replace(result=replace(first.result, output=self._edits[key], refusal=None))
            changes, put_back = [Change("edit", str(self._document.place(link.start)[0]))], _NONE
        else:
            worked, changes, put_back = self._stepped(link, _NONE, None)
        for mend in self._mends(key):
            so_far = link._replace(url=_output(worked))
            # No step changes an edited link again, or takes out the tag that has just been corrected.
            if key in self._edits or "campaign-mistake" in mend.codes:
                fixed, more = self._by(Worker(self._document, mend), so_far)
            else:
                fixed, more, put_back = self._stepped(so_far, put_back, mend)
            if fixed.is_changed and any(each.code in mend.codes for each in fixed.result.findings):
                changes += [Change("fix", mend.codes[0]), *more]
                worked = worked._replace(result=replace(worked.result, output=_output(fixed), refusal=None))
            worked = worked._replace(held=worked.held or fixed.held)
        return worked, self._place(worked, (*changes, *put_back))

    def _stepped(
        self, link: Link, put_back: frozenset[Change], mend: Mend | None
    ) -> tuple[Worked, list[Change], frozenset[Change]]:
        """What is put back or mended may call for other changes, which the user may have put back too."""
        while True:
            worked, changes = self._by(self._worker(put_back, mend), link)
            more = {change for change in changes if change.key in self._task.choices.put_back} - put_back
            if not more:
                return worked, changes, put_back
            put_back |= more

    def _by(self, worker: Worker, link: Link) -> tuple[Worked, list[Change]]:
        """A defanged wrapper is opened too, and its target is defanged in its place."""
        worked = worker.on(link)
        if live := _live(link.url, worked.result.findings):
            opened = worker.on(link._replace(url=live))
            if any(change.kind == "wrapper" for change in _changes(opened)):
                result = replace(worked.result, output=defanged(split(opened.result.output)))
                return worked._replace(result=result), _changes(opened)
        return worked, _changes(worked)

    def _disguised(self, link: Link, live: str) -> Iterator[Finding]:
        """The tricks in a defanged link's host, which its brackets hide from the checks."""
        found = self._examiner.on(link._replace(url=live)).result.findings
        return (replace(each, fix=None) for each in found if each.code in ("lookalike", "credentials"))

    def _mends(self, key: LinkKey) -> Iterator[Mend]:
        for code, where in self._task.choices.fixes:
            # A fix still holds for a link that has been typed in since.
            if where == EVERY_LINK or where[1] == key[1]:
                yield Mend(self._task.personal, codes=(code,), is_by_hand=where == key)

    def _place(self, worked: Worked, changes: tuple[Change, ...]) -> Place:
        link = worked.link
        is_given_out = worked.is_written or (worked.is_changed and self._document.is_read_only)
        output, findings = _output(worked) if is_given_out else link.url, worked.result.findings
        if is_given_out:
            is_gone = link.slip or self._task.coding
            findings = () if is_gone else self._examiner.on(link._replace(url=output)).result.findings
            if "utm_source" in link.url and "utm_source" not in output:  # That it is missing is our doing.
                findings = tuple(each for each in findings if each.code != "campaign-mistake")
        elif worked.is_changed:
            changes = ()
        if self._document.is_prose:
            written = output + self._document.text[link.end : link.end + 1]
            findings = tuple(_without_harm(each, written) for each in findings)
        if live := _live(output, findings):
            findings = (*findings, *self._disguised(link, live))
        line, changes = self._document.place(link.start)[0], tuple(dict.fromkeys(changes))
        return Place(link, line, output, changes, findings, worked.hindrance, worked.result.refusal)


def _without_harm(finding: Finding, text: str) -> Finding:
    """An unsure tracker's removal isn't offered if it would take words, or stick them to the link."""
    if finding.code != "tracker" or not finding.fix or not by_hand([finding]):
        return finding
    gone, after = text[finding.fix.start : finding.fix.end], text[finding.fix.end : finding.fix.end + 1]
    is_apart = after.strip() in ("", "&", "#") or gone.endswith("&")
    return finding if is_apart and " " not in gone else replace(finding, fix=None)


def _live(url: str, findings: Sequence[Finding]) -> str:
    """The link as it was before it was defanged, if it is."""
    marks = [each for each in findings if each.code == "defanged" and each.fix]
    return apply_fixes(url, marks) if marks else ""


def _output(worked: Worked) -> str:
    return worked.result.output if worked.is_changed else worked.link.url


def _changes(worked: Worked) -> list[Change]:
    return list(changes_by(worked.by, worked.link.url)) if worked.by and worked.is_changed else []
