"""Results to standard output; findings, refusals and progress to standard error."""

import dataclasses
import json
import re
import sys
import time

from urlchips.checks.finding import Finding
from urlchips.codec.characters import spelled_out
from urlchips.lists.lines import on_one_line
from urlchips.operations.base import Result
from urlchips.operations.links import Compared, Parsed
from urlchips.url.comparison import Difference

_UNSAFE_IN_JSON = re.compile("[\ud800-\udfff\x85\u2028\u2029]")


class Printer:
    """Prints results one by one, and keeps the exit status."""

    def __init__(self, *, as_json: bool, strict: bool) -> None:
        self._as_json, self._strict = as_json, strict
        self._status = self._count = 0
        self._shows_progress = sys.stderr.isatty() and not sys.stdout.isatty()
        self._progress_due = time.monotonic() + 0.5
        self._progress_shown = False

    def result(self, result: Result, place: str = "") -> None:
        text = as_json(result) if self._as_json else _as_text(result, place)
        if place and (line := on_one_line(text)) != text:
            text = line
            self._remark(f"{place}: A line break in the result is written as an escape. --json keeps it.")
        sys.stdout.write(text + "\n")
        self.note(result, place)

    def note(self, result: Result, place: str) -> None:
        """Count a result and report what is wrong with it."""
        self._count += 1
        if result.refusal:
            if result.refusal.code != "empty-cell":  # Exports often have rows without a URL.
                self._status = 2
            self._remark(f"urlchips: {place}: {result.refusal}")
        for finding in result.findings:
            if self._strict and finding.severity != "note":
                self._status = max(self._status, 1)
            if not self._as_json:
                where = ", ".join(filter(None, [place, f"position {finding.start + 1}"]))
                self._remark(f"{where}: {finding.severity} {finding.code}: {finding.message}")
        if isinstance(result, Compared) and not self._as_json:
            for difference in result.differences:
                self._remark(f"{difference.part}: {difference.explain()}")
        if self._shows_progress and time.monotonic() > self._progress_due:
            print(f"\r{self._count:,} rows", end="", file=sys.stderr, flush=True)
            self._progress_due, self._progress_shown = time.monotonic() + 0.2, True

    def finish(self) -> int:
        self._clear_progress()
        return self._status

    def _remark(self, line: str) -> None:
        self._clear_progress()
        print(line, file=sys.stderr)

    def _clear_progress(self) -> None:
        if self._progress_shown:
            print("\r\x1b[K", end="", file=sys.stderr)
            self._progress_shown = False


def as_json(result: Result) -> str:
    record = {field.name: getattr(result, field.name) for field in dataclasses.fields(result)}
    if refusal := record.pop("refusal"):
        record |= {"output": None, "refusal": str(refusal), "refusal_code": refusal.code}
    line = json.dumps(record, ensure_ascii=False, default=_json_value)
    # A lone surrogate isn't UTF-8, and some readers take the other three for line ends.
    return line if line.isascii() else _UNSAFE_IN_JSON.sub(lambda m: f"\\u{ord(m[0]):04x}", line)


def _json_value(value: Finding | Difference) -> dict[str, object]:
    if isinstance(value, Difference):
        return {**dataclasses.asdict(value), "message": value.explain()}
    fix = value.fix and {key: getattr(value.fix, key) for key in ("start", "end", "text", "sure")}
    keys = ("code", "severity", "start", "end", "message")
    return {**{key: getattr(value, key) for key in keys}, "fix": fix}


def _as_text(result: Result, place: str) -> str:
    """One parsed URL gets a line for each part. In a stream, every result is one line."""
    if not isinstance(result, Parsed) or place:
        return result.output
    rows = [(part, typed) for part, typed in result.parts.items() if typed is not None]
    for label, pairs in (("param", result.params), ("#param", result.fragment_params)):
        rows += [(label, name if value is None else f"{name} = {value}") for name, value in pairs]
    if result.host and result.host["ascii"] != result.host["unicode"]:
        rows += result.host.items()
    if result.browser:
        rows.append(("browser", result.browser["href"]))
    return "\n".join([result.output, *(f"  {label:9} {spelled_out(text)}" for label, text in rows)])
