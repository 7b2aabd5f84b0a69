"""The `batch` command: a list's results, what was chosen in reading it, and a summary."""

import signal
import sys
from argparse import Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from urlchips.cli.printing import Printer
from urlchips.cli.streams import standard_input
from urlchips.files.remarks import Remark
from urlchips.files.saving import STANDARD, descriptor
from urlchips.lists.batch import Across
from urlchips.lists.pipeline import codes
from urlchips.lists.read import sources
from urlchips.lists.summaries.duplicates import read_loose
from urlchips.lists.summaries.verdicts import reasons
from urlchips.lists.table import Reading, Row, Table
from urlchips.lists.write import destination, writers
from urlchips.messages import say
from urlchips.operations.base import Operation, Result
from urlchips.operations.links import Compared
from urlchips.url import placeholders

_LINES_OF_A_KIND = 10


class _Summary:
    def __init__(self) -> None:
        self._rows = self._changed = 0
        self._codes: Counter[str] = Counter()
        self._verdicts: dict[str, Counter[str]] = {}  # the rows for each reason, and under "" for all

    def add(self, result: Result) -> None:
        self._rows += 1
        if isinstance(result, Compared):
            self._verdicts.setdefault(result.output, Counter()).update(("", *reasons(result)))
        else:
            self._changed += not result.refusal and result.output != result.input
        for code in codes(result):
            self._codes[code] += 1

    def lines(self) -> Iterator[str]:
        yield say("batch.summary", count=self._rows, changed=self._changed, refused=self._codes["refused"])
        for code, count in self._codes.most_common():
            if code != "refused":
                yield "  " + say("batch.code", code=code, count=count)
        for verdict, counts in self._verdicts.items():
            for reason, count in counts.most_common():
                yield ("  " if reason else "") + say("batch.code", code=reason or verdict, count=count)


def read(args: Namespace) -> Table:
    reading = Reading(**{name: vars(args).get(name) or "" for name in Reading._fields})
    is_piped = args.file == STANDARD
    return (
        sources.read_stream(standard_input(), reading) if is_piped else sources.read_path(args.file, reading)
    )


def run(args: Namespace, steps: Operation, printer: Printer) -> None:
    loose, table = read_loose(args.loose), read(args)
    across = Across(table, unique=args.unique, loose=loose, other=args.against)
    if args.output:
        source = sys.stdin.fileno() if args.file == STANDARD else args.file
        destination.protect_input(table, source, args.output, is_whole=not args.unique)
    printer.spare_terminal(_LINES_OF_A_KIND)
    said = list(table.remarks)
    tell(said, printer)
    if not args.keep_placeholders and any(
        any(placeholders.find(each.value or "")) for each in args.set or ()
    ):
        printer.say(f"note: {say('batch.placeholder')}")
    summary = _Summary()
    _deliver(table, _counted(across.rows(steps), summary), args, printer)
    printer.out.flush()
    tell([remark for remark in table.remarks if remark not in said], printer)
    if args.output:
        tell(writers.losses(table, Path(args.output).name, is_whole=not args.unique), printer)
        if Path(args.output).suffix.lower() not in ("", ".csv", ".tsv", ".xlsx"):
            printer.say(f"note: {say('batch.as-csv', name=args.output)}")
    if not printer.out.failure:
        for line in summary.lines():
            printer.say(line)
        if across.duplicates is not None:
            printer.say(say("batch.unique" if args.unique else "batch.duplicates", count=across.duplicates))
        if printer.held_back:
            printer.say(say("batch.held-back", count=printer.held_back))


def _counted(
    worked: Iterable[tuple[int, Row, Result | None]], summary: _Summary
) -> Iterator[tuple[str, Row, Result | None]]:
    for number, row, result in worked:
        if result:
            summary.add(result)
        yield f"row {number}", row, result


def _deliver(
    table: Table, rows: Iterable[tuple[str, Row, Result | None]], args: Namespace, printer: Printer
) -> None:
    target = args.output
    if target and printer.out.is_terminal and descriptor(Path(target)) == 1:
        target = STANDARD  # There, control characters are spelled out.
    is_table = table.delimiter and table.kind != "sitemap"
    write = partial(destination.write, is_whole=not args.unique, is_compared=bool(args.against))
    if target and target != STANDARD:
        with _unwinding_on_signals():
            write(table, _noted(rows, printer), target)
    elif (target or is_table) and not args.json:
        write(table, _noted(rows, printer), STANDARD)
    else:
        for place, _, result in rows:
            if result or not args.json:
                printer.result(result or Result("", "", ()), place)


def _noted(
    rows: Iterable[tuple[str, Row, Result | None]], printer: Printer
) -> Iterator[tuple[Row, Result | None]]:
    for place, row, result in rows:
        if result:
            printer.note(result, place)
        yield row, result


def tell(remarks: Iterable[Remark], printer: Printer) -> None:
    for remark in remarks:
        text = remark.explain() + (
            " " + say("batch.flag", flag=remark.flag.lstrip("-")) if remark.flag else ""
        )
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
