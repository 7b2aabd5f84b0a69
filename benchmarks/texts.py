"""Links inside texts: `check` beside a Markdown parser and a link checker, and how the scanners grow."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from markdown_it import MarkdownIt

import urlchips
from benchmarks import scaling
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


def texts() -> Iterator[Figure]:
    """`check` on real Markdown, and ten times an awkward text, in CPython."""
    folder = Path(os.environ["URLCHIPS_SHARED"], "data/markdown")
    yield from _in_one_process(folder)
    yield from _as_commands(folder)
    for kind in SHAPES:
        yield from _growth(kind)
    growth = scaling.of_time(lambda text: urlchips.check(text=text), IGNORE_COMMENTS)
    yield from scaling.figures("check", {"ignore comments": growth})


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
    with tempfile.TemporaryDirectory() as many:
        copies = [
            shutil.copy(path, Path(many, f"{n}-{Path(path).name}")) for n in range(10) for path in paths
        ]
        more, theirs = best_seconds([[*command, *map(str, copies)] for command in commands[:2]], 3)
    yield Figure(
        "the same with ten copies of each file", theirs / more, "x", f"{more:.2f} s against {theirs:.2f} s"
    )
    for seconds in others:
        yield Figure(
            "check, times as fast as lychee --dump: commands", seconds / ours, "x", f"{seconds:.3f} s"
        )


def _best(*runs: Callable[[], object]) -> list[float]:
    rounds = [[scaling.seconds(run) for run in runs] for _ in range(5)]
    return [min(times) for times in zip(*rounds, strict=True)]


def _growth(kind: str) -> Iterator[Figure]:
    """The worst shape of each operation, and any other that misses the target."""

    def scan(text: str) -> list[object]:
        with suppress(limits.Refusal):  # which must be as quick
            return list(formats.find(text, kind))
        return []

    def rewrite(text: str) -> None:
        urlchips.rewrite(text=text, format=kind, do="unwrap,repair,clean")

    shapes = SHAPES[kind]
    # Without a link to change, rewriting is only the scan again.
    linked = [name for name, shape in shapes.items() if kind != "mail" and scan(scaling.text_of(shape, 3))]
    for operation, names in ((scan, list(shapes)), (rewrite, linked)):
        growths = {name: scaling.of_time(operation, shapes[name]) for name in names}
        yield from scaling.figures(f"{kind}: {operation.__name__}", growths)
