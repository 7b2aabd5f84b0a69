"""A user's own names of parameters to keep and to remove."""

from collections.abc import Iterable
from typing import NamedTuple


class Personal(NamedTuple):
    """In lower case. A final `*` stands for any ending. Keeping wins."""

    keep: frozenset[str] = frozenset()
    remove: frozenset[str] = frozenset()

    @classmethod
    def of(cls, keep: Iterable[str], remove: Iterable[str]) -> "Personal":
        return cls(frozenset(map(str.lower, keep)), frozenset(map(str.lower, remove)))


DEFAULTS = Personal()


def matches(name: str, pattern: str) -> bool:
    return name.startswith(pattern[:-1]) if pattern.endswith("*") else name == pattern
