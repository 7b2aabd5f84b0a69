"""A result's findings, on standard error."""

from collections.abc import Iterable

from urlchips.checks.finding import Finding
from urlchips.cli.printing import Printing


def print_findings(findings: Iterable[Finding], printer: Printing, place: str) -> None:
    where = place and f"{place}, "
    for finding in findings:
        is_note = (severity := finding.severity) == "note"
        if printer.as_json:
            if not is_note:
                printer.count_fault()
        elif is_note and not printer.shows_notes:
            printer.hold_back()
        else:
            line = f"{where}position {finding.start + 1}: {severity} {finding.code}: {finding.explain()}"
            (printer.say if is_note else printer.warn)(line, finding.code)
