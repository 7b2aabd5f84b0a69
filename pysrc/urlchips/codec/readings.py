"""Which legacy charsets make sense of bytes that aren't UTF-8. They are offered, and the user picks."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import inf
from urllib.parse import unquote_to_bytes

from urlchips.codec import charsets, spelling
from urlchips.codec.alphabets import ALPHABETS, Alphabet
from urlchips.codec.decoding import decode, layers
from urlchips.patterns import regex

_FAULT = regex("[\x80-\x9f\ue000-\uf8ff\ufffd]")
# Of several charsets that give one reading, the first is named.
_CHARSETS = tuple(dict.fromkeys([*list(charsets.OFFERED)[1:], *(a.charsets[0] for a in ALPHABETS)]))
_WAYS = tuple((charset, alphabet) for alphabet in ALPHABETS for charset in alphabet.charsets)
_SECOND_CHARSET = 10  # bits, for a word from another system than the rest of its text
_SECOND_OPINIONS = 200  # Each tries every language, which a long text can't afford for all its words.


def likely(sample: str, mode: str, depth: int = 1) -> list[tuple[str, str]]:
    """The charsets that read `sample` without a fault, each with its reading, likeliest first."""
    readings = {charset: layers(sample, depth, mode, charset)[-1] for charset in _CHARSETS}
    costs: dict[str, float] = {}
    for charset, alphabet in _WAYS:
        if not _FAULT.search(reading := readings[charset]):
            cost = alphabet.cost + spelling.cost(reading, alphabet)
            costs[reading] = min(cost, costs.get(reading, cost))
    names = {reading: charset for charset, reading in reversed(readings.items())}
    return [(names[reading], reading) for reading in sorted(costs, key=costs.__getitem__)]


class Guess:
    """One language and charset for all the words of a text, as one system mostly wrote them all."""

    def __init__(self, words: Sequence[str]) -> None:
        # A word that is no text, or in another charset, mustn't outvote the rest.
        columns = zip(*map(_capped_costs, words), strict=True)
        self._way = _cheapest(map(sum, columns)) if words else 0
        self._charset = _first_alike(_WAYS[self._way][0], words)
        self._doubted: set[str] = set()

    def charset(self, word: str) -> str | None:
        """The charset to offer, if any makes a word of it. Binary data, such as a hash, has none."""
        data, cost = unquote_to_bytes(word), _cost(word, *_WAYS[self._way])
        noise = spelling.as_noise(data)
        if cost > spelling.as_text(data) and (len(self._doubted) < _SECOND_OPINIONS or word in self._doubted):
            self._doubted.add(word)
            costs = _costs(word)
            own = _cheapest(costs)
            if cost > min(noise, costs[own] + _SECOND_CHARSET):
                return _first_alike(_WAYS[own][0], [word]) if costs[own] <= noise else None
        if cost > noise:
            return None
        charset = _WAYS[self._way][0]
        return self._charset if _reading(word, self._charset) == _reading(word, charset) else charset


def _cheapest(costs: Iterable[float]) -> int:
    totals = [cost + alphabet.cost for cost, (_, alphabet) in zip(costs, _WAYS, strict=True)]
    return totals.index(min(totals))


def _first_alike(charset: str, words: Sequence[str]) -> str:
    return next(
        other
        for other in _CHARSETS
        if all(_reading(word, other) == _reading(word, charset) for word in words)
    )


def _capped_costs(word: str) -> list[float]:
    costs = _costs(word)
    most = min(costs) + 2 * _SECOND_CHARSET
    is_text = min(costs) <= spelling.as_noise(unquote_to_bytes(word))
    return [min(cost, most) if is_text else 0 for cost in costs]


@lru_cache(maxsize=1024)
def _costs(word: str) -> tuple[float, ...]:
    """For each of `_WAYS`."""
    return tuple(_cost(word, *way) for way in _WAYS)


def _cost(word: str, charset: str, alphabet: Alphabet) -> float:
    reading = _reading(word, charset)
    return inf if _FAULT.search(reading) else spelling.cost(reading, alphabet)


@lru_cache(maxsize=1024)
def _reading(word: str, charset: str) -> str:
    return decode(word, "component", charset)
