"""Whether two URLs name the same thing, which their normal forms decide, and how they differ."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from urlchips import limits
from urlchips.codec.decoding import peel
from urlchips.codec.sets import HEX
from urlchips.messages import language, say
from urlchips.url import normal
from urlchips.url.normal import Step, normal_form
from urlchips.url.parts import PARTS, SCHEME, Url, trimmed


@dataclass(frozen=True, slots=True)
class Difference:
    """One way in which a part differs. It `matters` if it makes the URLs different."""

    part: str
    kind: str
    first: str | None
    second: str | None
    matters: bool

    @property
    def message(self) -> str:
        return self.explain()

    def explain(self, lang: str = "en") -> str:
        return say(f"difference.{self.kind}", language(lang))


class _Explanation(NamedTuple):
    """A kind of difference, and the step that takes it away on each side."""

    kind: str
    matters: bool
    first: Step
    second: Step


# Normalising takes quadratic time in the marks on one letter. No language puts this many there.
_PILE_OF_MARKS = re.compile(r"([^\w\x00-\u02ff]{64})")
_SLASH = "(/|%(?:25)*2F)"
_LINK_START = re.compile(f"(?i){SCHEME}(:|%(?:25)*3A){_SLASH}{_SLASH}")


def _composed(text: str) -> str:
    """NFC, leaving the escapes of ASCII characters as they are."""
    text = re.sub("(?:%[89A-F][0-9A-F])+", lambda match: peel(match[0]), text)
    pieces = _PILE_OF_MARKS.split(text)
    return normal.escape("".join(unicodedata.normalize("NFC", piece) for piece in pieces))


def _encoded_once(text: str) -> str:
    return normal.upper_hex(re.sub(f"%(?:25)+(?={HEX}{{2}})", "%", text))


# The differences that matter and still have a name, the slighter ones first.
_SPELLING: dict[str, Step] = {
    "double-encoded": _encoded_once,
    "plus": lambda text: text.replace("+", "%20"),
    "normal-form": _composed,
}
_DRASTIC: dict[str, Step] = {"escaped-delimiter": peel, "case": str.lower}
_NEAR_MISSES: dict[str, dict[str, Step]] = {
    "scheme": {"https": lambda text: text.replace("https", "http")},
    "host": {
        "www": lambda text: text.removeprefix("www."),
        "trailing-dot": lambda text: text.removesuffix("."),
        "loopback": lambda text: "localhost" if text in ("127.0.0.1", "[::1]") else text,
    },
    "path": {"trailing-slash": lambda text: text.rstrip("/"), **_SPELLING, **_DRASTIC},
    "query": {**_SPELLING, "order": lambda text: "&".join(sorted(text.split("&"))), **_DRASTIC},
}


def compare(first: str, second: str) -> tuple[str, list[Difference]]:
    """The verdict, `identical`, `equivalent` or `different`, and the differences behind it."""
    if first == second:
        return "identical", []
    if normal_form(first) == normal_form(second):
        return "equivalent", _differences(first, second)
    layers = _layers(first), _layers(second)
    if layers[0] != layers[1]:
        encoded = Difference("whole", _encoding(*layers), first, second, matters=True)
        return "different", [encoded, *_differences(_opened(first), _opened(second))]
    differences = _differences(first, second)
    if not any(one.matters for one in differences):  # The parts agree, as in `//e.com` and `e.com`.
        differences.append(Difference("whole", "other", first, second, matters=True))
    return "different", differences


def _differences(first: str, second: str) -> list[Difference]:
    one, other = normal.parts_in(first), normal.parts_in(second)
    differences = [
        Difference(part, kind, one.get(part), other.get(part), matters)
        for part in PARTS
        for kind, matters in _kinds(part, one, other)
    ]
    if _padding(first) != _padding(second):
        differences.append(Difference("whole", "padding", first, second, matters=True))
    return differences


def _layers(text: str) -> list[int]:
    """How often each character of `://` is encoded, as in a `redirect_uri` copied out of a request."""
    start = _LINK_START.match(text, trimmed(text)[0])
    return [len(mark) // 2 for mark in start.groups()] if start else [0, 0, 0]


def _encoding(one: list[int], other: list[int]) -> str:
    gaps = [abs(left - right) for left, right in zip(one, other, strict=True)]
    return "encoded-twice" if max(gaps) > 1 else "encoded" if all(gaps) else "encoded-partly"


def _opened(text: str) -> str:
    for _ in range(min(max(_layers(text)), limits.DEPTH)):
        text = peel(text)
    return text


def _padding(text: str) -> tuple[str, str]:
    start, end = trimmed(text)
    return text[:start], text[end:]


def _kinds(part: str, one: Url, other: Url) -> Iterator[tuple[str, bool]]:
    left, right = one.get(part), other.get(part)
    if left == right:
        return
    if part == "port":
        if normal.effective_port(one) == normal.effective_port(other):
            yield "default-port", False
        else:
            is_own = all(normal.normal_part(url, "port") is None for url in (one, other))
            yield "scheme-port" if is_own else "other", True
        return
    if left is None or right is None:
        yield "missing", True
        return
    ours, theirs = normal.steps(one, part), normal.steps(other, part)
    near_misses = _NEAR_MISSES.get(part, _SPELLING | _DRASTIC)
    explanations = [
        *(_Explanation(kind, False, ours[kind], theirs[kind]) for kind in ours if kind in theirs),
        *(_Explanation(kind, True, step, step) for kind, step in near_misses.items()),
    ]
    needed = [(found.kind, found.matters) for found in _needed(left, right, explanations)]
    yield from needed or [("other", True)]


def _needed(left: str, right: str, every: list[_Explanation]) -> list[_Explanation]:
    """The fewest steps that make both sides alike, dropping the more drastic ones first."""

    def alike(chosen: list[_Explanation]) -> bool:
        one, other = left, right
        for explanation in chosen:
            one, other = explanation.first(one), explanation.second(other)
        return one == other

    enough = next((count for count in range(1, len(every) + 1) if alike(every[:count])), 0)
    needed = every[:enough]
    for candidate in reversed(needed[:-1]):
        if alike(fewer := [explanation for explanation in needed if explanation is not candidate]):
            needed = fewer
    return needed
