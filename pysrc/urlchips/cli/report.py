"""The `report` command: what a whole list comes to."""

import json
from argparse import Namespace
from collections.abc import Iterator
from dataclasses import asdict

from urlchips.checks.families import check_for
from urlchips.cli import batch
from urlchips.cli.json_lines import safe_json
from urlchips.cli.printing import Printer
from urlchips.codec.characters import excerpt
from urlchips.lists.report import Overview, overview
from urlchips.lists.summaries.duplicates import read_loose
from urlchips.messages import say

_LINES = 20  # of each section, and rows of each group


def run(args: Namespace, printer: Printer) -> None:
    loose = read_loose(args.loose)
    table, sharing = batch.read(args)
    found = overview(table, loose, sharing)
    batch.tell(found.remarks, printer)
    counts = [
        {"code": code, "severity": "error" if code == "refused" else check_for(code).severity, "count": count}
        for code, count in found.findings.items()
    ]
    if any(each["severity"] != "note" for each in counts):
        printer.count_fault()
    if args.json:
        record = {
            key: getattr(found, key) for key in ("rows", "findings", "duplicates", "parameters", "spellings")
        }
        printer.line(safe_json(json.dumps(record | {"findings": counts}, ensure_ascii=False, default=asdict)))
    else:
        printer.line("\n".join(_lines(found)))


def _lines(found: Overview) -> Iterator[str]:
    yield say("report.rows", count=found.rows)
    sections = {
        "list.findings": [
            say("batch.code", code=code, count=count) for code, count in found.findings.items()
        ],
        "site.duplicates": [
            say("report.group", rows=", ".join(map(str, group[:_LINES])) + (" …" if group[_LINES:] else ""))
            for group in found.duplicates
        ],
        "site.parameters": [
            say("report.parameter", name=excerpt(each.name), count=each.rows, values=each.values)
            + "".join(f", {say(f'site.{kind}')}" for kind in ("tracker", "session") if getattr(each, kind))
            + f" ({', '.join(map(excerpt, each.examples))})"
            for each in found.parameters
        ],
        "site.spellings": [
            f"{excerpt(each.name)}: "
            + ", ".join(
                f"{excerpt(value)} ({count})" for value, count in zip(each.values, each.counts, strict=True)
            )
            for each in found.spellings
        ],
    }
    for title, lines in sections.items():
        if lines:
            yield f"\n{say(title)} ({len(lines):,})"
            yield from (f"  {line}" for line in lines[:_LINES])
            if lines[_LINES:]:
                yield "  " + say("report.more", count=len(lines) - _LINES)
