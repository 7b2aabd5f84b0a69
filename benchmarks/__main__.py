"""`python -m benchmarks [NAME…]`, which `make bench ONLY="NAME…"` calls."""

import os
import sys

from benchmarks import (
    bulk,
    commands,
    coverage,
    growth,
    keystrokes,
    memory,
    mended,
    repair,
    secrets,
    start,
    texts,
)
from benchmarks.figures import Benchmark

BENCHMARKS: dict[str, Benchmark] = {
    "start": start.visits,
    "codec": bulk.codec,
    "keystrokes": keystrokes.keystrokes,
    "cleaning": bulk.cleaning,
    "launch": commands.launch,
    "jobs": commands.jobs,
    "coverage": coverage.coverage,
    "lists": bulk.lists,
    "stream": memory.stream,
    "edits": memory.edits,
    "growth": growth.growth,
    "repair": repair.shares,
    "texts": texts.texts,
    "secrets": secrets.secrets,
    "mended": mended.mended,
}
_ON_REAL_URLS = ("codec", "cleaning", "jobs", "lists", "stream", "repair", "texts")


def main(names: list[str]) -> None:
    if unknown := [name for name in names if name not in BENCHMARKS]:
        raise SystemExit(f"There is no benchmark {unknown[0]}. Choose from: {', '.join(BENCHMARKS)}")
    for name in names or BENCHMARKS:
        print(f"\n{name}: {BENCHMARKS[name].__doc__}")
        if name in _ON_REAL_URLS and not os.environ.get("URLCHIPS_SHARED"):
            print("  skipped: needs the URLs in the folder that URLCHIPS_SHARED names")
            continue
        for figure in BENCHMARKS[name]():
            print(f"  {figure}", flush=True)


main(sys.argv[1:])
