"""Whether ten times the input costs about ten times as much, for every operation and awkward shape."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain

import urlchips
from benchmarks import scaling
from benchmarks.figures import Figure
from tests.support.tabs import opened
from urlchips.lists.pipeline import work
from urlchips.lists.read import sources
from urlchips.operations import steps
from urlchips.tools import frame

_URL = "https://e.com/"
SHAPES: dict[str, scaling.Shape] = {
    "only %": ("", "%", ""),
    "%25 repeated": ("", "%25", ""),
    "%25 nested": (f"{_URL}?a=%", "25", "20"),
    "double encoding": (_URL, "%2520/", ""),
    "parameters": (f"{_URL}?", "a=1&", ""),
    "distinct parameters": (f"{_URL}?", "a#=#&", ""),
    "distinct trackers": (f"{_URL}?", "utm_#=#&", ""),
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


def _page(name: str, text: str) -> object:
    return frame.tool(opened(name, text, other=text + "x"), with_text=False)


OPERATIONS: dict[str, scaling.Operation] = {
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
    """Ten times the repeats of a piece, in CPython: each operation's worst shape."""
    with ProcessPoolExecutor() as pool:
        yield from chain.from_iterable(pool.map(_figures, OPERATIONS))


def _figures(name: str) -> list[Figure]:
    operation = OPERATIONS[name]
    times = {label: scaling.of_time(operation, shape) for label, shape in SHAPES.items()}
    peaks = {label: scaling.of_memory(operation, shape) for label, shape in SHAPES.items()}
    return [*scaling.figures(f"{name}: time", times), *scaling.figures(f"{name}: memory", peaks)]
