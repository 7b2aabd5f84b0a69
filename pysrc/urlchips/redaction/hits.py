"""A place where a secret stands, and how it is carried out of the quoting that it was found in."""

from collections.abc import Callable, Iterable, Iterator
from typing import Literal, NamedTuple

from urlchips.checks.rules.secrets.search import Secret
from urlchips.checks.rules.secrets.tables import REDACTED, Kind
from urlchips.quoting.fields import Field
from urlchips.url.splice import Splice, joined


class Hit(NamedTuple):
    start: int
    end: int
    kind: Kind
    name: str
    value: str  # free of the quoting
    stand_in: str = REDACTED  # as it must be written there
    # A `repeat` is a secret only if the same pair is one elsewhere. `base64` and `dump` are `bodies`.
    # A `pause` is nothing: it lets the page take a turn.
    role: Literal["secret", "repeat", "base64", "dump", "pause"] = "secret"

    def moved(self, by: int) -> "Hit":
        return self._replace(start=self.start + by, end=self.end + by)


PAUSE = Hit(0, 0, "random", "", "", role="pause")
Search = Callable[[str], Iterable[Hit]]  # in a text within the text


def hit(text: str, start: int, end: int, kind: Kind, name: str = "") -> Hit:
    return Hit(start, end, kind, name, text[start:end])


def of_secrets(text: str, secrets: Iterable[Secret]) -> Iterator[Hit]:
    return (hit(text, *secret) for secret in secrets)


def moved(hits: Iterable[Hit], by: int) -> Iterator[Hit]:
    return (each.moved(by) for each in hits)


def lifted(hits: Iterable[Hit], field: Field, text: str) -> Iterator[Hit]:
    """Hits in a field of `text`, as hits in `text`."""
    for each in hits:
        splice = joined(text, field.carried([Splice(each.start, each.end, each.stand_in)]))
        yield each._replace(start=splice.start, end=splice.end, stand_in=splice.text)


def outermost(hits: Iterable[Hit]) -> list[Hit]:
    """In text order, and none within another."""
    found: list[Hit] = []
    for each in sorted(hits, key=lambda each: (each.start, -each.end)):
        if not found or each.start >= found[-1].end:
            found.append(each)
        elif each.end > found[-1].end:
            found[-1] = found[-1]._replace(end=each.end)
    return found
