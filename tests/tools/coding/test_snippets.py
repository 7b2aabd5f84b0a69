"""The one-liners are really run."""

import contextlib
import io
import json
import subprocess
from itertools import product

from tests.support.tabs import opened, output
from urlchips.codec.sets import DECODE_MODES, ENCODE_MODES

PLAIN = [
    "".join(map(chr, range(128))),
    "Größe €",
    "🚀\u202e\U000e0001",
    '</script>"${x}\\',
    "%20 {}",
    "テスト",
]
ENCODED = ["a+b%2B%2F%C3%BC", "%2520+%252B", "5%", "%FC", "%u00FC", "%EF%BB%BF%00", "%83e%81"]
CHARSETS = ["utf-8", "windows-1252", "shift_jis"]
STATES = [
    *(
        opened("encode", text, mode=mode, charset=charset, escapes=keep, breaks=crlf)
        for text, mode, charset, keep, crlf in product(
            PLAIN, ENCODE_MODES, CHARSETS, ["", "keep"], ["", "crlf"]
        )
    ),
    *(
        opened("decode", text, mode=mode, charset=charset, layers=layers)
        for text, mode, charset, layers in product(ENCODED, DECODE_MODES, CHARSETS, ["1", "all"])
    ),
]


def offered(language):
    return {line: output(state) for state in STATES if (line := state.tab.snippets().get(language))}


def test_javascript():
    lines = offered("JavaScript")
    script = f"console.log(JSON.stringify([{','.join(lines)}]))"
    printed = subprocess.run(["node"], input=script.encode(), capture_output=True, check=True).stdout
    assert len(lines) > 40
    assert json.loads(printed) == list(lines.values())


def test_python():
    lines = offered("Python")
    assert len(lines) > 80
    for line, expected in lines.items():
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(line, {})
        assert printed.getvalue() == expected + "\n", line
