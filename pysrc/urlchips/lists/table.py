"""A list as rows of cells, and how its header and URL column are found by content."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Literal, NamedTuple

from urlchips.codec.characters import PADDING, excerpt
from urlchips.limits import Refusal
from urlchips.lists.remarks import Remark

Row = Sequence[str]
SAMPLE_ROWS = 200

_SURELY_URL = re.compile(
    r"(?i)[a-z][a-z0-9+.-]*(?:\[?://|\[:\]|:\\/|%(?:25)*3A%(?:25)*2F)|www\.|mailto:|data:[a-z]+/"
)
_PERHAPS_URL = re.compile(r"(?i)/[^\s]*\Z|[\w-]+(?:\[?\.\]?[\w-]+)*\[?\.\]?[^\W\d]{2,}(?::\d+)?(?:[/?#]|\Z)")


class Reading(NamedTuple):
    """The user's choices of how to read a list. What is left empty is found from its content."""

    sheet: str = ""  # or a file in a zip
    encoding: str = ""
    delimiter: str = ""  # a character, or "none"
    header: str = ""  # the number of its row, or "none"
    column: str = ""  # a name, or a number from 1


class Table(NamedTuple):
    rows: Iterable[Row]  # the rows after the header, empty ones included; from a source, read once
    column: int = 0
    header: Row = ()
    above: Sequence[Row] = ()  # a title and empty rows above the header
    width: int = 1
    delimiter: str = ""  # nothing for a plain list
    source: str = ""  # the sheet, or the file in a zip
    has_urls: bool = True
    expected: int = 0  # about how many rows there are, where that is known
    kind: Literal["text", "sitemap", "workbook"] = "text"
    sources: Sequence[str] = ()  # all the sheets or files that can be chosen
    encoding: str = ""  # the label of the one that was used
    remarks: Sequence[Remark] = ()  # Reading the rows may add to them.
    other_urls: Sequence[int] = ()  # columns with further links to check, one a line, as a sitemap's images
    original: bytes = b""  # a workbook, to be written back

    @property
    def names(self) -> list[str]:
        """What to call each column: its header, or else its number."""
        header = [*self.header, *[""] * self.width]
        return [header[index].strip() or str(index + 1) for index in range(self.width)]

    @property
    def first_line(self) -> int:
        """The number that a spreadsheet gives the first of `rows`."""
        return 1 + len(self.above) + bool(self.header)

    def with_column(self, name: str | None) -> "Table":
        """Choose the column by its name, in any case, or by its number from 1."""
        if not name:
            return self
        numbers = [str(index + 1) for index in range(self.width)]
        folded = [known.casefold() for known in self.names]
        for known, wanted in ((self.names, name), (folded, name.strip().casefold()), (numbers, name)):
            if wanted in known:
                return self._replace(column=known.index(wanted), has_urls=True)
        raise Refusal("column", name=excerpt(name), choices=", ".join(map(excerpt, self.names)))


def is_url(cell: str, *, surely: bool = False) -> bool:
    cell = cell[:300].strip(PADDING + "<>")
    return bool(_SURELY_URL.match(cell) or (not surely and _PERHAPS_URL.match(cell)))


def is_empty(row: Row) -> bool:
    return not any(map(str.strip, row))


def filled(row: Row) -> int:
    return sum(bool(cell.strip()) for cell in row)


def tabulate(rows: Iterator[Row], delimiter: str, source: str = "") -> Table:
    """Find the URL column and the header among the first rows."""
    sample = list(islice(rows, SAMPLE_ROWS))
    column = _url_column(sample)
    first = 0 if column is None else _first_data_row(sample, column)
    width = max(map(len, sample), default=1)
    # The header is the fullest row above the data, and of equally full ones the first that has
    # a name for the column. Rows between it and the first URL are data, if bad.
    named = [i for i, row in enumerate(sample[:first]) if "".join(row[column or 0 :][:1]).strip()]
    if column is None and width > 1:
        named = [i for i, row in enumerate(sample[:5]) if not is_empty(row)]
    at = max(named, key=lambda i: (filled(sample[i]), -i if width > 1 else i), default=-1)
    header = sample[at] if at >= 0 else ()
    return Table(
        chain(sample[at + 1 :], rows),
        column or 0,
        header,
        sample[: max(at, 0)],
        max(width, 1),
        delimiter,
        source,
        has_urls=column is not None,
    )


def _url_column(sample: Sequence[Row]) -> int | None:
    width = max(map(len, sample), default=0)
    columns = [[row[i] for row in sample if i < len(row) and row[i].strip()] for i in range(width)]
    rows = sum(not is_empty(row) for row in sample)
    # A column that is mostly URLs goes before one with a link here and there, such as a note.
    for surely, share in ((True, 1 / 3), (False, 1 / 3), (True, 0), (False, 0)):
        for index, cells in enumerate(columns):
            count = sum(is_url(cell, surely=surely) for cell in cells)
            if count and count >= share * (rows - 2):
                return index
    return None


def _first_data_row(sample: Sequence[Row], column: int) -> int:
    """The first row with a URL in the column, unless that is a report's title naming its site."""
    hits = [i for i, row in enumerate(sample) if column < len(row) and is_url(row[column])]
    fullest = max(filled(sample[i]) for i in hits)
    for hit in hits:
        below = (row for row in sample[hit + 1 : hit + 6] if not is_empty(row))
        following = next(below, ())
        heads = filled(following) >= fullest and not any(map(is_url, following))
        if not (filled(sample[hit]) < fullest and heads):
            return hit
    return hits[-1]
