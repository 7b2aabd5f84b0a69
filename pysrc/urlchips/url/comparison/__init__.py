"""Whether two URLs name the same thing, which their normal forms decide, and how they differ."""

from typing import NamedTuple

from urlchips import limits
from urlchips.codec.decoding import peel
from urlchips.patterns import regex
from urlchips.url import normal
from urlchips.url.comparison import wording
from urlchips.url.comparison.difference import Cause, Difference
from urlchips.url.comparison.rows import Row, rows
from urlchips.url.normal import normal_form
from urlchips.url.parts import SCHEME, trimmed

_SLASH = "(/|%(?:25)*2F)"
_LINK_START = regex(f"(?i){SCHEME}(:|%(?:25)*3A){_SLASH}{_SLASH}")


class Comparison(NamedTuple):
    verdict: str  # `identical`, `equivalent` or `different`
    rows: list[Row]
    texts: tuple[str, str]  # in which the rows' spans lie: the URLs, decoded if they were encoded

    @property
    def differences(self) -> list[Difference]:
        return [
            Difference(row.part, cause.kind, row.first, row.second, cause.matters, row.name, cause)
            for row in self.rows
            for cause in row.causes
        ]


def compare(first: str, second: str) -> Comparison:
    texts = first, second
    if first == second:
        return Comparison("identical", [], texts)
    if normal_form(first) == normal_form(second):
        return Comparison("equivalent", _rows(*texts), texts)
    layers = _layers(first), _layers(second)
    if layers[0] != layers[1]:
        opened = _opened(first), _opened(second)
        return Comparison("different", [_whole(_encoding(*layers), *texts), *_rows(*opened)], opened)
    if any(layers[0]):  # Both are encoded.
        opened = _opened(first), _opened(second)
        if _matters(inner := _rows(*opened)):
            return Comparison("different", inner, opened)
    found = _rows(*texts)
    if not _matters(found):  # The parts agree, as in `//e.com` and `e.com`.
        found.append(_whole("other", first, second))
    return Comparison("different", found, texts)


def _matters(found: list[Row]) -> bool:
    return any(cause.matters for row in found for cause in row.causes)


def _whole(kind: str, first: str, second: str) -> Row:
    return Row("whole", None, first, second, [Cause(kind, first, second)])


def _rows(first: str, second: str) -> list[Row]:
    found = list(rows(normal.parts_in(first), normal.parts_in(second)))
    if (ours := _padding(first)) != (theirs := _padding(second)):
        named = wording.stray_character("".join(ours), "".join(theirs))
        found.append(Row("whole", None, first, second, [named._replace(first=first, second=second)]))
    return found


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
