"""A command's words, each with its place and its quoting.

`shlex` gives no places, and knows neither `$'…'` nor cmd. `bashlex` is unmaintained, and knows no cmd either.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from urlchips.codec.sets import compiled
from urlchips.patterns import regex
from urlchips.quoting.shells import Quoting, Shell
from urlchips.url.parts import Span
from urlchips.url.splice import Splice

_REDIRECTION = regex(r"#|[0-9]>")


class Piece(NamedTuple):
    start: int
    end: int
    text: str
    kind: str  # the name of its token's group
    quoting: Quoting

    @property
    def may_join(self) -> bool:
        """Whether what is written after it could change its meaning, as `1` would that of `\\x4`."""
        return self.kind in ("loose", "expansion") or (
            self.kind == "escape" and 2 < self.end - self.start < 6
        )


class Word:
    """A `Field`. Its quotes belong to no piece, so an edit leaves them all in place."""

    def __init__(self, shell: Shell, text: str, start: int) -> None:
        self.shell, self.start, self.end = shell, start, start
        self.pieces: list[Piece] = []
        bare = quoting = shell.quotings["bare"]
        empty = Piece(start, start, "", "plain", bare)
        while token := compiled(f"(?xs){quoting.token}").match(text, self.end):
            kind, self.end = token.lastgroup or "", token.end()
            if kind == "close":
                quoting = bare
            elif kind in shell.quotings:
                quoting = shell.quotings[kind]
                empty = Piece(self.end, self.end, "", "plain", quoting)
            elif meant := quoting.meaning(token[0]) if kind == "escape" else token[0]:
                self.pieces.append(Piece(*token.span(), meant, kind, quoting))
        self.pieces = self.pieces or [empty]
        self.is_closed = quoting is bare
        self.text = "".join([piece.text for piece in self.pieces])
        self._edges = [0, *accumulate(len(piece.text) for piece in self.pieces)]

    @property
    def expansions(self) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind == "expansion"]

    @property
    def has_bare_ampersand(self) -> bool:
        bare = self.shell.quotings["bare"]
        return any(each.quoting is bare and each.kind == "plain" and "&" in each.text for each in self.pieces)

    def _index(self, offset: int) -> int:
        return min(max(bisect_right(self._edges, offset) - 1, 0), len(self.pieces) - 1)

    def _stretches(self, start: int, end: int) -> Iterator[tuple[int, int, int]]:
        """Each piece's share of this, with its index. An empty stretch belongs to the piece before."""
        first = self._index(start - (start == end))
        for index in range(first, max(self._index(end - 1), first) + 1):
            piece, edge = self.pieces[index], self._edges[index]
            left, right = max(start - edge, 0), min(end - edge, len(piece.text))
            if piece.kind == "escape":
                yield index, piece.end if left else piece.start, piece.end if right else piece.start
            else:
                yield index, piece.start + left, piece.start + right

    def span(self, start: int, end: int) -> Span:
        stretches = list(self._stretches(start, end))
        return stretches[0][1], stretches[-1][2]

    def carried(self, splices: Sequence[Splice]) -> list[Splice]:
        carried: list[Splice] = []
        for splice in splices:
            (index, start, end), *others = self._stretches(splice.start, splice.end)
            quoting, before = self.pieces[index].quoting, self.pieces[self._index(splice.start - 1)]
            joint = quoting.joint if before.end == start and before.may_join else ""
            if (start, others[-1][2] if others else end) == (self.start, self.end) and not splice.text:
                joint = self.shell.quote * 2
            carried += [Splice(start, end, joint + quoting.spell(splice.text))]
            carried += (Splice(left, right, "") for _, left, right in others)
        return carried


def words(shell: Shell, text: str, at: int) -> Iterator[Word]:
    """Those from `at` up to the command's end."""
    while not _REDIRECTION.match(text, at) and (word := Word(shell, text, at)).end > at:
        yield word
        if not (gap := compiled(shell.gap).match(text, word.end)):
            return
        at = gap.end()


def quoted(shell: Shell, text: str) -> str:
    return shell.quote + shell.quotings[shell.quoted].spell(text) + shell.quote
