"""The commands `links` and `rewrite`, and what they share with `check`."""

from argparse import Namespace
from collections.abc import Callable, Iterable
from itertools import groupby
from typing import TypeVar

from urlchips import operations
from urlchips.checks.finding import Finding, by_hand
from urlchips.cli.json_lines import as_json
from urlchips.cli.options import options_of
from urlchips.cli.printing import Printer, Printing
from urlchips.cli.redacting import lines
from urlchips.cli.streams import StandardInput
from urlchips.files.folders import Walk
from urlchips.files.lines import on_one_line
from urlchips.files.remarks import Remark
from urlchips.files.saving import STANDARD
from urlchips.limits import Refusal
from urlchips.messages import say
from urlchips.operations.base import Operation
from urlchips.operations.links import Examine
from urlchips.texts import disk
from urlchips.texts.document import Document
from urlchips.texts.working import Worked, redacting, work
from urlchips.workers import cores

_Seen = TypeVar("_Seen")


def links(args: Namespace, printer: Printer) -> None:
    def list_links(document: Document) -> None:
        for worked in work(document, document.links(with_forms=False), Examine()):
            found = disk.found(document, worked)
            printer.line(as_json(found) if args.json else on_one_line(found.input))
            report(document, worked, printer, is_quiet=args.json)
        tell(document, [*document.remarks, *document.unread], printer)

    for_each_document(args, printer, list_links)


def rewrite(args: Namespace, printer: Printer) -> None:
    steps = operations.steps(args.do, options_of(args))
    options = vars(args)["as"] or "", args.encoding or ""
    try:
        is_piped = args.path == STANDARD
        document = (
            disk.read_stream(StandardInput(), STANDARD, *options)
            if is_piped
            else disk.read_path(args.path, *options)
        )
        _rewrite(document, args, steps, printer)
    except Refusal as refusal:
        if refusal.code.startswith("output-"):
            raise
        refused(args.path, refusal, printer)


def _rewrite(document: Document, args: Namespace, steps: Operation, printer: Printer) -> None:
    is_printed = args.output in (None, STANDARD) and not args.json
    try:
        result, worked = disk.rewrite(document, steps)
    except Refusal as refusal:
        # In a pipe, the text goes on as it was, unless that would pass for having been redacted.
        if refusal.code == "read-back" and is_printed and not redacting(steps):
            print_text(document, document.text, printer)
        raise
    if args.output not in (None, STANDARD):
        disk.write(document, result.output, args.output)
    if args.json:
        printer.line(as_json(result))
    elif is_printed:
        print_text(document, result.output, printer)
    for each in worked:
        report(document, each, printer, is_quiet=True)
        for finding in by_hand(disk.in_the_text(document, each)) if by_hand(each.result.findings) else ():
            printer.say(finding_line(document, finding))
    tell(document, result.remarks, printer)
    changed = sum(each.is_written for each in worked)
    if changed or not redacting(steps):
        printer.say(say("text.summary", count=len(worked), changed=changed))
    if redacting(steps) and not args.json:
        printer.say("\n".join(lines(result.hidden, result.left)))


def print_text(document: Document, text: str, printer: Printer) -> None:
    written = document.as_bytes(text).decode(errors="surrogateescape")
    printer.out.write(text.replace("\r\n", "\n") if printer.out.is_terminal else written)


def for_each_document(
    args: Namespace,
    printer: Printer,
    use: Callable[[Document | _Seen], None],
    look: Callable[[Document], _Seen | None] | None = None,
) -> None:
    """One that can't be read or used is named, and stops nothing. For `look`, see `disk.documents`."""
    walk, options = Walk(args.exclude), (vars(args)["as"] or "", args.encoding or "")
    jobs = vars(args).get("jobs") or cores()
    for is_piped, paths in groupby(dict.fromkeys(args.paths), STANDARD.__eq__):
        for path, read in _piped(*options) if is_piped else disk.documents(paths, walk, *options, look, jobs):
            try:
                if isinstance(read, Refusal):
                    raise read
                use(read)
            except Refusal as refusal:
                if refusal.code.startswith("output-"):
                    raise
                if refusal.code == "not-text" and args.command == "check":
                    printer.say(f"{path}: note: {refusal}")  # as a shell's `*` names them too
                else:
                    refused(path, refusal, printer)
    if walk.skipped:
        printer.say(say("text.skipped", kinds=", ".join(each.explain() for each in walk.remarks)))


def _piped(kind: str, encoding: str) -> list[tuple[str, Document | Refusal]]:
    try:
        return [(STANDARD, disk.read_stream(StandardInput(), STANDARD, kind, encoding))]
    except Refusal as refusal:
        return [(STANDARD, refusal)]


def tell(document: Document, remarks: Iterable[Remark], printer: Printing) -> None:
    for remark in remarks:
        where, said, details = on_one_line(document.name), remark.explain(), remark.details
        if "column" in details:
            where, said = f"{where}:{details['line']}:{details['column']}", say(str(details["what"]))
        if remark.flag:
            said += " " + say("text.as.flag" if remark.flag == "as" else "batch.flag", flag=remark.flag)
        if remark.is_warning:
            printer.warn(f"{where}: warning: {on_one_line(said)}")
        else:
            printer.say(f"{where}: note: {said}")


def refused(place: str, refusal: Refusal, printer: Printing) -> None:
    printer.fail(2)
    printer.say(f"urlchips: {place}: {refusal}")


def report(document: Document, worked: Worked, printer: Printing, *, is_quiet: bool) -> None:
    """Warnings and errors count for `--strict`, printed or not."""
    if worked.result.refusal:
        refused(_place(document, worked.link.start), worked.result.refusal, printer)
    for finding in disk.in_the_text(document, worked) if worked.result.findings else ():
        if finding.severity == "note":
            continue
        if is_quiet:
            printer.count_fault()
        else:
            printer.warn(finding_line(document, finding))


def finding_line(document: Document, finding: Finding) -> str:
    place = _place(document, finding.start)
    return f"{place}: {finding.severity} {finding.code}: {on_one_line(finding.message)}"


def _place(document: Document, offset: int) -> str:
    return "{}:{}:{}".format(on_one_line(document.name), *document.place(offset))
