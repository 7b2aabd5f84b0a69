"""A list as rows of cells, and the choices by which it is read."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Literal, NamedTuple

from urlchips.checks.finding import Phrase
from urlchips.codec.characters import excerpt
from urlchips.limits import Refusal
from urlchips.lists.layout import Row as Row
from urlchips.lists.layout import filled as filled
from urlchips.lists.layout import header_row, url_column
from urlchips.lists.layout import is_empty as is_empty
from urlchips.lists.layout import is_url as is_url
from urlchips.lists.lines import UNREAD_BYTE, spelled_bytes
from urlchips.lists.remarks import Remark, listed

SAMPLE_ROWS = 200
# A writer pads each row to the table's width. Up to here, that costs little.
_CHEAP_WIDTH = 256
_FREE_PADDING = 5_000_000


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
        raise Refusal("column", name=excerpt(name), choices=listed(self.names))

    def remarking(self, first: Iterable[Remark]) -> "Table":
        """Put remarks before the others, in the same list, as reading the rows may still add to it."""
        remarks = self.remarks if isinstance(self.remarks, list) else list(self.remarks)
        remarks[:0] = first
        return self._replace(remarks=remarks)


def routine(flag: str, value: object) -> Remark:
    """What was found for the delimiter, the header or the column of an ordinary table."""
    return Remark("table", {"choice": Phrase(f"guessed.{flag}"), "value": value}, flag=flag)


def tabulate(
    rows: Iterator[Row],
    delimiter: str,
    source: str = "",
    reading: Reading = Reading(),
    remarks: list[Remark] | None = None,
) -> Table:
    """Find the header and the URL column among the first rows. `with_column` chooses another column."""
    remarks = [] if remarks is None else remarks
    sample = list(islice(rows, SAMPLE_ROWS))
    at = _chosen_header(sample, reading.header) if reading.header else header_row(sample)
    top, data = sample[: at + 1], sample[at + 1 :]
    if any(UNREAD_BYTE.search(cell) for row in top for cell in row):
        top = [[spelled_bytes(cell) for cell in row] for row in top]
        remarks.append(Remark("header-bytes", {}, is_warning=True, flag="encoding"))
    column = url_column(data)
    width = max(_width(sample), (column or 0) + 1)
    body: Iterable[Row] = chain(data, rows)
    if width > _CHEAP_WIDTH:
        body = _not_mostly_padding(body, width)
    header, above = (top[-1], top[:-1]) if top else ((), [])
    table = Table(
        body, column or 0, header, above, width, delimiter, source, column is not None, remarks=remarks
    )
    if not reading.header and (header or width > 1):
        remarks.append(routine("header", at + 1 if header else Phrase("guessed.none")))
    if not reading.column and width > 1:
        remarks.append(routine("column", excerpt(table.names[table.column])))
        others = {i for row in data for i, cell in enumerate(row[:width]) if is_url(cell, surely=True)}
        if others := others - {table.column}:
            names = [name for index, name in enumerate(table.names) if index in others]
            remarks.append(Remark("other-columns", {"names": listed(names)}, flag="column"))
    if titles := [row for row in above if not is_empty(row)]:
        first = excerpt(" ".join(titles[0]).strip())
        remarks.append(Remark("title-rows", {"count": len(titles), "first": first}, flag="header"))
    if wide := next((i for i, row in enumerate(sample, 1) if not is_empty(row[width:])), None):
        remarks.append(Remark("wide-row", {"row": wide, "width": width}))
    return table


def _chosen_header(sample: Sequence[Row], choice: str) -> int:
    choice = choice.strip().lower()
    if choice in ("none", "0"):
        return -1
    numbers = {str(index + 1): index for index, row in enumerate(sample) if not is_empty(row)}
    if choice not in numbers:
        raise Refusal("header", value=excerpt(choice), choices=listed(["none", *numbers]))
    return numbers[choice]


def _width(sample: Sequence[Row]) -> int:
    """That of the widest row, leaving out any that is far wider than most."""
    lengths = sorted(len(row) for row in sample if row) or [1]
    most = max(_CHEAP_WIDTH, 4 * lengths[(len(lengths) - 1) // 2])
    return max(length for length in lengths if length <= most)


def _not_mostly_padding(rows: Iterable[Row], width: int) -> Iterator[Row]:
    spare = _FREE_PADDING
    for row in rows:
        spare += 100 * len(row) - width if row else 0
        if spare < 0:
            raise Refusal("ragged", width=width)
        yield row
