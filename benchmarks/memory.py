"""Whether memory levels off: in the command on a long stream, and in the page over many edits."""

import subprocess
import sys
import tempfile
from collections.abc import Iterator

from benchmarks.figures import Figure
from benchmarks.hosting import running_tool
from tests.support import shared
from tests.support.driving import Tool

HEAP = "import pyodide_js\nanswer = pyodide_js._module.HEAP8.length"
# A child's own high-water mark. getrusage would count its parent's too.
_COMMAND = """
import re, sys
from urlchips.cli import main
main(["batch", "-", "--do", "clean"])
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1], file=open(int(sys.argv[1]), "w"))
"""
_OBJECTS = """
import gc, pyodide_js
gc.collect()
answer = [len(gc.get_objects()), pyodide_js._module._hiwire_num_refs()]
"""
_EDIT = """async ([first, count]) => {
    const $ = (selector) => document.querySelector(selector);
    const type = (field, value) => {
        field.value = value;
        field.dispatchEvent(new InputEvent("input", { bubbles: true }));
    };
    for (let n = first; n < first + count; n += 5) {
        $(`[name=tool][value=${["encode", "decode", "parse"][(n - first) % 3]}]`).click();
        type($("[data-role=input]"), `https://e${n}.example/a b?q=%2520${n}&gclid=${n}`);
        type($("[name='value:q0']") ?? $("[data-role=input]"), `ü%2520${n}`);
        $("[data-role=fix]").click();
        $("[name=undo]").click();
        await new Promise((resolve) => setTimeout(resolve));
    }
}"""


def stream() -> Iterator[Figure]:
    """Peak memory of `urlchips batch - --do clean`, on Linux."""
    urls = shared.tracked_urls()
    small, large = (_peak(urls, copies) for copies in (1, 100))
    label = f"{100 * len(urls):,} lines against {len(urls):,}"
    yield Figure(label, large / small, "x", f"{large:.1f} against {small:.1f} MB", 1.1)


def _peak(urls: list[str], copies: int) -> float:
    lines, quiet = "\n".join([*urls, ""]), subprocess.DEVNULL
    with tempfile.TemporaryFile() as peak:
        command = [sys.executable, "-c", _COMMAND, str(peak.fileno())]
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, pass_fds=[peak.fileno()]
        ) as child:
            for copy in range(copies):
                child.stdin.write(lines.replace("://", f"://c{copy}.").encode())
        peak.seek(0)
        return int(peak.read()) / 1000


def edits() -> Iterator[Figure]:
    """Typing, fixing, undoing and switching tools: after 10,000 edits against after 5,000."""
    with running_tool() as tool:
        counts = []
        for first in (0, 5000):
            tool.page.evaluate(_EDIT, [first, 5000])
            counts.append(_counts(tool))
    for name, before in counts[0].items():
        after = counts[1][name]
        yield Figure(name, after / max(before, 1), "x", f"{after:,} against {before:,}", 1.1)


def _counts(tool: Tool) -> dict[str, int]:
    devtools = tool.page.context.new_cdp_session(tool.page)
    for _ in range(3):  # Each side frees what the other still held.
        objects, proxies = tool.python(_OBJECTS)
        devtools.send("HeapProfiler.collectGarbage")
    counters = devtools.send("Memory.getDOMCounters")
    return {
        "Python's memory, bytes": tool.python(HEAP),
        "JavaScript's memory, bytes": devtools.send("Runtime.getHeapUsage")["usedSize"],
        "Python's objects": objects,
        "proxies of JavaScript objects": proxies,
        "DOM nodes": counters["nodes"],
        "event listeners": counters["jsEventListeners"],
    }
