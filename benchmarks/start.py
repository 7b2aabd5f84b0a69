"""Time to the first result, beside a stock PyScript page and a plain JavaScript one."""

import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from playwright.sync_api import BrowserContext, sync_playwright

from benchmarks.figures import Figure
from benchmarks.hosting import Line, served
from tests import chromium
from urlchips.site import hosting
from urlchips.site.build.folder import NODE_MODULES

_ROUNDS = 7
_RIVALS = {
    "stock": """<!doctype html><script type="module" src="pyscript/core.js"></script><body>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
import js, urllib.parse; js.document.body.dataset.ready = urllib.parse.quote("ü")
</script>""",
    "plain": "<!doctype html><body><script>document.body.dataset.ready = encodeURIComponent('a b')</script>",
}
_STOPWATCH = """globalThis.firstResult = new Promise((resolve) =>
    new MutationObserver(() => resolve(performance.now()))
        .observe(document, { subtree: true, attributeFilter: ["data-ready"] }))"""
_FETCHED_BY = """(time) => [location.pathname, ...performance.getEntriesByType("resource")
    .filter((entry) => entry.startTime < time).map((entry) => new URL(entry.name).pathname)]"""


def visits() -> Iterator[Figure]:
    """Median of 7 visits, each in a newly started browser. A cold one has a new profile."""
    line = Line()
    with tempfile.TemporaryDirectory() as folder, served(_with_pages(Path(folder)), line) as origin:
        for label, line.bits_a_second in (("loopback", None), ("20 Mbit/s", 20e6)):
            times, sizes = _rounds(origin, line)
            for visit in ("cold", "repeat"):
                ours, stock, plain = (median(times[visit, name][1:]) for name in ("urlchips", *_RIVALS))
                detail = f"urlchips {ours:.2f} s, stock {stock:.2f} s, JavaScript {plain:.2f} s"
                target = 0.5 if (visit, label) == ("cold", "loopback") else None
                yield Figure(f"{visit} visit on {label}, against stock", ours / stock, "x", detail, target)
    yield Figure(
        "gzipped before the first result", sizes["urlchips"], "MB", f"stock {sizes['stock']:.2f}", 5.7
    )


def _with_pages(folder: Path) -> Path:
    hosting.write_site(folder / "urlchips")
    shutil.copytree(NODE_MODULES / "@pyscript/core/dist", folder / "stock/pyscript")
    shutil.copytree(NODE_MODULES / "pyodide", folder / "stock/pyodide")
    for name, html in _RIVALS.items():
        (folder / name).mkdir(exist_ok=True)
        (folder / name / "index.html").write_text(f"{html}<meta charset=utf-8>", "utf-8")
    return folder


def _rounds(origin: str, line: Line) -> tuple[dict[tuple[str, str], list[float]], dict[str, float]]:
    """The first round only warms the server up."""
    times, sizes = defaultdict(list), {}
    with sync_playwright() as playwright:
        launch = playwright.chromium.launch_persistent_context
        for name in ("urlchips", *_RIVALS) * (_ROUNDS + 1):
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
                for visit in ("cold", "repeat"):
                    with launch(profile, **chromium.launch_options()) as context:
                        seconds, paths = _visit(context, f"{origin}{name}/")
                    times[visit, name].append(seconds)
                    if visit == "cold":
                        sizes[name] = sum(line.sent.get(path, 0) for path in set(paths)) / 1e6
    return times, sizes


def _visit(context: BrowserContext, address: str) -> tuple[float, list[str]]:
    page = context.new_page()
    page.add_init_script(_STOPWATCH)
    page.wait_for_timeout(1000)  # for the browser to finish its own start
    page.goto(address)
    milliseconds = page.evaluate("firstResult")
    if address.endswith("/urlchips/"):
        page.locator("html[data-offline=ready]").wait_for()
    return milliseconds / 1000, page.evaluate(_FETCHED_BY, milliseconds)
