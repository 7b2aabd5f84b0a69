"""Links inside texts: `check` beside a Markdown parser and a link checker, and how the scanners grow."""

import gc
import os
import re
import shutil
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import _lru_cache_wrapper, cache, partial
from itertools import count
from pathlib import Path

from markdown_it import MarkdownIt

import urlchips
from benchmarks.commands import URLCHIPS, best_seconds
from benchmarks.figures import Figure
from benchmarks.text_shapes import IGNORE_COMMENTS, SHAPES
from urlchips import limits
from urlchips.texts import formats

_PARSE = """
import pathlib, sys
from markdown_it import MarkdownIt
parser = MarkdownIt("commonmark").enable("table")
for path in sys.argv[1:]:
    print(len(parser.parse(pathlib.Path(path).read_text("utf-8"))))
"""
_ROUNDS, _LIMIT = 5, 12
# The smaller text is doubled until it takes this long, as a ratio of shorter times is noise.
_ENOUGH_SECONDS = 0.005
_LONGEST = limits.TEXT_LENGTH // 25  # so that no link in the larger text is refused


def texts() -> Iterator[Figure]:
    """`check` on real Markdown, and ten times an awkward text, in CPython."""
    folder = Path(os.environ["URLCHIPS_SHARED"], "data/markdown")
    yield from _in_one_process(folder)
    yield from _as_commands(folder)
    for kind in SHAPES:
        yield from _growth(kind)
    ratio, seconds, repeats = _ratio(_check_with_distinct_comments, IGNORE_COMMENTS)
    yield Figure("check", ratio, "x", f"ignore comments, {repeats:,} times: {seconds:.2f} s", _LIMIT)


def _check_with_distinct_comments(text: str) -> object:
    numbers = count()
    return urlchips.check(text=re.sub("#", lambda _: str(next(numbers)), text))


def _in_one_process(folder: Path) -> Iterator[Figure]:
    parser = MarkdownIt("commonmark").enable("table")

    def parse() -> None:
        for path in folder.glob("*.md"):
            parser.parse(path.read_text("utf-8"))

    links = len(urlchips.links(folder))
    ours, theirs = _best(partial(urlchips.check, folder), parse)
    detail = f"{ours:.3f} s against {theirs:.3f} s, {links:,} links"
    yield Figure(
        "check, times as fast as markdown-it-py: one process", theirs / ours, "x", detail, at_least=1
    )


def _as_commands(folder: Path) -> Iterator[Figure]:
    paths = sorted(map(str, folder.glob("*.md")))
    commands = [[*URLCHIPS, "check"], [sys.executable, "-c", _PARSE]]
    if lychee := shutil.which("lychee"):
        commands.append([lychee, "--dump", "--offline"])
    ours, theirs, *others = best_seconds([[*command, *paths] for command in commands], 11)
    detail = f"{ours:.3f} s against {theirs:.3f} s"
    yield Figure("check, times as fast as markdown-it-py: commands", theirs / ours, "x", detail, at_least=1)
    for seconds in others:
        yield Figure(
            "check, times as fast as lychee --dump: commands", seconds / ours, "x", f"{seconds:.3f} s"
        )


def _best(*runs: Callable[[], object]) -> list[float]:
    rounds = [[_seconds(run) for run in runs] for _ in range(_ROUNDS)]
    return [min(times) for times in zip(*rounds, strict=True)]


def _growth(kind: str) -> Iterator[Figure]:
    """The worst shape of each operation, and any other that misses the target."""

    def scan(text: str) -> list[object]:
        with suppress(limits.Refusal):  # which must be as quick
            return list(formats.find(text, kind))
        return []

    def rewrite(text: str) -> None:
        with suppress(limits.Refusal):
            urlchips.rewrite(text=text, format=kind, do="unwrap,repair,clean")

    shapes = SHAPES[kind]
    # Without a link to change, rewriting is only the scan again.
    linked = [name for name, shape in shapes.items() if kind != "mail" and scan(_text(shape, 3))]
    for operation, names in ((scan, list(shapes)), (rewrite, linked)):
        measured = sorted(((*_ratio(operation, shapes[name]), name) for name in names), reverse=True)
        for rank, (ratio, seconds, repeats, name) in enumerate(measured):
            if rank == 0 or ratio > _LIMIT:
                detail = f"{name}, {repeats:,} times: {seconds:.2f} s"
                yield Figure(f"{kind}: {operation.__name__}", ratio, "x", detail, _LIMIT)


def _text(shape: tuple[str, str, str], repeats: int) -> str:
    head, piece, tail = shape
    return head + piece * repeats + tail


def _ratio(operation: Callable[[str], object], shape: tuple[str, str, str]) -> tuple[float, float, int]:
    """By the best time of each size. A ratio near the limit gets more turns, as noise only adds time."""

    def seconds(repeats: int) -> float:
        return _seconds(partial(operation, _text(shape, repeats)))

    repeats, long = 125, float("inf")
    operation(_text(shape, 3))  # for its imports
    while (short := seconds(repeats)) < _ENOUGH_SECONDS and 2 * repeats * len(shape[1]) <= _LONGEST:
        repeats *= 2
    for _ in range(_ROUNDS):
        short, long = min(short, seconds(repeats)), min(long, seconds(10 * repeats))
        if not _LIMIT - 1 < (ratio := long / max(short, _ENOUGH_SECONDS / 2)) < 2 * _LIMIT:
            break
    return ratio, long, 10 * repeats


def _seconds(run: Callable[[], object]) -> float:
    for cached in _caches():
        cached.cache_clear()
    # Else a full collection, of whatever the other benchmarks imported, would fall on the larger text.
    gc.freeze()
    start = time.process_time()
    run()
    seconds = time.process_time() - start
    gc.unfreeze()
    return seconds


@cache
def _caches() -> list[_lru_cache_wrapper]:
    """Those of links, as one that is still there would cost nothing. The unbounded ones hold tables."""
    return [
        thing
        for thing in gc.get_objects()
        if isinstance(thing, _lru_cache_wrapper)
        and thing.__module__.startswith("urlchips.")
        and thing.cache_info().maxsize
    ]
