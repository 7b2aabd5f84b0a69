"""One result: its output, and what there is to say of it."""

from urlchips.cli.findings import print_findings
from urlchips.cli.json_lines import as_json
from urlchips.cli.printing import Printing
from urlchips.files.lines import on_one_line
from urlchips.operations.base import Result


def print_result(result: Result, printer: Printing, place: str = "") -> None:
    """The `place` names a line or a row among many."""
    if printer.as_json:
        texts = [as_json(result)]
    elif type(result) is Result:
        texts = [result.output]
    else:
        from urlchips.cli import details

        texts = details.outputs(result, place)
    for text in texts:
        line = on_one_line(text) if place else text
        if line != text:
            remark = f"{place}: A line break in the result is written as an escape. --json keeps it."
            printer.say(remark, "line-break")
        printer.line(line)
    print_remarks(result, printer, place)


def print_remarks(result: Result, printer: Printing, place: str) -> None:
    if result.refusal:
        if result.refusal.code != "empty-cell":  # Exports often have rows without a URL.
            printer.fail(2)
        printer.say(f"urlchips: {place}: {result.refusal}", result.refusal.code)
    if type(result) is Result:
        print_findings(result.findings, printer, place)
    else:
        from urlchips.cli import details

        details.print_remarks(result, printer, place)
