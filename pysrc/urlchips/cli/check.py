"""The `check` command."""

import re
from argparse import Namespace
from collections import Counter
from functools import partial
from typing import NamedTuple

from urlchips.checks.finding import Finding
from urlchips.cli import texts
from urlchips.cli.json_lines import as_json
from urlchips.cli.printing import Call, Printer, Printing, Recorder
from urlchips.files.saving import STANDARD
from urlchips.limits import Refusal
from urlchips.messages import say
from urlchips.texts import diffs, disk, formats, linting
from urlchips.texts.document import Document
from urlchips.texts.fixing import Linted
from urlchips.texts.working import Worked

_LEVELS = {"note": "notice"}  # GitHub's word


class _Checked(NamedTuple):
    calls: list[Call]
    totals: Counter[str]
    offered: set[str]


def run(args: Namespace, printer: Printer) -> None:
    if args.fix and not args.diff and STANDARD in args.paths:
        raise Refusal("fix-piped")
    checking = _Checking(args, printer)

    def use(read: Document | _Checked) -> None:
        if isinstance(read, Document):
            checking.check(Linted.of(read, checking.rules))
        else:
            printer.replay(read.calls)
            checking.totals.update(read.totals)
            checking.offered |= read.offered

    texts.for_each_document(args, printer, use, partial(_checked, args, Recorder(printer)))
    printer.out.flush()
    checking.sum_up()


def _checked(args: Namespace, like: Printing, document: Document) -> _Checked | None:
    """In a worker. A file that is to be written is left to the main process, which says so as it does it."""
    checking = _Checking(args, recorder := Recorder(like))
    linted = Linted.of(document, checking.rules)
    if args.fix and not args.diff and linted.mended:
        return None
    checking.check(linted)
    return _Checked(recorder.calls, checking.totals, checking.offered)


class _Checking:
    def __init__(self, args: Namespace, printer: Printing) -> None:
        self._args, self._printer = args, printer
        self.rules = linting.Rules.of(args.select, args.ignore)
        self.totals = Counter[str]()
        self.offered: set[str] = set()

    def check(self, linted: Linted) -> None:
        args, printer, document = self._args, self._printer, linted.document
        self.totals.update(files=1, code=document.format == formats.CODE)
        texts.tell(document, [*document.remarks, *document.unread], printer)
        if args.diff:
            self._show_changes(linted)
        elif args.fix:
            linted = self._fixed(linted)
        for report, fix in zip(linted.reports, linted.fixes, strict=True):
            offers = [] if fix.is_written or args.select else linting.offers(linted.document, report)
            self.totals.update(sure=fix.is_written, offered=bool(offers))
            self.offered.update(offers)
            self._report(linted.document, report.worked)
        if linted.reports and document.format != formats.CODE and document.not_understood:
            texts.tell(document, [document.not_understood], printer)
        if (args.fix or args.diff) and not document.is_read_only:
            texts.tell(document, disk.hindrances(linted.document, linted.fixes), printer)

    def _fixed(self, linted: Linted) -> Linted:
        name, count = linted.document.name, len(linted.mended)
        try:
            linted = linted.fixed()
        except Refusal as refusal:
            texts.refused(name, refusal, self._printer)
        else:
            if count:
                self._printer.say(f"{name}: {say('check.fixed', count=count)}")
        return linted

    def _show_changes(self, linted: Linted) -> None:
        document, printer = linted.document, self._printer
        if not (splices := linted.changes()):
            return
        printer.fail(1)
        if self._args.json:
            for each in linted.mended:
                printer.line(as_json(disk.found(document, each)))
            return
        # For `patch`, the lines are the file's own bytes. It can't take UTF-16.
        is_for_patch = not printer.to_terminal and not document.codec.startswith("utf-16")
        mark = "\ufeff" * bool(document.mark and is_for_patch)
        names, *hunks = diffs.unified(
            document.name, mark + document.text, [each.moved(len(mark)) for each in splices]
        )
        data = "".join(hunks).encode(document.codec if is_for_patch else "utf-8", "surrogateescape")
        printer.write(names + data.decode(errors="surrogateescape"))

    def _report(self, document: Document, worked: Worked) -> None:
        args, printer = self._args, self._printer
        # Each byte of a word in another charset is a finding, and all would say the same.
        firsts = {finding.code: finding for finding in reversed(disk.in_the_text(document, worked))}
        self.totals["found"] += len(firsts)
        if args.diff:
            return
        printer.fail(2 if worked.result.refusal else 1)
        if args.json:
            printer.line(as_json(disk.found(document, worked)))
            return
        if worked.result.refusal:
            texts.report(document, worked, printer, is_quiet=True)
        form = _annotation if args.format == "github" else texts.finding_line
        for finding in sorted(firsts.values(), key=lambda finding: finding.start):
            printer.line(form(document, finding))

    def sum_up(self) -> None:
        totals, tell = self.totals, self._printer.say
        tell(say("check.summary", count=totals["files"], found=totals["found"]))
        if totals["code"]:
            tell(say("check.code", count=totals["code"]))
        if totals["sure"] and (self._args.diff or not self._args.fix):
            flags = f"--fix --select {','.join(self.rules.select)}" if self.rules.select else "--fix"
            tell(say("check.fixable", count=totals["sure"], flags=flags))
        if totals["offered"]:
            tell(say("check.offered", count=totals["offered"], codes=",".join(sorted(self.offered))))


def _annotation(document: Document, finding: Finding) -> str:
    """A workflow command of GitHub Actions, which has escapes of its own."""

    def escaped(text: str, marks: str = "") -> str:
        return re.sub(f"[%\r\n{marks}]", lambda mark: f"%{ord(mark[0]):02X}", text)

    (line, column), level = document.place(finding.start), _LEVELS.get(finding.severity, finding.severity)
    place = f"file={escaped(document.name, ':,')},line={line},col={column}"
    return f"::{level} {place},title={finding.code}::{escaped(finding.message)}"
