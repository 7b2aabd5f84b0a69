"""Test data that isn't ours to ship. URLCHIPS_SHARED names its folder."""

import json
import os
import random
from functools import cache
from pathlib import Path

import pytest

_WORDS = ("Größe", "café", "東京", "привет", "São", "naïve", "🚀", "Łódź", "ελληνικά", "über")


def path(name):
    folder = os.environ.get("URLCHIPS_SHARED")
    if not folder:
        pytest.skip(f"needs {name} from the folder that URLCHIPS_SHARED names")
    return Path(folder, name).resolve()


def wpt(name):
    return [case for case in json.loads(path(f"wpt/{name}.json").read_bytes()) if isinstance(case, dict)]


def cases(name):
    return [json.loads(line) for line in path(f"cases/{name}.jsonl").read_bytes().splitlines()]


@cache
def real_urls():
    return [line for line in path("data/real-urls.txt").read_text("utf-8-sig").split("\n") if line]


def with_parameter(url, parameter):
    address, hash_mark, fragment = url.partition("#")
    return f"{address}{'&' if '?' in address else '?'}{parameter}{hash_mark}{fragment}"


def phrases(count):
    """Seeded values with a space and non-ASCII letters."""
    pick = random.Random(1)
    return [" ".join(pick.sample(_WORDS, 2)) for _ in range(count)]


def tracked_urls():
    """The real URLs, every third with trackers."""
    trackers = "utm_source=newsletter&utm_medium=email&fbclid=IwAR{}"
    return [url if n % 3 else with_parameter(url, trackers.format(n)) for n, url in enumerate(real_urls())]
