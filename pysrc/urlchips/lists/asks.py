"""What the user asks about a whole list in the page."""

from collections.abc import Mapping
from typing import NamedTuple

from urlchips.codec.decoding import decode
from urlchips.codec.encoding import encode
from urlchips.lists.summaries.duplicates import LEEWAYS, Loose


class Asks(NamedTuple):
    loose: Loose = frozenset()
    against: int | None = None  # a column
    removed: frozenset[str] = frozenset()  # parameters

    def handed(self) -> dict[str, str]:
        return {
            "x-loose": ",".join(sorted(self.loose)),
            "x-against": "" if self.against is None else str(self.against),
            "x-removed": ",".join(map(encode, sorted(self.removed))),
        }


def taken_over(link: Mapping[str, str]) -> Asks:
    against = link.get("x-against", "")[:6]
    return Asks(
        frozenset(name for name in LEEWAYS if name in link.get("x-loose", "").split(",")),
        int(against) if against.isdecimal() else None,
        frozenset(map(decode, filter(None, link.get("x-removed", "").split(",")))),
    )
