"""Which columns hold the old and the new addresses."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from urlchips.codec.characters import excerpt
from urlchips.files.remarks import Remark, listed
from urlchips.limits import Refusal
from urlchips.lists.table import Row, Table, cell
from urlchips.patterns import regex
from urlchips.url.scan.likeness import Likeness, likeness

_NOUN = "(?:urls?|uris?|links?|path|pfad|adresse|seite)?"
_OLD = regex(
    rf"(?:old|from|source|src|original|previous|former|before|existing|legacy|alt(?:e[rs]?)?|von|quelle?|vorher|bisher\w*){_NOUN}"
)
_NEW = regex(
    rf"(?:new|to|target|dest|destination|after|future|(?:zu)?künftige?|neu(?:e[rs]?)?|nach|nachher|ziel|\w+sziel){_NOUN}"
)
# Alone it heads the targets, but not in "Redirect from".
_REDIRECT = regex(rf"(?:redirect|weiterleitungs?|umleitungs?){_NOUN}")
_PLANNED = regex(rf"(?:final|staging|proposed|planned|geplante?|endgültige?){_NOUN}")
_LINKS = regex(r"urls?|uris?|links?|paths?|pfad|address|adresse|status")
_HOST = regex(r"host(?:name)?|(?:sub)?domain|domäne|(?:web)?site")
_WORD_BREAK = regex(r"[\W\d_]+|(?<=[a-z])(?=[A-Z])")


class Columns(NamedTuple):
    old: int
    new: int
    is_named: bool = False  # whether the header says that these are old and new
    is_vouched: bool = False  # whether the user called one by its heading, so that there is a header

    def remark(self, table: Table) -> Remark:
        old, new = (excerpt(table.names[index]) for index in (self.old, self.new))
        return Remark("redirect-columns", {"old": old, "new": new})


def find(
    table: Table, sample: Sequence[Row], old: int | None = None, new: int | None = None
) -> Columns | None:
    """Those that aren't given: by the header's words, or else the first with addresses."""
    shares = [_share_of_addresses(sample, column) for column in range(table.width)]
    filled = [column for column, share in enumerate(shares) if share and share >= 0.5]
    # A named column may have a few bad cells, or none at all in the first rows.
    possible = [*filled, *(column for column, share in enumerate(shares) if share is None or 0 < share < 0.5)]

    def named(words: re.Pattern[str], *taken: int | None) -> int | None:
        free = (column for column in possible if column not in taken)
        return next((column for column in free if _says(cell(table.header, column), words)), None)

    if old is None:
        old = named(_OLD, new)
    for words in (_NEW, _REDIRECT, _PLANNED):
        new = named(words, old) if new is None else new
    is_named = old is not None and new is not None
    rest = (column for column in filled if column not in (old, new))
    old = next(rest, None) if old is None else old
    new = next(rest, None) if new is None else new
    return None if old is None or new is None else Columns(old, new, is_named)


def choose(table: Table, sample: Sequence[Row], old: str, new: str) -> Columns:
    """Each is a name, a number from 1, or nothing."""
    given = [table.with_column(name).column if name else None for name in (old, new)]
    if columns := find(table, sample, *given):
        is_by_heading = any(name and not name.isdecimal() for name in (old, new))
        return columns._replace(is_vouched=is_by_heading)
    raise Refusal("redirect-columns", choices=listed(table.names))


def rivals(table: Table, sample: Sequence[Row], columns: Columns, old: str, new: str) -> list[Remark]:
    """About columns that could as well have been chosen, where the user didn't choose."""
    others = [at for at in range(table.width) if at not in columns[:2] and _share_of_addresses(sample, at)]
    return [
        Remark("redirect-rival", {"name": excerpt(table.names[at])}, is_warning=True, flag=flag)
        for given, words, flag in ((old, _OLD, "from"), (new, _NEW, "to"))
        for at in others
        if not given and _says(cell(table.header, at), words)
    ]


def unused_hosts(table: Table, rows: Sequence[Row], columns: Columns) -> list[Remark]:
    """Some tables keep the host of each old path in a column of its own."""
    paths = [row for row in rows if cell(row, columns.old).lstrip().startswith("/")]
    return [
        Remark("redirect-host-column", {"name": excerpt(table.names[at])}, is_warning=True)
        for at in range(table.width)
        if at not in columns[:2]
        and _says(cell(table.header, at), _HOST)
        and any("." in cell(row, at) for row in paths)
    ]


def is_address(text: str) -> bool:
    return text.lstrip().startswith("/") or likeness(text) >= Likeness.PATH


def is_heading(text: str) -> bool:
    return any(_says(text, words) for words in (_OLD, _NEW, _REDIRECT, _LINKS))


def _says(name: str, words: re.Pattern[str]) -> bool:
    return any(words.fullmatch(word.lower()) for word in _WORD_BREAK.split(name[:100]))


def _share_of_addresses(sample: Sequence[Row], column: int) -> float | None:
    cells = [text for row in sample if (text := cell(row, column).strip())]
    return sum(map(is_address, cells)) / len(cells) if cells else None
