"""Whether a value was drawn at random: how much of it can't be read as words and numbers."""

import re

from urlchips.patterns import regex

_RUN = regex(r"[A-Za-z0-9]+")
_PIECE = regex(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")
_WORD = regex(r"(?i)(?=[a-z]{3})(?![a-z]*?[^aeiouy]{5})(?![a-f]+\Z)[a-z]*?[aeiouy][a-z]*")
_UUID = regex(r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_LONGEST = 200  # characters that are looked at


def could_be_random(value: str) -> bool:
    """For where a secret is expected, so that only plain words and numbers are let off."""
    odd, length = _oddness(value)
    return odd >= 3 and 4 * odd >= length


def looks_random(value: str) -> bool:
    """For where nothing else speaks for a secret."""
    odd, length = _oddness(value)
    return odd >= 9 and 20 * odd >= 9 * length and len(set(value[:_LONGEST])) > 5


def is_like_an_id(value: str) -> bool:
    """A UUID or a hash. Most of those are no secret."""
    return bool(_UUID.search(value) or re.fullmatch(r"(?i)(?:[a-z]++[_-])*+(?:0x)?[0-9a-f_-]++", value))


def _oddness(value: str) -> tuple[int, int]:
    """How many of its letters and digits belong to no word, and how many it has."""
    if _UUID.search(value, 0, _LONGEST):
        return 32, 32
    runs = _RUN.findall(value, 0, _LONGEST)
    return sum(map(_odd_in, runs)), sum(map(len, runs))


def _odd_in(run: str) -> int:
    pieces = _PIECE.findall(run)
    if len(pieces) == 1 and (len(run) <= 6 or run.isdigit()):
        return 0
    # Chance makes many a short word, so among several pieces it takes four letters.
    shortest = 4 if len(pieces) > 3 else 3
    return sum(len(piece) for piece in pieces if len(piece) < shortest or not _WORD.fullmatch(piece))
