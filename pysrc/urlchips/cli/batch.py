"""The `batch` command: a list's results, what was chosen in reading it, and a summary."""

import signal
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from urlchips.cli.printing import Printer
from urlchips.cli.streams import standard_input
from urlchips.files.remarks import Remark
from urlchips.files.saving import STANDARD, descriptor
from urlchips.lists.batch import Job
from urlchips.lists.pipeline import Worked
from urlchips.lists.read import sources
from urlchips.lists.summaries.duplicates import read_loose
from urlchips.lists.summaries.totals import Totals
from urlchips.lists.table import Reading, Table
from urlchips.lists.write import destination, writers
from urlchips.messages import say
from urlchips.operations.base import Operation, Result
from urlchips.url import placeholders

_LINES_OF_A_KIND = 10


def read(args: Namespace) -> Table:
    reading = Reading(**{name: vars(args).get(name) or "" for name in Reading._fields})
    if args.file == STANDARD:
        return sources.read_stream(standard_input(), reading)
    return sources.read_path(args.file, reading)


def run(args: Namespace, steps: Operation, printer: Printer) -> None:
    loose, table = read_loose(args.loose), read(args)
    job = Job(table, steps, unique=args.unique, loose=loose, against=args.against or "")
    if args.output:
        source = sys.stdin.fileno() if args.file == STANDARD else args.file
        table = destination.protect_input(table, source, args.output, is_whole=not args.unique)
    printer.spare_terminal(_LINES_OF_A_KIND)
    said = list(table.remarks)
    tell(said, printer)
    has_placeholder = any(any(placeholders.find(each.value or "")) for each in args.set)
    if has_placeholder and not args.keep_placeholders:
        printer.say(f"note: {say('batch.placeholder')}")
    _deliver(table, job, args, printer)
    printer.out.flush()
    tell([remark for remark in table.remarks if remark not in said], printer)
    if args.output:
        tell(writers.losses(table, Path(args.output).name, is_whole=not args.unique), printer)
        if Path(args.output).suffix.lower() not in ("", ".csv", ".tsv", ".xlsx"):
            printer.say(f"note: {say('batch.as-csv', name=args.output)}")
    if not printer.out.failure:
        for line in _summary(job.totals):
            printer.say(line)
        if job.duplicates:
            count = len(job.duplicates.first_of)
            printer.say(say("batch.unique" if args.unique else "batch.duplicates", count=count))
        if printer.held_back:
            printer.say(say("batch.held-back", count=printer.held_back))


def _summary(totals: Totals) -> Iterator[str]:
    yield say("batch.summary", count=totals.rows, changed=totals.changed, refused=totals.codes["refused"])
    for code, count in totals.codes.most_common():
        if code != "refused":
            yield "  " + say("batch.code", code=code, count=count)
    for verdict, counts in totals.verdicts.items():
        for reason, count in counts.most_common():
            yield ("  " if reason else "") + say("batch.code", code=reason or verdict, count=count)


def _deliver(table: Table, job: Job, args: Namespace, printer: Printer) -> None:
    target, rows = args.output, job.rows()
    if target and printer.out.is_terminal and descriptor(Path(target)) == 1:
        target = STANDARD  # There, control characters are spelled out.
    is_table = table.delimiter and table.kind != "sitemap"
    if target and target != STANDARD:
        with _unwinding_on_signals():
            destination.write(table, _noted(rows, printer), target, job.added, is_whole=not args.unique)
    elif (target or is_table) and not args.json:
        destination.write(table, _noted(rows, printer), STANDARD, job.added)
    else:
        for row in rows:
            if row.result or not args.json:
                printer.result(row.result or Result("", "", ()), f"row {row.number}")


def _noted(rows: Iterable[Worked], printer: Printer) -> Iterator[Worked]:
    for row in rows:
        if row.result:
            printer.note(row.result, f"row {row.number}")
        yield row


def tell(remarks: Iterable[Remark], printer: Printer) -> None:
    for remark in remarks:
        advice = remark.flag and " " + say("batch.flag", flag=remark.flag.lstrip("-"))
        text = remark.explain() + advice
        if remark.is_warning:
            printer.warn(f"warning: {text}")
        else:
            printer.say(f"note: {text}")


@contextmanager
def _unwinding_on_signals() -> Iterator[None]:
    """By default these end Python on the spot, which would leave the temporary file behind."""
    numbers = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP") if hasattr(signal, name)]
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
