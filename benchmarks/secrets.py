"""Redacting and reading requests: how the time grows, and what real HAR files keep."""

import json
import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import urlchips
from benchmarks import scaling
from benchmarks.figures import Figure
from benchmarks.hosting import running_tool

_KEY = "Vq7mK#xPz9Lw4Rt8"  # Each # becomes another number.
_ENTRY = (
    f'{{"request":{{"url":"https://e.com/?token={_KEY}","headers":[{{"name":"cookie","value":"a={_KEY}b"}}],'
    '"postData":{"text":"a=%2520"}}},'
)
SHAPES: dict[str, scaling.Shape] = {
    "a HAR": ('{"log":{"entries":[', _ENTRY, "{}]}}"),
    "a log": ("", f'GET /a?token={_KEY} id={_KEY}c "x"\n', ""),
    "one line": ("", f"token={_KEY} ", ""),
    "addresses": ("", "kim#@example.org, ", ""),
    "one value again": ("token=Vq7mK2xPz9Lw4Rt8 ", "Vq7mK2xPz9Lw4Rt8 ", ""),
    "names without values": ("", "key=", ""),
    "passwords without an end": ("", "password=", ""),
    "cookies": ("Cookie: ", "a#=1; ", ""),
    "cookie headers": ("", "Cookie: ", ""),
    "YAML": ("password:\n", "- a#\n", ""),
    "open brackets": ("", '["a",', ""),
    "open quotes": ("", ' "\\', ""),
    "backslashes": ('"', "\\", ""),
    "open tags": ("", "<password a=", ""),
    "commands": ("", "curl https://e.com/?a=%2520 -u a:b# ;\n", ""),
    "commands on one line": ("", "curl -v ", ""),
    "unclosed commands": ("", 'curl "$(', ""),
    "options": ("curl e.com", " -d a=%2520 -H 'token: a#'", ""),
    "escapes in a word": ("curl e.com -d $'", "a=%2520\\u0021&", "'"),
    "messages": ("", "GET /?a=%2520 HTTP/1.1\nHost: a\n\n", ""),
    "key starts": ("", "-----BEGIN PRIVATE KEY----- ", ""),
}
_OPERATIONS = {
    "rewrite --do redact": lambda text: urlchips.rewrite(text=text, do="redact"),
    "redact": urlchips.redact,
    "parse": urlchips.parse,
    "repair": urlchips.repair,
    "check": lambda text: urlchips.check(text=text),
}
_LARGE_HAR = 50_000_000


def secrets() -> Iterator[Figure]:
    """Ten times an awkward text in CPython, and the HAR files in the folder that URLCHIPS_HARS names."""
    for name, operation in _OPERATIONS.items():
        yield from scaling.figures(
            name, {label: scaling.of_time(operation, shape) for label, shape in SHAPES.items()}
        )
    if folder := os.environ.get("URLCHIPS_HARS"):
        yield from _real(sorted(Path(folder).glob("*.har")))


def _entries(text: str) -> list[dict]:
    try:
        return json.loads(text)["log"]["entries"]
    except (ValueError, KeyError):
        return []


def _real(paths: list[Path]) -> Iterator[Figure]:
    entries, cookies, kept = [], 0, 0
    for path in paths:
        result = urlchips.rewrite(path, "redact")
        own = _entries(result.input)
        assert len(_entries(result.output)) == len(own), path
        listed = (each.get(side, {}).get("cookies") or () for each in own for side in ("request", "response"))
        values = {cookie.get("value") or "" for each in listed for cookie in each}
        long = [json.dumps(value)[1:-1] for value in values if len(value) >= 16]
        entries, cookies = entries + own, cookies + len(long)
        kept += sum(value in result.output for value in long)
    yield Figure("cookie values of 16 characters or more that are left", kept, "", f"of {cookies:,}")
    once = json.dumps(entries, indent=2)
    data = json.dumps({"log": {"entries": entries * (_LARGE_HAR // len(once) + 1)}}, indent=2).encode()
    with running_tool() as tool, tempfile.TemporaryDirectory() as folder:
        (large := Path(folder, "large.har")).write_bytes(data)
        start = time.monotonic()
        tool.open(tool="clean", text="").control("file").set_input_files(large)
        tool.scope.locator(".redaction").wait_for(timeout=600_000)
        yield Figure("a large HAR in the page", time.monotonic() - start, "s", f"{len(data) / 1e6:.0f} MB")
