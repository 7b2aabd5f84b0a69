"""Many URLs at once, in the page's own Python, against `urllib.parse` in the same runtime."""

import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

from benchmarks.figures import Figure
from benchmarks.hosting import running_tool
from benchmarks.memory import HEAP
from tests.support import shared
from tests.support.driving import Tool

_RACE = """
import time
def seconds(function):
    start = time.perf_counter()
    for text in given:
        function(text)
    return time.perf_counter() - start
answer = [min(times) / len(given) for times in zip(*[(seconds(ours), seconds(theirs)) for _ in range(3)])]
"""
_ENCODE = """
from urllib.parse import quote
from urlchips.codec.encoding import encode
ours, theirs = lambda text: encode(text), lambda text: quote(text, safe="!'()*")
assert all(ours(text) == theirs(text) for text in given)
"""
_DECODE = """
from urllib.parse import unquote as theirs
from urlchips.codec.decoding import decode as ours
assert all(ours(text) == theirs(text) for text in given)
"""
RECIPE = """
from urllib.parse import parse_qsl, urlencode, urlsplit, urlunsplit
def theirs(url):
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    pairs = parse_qsl(parts.query, keep_blank_values=True)
    kept = [(k, v) for k, v in pairs if not k.startswith("utm_") and k not in ("fbclid", "gclid")]
    return urlunsplit(parts._replace(query=urlencode(kept)))
"""
_CLEAN = "from urlchips.operations import steps\nours = steps(['clean'], {}).run"
_LONGEST_PAUSE = """() => {
    let last = performance.now();
    globalThis.pause = 0;
    setInterval(() => { pause = Math.max(pause, performance.now() - last); last = performance.now(); }, 10);
}"""


def _race(
    run: Callable[..., Any], label: str, code: str, texts: list[str], target: float | None = 2
) -> Figure:
    ours, theirs = run(code + _RACE, texts)
    detail = f"{ours * 1e6:.1f} against {theirs * 1e6:.1f} µs a URL"
    return Figure(label, theirs / ours, "x", detail, at_least=target)


def _in_cpython(code: str, texts: list[str]) -> object:
    names: dict[str, object] = {"given": texts}
    exec(code, names)
    return names["answer"]


def codec() -> Iterator[Figure]:
    """The result text of each real URL, with a non-ASCII value added. Best of 3."""
    urls = shared.real_urls()
    pairs = zip(urls, shared.phrases(len(urls)), strict=True)
    texts = [shared.with_parameter(url, f"q={phrase}") for url, phrase in pairs]
    with running_tool() as tool:
        yield _race(tool.python, "encoding, as fast as quote", _ENCODE, texts)
        yield _race(
            tool.python, "decoding, as fast as unquote", _DECODE, [quote(text, safe="") for text in texts]
        )


def cleaning() -> Iterator[Figure]:
    """Cleaning with every check, as lists do it, against the recipe. A third has trackers. Best of 3."""
    corpora = {"searches": shared.search_urls(), "real URLs": shared.real_urls()}
    with running_tool() as tool:
        for place, run in (("CPython", _in_cpython), ("the page", tool.python)):
            for name, urls in corpora.items():
                target = 0.5 if name == "searches" else None
                yield _race(run, f"{name} in {place}", RECIPE + _CLEAN, shared.tracked_urls(urls), target)


def lists() -> Iterator[Figure]:
    """The List tool on 48,000 URLs, nearly half of them searches, with trackers added to a third."""
    searches = shared.search_urls()
    more = [url.replace("://", "://m.", 1) for url in searches]
    urls = shared.tracked_urls([*searches, *more, *shared.real_urls()][:48_000])
    with running_tool() as tool:
        # Each copy is on other hosts, so that no cache sees a row twice.
        copies = [url.replace("://", f"://{letter}.", 1) for letter in "abcdefghij" for url in urls]
        small = _in_list_tool(tool, copies[: len(urls)])
        tool.page.evaluate(_LONGEST_PAUSE)
        large = _in_list_tool(tool, copies)
        detail = f"{large:.1f} against {small:.1f} s"
        yield Figure(f"List tool, {len(copies):,} rows against a tenth", large / small, "x", detail, 12)
        yield Figure("longest pause of the page meanwhile", tool.page.evaluate("pause"), "ms")
        yield Figure("Python's memory afterwards", tool.python(HEAP) / 1e6, "MB")


def _in_list_tool(tool: Tool, urls: list[str]) -> float:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "links.txt")
        file.write_text("\n".join(urls), "utf-8")
        tool.open(tool="list", do="clean", text="")
        start = time.perf_counter()
        tool.control("file").set_input_files(file)
        tool.page.wait_for_function("() => document.querySelector('[name=download]:enabled')", polling=100)
        return time.perf_counter() - start
