"""Results to standard output; findings, refusals and progress to standard error."""

import dataclasses
import json
import time
from collections import Counter

from urlchips.checks.finding import Finding
from urlchips.cli import comparing, redacting
from urlchips.cli.streams import Channel
from urlchips.codec.characters import UNSEEN, spelled_out
from urlchips.files.lines import on_one_line
from urlchips.files.remarks import Remark
from urlchips.messages import say
from urlchips.operations.base import Result, Untagged
from urlchips.operations.links import Compared, Redacted
from urlchips.operations.parsing import Parsed, Picked
from urlchips.patterns import regex
from urlchips.url.comparison.difference import Difference

_UNSEEN = regex(f"[{UNSEEN}]")
_UNSAFE_IN_JSON = regex("[\ud800-\udfff\x85\u2028\u2029]")
_DIFFERENCE_KEYS = ("part", "kind", "first", "second", "matters", "name", "message")


class Printer:
    """Prints results one by one, and keeps the exit status."""

    def __init__(self, out: Channel, err: Channel, *, as_json: bool, strict: bool) -> None:
        self.out, self._err = out, err
        self._as_json, self._strict = as_json, strict
        self.status = self.held_back = self._count = 0
        self.has_unseen_faults = False
        self._most_of_a_kind: int | None = None
        self._said: Counter[str] = Counter()
        self._shows_progress = err.is_terminal and not out.is_terminal
        self._progress_due = time.monotonic() + 0.5
        self._progress_shown = False

    def spare_terminal(self, most_of_a_kind: int) -> None:
        """Where a summary follows, a terminal gets no notes, and only so many lines of each other kind."""
        if self._err.is_terminal:
            self._most_of_a_kind = most_of_a_kind

    def result(self, result: Result, place: str = "") -> None:
        if isinstance(result, Picked) and not self._as_json:
            texts = result.values or [""] * bool(place)  # In a stream, a line without any keeps its place.
        else:
            texts = [as_json(result) if self._as_json else _as_text(result, place)]
        for text in texts:
            line = on_one_line(text) if place else text
            if line != text:
                remark = f"{place}: A line break in the result is written as an escape. --json keeps it."
                self.say(remark, "line-break")
            self.line(line)
        self.note(result, place)

    def line(self, text: str) -> None:
        if self._as_json and self.out.is_terminal:
            text = _UNSEEN.sub(lambda match: json.dumps(match[0])[1:-1], text)
        self.out.write(text + "\n")

    def note(self, result: Result, place: str) -> None:
        """Count a result and report what is wrong with it."""
        self._count += 1
        if result.refusal:
            if result.refusal.code != "empty-cell":  # Exports often have rows without a URL.
                self.status = 2
            self.say(f"urlchips: {place}: {result.refusal}", result.refusal.code)
        if isinstance(result, Compared) and not self._as_json and not place:
            for line in comparing.lines(result):
                self.say(line)
        is_listed = isinstance(result, Redacted)
        for finding in result.findings:
            if not (is_listed and finding.code == "secret"):
                self._finding(finding, place)
        if isinstance(result, Redacted) and not self._as_json:
            self.say("\n".join(redacting.lines(result.hidden, result.left)))
        if isinstance(result, Parsed) and result.request and not self._as_json:
            for note in result.request["notes"]:
                self.say(f"note: {note}")
        if isinstance(result, Untagged):
            self.say(f"{place}: {say(f'untagged.{result.untagged}')}", "untagged")
        if self._shows_progress and time.monotonic() > self._progress_due:
            self._err.write_raw(f"\r{self._count:,} rows")
            self._err.flush()
            self._progress_due, self._progress_shown = time.monotonic() + 0.2, True

    def say(self, line: str, kind: str = "") -> None:
        if kind and self._most_of_a_kind is not None:
            self._said[kind] += 1
            if self._said[kind] > self._most_of_a_kind:
                self.held_back += 1
                return
        self.clear_progress()
        self._err.write(line + "\n")

    def warn(self, line: str, kind: str = "") -> None:
        """Say what fails `--strict`."""
        self.count_fault()
        self.say(line, kind)
        self.has_unseen_faults |= self._err.failure is not None

    def clear_progress(self) -> None:
        if self._progress_shown:
            self._err.write_raw("\r\x1b[K")
            self._progress_shown = False

    def _finding(self, finding: Finding, place: str) -> None:
        is_note = finding.severity == "note"
        if self._as_json:
            if not is_note:
                self.count_fault()
        elif is_note and self._most_of_a_kind is not None:
            self.held_back += 1
        else:
            where = ", ".join(filter(None, [place, f"position {finding.start + 1}"]))
            line = f"{where}: {finding.severity} {finding.code}: {finding.message}"
            (self.say if is_note else self.warn)(line, finding.code)

    def count_fault(self) -> None:
        if self._strict:
            self.status = max(self.status, 1)


def as_json(result: Result) -> str:
    record = {field.name: getattr(result, field.name) for field in dataclasses.fields(result)}
    if refusal := record.pop("refusal"):
        record |= {"output": None, "refusal": str(refusal), "refusal_code": refusal.code}
    if "remarks" in record:
        record["remarks"] = [remark_record(remark) for remark in record["remarks"]]
    return safe_json(json.dumps(record, ensure_ascii=False, default=_json_value))


def remark_record(remark: Remark) -> dict[str, object]:
    return {"code": remark.code, "is_warning": remark.is_warning, "message": remark.explain()}


def safe_json(line: str) -> str:
    """A lone surrogate isn't UTF-8, and some readers take the other three for line ends."""
    return line if line.isascii() else _UNSAFE_IN_JSON.sub(lambda m: f"\\u{ord(m[0]):04x}", line)


def _json_value(value: object) -> dict[str, object]:
    if isinstance(value, Difference):
        return {key: getattr(value, key) for key in _DIFFERENCE_KEYS}
    if not isinstance(value, Finding):  # what redacting hid or left
        return {
            key: getattr(value, key) for key in ("kind", "name", "value", "start", "end", "line", "count")
        }
    fix = value.fix and {key: getattr(value.fix, key) for key in ("start", "end", "text", "sure")}
    keys = ("code", "severity", "start", "end", "message")
    return {**{key: getattr(value, key) for key in keys}, "fix": fix}


def _as_text(result: Result, place: str) -> str:
    """One parsed URL gets a line for each part. In a stream, every result is one line."""
    if not isinstance(result, Parsed) or place:
        return result.output
    request = result.request or {}
    rows = [("method", request["method"])] if request else []
    rows += [(part, typed) for part, typed in result.parts.items() if typed is not None]
    tables = {
        "param": result.params,
        "#param": result.fragment_params,
        "body": request.get("body_params", ()),
    }
    for label, pairs in tables.items():
        rows += [(label, name if value is None else f"{name} = {value}") for name, value in pairs]
    if request.get("body") and not request["body_params"]:
        rows.append(("body", request["body"]))
    rows += [("header", f"{name}: {value}") for name, value in request.get("headers", ())]
    if result.host and result.host["ascii"] != result.host["unicode"]:
        rows += result.host.items()
    if result.browser:
        rows.append(("browser", result.browser["href"]))
    lines = [f"  {label:9} {spelled_out(text)}" for label, text in rows]
    return "\n".join(lines if request else [result.output, *lines])
