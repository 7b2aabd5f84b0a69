"""A value as it is meant, and the way back from it to the text in which it is written."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property
from typing import Protocol

from urlchips.codec.decoding import decode, origins
from urlchips.codec.encoding import encode
from urlchips.quoting.escaping import Escaping, Freed
from urlchips.url.parts import Span
from urlchips.url.splice import Splice, apply_all, differences

AS_TYPED = Escaping()


class Field(Protocol):
    text: str

    def span(self, start: int, end: int) -> Span:
        """A place in the value, as a place in the whole text."""

    def carried(self, splices: Sequence[Splice]) -> list[Splice]:
        """Changes to the value, in order, as changes to the whole text."""


def written(field: Field, text: str) -> list[Splice]:
    """The changes to the whole text that give `field` this one."""
    return field.carried(differences(field.text, text))


class Whole:
    def __init__(self, text: str) -> None:
        self.text = text

    def span(self, start: int, end: int) -> Span:
        return start, end

    def carried(self, splices: Sequence[Splice]) -> list[Splice]:
        return list(splices)


class Part:
    """A stretch of another field, free of its escapes."""

    def __init__(self, outer: Field, start: int, end: int, escaping: Escaping = AS_TYPED) -> None:
        self._outer, self._start, self._escaping = outer, start, escaping
        self._raw = outer.text[start:end]
        self.text = escaping.free(self._raw)

    @cached_property
    def _freed(self) -> Freed:
        return Freed(self._raw, self._escaping)

    def _outer_span(self, start: int, end: int) -> Span:
        first = self._freed.start(start)
        return self._start + first, self._start + max(first, self._freed.end(end))

    def span(self, start: int, end: int) -> Span:
        return self._outer.span(*self._outer_span(start, end))

    def carried(self, splices: Sequence[Splice]) -> list[Splice]:
        spell = self._escaping.spell
        return self._outer.carried(
            [
                Splice(*self._outer_span(each.start, each.end), "".join(map(spell, each.text)))
                for each in splices
            ]
        )


class Encoded:
    """`name=value`, `=value` or `value`, whose value a program percent-encodes before it sends it."""

    def __init__(self, outer: Field) -> None:
        name, equals, value = outer.text.partition("=")
        self._outer, self._skipped = outer, len(name + equals) if equals else 0
        self._head = name + equals if name and equals else ""
        self.text = self._head + encode(value if equals else name, "rfc3986")

    def span(self, start: int, end: int) -> Span:
        head, offsets = len(self._head), origins(self.text[len(self._head) :])
        first = start if start < head else self._skipped + bisect_right(offsets, start - head) - 1
        last = end if end < head else self._skipped + bisect_left(offsets, end - head)
        return self._outer.span(first, last)

    def carried(self, splices: Sequence[Splice]) -> list[Splice]:
        return written(self._outer, unencoded(apply_all(self.text, splices)))


def unencoded(pair: str) -> str:
    """What an `Encoded` must be given to send this."""
    name, equals, value = pair.partition("=")
    return name + equals + decode(value, "form") if equals else decode(name, "form")
