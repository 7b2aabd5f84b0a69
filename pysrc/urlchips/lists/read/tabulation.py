"""Rows of cells to a table: its header, its width and its column of URLs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from urlchips.codec.characters import excerpt
from urlchips.codec.sets import UNREAD_BYTE
from urlchips.files.lines import spelled_bytes
from urlchips.files.remarks import Remark, listed
from urlchips.limits import Refusal
from urlchips.lists.read.layout import header_row, url_column
from urlchips.lists.read.own_columns import own_columns
from urlchips.lists.table import SAMPLE_ROWS, Reading, Row, Table, is_empty
from urlchips.messages import Phrase
from urlchips.url.scan.likeness import is_url

# A writer pads each row to the table's width. Up to here, that costs little.
_CHEAP_WIDTH = 256
_FREE_PADDING = 5_000_000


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
    if own := own_columns(header, data, table.column):
        table = table._replace(own_columns=own)
        remarks.append(Remark("own-columns", {"names": listed(header[own.start : own.stop])}))
    if not reading.header and (header or width > 1):
        remarks.append(routine("header", at + 1 if header else Phrase("guessed.none")))
    if not reading.column and width > 1:
        remarks.append(routine("column", excerpt(table.names[table.column])))
        others = {i for row in data for i, cell in enumerate(row[:width]) if is_url(cell, surely=True)}
        if others := others - {table.column, *own}:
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
