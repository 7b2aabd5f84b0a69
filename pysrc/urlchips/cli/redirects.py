"""The `redirects` command: the rules to standard output, and the remarks to standard error."""

import json
from argparse import Namespace

from urlchips.cli.batch import read, tell
from urlchips.cli.json_lines import remark_record
from urlchips.cli.printing import Printer
from urlchips.redirect_rules.conversion import make


def run(args: Namespace, printer: Printer) -> None:
    made = make(read(args)[0], args.server, args.old or "", args.new or "", args.status or "")
    if not args.json:
        printer.out.write(made.output)
        printer.out.flush()
        tell(made.remarks, printer)
        return
    remarks = [remark_record(remark) for remark in made.remarks]
    printer.line(json.dumps({"output": made.output, "remarks": remarks}))
    if any(remark.is_warning for remark in made.remarks):
        printer.count_fault()
