"""The command as users run it, from the start of Python to its end."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from itertools import cycle, islice
from pathlib import Path

from benchmarks.bulk import RECIPE
from benchmarks.figures import Figure
from tests.support import shared
from urlchips.workers import cores

URLCHIPS = [sys.executable, "-m", "urlchips"]
_ROWS = 200_000
_RECIPE_AS_COMMAND = f"""{RECIPE}
import sys
for line in open(sys.argv[1], encoding="utf-8"):
    print(theirs(line.rstrip("\\n")))
"""


def best_seconds(commands: Sequence[list[str]], rounds: int) -> list[float]:
    """Interleaved, with both streams going to files. A first round writes the bytecode."""
    with tempfile.TemporaryDirectory() as folder:
        environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        environment |= {"PYTHONPYCACHEPREFIX": folder, "PYTHONPATH": os.environ.get("PYTHONPATH", "")}
        times = [[_seconds(each, environment, Path(folder)) for each in commands] for _ in range(rounds + 1)]
    return [min(each) for each in zip(*times[1:], strict=True)]


def _seconds(command: list[str], environment: dict[str, str], folder: Path) -> float:
    with (folder / "out").open("wb") as out, (folder / "err").open("wb") as err:
        start = time.perf_counter()
        status = subprocess.run(command, stdout=out, stderr=err, env=environment).returncode
        seconds = time.perf_counter() - start
    if status > 1 or not (folder / "out").stat().st_size:  # `check` exits 1 with findings.
        raise SystemExit(f"{command[:4]} failed: {(folder / 'err').read_text('utf-8')[-1000:]}")
    return seconds


def launch() -> Iterator[Figure]:
    """One word or link, against a Python that only imports argparse, json and urllib.parse. Best of 21."""
    link = "https://shop.example/tea?q=gr%C3%BCn&utm_source=newsletter&fbclid=IwAR2xQ9vK4mZ7pL0aB3cD5eF8g"
    bare = [sys.executable, "-c", "import argparse, json, urllib.parse; print()"]
    theirs, *ours = best_seconds([bare, [*URLCHIPS, "encode", "Café"], [*URLCHIPS, "clean", link]], 21)
    for name, seconds, target in zip(("encode", "clean"), ours, (2.5, 4), strict=True):
        detail = f"{seconds * 1e3:.0f} against {theirs * 1e3:.0f} ms"
        yield Figure(f"urlchips {name}", seconds / theirs, "x", detail, at_most=target)


def jobs() -> Iterator[Figure]:
    """Searches, a third with trackers, through `batch --do clean` and `report`, on all cores. Best of 3."""
    searches = islice(cycle(shared.search_urls()), _ROWS)
    # Each row is on a host of its own, so that no cache sees one twice.
    rows = shared.tracked_urls([url.replace("://", f"://n{at}.", 1) for at, url in enumerate(searches)])
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "links.txt")
        file.write_text("\n".join(rows) + "\n", "utf-8")
        batch, report = [*URLCHIPS, "batch", str(file), "--do", "clean"], [*URLCHIPS, "report", str(file)]
        recipe = [sys.executable, "-c", _RECIPE_AS_COMMAND, str(file)]
        theirs, ours, alone = best_seconds([recipe, batch, [*batch, "--jobs", "1"]], 3)
        reported, reported_alone = best_seconds([report, [*report, "--jobs", "1"]], 1)
    detail = f"{ours:.2f} against {theirs:.2f} s, {_ROWS:,} rows, {cores()} cores"
    yield Figure("batch, times as fast as the recipe", theirs / ours, "x", detail, at_least=0.7)
    yield Figure("batch, times as fast as with --jobs 1", alone / ours, "x", f"{alone:.2f} s")
    detail = f"{reported:.2f} against {reported_alone:.2f} s"
    yield Figure("report, times as fast as with --jobs 1", reported_alone / reported, "x", detail)
