"""How a format writes a link: reading it free of escapes, and writing a changed one the same way."""

import re
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from urlchips.codec.encoding import encode
from urlchips.patterns import regex
from urlchips.url.splice import between


@dataclass(frozen=True)
class Escaping:
    escape: re.Pattern[str] = regex("(?!)")
    meaning: Callable[[str], str] = str  # of one escape
    spell: Callable[[str], str] = str  # a character, so that it is safe anywhere in the link
    # What the format has no escape for is percent-encoded, unless the link had it before.
    unwritable: re.Pattern[str] = regex("(?!)")
    close: Callable[[str], str] = str  # makes sure that what was written is read to its end, and no further
    trusts_raw: bool = True  # whether a character that stood unescaped may do so again

    def free(self, raw: str) -> str:
        return self.escape.sub(lambda match: self.meaning(match[0]), raw)

    def write(self, raw: str, link: str) -> str:
        """`link` in place of `raw`. Its unchanged ends stay as written, and the rest follows their habits."""
        old = Freed(raw, self)
        had = set(old.text)
        link = self.unwritable.sub(lambda char: char[0] if char[0] in had else encode(char[0], "all"), link)
        change = between(old.text, link)
        rest = iter(old.text)
        is_trusted = self.trusts_raw or all(char in rest for char in link)  # Then it has only lost some.
        habits = {char: char for char in had if is_trusted and char in raw}
        habits |= {self.meaning(match[0]): match[0] for match in self.escape.finditer(raw)}
        middle = "".join([habits.get(char) or self.spell(char) for char in change.text])
        start = old.end(change.start)
        written = raw[:start] + middle + raw[max(start, old.start(change.end)) :]
        # Two harmless halves can join to an escape, as `&` and `copy;` do.
        return self.close(written if self.free(written) == link else "".join(map(self.spell, link)))


class Freed:
    """A text without its escapes, and the way back from its offsets to the raw ones."""

    def __init__(self, raw: str, escaping: Escaping) -> None:
        self._after: list[tuple[int, bool]] = []  # each escape's end here, and whether it stands for nothing
        self._shifts = [0]

        def free(match: re.Match[str]) -> str:
            meaning = escaping.meaning(match[0])
            self._shifts.append(self._shifts[-1] + len(match[0]) - len(meaning))
            self._after.append((match.end() - self._shifts[-1], not meaning))
            return meaning

        self.text = escaping.escape.sub(free, raw)

    def start(self, offset: int) -> int:
        return offset + self._shifts[bisect_right(self._after, (offset, True))]

    def end(self, offset: int) -> int:
        """Before a joint between two lines, where `start` is after it."""
        return offset + self._shifts[bisect_right(self._after, (offset, False))]
