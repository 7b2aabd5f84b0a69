"""The elements of a workbook's part, one by one, in little memory whatever else the part holds.

`iterparse` keeps each element that its caller doesn't clear, and sets no limit on one element. Here the
tree is built piece by piece, and all that is complete is taken out of it after each piece. Prefixes aren't
resolved, as a long namespace would be copied into every name.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, NoReturn
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from urlchips.codec.characters import excerpt
from urlchips.limits import Refusal

_PIECE = 1 << 14
_LONGEST_ELEMENT = 4_000_000  # bytes; a row that fills all of Excel's columns takes about a quarter
_MOST_NAMES, _LONGEST_NAME = 5000, 200  # The parser keeps the name of each kind of element and attribute.
_DEEPEST = 100
_MOST_UNWANTED = 1_500_000  # A full sheet may have a merged cell in each row.

_Path = tuple[str, ...]


class Part(NamedTuple):
    name: str
    xml: bytes

    def bloated(self) -> Refusal:
        return Refusal("workbook-bloated", part=excerpt(self.name, 80))


@lru_cache(maxsize=256)
def local(name: str) -> str:
    """Without its prefix."""
    return name.rpartition(":")[2]


def relation_id(element: Element) -> str:
    return next((value for name, value in element.items() if name.endswith(":id")), "")


def elements(part: Part, *paths: str, most: int | None = None) -> Iterator[Element]:
    """Those at the `paths` below the root, such as `sheetData/row`. More than `most` are refused."""
    for count, element in enumerate(_Reader(part, paths), 1):
        if most is not None and count > most:
            raise part.bloated()
        yield element


class _Reader:
    def __init__(self, part: Part, paths: tuple[str, ...]) -> None:
        self._part = part
        self._wanted = {tuple(path.split("/")) for path in paths}
        self._on_the_way = {path[:end] for path in self._wanted for end in range(len(path))}
        self._pending = 0  # bytes that were parsed since anything was taken out
        self._unwanted = 0

    def __iter__(self) -> Iterator[Element]:
        builder, xml, done = TreeBuilder(), self._part.xml, 0
        holder = builder.start("holder", {})  # A builder hands its root over only at the end.
        names: dict[str, str] = {}
        parser = expat.ParserCreate(intern=names)
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = builder.start, builder.end
        parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = builder.data, _refuse_doctype
        while done < len(xml):
            # Expat reads an unfinished tag anew with each piece, so the pieces grow while nothing ends.
            size, known = min(max(_PIECE, self._pending), _LONGEST_ELEMENT // 4), len(names)
            parser.Parse(xml[done : done + size], done + size >= len(xml))
            done, self._pending = done + size, self._pending + size
            if len(names) > _MOST_NAMES or (len(names) > known and max(map(len, names)) > _LONGEST_NAME):
                raise self._part.bloated()
            for root in holder:
                yield from self._taken(root, (), is_open=done < len(xml))
            if self._pending > _LONGEST_ELEMENT or self._unwanted > _MOST_UNWANTED:
                raise self._part.bloated()

    def _taken(self, parent: Element, path: _Path, *, is_open: bool) -> Iterator[Element]:
        """Empties `parent`. While it is open, its last child may be so too, and stays."""
        if len(path) > _DEEPEST:
            raise self._part.bloated()
        if complete := parent[:-1] if is_open else parent[:]:
            del parent[: len(complete)]
            self._pending = 0
        for child in complete:
            below = (*path, local(child.tag))
            if below in self._wanted:
                yield child
            elif below in self._on_the_way:
                yield from self._taken(child, below, is_open=False)
            else:
                self._unwanted += 1
        for last in parent:
            if (below := (*path, local(last.tag))) not in self._wanted:
                yield from self._taken(last, below, is_open=True)


def _refuse_doctype(*_: object) -> NoReturn:
    """No workbook has one, and its entities could multiply the text."""
    raise Refusal("file-damaged")
