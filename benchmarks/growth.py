"""Whether ten times the input costs about ten times as much, for every operation and awkward shape."""

import gc
import time
import tracemalloc
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

import urlchips
from benchmarks.figures import Figure
from tests.support.tabs import opened
from urlchips.lists.pipeline import work
from urlchips.lists.read import sources
from urlchips.operations import steps
from urlchips.tools import frame
from urlchips.tools.tab import outcome

_URL = "https://e.com/"
# A head, a piece that is repeated, and a tail.
SHAPES = {
    "only %": ("", "%", ""),
    "%25 repeated": ("", "%25", ""),
    "%25 nested": (f"{_URL}?a=%", "25", "20"),
    "double encoding": (_URL, "%2520/", ""),
    "parameters": (f"{_URL}?", "a=1&", ""),
    "trackers": (f"{_URL}?", "gclid=1&", ""),
    "bad bytes": (_URL, "%FC", ""),
    "mojibake": (_URL, "%C3%83%C2%BC-", ""),
    "spaces": (_URL, "a ", "b"),
    "white space": (_URL, " ", "b"),
    "invisible characters": (_URL, "a\u200b", ""),
    "combining marks": (f"{_URL}a", "\u0308\u0323", ""),
    "&amp; nested": (f"{_URL}?a&", "amp;", "b"),
    "backslashes": (_URL, "\\", "/"),
    "nested links": ("", f"{_URL}?u=", ""),
    "wrappers": ("", "https://www.google.com/url?q=", _URL),
    "dot segments": (_URL, "a/../", ""),
    "labels": ("https://", "ä.", "de/"),
    "@ signs": ("https://", "a:b@", "e.com/"),
    "brackets": (f"{_URL}?a=", "[", ""),
    "placeholders": (f"{_URL}?", "a={{ b }}&", ""),
    "open braces": (f"{_URL}?a=", "{{%", ""),
    "words after a link": (f"See {_URL}", " is (a", ""),
    "Markdown": ("[", f"]({_URL} ", ")"),
    "closing brackets": (f"{_URL}?gclid=1", ").", ""),
    "wildcards": (f"{_URL}?q=", "%daniel", "%"),
    "pluses": (f"{_URL}?q=", "aB3+", "="),
    "soft breaks": (f"{_URL}?", "a=3D=\n", "b"),
    "swallowed entities": (f"{_URL}?a=1", "®ion=", ""),
    "escaped slashes": ("", "%2Fa", ""),
    "escaped slashes in a value": (f"{_URL}?a=", "%2Fa", ""),
    "Base64 before a %": ("", "/aHR0caaaaaaaaa", "%"),
    "Base64 in a value before a %": (f"{_URL}?a=", "+eyJaaaaaaaaa", "%"),
    "Proofpoint starts": (_URL, "/v3/__", ""),
    "schemes before a bracket": ("", "http://)", ""),
    "mistyped schemes": ("", "htps://", "e.com/"),
    "format verbs": (f"{_URL}?a=", "%-5s%l", ""),
    "quoted letters": (f"{_URL}?q=", "«Î»", ""),
    "quotes and tabs": (_URL, '"\t', ""),
}
_SMALL = 10_000
# Below these, a ratio is noise.
_FLOOR_SECONDS, _FLOOR_BYTES = 0.002, 100_000


def _page(name: str, text: str) -> object:
    return frame.tool(opened(name, text, other=text + "x"), with_text=False)


OPERATIONS: dict[str, Callable[[str], object]] = {
    "encode": urlchips.encode,
    "encode, legacy": partial(urlchips.encode, charset="shift_jis", keep_escapes=True),
    "decode": partial(urlchips.decode, layers="all"),
    "decode, legacy": partial(urlchips.decode, charset="shift_jis"),
    **{
        name: getattr(urlchips, name)
        for name in ("parse", "host", "clean", "repair", "unwrap", "redact", "normalize")
    },
    "edit": partial(urlchips.edit, set={"b": "2"}, delete="a"),
    "compare": lambda text: urlchips.compare(text, text.swapcase()),
    "list": lambda text: list(work(sources.read_text(text), steps(["unwrap,repair,clean"], {}))),
    **{f"view of {name}": partial(_page, name) for name in ("encode", "decode", "parse", "compare")},
}


def growth() -> Iterator[Figure]:
    """100,000 repeats of a piece against 10,000, in CPython: each operation's worst shape."""
    for name, operation in OPERATIONS.items():
        times, sizes = [], []
        for shape, (head, piece, tail) in SHAPES.items():
            texts = [head + piece * n + tail for n in (_SMALL, 10 * _SMALL)]
            small, large = (partial(_run, operation, text) for text in texts)
            times.append((*time_ratio(operation, *texts), shape))
            sizes.append((_peak(large) / max(_peak(small), _FLOOR_BYTES), shape))
        ratio, seconds, shape = max(times)
        yield Figure(f"{name}: time", ratio, "x", f"{shape}, {seconds:.2f} s", 12)
        yield Figure(f"{name}: memory", max(sizes)[0], "x", max(sizes)[1], 12)


def _run(operation: Callable[[str], object], text: str) -> None:
    with suppress(urlchips.Refusal):
        operation(text)


def time_ratio(operation: Callable[[str], object], *texts: str) -> tuple[float, float]:
    """By the best time of each. A ratio near the limit gets more turns, as noise only adds time."""
    small, large = (partial(_run, operation, text) for text in texts)
    short = long = float("inf")
    small()
    for _ in range(5):
        short, long = min(short, _seconds(small)), min(long, _seconds(large))
        if (ratio := long / max(short, _FLOOR_SECONDS)) < 11:
            break
    return ratio, long


def _seconds(run: Callable[[], None]) -> float:
    _forget()
    start = time.process_time()
    run()
    return time.process_time() - start


def _peak(run: Callable[[], None]) -> int:
    _forget()
    tracemalloc.start()
    run()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def _forget() -> None:
    """A text that is still in a cache would cost nothing."""
    for thing in gc.get_objects():
        if isinstance(thing, type(outcome)) and thing.__module__.startswith(
            (
                "urlchips.url",
                "urlchips.tools",
                "urlchips.re",
                "urlchips.operations.re",
                "urlchips.checks.rules",
            )
        ):
            thing.cache_clear()
    gc.collect()
