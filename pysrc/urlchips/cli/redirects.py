"""The `redirects` command: the rules to standard output, and the remarks to standard error."""

import json
from argparse import Namespace

from urlchips.cli.batch import tell
from urlchips.cli.printing import Printer
from urlchips.cli.streams import standard_input
from urlchips.lists import files, output
from urlchips.lists.redirects.making import make
from urlchips.lists.table import Reading


def run(args: Namespace, printer: Printer) -> None:
    reading = Reading(**{name: vars(args).get(name) or "" for name in Reading._fields})
    is_piped = args.file == output.STANDARD
    table = files.read_stream(standard_input(), reading) if is_piped else files.read_path(args.file, reading)
    made = make(table, args.server, args.old or "", args.new or "", args.status)
    if not args.json:
        printer.out.write(made.output)
        printer.out.flush()
        tell(made.remarks, printer)
        return
    remarks = [
        {"code": remark.code, "is_warning": remark.is_warning, "message": remark.explain()}
        for remark in made.remarks
    ]
    printer.line(json.dumps({"output": made.output, "remarks": remarks}))
    if any(remark.is_warning for remark in made.remarks):
        printer.count_fault()
