"""All that a text holds of secrets and of random values, each with all its places."""

import re
from collections.abc import Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from urlchips.checks.rules.secrets.tables import REDACTED
from urlchips.patterns import regex
from urlchips.redaction import bodies, echoes, leftovers, spellings
from urlchips.redaction.hits import Hit
from urlchips.redaction.search import search
from urlchips.url.parts import Span

_SEARCHING = 70  # percent of the time
_BINARY = re.compile(rb"[\x00-\x08\x0e-\x1a]")
_BEFORE_NUMBER = regex(r'(?:"\s*+:|\[|[0-9"],)\s*+\Z')


class Place(NamedTuple):
    hit: Hit
    key: str  # the same for all places of one value


@dataclass
class Layer:
    """The text, or a body that stands in it, decoded."""

    text: str
    within: Hit | None = None
    is_binary: bool = False  # Only echoes are looked for in it.
    places: list[Place] = field(default_factory=list)


@dataclass(frozen=True, eq=False)
class Survey:
    layers: Sequence[Layer]  # the text first
    first: dict[str, Hit]  # for each key, what gave it away


def surveying(text: str, hits: Iterable[Hit], chosen: Iterable[str] = ()) -> Generator[int, None, Survey]:
    """Wherever it can pause, it yields how many percent are done. The `chosen` values are hidden too."""
    layers = [Layer(text)]
    found: list[tuple[Layer, Hit]] = []
    reached = 0
    for layer in layers:  # It grows meanwhile.
        for each in hits if layer.within is None else () if layer.is_binary else search(layer.text):
            if each.role in ("base64", "dump") and not layer.within:
                layers += _decoded(each)
            elif each.role in ("secret", "repeat"):
                found.append((layer, each))
            reached = max(reached, each.start if layer.within is None else 0)
            yield _SEARCHING * reached // (len(text) + 1)
    first, keys = _keyed(found, chosen)
    known = echoes.Echoes(keys)
    done, total = 0, sum(len(layer.text) for layer in layers) + 1
    for layer in layers:
        inner = [] if layer.within else [each.within[:2] for each in layers if each.within]
        for offset in _read_again(layer, inner, known, first):
            yield _SEARCHING + (100 - _SEARCHING) * (done + offset) // total
        done += len(layer.text)
    return Survey(layers, first)


def finished(work: Generator[int, None, Survey]) -> Survey:
    try:
        while True:
            next(work)
    except StopIteration as stop:
        done: Survey = stop.value
        return done


def _decoded(body: Hit) -> Iterator[Layer]:
    try:
        data = bodies.decoded(body)
    except ValueError:
        return
    is_binary = bool(_BINARY.search(data, 0, 1000))
    yield Layer(
        data.decode(errors="surrogateescape"),
        body,
        is_binary,
    )


def _keyed(found: list[tuple[Layer, Hit]], chosen: Iterable[str]) -> tuple[dict[str, Hit], dict[str, str]]:
    """Gives each hit its place. It returns each key's first hit, and the key of each spelling to look for."""
    first: dict[str, Hit] = {}
    keys: dict[str, str] = {}
    seen: dict[tuple[str, str], str] = {}

    def key_of(each: Hit) -> str:
        pair = each.name.lower(), spellings.plain(each.value).replace("+", " ")
        if pair not in seen and each.role == "secret":
            is_distinctive = echoes.is_distinctive(each)
            seen[pair] = key = pair[1] if is_distinctive else "=".join(pair)
            first.setdefault(key, each)
            for spelling in echoes.spellings(each) if is_distinctive else ():
                keys.setdefault(spelling, key)
        return seen.get(pair, "")

    for layer, each in sorted(found, key=lambda each: (each[1].role == "repeat", not each[1].name)):
        if key := key_of(each):
            layer.places.append(Place(each, key))
    for value in filter(None, chosen):
        key_of(Hit(0, 0, "chosen", "", value))
    return first, keys


def _read_again(
    layer: Layer, inner: list[Span], known: echoes.Echoes, first: dict[str, Hit]
) -> Iterator[int]:
    """For echoes and for random values, both free of any escapes."""
    for offset, freed in spellings.stretches(layer.text, inner):
        text = freed.text
        random = list(leftovers.search(text))
        found = list(known.search(text, {text[start:end] for start, end in random}))
        for start, end in () if layer.is_binary else random:
            found.append((start, end, key := text[start:end].replace("+", " ")))
            if key not in first:
                first[key] = Hit(0, 0, "random", leftovers.name_before(text, start), text[start:end])
        for start, end, key in found:
            place = first[key]._replace(start=offset + freed.start(start), end=offset + freed.end(end))
            layer.places.append(Place(place._replace(stand_in=_stand_in(layer.text, place)), key))
        yield offset


def _stand_in(text: str, place: Hit) -> str:
    """A number of JSON gives way to a value that needs no quotes, whose escaping isn't known here."""
    is_number = text[place.start : place.end].isdigit() and re.match(
        r"\s*+[,\]}]", text[place.end : place.end + 40]
    )
    return (
        "null"
        if is_number and _BEFORE_NUMBER.search(text[max(place.start - 40, 0) : place.start])
        else REDACTED
    )
