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
from tests.support import chromium
from tests.support.driving import link
from urlchips.site import hosting
from urlchips.site.build.folder import NODE_MODULES

_ROUNDS = 7
_RIVALS = {
    "stock": """<!doctype html><script type="module" src="pyscript/core.js"></script><body>
<script type="py" config='{"interpreter": "./pyodide/pyodide.mjs"}'>
import js, urllib.parse; js.document.body.dataset.ready = urllib.parse.quote("ü")
</script>""",
    "plain": """<!doctype html><body><script>
document.body.append(document.body.dataset.ready = encodeURIComponent("a b"))</script>""",
}
# The opening view is rendered by the build, so only a link shows how soon an answer is worked out.
_ADDRESSES = {
    "urlchips": "urlchips/" + link(text="Grüße aus Köln"),
    "parse": "urlchips/" + link(tool="parse", text="https://example.com/a%20b?q=1&utm_source=x"),
    "clean": "urlchips/clean/" + link(text="https://example.com/a%20b?q=1&utm_source=x"),
    **{name: f"{name}/" for name in _RIVALS},
}
_STOPWATCH = """const when = (selector) => new Promise((resolve) =>
    new MutationObserver(() => document.querySelector(selector) && resolve(performance.now()))
        .observe(document, { subtree: true, attributeFilter: ["data-ready", "data-stale"] }));
const answered = when("[data-stale=answered], [data-ready]");
const drawn = answered.then(() => new Promise((resolve) =>
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now())))));
globalThis.results = Promise.all([answered, drawn, when("[data-ready]")])"""
_FETCHED_BY = """(time) => [location.pathname, ...performance.getEntriesByType("resource")
    .filter((entry) => entry.startTime < time).map((entry) => new URL(entry.name).pathname)]"""


def visits() -> Iterator[Figure]:
    """Median of 7 visits, each in a newly started browser. A cold one has a new profile."""
    line = Line()
    with tempfile.TemporaryDirectory() as folder, served(_with_pages(Path(folder)), line) as origin:
        _rounds(origin, line, 1)  # to warm the server up
        for label, line.bits_a_second in (("loopback", None), ("20 Mbit/s", 20e6)):
            times, sizes = _rounds(origin, line, _ROUNDS)
            yield from _ratios(label, {key: median(each) for key, each in times.items()})
    detail = f"into Parse {sizes['parse']:.2f}, into Clean {sizes['clean']:.2f}, stock {sizes['stock']:.2f}"
    yield Figure("gzipped before the first result", sizes["urlchips"], "MB", detail, 5.3)


def _ratios(line: str, times: dict[tuple[str, str], float]) -> Iterator[Figure]:
    for label, visit, ours, rival, target in (
        ("early answer", "cold", "urlchips early", "plain", 5),
        ("Clean's early answer", "cold", "clean early", "plain", 5),
        ("early answer, drawn", "cold", "urlchips drawn", "plain drawn", 5),
        ("Clean's early answer, drawn", "cold", "clean drawn", "plain drawn", 5),
        ("cold visit", "cold", "urlchips", "stock", 0.45 if line == "loopback" else None),
        ("repeat visit", "repeat", "urlchips", "stock", None),
        ("cold link into Parse", "cold", "parse", "stock", None),
        ("cold link into Clean", "cold", "clean", "stock", None),
    ):
        own, other = times[visit, ours], times[visit, rival]
        detail = f"urlchips {own:.2f} s, {rival} {other:.2f} s"
        yield Figure(f"{label} on {line}, against {rival}", own / other, "x", detail, target)


def _with_pages(folder: Path) -> Path:
    hosting.write_site(folder / "urlchips")
    shutil.copytree(NODE_MODULES / "@pyscript/core/dist", folder / "stock/pyscript")
    shutil.copytree(NODE_MODULES / "pyodide", folder / "stock/pyodide")
    for name, html in _RIVALS.items():
        (folder / name).mkdir(exist_ok=True)
        (folder / name / "index.html").write_text(f"{html}<meta charset=utf-8>", "utf-8")
    return folder


def _rounds(
    origin: str, line: Line, count: int
) -> tuple[dict[tuple[str, str], list[float]], dict[str, float]]:
    times, sizes = defaultdict(list), {}
    with sync_playwright() as playwright:
        launch = playwright.chromium.launch_persistent_context
        for name in [*_ADDRESSES] * count:
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
                for visit in ("cold", "repeat") if name in ("urlchips", "stock") else ("cold",):
                    with launch(profile, **chromium.launch_options()) as context:
                        early, drawn, seconds, paths = _visit(context, origin + _ADDRESSES[name])
                        if (name, visit) == ("urlchips", "cold"):  # The repeat visit finds all stored.
                            context.pages[-1].locator("html[data-offline=ready]").wait_for()
                    times[visit, name].append(seconds)
                    times[visit, f"{name} early"].append(early)
                    times[visit, f"{name} drawn"].append(drawn)
                    if visit == "cold":
                        sizes[name] = sum(line.sent.get(path, 0) for path in set(paths)) / 1e6
    return times, sizes


def _visit(context: BrowserContext, address: str) -> tuple[float, float, float, list[str]]:
    page = context.new_page()
    page.add_init_script(_STOPWATCH)
    page.wait_for_timeout(1000)  # for the browser to finish its own start
    page.goto(address)
    early, drawn, milliseconds = page.evaluate("results")
    return early / 1000, drawn / 1000, milliseconds / 1000, page.evaluate(_FETCHED_BY, milliseconds)
