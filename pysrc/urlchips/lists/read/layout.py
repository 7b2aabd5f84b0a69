"""Which row of a table is its header, and which column holds the URLs, judged by content."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from urlchips.lists.table import Row, is_empty
from urlchips.url.scan.likeness import Likeness, is_url, likeness

_LINK_WORD = r"(?:urls?|uris?|links?|href|address(?:es)?|adressen?|pages?|seiten?|loc)"
_LINK_NAME = re.compile(
    rf"""(?ix) (?! (?:no|keine?)\b ) (?:[^\W\d]+[ _-])? {_LINK_WORD} [: ]*
    | (?:\w+\.)+ (?:urls?|uris?|href|loc|location|address|path)"""
)
_MENTIONS_LINKS = re.compile(rf"(?i)(?<![^\W_]){_LINK_WORD}(?![^\W_])")
_MOST_TITLE_ROWS = 20


def has_link(row: Row) -> bool:
    return any(likeness(cell) >= Likeness.HOST for cell in row if cell)


def is_link_name(cell: str) -> bool:
    """Whether the cell is a heading such as `URL`, `Final link` or `page.url`."""
    return len(cell) < 100 and bool(_LINK_NAME.fullmatch(cell.strip()))


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def url_column(rows: Sequence[Row]) -> int | None:
    found = [(index, likeness(cell)) for row in rows for index, cell in enumerate(row) if cell]
    most = (sum(not is_empty(row) for row in rows) - 2) / 3
    # A column that is mostly URLs goes before one with a link here and there, such as a note.
    for needed in (most, 0):
        for least in (Likeness.URL, Likeness.PATH, Likeness.HOST):
            counts = Counter(index for index, grade in found if grade >= least)
            if columns := sorted(index for index, count in counts.items() if count >= needed):
                # Some names end like hosts, as `anna.li` does.
                return max(columns, key=counts.__getitem__) if least is Likeness.HOST else columns[0]
    is_alone = len({index for index, _ in found}) == 1
    return next((index for index, grade in found if grade), None) if is_alone else None


def header_row(sample: Sequence[Row]) -> int:
    """The index of the header, or -1."""
    if (named := _named_header(sample)) is not None:
        return named
    column, is_wide = url_column(sample), any(len(row) > 1 for row in sample)
    if column is None:
        rows = [i for i, row in enumerate(sample[:5]) if is_wide and not is_empty(row)]
    else:
        rows = [i for i in range(_first_data_row(sample, column)) if _cell(sample[i], column).strip()]
    # The header is the fullest row above the data, and of equally full ones the first that has
    # a name for the column. Rows between it and the first URL are data, if bad.
    rows = [i for i in rows if not _shows_url(sample[i])]
    return max(rows, key=lambda i: (filled(sample[i]), -i if is_wide else i), default=-1)


def _cell(row: Row, column: int) -> str:
    return row[column] if column < len(row) else ""


def _shows_url(row: Row) -> bool:
    return any("://" in cell or is_url(cell, surely=True) for cell in row if cell)


def _named_header(sample: Sequence[Row]) -> int | None:
    """A row that says "URL" right above a URL, unless a table has begun before it."""
    rows = [(i, row) for i, row in enumerate(sample[: _MOST_TITLE_ROWS + 1]) if not is_empty(row)]
    linked: list[Row] = []
    has_begun = False
    for (i, row), (_, below) in pairwise(rows):
        if _shows_url(row):
            linked.append(row)
            continue
        is_apart = i > 0 and is_empty(sample[i - 1])
        if len(linked) > 2 or (has_begun and not is_apart):
            return None
        columns = [column for column, cell in enumerate(below) if likeness(cell) >= Likeness.PATH]
        for column in columns:
            name = _cell(row, column)
            is_in_data = any(
                is_url(_cell(above, column)) and filled(above) >= filled(row) for above in linked
            )
            if is_in_data and (has_begun or filled(row) == 1):
                continue
            is_named = is_link_name(name) or (linked and not is_in_data and _MENTIONS_LINKS.search(name))
            if is_named and 2 * filled(row) >= filled(below):
                return i
        has_begun = has_begun or (bool(columns) and filled(row) >= filled(below))
    return None


def _first_data_row(sample: Sequence[Row], column: int) -> int:
    """The first row with a URL in the column, unless that is a report's title naming its site."""
    grades = [likeness(_cell(row, column)) for row in sample]
    least = min(max(grades), Likeness.HOST)
    hits = [i for i, grade in enumerate(grades) if grade >= least]
    fullest = max(filled(sample[i]) for i in hits)
    for hit in hits:
        below = (row for row in sample[hit + 1 : hit + 6] if not is_empty(row))
        following = next(below, ())
        heads = filled(following) >= fullest and not has_link(following)
        if not (filled(sample[hit]) < fullest and heads):
            return hit
    return hits[-1]
