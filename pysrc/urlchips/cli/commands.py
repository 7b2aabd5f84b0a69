"""From parsed arguments to operations."""

import io
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from urlchips import api, operations
from urlchips.checks.personal import Personal
from urlchips.cli.printing import Printer, as_json
from urlchips.lists import writing
from urlchips.lists.lines import bounded_lines
from urlchips.lists.table import Reading, Row
from urlchips.lists.work import attempt, remarks, work
from urlchips.operations.base import Result

if TYPE_CHECKING:
    from _typeshed import WriteableBuffer


def run(args: Namespace) -> int:
    if args.command == "render":
        html = api.render(args.text, tool=args.tool, mode=args.mode, lang=args.lang, site=args.site)
        print(as_json(Result(args.text, html, ())) if args.json else html)
        return 0
    if args.command in ("site", "serve"):
        return _site(args)
    printer = Printer(as_json=args.json, strict=args.strict)
    if args.command == "batch":
        _batch(args, printer)
    elif args.text is not None:
        printer.result(operations.operation(args.command, _options(args)).run(args.text))
    else:
        _stream(args, printer)
    return printer.finish()


def _options(args: Namespace) -> dict[str, object]:
    """Each flag is the option of the same name, apart from these two."""
    flags = vars(args)
    personal = Personal.of(flags.get("keep", ()), flags.get("remove", ()))
    return flags | {"personal": personal, "changes": tuple(flags.get("changes") or ())}


class _FlushingInput(io.FileIO):
    """Standard input, which flushes the results so far whenever it may have to wait for more."""

    def readinto(self, buffer: "WriteableBuffer", /) -> int:
        sys.stdout.flush()
        return super().readinto(buffer)


def _stdin() -> io.BufferedReader:
    return io.BufferedReader(_FlushingInput(sys.stdin.fileno(), closefd=False), 1 << 16)


def _stream(args: Namespace, printer: Printer) -> None:
    operation = operations.operation(args.command, _options(args))
    reader = io.TextIOWrapper(_stdin(), "utf-8-sig", "surrogateescape")
    for number, line in enumerate(bounded_lines(reader), 1):
        text = line.removesuffix("\n")
        is_blank = not text and args.command != "parse"
        printer.result(Result("", "", ()) if is_blank else attempt(operation, text), f"line {number}")


def _batch(args: Namespace, printer: Printer) -> None:
    from urlchips.lists import files

    steps = operations.steps(args.do, _options(args))
    reading = Reading(encoding=args.encoding or "", column=args.column or "")
    table = files.read_stream(_stdin(), reading) if args.file == "-" else files.read_path(args.file, reading)
    numbered = enumerate(work(table, steps), table.first_line)

    def noted() -> Iterator[tuple[Row, Row]]:
        for number, (row, result) in numbered:
            if result:
                printer.note(result, f"row {number}")
            yield row, (result.output, remarks(result)) if result else ()

    if args.output:
        args.output.write_bytes(b"".join(writing.saved(table, noted(), args.output.name)))
    elif table.delimiter and not args.json:
        rows = writing.extended(table, noted())
        sys.stdout.writelines(writing.csv_lines(rows, writing.output_delimiter(table), "\n"))
    else:
        for number, (_, result) in numbered:
            if result or not args.json:
                printer.result(result or Result("", "", ()), f"row {number}")


def _site(args: Namespace) -> int:
    from urlchips.site import hosting

    if args.command == "site":
        hosting.write_site(args.folder, args.url)
        print(f"The site is in {args.folder}")
    else:
        with hosting.server(args.port) as server:
            print(f"urlchips is at http://127.0.0.1:{server.server_port}/ (Ctrl+C stops it)", flush=True)
            server.serve_forever()
    return 0
