"""One check after the fact: the format's real parser must read a changed text as it read the old one.

The old and the new text are each compared with a third, which has a stand-in for each changed link. So both
a link whose ends we misjudged and one that breaks out of its place show as a difference.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import zip_longest
from typing import NamedTuple

STAND_IN = "https://link.invalid/urlchips"


class Part(NamedTuple):
    """A stretch that needs parsing only if it differs."""

    text: str
    structure: "Structure"


Piece = str | Part
Structure = Callable[[str], Iterable[Piece]]  # It raises `Malformed` where the parser gives up.


class Malformed(Exception):  # noqa: N818
    def __init__(self, line: int) -> None:
        self.line = line


def first_difference(structure: Structure, frame: str, old: str, new: str) -> int | None:
    """How many stand-ins of `frame` come before it, if there is one."""
    passed = 0
    try:
        for model, *others in _side_by_side([Part(text, structure) for text in (frame, old, new)]):
            if not isinstance(model, str) or not all(_fits(other, model) for other in others):
                return passed
            passed += model.count(STAND_IN)
    except Malformed:
        return passed
    return None


def _side_by_side(parts: list[Part]) -> Iterator[tuple[Piece | None, ...]]:
    for pieces in zip_longest(*(part.structure(part.text) for part in parts)):
        inner = [piece for piece in pieces if isinstance(piece, Part)]
        if len(inner) < len(pieces):
            yield pieces
        elif len({part.text for part in inner}) > 1:
            yield from _side_by_side(inner)


def _fits(piece: Piece | None, model: str) -> bool:
    """Whether it is the model, with anything for each stand-in."""
    if not isinstance(piece, str) or STAND_IN not in model:
        return piece == model
    first, *between, last = model.split(STAND_IN)
    at, end = len(first), len(piece) - len(last)
    for fixed in between:
        if (found := piece.find(fixed, at, end)) < 0:
            return False
        at = found + len(fixed)
    return at <= end and piece.startswith(first) and piece.endswith(last)
