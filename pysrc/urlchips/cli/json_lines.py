"""Results as `--json` prints them."""

import dataclasses
import json
from typing import TYPE_CHECKING

from urlchips.checks.finding import Finding
from urlchips.operations.base import Result
from urlchips.patterns import regex

if TYPE_CHECKING:
    from urlchips.files.remarks import Remark

_UNSAFE_IN_JSON = regex("[\ud800-\udfff\x85\u2028\u2029]")
_FINDING_KEYS = ("code", "severity", "start", "end", "message")
_HIDDEN_KEYS = ("kind", "name", "value", "start", "end", "line", "count")  # also of what redacting left
_DIFFERENCE_KEYS = ("part", "kind", "first", "second", "matters", "name", "message")


def as_json(result: Result) -> str:
    record = {field.name: getattr(result, field.name) for field in dataclasses.fields(result)}
    if refusal := record.pop("refusal"):
        record |= {"output": None, "refusal": str(refusal), "refusal_code": refusal.code}
    if "remarks" in record:
        record["remarks"] = [remark_record(remark) for remark in record["remarks"]]
    return safe_json(json.dumps(record, ensure_ascii=False, default=_json_value))


def remark_record(remark: "Remark") -> dict[str, object]:
    return {"code": remark.code, "is_warning": remark.is_warning, "message": remark.explain()}


def safe_json(line: str) -> str:
    """A lone surrogate isn't UTF-8, and some readers take the other three for line ends."""
    return line if line.isascii() else _UNSAFE_IN_JSON.sub(lambda m: f"\\u{ord(m[0]):04x}", line)


def _json_value(value: object) -> dict[str, object]:
    if not isinstance(value, Finding):
        keys: tuple[str, ...] = _DIFFERENCE_KEYS if hasattr(value, "matters") else _HIDDEN_KEYS
        return {key: getattr(value, key) for key in keys}
    fix = value.fix and {key: getattr(value.fix, key) for key in ("start", "end", "text", "sure")}
    return {**{key: getattr(value, key) for key in _FINDING_KEYS}, "fix": fix}
