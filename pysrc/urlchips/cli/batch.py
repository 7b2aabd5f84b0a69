"""The `batch` command: a list's results, what was chosen in reading it, and a summary."""

import signal
import sys
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from urlchips.cli.options import options_of
from urlchips.cli.printing import Call, Printer, Printing, Recorder
from urlchips.cli.results import print_remarks, print_result
from urlchips.cli.streams import StandardInput
from urlchips.files.remarks import Remark
from urlchips.files.saving import STANDARD, descriptor
from urlchips.limits import Refusal
from urlchips.lists.batch import Job
from urlchips.lists.parallel import Sharing
from urlchips.lists.pipeline import Worked, collect
from urlchips.lists.read import sources
from urlchips.lists.summaries.duplicates import read_loose
from urlchips.lists.summaries.totals import Totals
from urlchips.lists.table import Reading, Table
from urlchips.lists.write import destination, writers
from urlchips.messages import say
from urlchips.operations import list_steps
from urlchips.operations.base import Result
from urlchips.url import placeholders
from urlchips.workers import cores

_TASKS = ("do", "set", "against", "unique")  # the flags of which it needs one
_LINES_OF_A_KIND = 10
_PrintRow = Callable[[Worked, Printing], None]


def read(args: Namespace) -> tuple[Table, Sharing]:
    """The list, and how its rows are shared out."""
    jobs = vars(args).get("jobs") or cores()
    reading = Reading(**{name: vars(args).get(name) or "" for name in Reading._fields})
    if args.file == STANDARD:
        stream = StandardInput()
        return sources.read_stream(stream, reading), Sharing(jobs, stream.is_dry)
    return sources.read_path(args.file, reading), Sharing(jobs)


def run(args: Namespace, printer: Printer) -> None:
    if not any(vars(args)[flag] for flag in _TASKS):
        raise Refusal("no-job", options=", ".join(f"--{flag}" for flag in _TASKS))
    steps, loose = list_steps(args.do or (), options_of(args)), read_loose(args.loose)
    table, sharing = read(args)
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
    _deliver(table, job, sharing, args, printer)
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


def _deliver(table: Table, job: Job, sharing: Sharing, args: Namespace, printer: Printer) -> None:
    target = args.output
    if target and printer.out.is_terminal and descriptor(Path(target)) == 1:
        target = STANDARD  # There, control characters are spelled out.
    is_table = table.delimiter and table.kind != "sitemap"
    is_saved = target and target != STANDARD
    as_lines = not is_saved and (args.json or not (target or is_table))
    if as_lines and job.can_be_digested:
        _print_digests(job, sharing, printer)
        return
    print_row = _print_row if as_lines else _print_remarks
    rows = job.rows(sharing._replace(print_out=partial(_print_out, print_row, Recorder(printer))))
    rows = _printed(rows, print_row, printer)
    if as_lines:
        collect(rows)
        return
    if is_saved:
        with _unwinding_on_signals():
            destination.write(table, rows, target, job.added, is_whole=not args.unique)
    else:
        destination.write(table, rows, STANDARD, job.added)
    tell(job.remarks_on_table, printer)


def _print_digests(job: Job, sharing: Sharing, printer: Printer) -> None:
    for done in job.digests(sharing, partial(_digest, Recorder(printer))):
        if isinstance(done, Worked):
            job.totals.add(done)
            _print_row(done, printer)
            printer.count_rows()
        else:
            totals, calls = done
            job.totals.merge(totals)
            printer.replay(calls)
            printer.count_rows(totals.rows)


def _digest(recorder: Recorder, rows: Iterator[Worked]) -> tuple[Totals, list[Call]]:
    totals = Totals()
    for row in rows:
        totals.add(row)
        _print_row(row, recorder)
    return totals, recorder.take_joined()


def _print_row(row: Worked, printer: Printing) -> None:
    if row.result or not printer.as_json:
        print_result(row.result or Result("", "", ()), printer, f"row {row.number}")


def _print_remarks(row: Worked, printer: Printing) -> None:
    if row.result:
        print_remarks(row.result, printer, f"row {row.number}")


def _print_out(print_row: _PrintRow, recorder: Recorder, row: Worked) -> None:
    print_row(row, recorder)
    row.printout = recorder.take()


def _printed(rows: Iterable[Worked], print_row: _PrintRow, printer: Printer) -> Iterator[Worked]:
    for row in rows:
        if row.printout is None:
            print_row(row, printer)
        else:
            printer.replay(row.printout)
        printer.count_rows()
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
