"""The commands for links inside texts: `links`, `rewrite` and `check`."""

import re
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace

from urlchips.checks.finding import Finding, by_hand
from urlchips.cli.printing import Printer, as_json
from urlchips.cli.streams import standard_input
from urlchips.files.lines import on_one_line
from urlchips.files.saving import STANDARD, save
from urlchips.limits import Refusal
from urlchips.messages import say
from urlchips.operations.base import Operation
from urlchips.operations.links import Examine
from urlchips.texts import disk, linting
from urlchips.texts.document import Document
from urlchips.texts.rewriting import Worked, secrets_beyond, unreached, work

_LEVELS = {"note": "notice"}  # GitHub's word


def links(args: Namespace, printer: Printer) -> None:
    for document in _documents(args.paths, args, printer):
        for worked in work(document.links(), Examine()):
            found = disk.found(document, worked)
            printer.line(as_json(found) if args.json else on_one_line(found.input))
            _report(document, worked, printer, is_quiet=args.json)


def rewrite(args: Namespace, steps: Operation, printer: Printer) -> None:
    for document in _documents([args.path], args, printer, takes_folders=False):
        result, worked = disk.rewrite(document, steps)
        text, data = result.output, document.as_bytes(result.output)
        if args.output and args.output != STANDARD:
            save(args.output, data)
        if args.json:
            printer.line(as_json(result))
        elif args.output in (None, STANDARD):
            written = data.decode(errors="surrogateescape")
            printer.out.write(text.replace("\r\n", "\n") if printer.out.is_terminal else written)
        for each in worked:
            _report(document, each, printer, is_quiet=True)
            unsure = by_hand(disk.in_the_text(document, each)) if by_hand(each.result.findings) else []
            if (each.is_changed or unsure) and each.link.locked:
                printer.warn(f"{_place(document, each.link.start)}: {say(f'text.locked.{each.link.locked}')}")
            for finding in () if each.link.locked else unsure:
                printer.say(_line(document, finding))
        changed = sum(each.is_changed and not each.link.locked for each in worked)
        printer.say(say("text.summary", count=len(worked), changed=changed))
        if "redact" in ",".join(args.do):
            redacted = replace(document, text=text)
            for at in secrets_beyond(text):
                printer.warn(f"{_place(redacted, at)}: warning: {say('text.beyond', count=1)}")
            if left := unreached(document, text, steps):
                printer.warn(
                    f"warning: {say('text.unreached', count=len(left))} {say('text.unreached.flag')}"
                )


def check(args: Namespace, printer: Printer) -> None:
    rules, totals = linting.Rules.of(args.select, args.ignore), Counter[str]()
    if args.fix and STANDARD in args.paths:
        raise Refusal("fix-piped")
    for document in _documents(args.paths, args, printer):
        totals["files"] += 1
        if args.fix:
            document = _fixed(document, rules, printer)
        for worked in linting.findings(document, rules):
            printer.status = max(printer.status, 2 if worked.result.refusal else 1)
            # Each byte of a word in another charset is a finding, and all would say the same.
            firsts = {finding.code: finding for finding in reversed(disk.in_the_text(document, worked))}
            totals["found"] += len(firsts)
            has_sure_fix = any(finding.fix and finding.fix.sure for finding in worked.result.findings)
            totals["sure"] += has_sure_fix and not worked.link.locked and not document.is_code
            if args.json:
                printer.line(as_json(disk.found(document, worked)))
                continue
            if worked.result.refusal:
                _report(document, worked, printer, is_quiet=True)
            for finding in sorted(firsts.values(), key=lambda finding: finding.start):
                form = _annotation if args.format == "github" else _line
                printer.line(form(document, finding))
    printer.out.flush()
    printer.say(say("check.summary", count=totals["files"], found=totals["found"]))
    if totals["sure"] and not args.fix:
        printer.say(say("check.fixable", count=totals["sure"]))


def _fixed(document: Document, rules: linting.Rules, printer: Printer) -> Document:
    try:
        document, count = disk.fix(document, rules)
    except Refusal as refusal:
        _refused(document.name, refusal, printer)
    else:
        if count:
            printer.say(f"{document.name}: {say('check.fixed', count=count)}")
    return document


def _documents(
    paths: Iterable[str], args: Namespace, printer: Printer, *, takes_folders: bool = True
) -> Iterator[Document]:
    options = vars(args)["as"] or "", args.encoding or ""
    for given in dict.fromkeys(paths):
        read: Iterable[tuple[str, Document | Refusal]]
        try:
            if given == STANDARD:
                read = [(given, disk.read_stream(standard_input(), given, *options))]
            elif takes_folders:
                read = disk.documents([given], *options)
            else:
                read = [(given, disk.read_path(given, *options))]
        except Refusal as refusal:
            read = [(given, refusal)]
        for path, document in read:
            if isinstance(document, Document):
                for remark in document.remarks:
                    printer.say(f"{path}: note: {remark.explain()} {say('batch.flag', flag=remark.flag)}")
                yield document
            elif document.code == "not-text" and args.command == "check":
                printer.say(f"{path}: note: {document}")  # as a shell's `*` names them too
            else:
                _refused(path, document, printer)


def _refused(place: str, refusal: Refusal, printer: Printer) -> None:
    printer.status = 2
    printer.say(f"urlchips: {place}: {refusal}")


def _report(document: Document, worked: Worked, printer: Printer, *, is_quiet: bool) -> None:
    """Warnings and errors count for `--strict`, printed or not."""
    if worked.result.refusal:
        _refused(_place(document, worked.link.start), worked.result.refusal, printer)
    for finding in disk.in_the_text(document, worked) if worked.result.findings else ():
        if finding.severity == "note":
            continue
        if is_quiet:
            printer.count_fault()
        else:
            printer.warn(_line(document, finding))


def _place(document: Document, offset: int) -> str:
    return "{}:{}:{}".format(on_one_line(document.name), *document.place(offset))


def _line(document: Document, finding: Finding) -> str:
    place = _place(document, finding.start)
    return f"{place}: {finding.severity} {finding.code}: {on_one_line(finding.message)}"


def _annotation(document: Document, finding: Finding) -> str:
    """A workflow command of GitHub Actions, which has escapes of its own."""

    def escaped(text: str, marks: str = "") -> str:
        return re.sub(f"[%\r\n{marks}]", lambda mark: f"%{ord(mark[0]):02X}", text)

    (line, column), level = document.place(finding.start), _LEVELS.get(finding.severity, finding.severity)
    place = f"file={escaped(document.name, ':,')},line={line},col={column}"
    return f"::{level} {place},title={finding.code}::{escaped(finding.message)}"
