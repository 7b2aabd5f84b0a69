"""Which row of a table is its header, and which column holds the URLs, judged by content."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from urlchips.lists.table import Row, cell, is_empty
from urlchips.patterns import regex
from urlchips.url.scan.likeness import Likeness, is_url, likeness

_LINK_WORD = r"(?:urls?|uris?|links?|href|address(?:es)?|adressen?|pages?|seiten?|loc)"
_LINK_NAME = regex(
    rf"""(?ix) (?! (?:no|keine?)\b ) (?:[^\W\d]+[ _-])? {_LINK_WORD} [: ]*
    | (?:\w+\.)+ (?:urls?|uris?|href|loc|location|address|path)"""
)
_MENTIONS_LINKS = regex(rf"(?i)(?<![^\W_]){_LINK_WORD}(?![^\W_])")
_MOST_TITLE_ROWS, _MOST_LINKED_TITLES = 20, 2


def has_link(row: Row) -> bool:
    return any(likeness(text) >= Likeness.HOST for text in row if text)


def is_link_name(text: str) -> bool:
    """Whether the cell is a heading such as `URL`, `Final link` or `page.url`."""
    return len(text) < 100 and bool(_LINK_NAME.fullmatch(text.strip()))


def filled(row: Row) -> int:
    return sum(bool(text.strip()) for text in row)


def url_column(rows: Sequence[Row]) -> int | None:
    found = [(index, likeness(text)) for row in rows for index, text in enumerate(row) if text]
    most = (sum(not is_empty(row) for row in rows) - 2) / 3
    # A column that is mostly URLs goes before one with a link here and there, such as a note.
    for needed in (most, 0):
        for least in (Likeness.URL, Likeness.PATH, Likeness.HOST):
            counts = Counter(index for index, grade in found if grade >= least)
            if columns := sorted(index for index, count in counts.items() if count >= needed):
                # Some names end like hosts, as `anna.li` does.
                return max(columns, key=counts.__getitem__) if least is Likeness.HOST else columns[0]
    is_alone = len({index for index, _ in found}) == 1
    return next((index for index, grade in found if grade >= Likeness.DOTTED), None) if is_alone else None


def header_row(sample: Sequence[Row]) -> int:
    """The index of the header, or -1."""
    if (named := _named_header(sample)) is not None:
        return named
    column, is_wide = url_column(sample), any(len(row) > 1 for row in sample)
    if column is None:
        rows = [i for i, row in enumerate(sample[:5]) if is_wide and not is_empty(row)]
    else:
        rows = [i for i in range(_first_data_row(sample, column)) if cell(sample[i], column).strip()]
    # The header is the fullest row above the data, and of equally full ones the first that has
    # a name for the column. Rows between it and the first URL are data, if bad.
    rows = [i for i in rows if not _shows_url(sample[i])]
    return max(rows, key=lambda i: (filled(sample[i]), -i if is_wide else i), default=-1)


def _shows_url(row: Row) -> bool:
    return any("://" in text or is_url(text, surely=True) for text in row if text)


def _named_header(sample: Sequence[Row]) -> int | None:
    """A row that says "URL" right above a URL, unless a table has begun before it."""
    rows = [(i, row) for i, row in enumerate(sample[: _MOST_TITLE_ROWS + 1]) if not is_empty(row)]
    linked: list[Row] = []  # the rows so far that show a URL: a report's title, or else data
    has_begun = False  # whether an earlier row could be the header of the one below it
    for (i, row), (_, below) in pairwise(rows):
        if _shows_url(row):
            linked.append(row)
            continue
        follows_a_gap = i > 0 and is_empty(sample[i - 1])
        if len(linked) > _MOST_LINKED_TITLES or (has_begun and not follows_a_gap):
            return None
        columns = [column for column, text in enumerate(below) if likeness(text) >= Likeness.PATH]
        is_full_enough = 2 * filled(row) >= filled(below)
        if is_full_enough and any(_names_links(row, column, linked, has_begun) for column in columns):
            return i
        has_begun = has_begun or (bool(columns) and filled(row) >= filled(below))
    return None


def _names_links(row: Row, column: int, linked: Sequence[Row], has_begun: bool) -> bool:
    name = cell(row, column)
    is_among_data = any(is_url(cell(above, column)) and filled(above) >= filled(row) for above in linked)
    if is_among_data:
        return is_link_name(name) and not has_begun and filled(row) > 1
    is_below_a_title = bool(linked)
    return is_link_name(name) or (is_below_a_title and bool(_MENTIONS_LINKS.search(name)))


def _first_data_row(sample: Sequence[Row], column: int) -> int:
    """The first row with a URL in the column, unless that is a report's title naming its site."""
    grades = [likeness(cell(row, column)) for row in sample]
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
