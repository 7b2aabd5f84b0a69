"""Links in the cells of a CSV file. The reader of lists says where the cells are."""

import csv
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from urlchips.files.lines import text_lines
from urlchips.lists.read.delimited import from_lines
from urlchips.lists.read.records import records
from urlchips.patterns import regex
from urlchips.quoting.escaping import Escaping
from urlchips.texts import keys, values
from urlchips.texts.link import Link, inside
from urlchips.texts.read_back import Malformed
from urlchips.url.scan import starts

_SIGN = regex(starts.SIGN)
_QUOTED = Escaping(regex('""'), lambda _: '"', lambda char: '""' if char == '"' else char)


class Cell(NamedTuple):
    row: Sequence[str]
    column: int
    start: int  # inside any quotes
    end: int
    escaping: Escaping
    is_whole: bool  # or else a comma after it may be its own


def cells(text: str) -> Iterator[Cell]:
    delimiter, is_sure = _delimiter(text)
    unquoted = Escaping(unwritable=re.compile(rf'[\r\n"{re.escape(delimiter or ",;")}]'))
    at = 0
    for row in records(text_lines(text), delimiter):
        for column, cell in enumerate(row):
            is_quoted = text.startswith(quoted := '"' + cell.replace('"', '""') + '"', at)
            start, end = at + is_quoted, at + (len(quoted) - 1 if is_quoted else len(cell))
            is_whole = is_quoted or is_sure or not (delimiter or re.search("[,;\t]", cell))
            yield Cell(row, column, start, end, _QUOTED if is_quoted else unquoted, is_whole)
            at = end + is_quoted + 1
        at -= bool(row)
        at += 2 if text.startswith("\r\n", at) else 1


def find(text: str) -> Iterator[Link]:
    source = None
    for row, column, start, end, escaping, is_whole in cells(text):
        if start <= 1 and not column:
            source = keys.source_column(row)
        if _SIGN.search(row[column]):
            # Where a comma may be the link's or the table's, the scanner keeps what follows it.
            links = inside(text, start, end, escaping, values.find_whole if is_whole else values.find)
            yield from (link._replace(doubt="key") if column == source else link for link in links)


def header(text: str) -> list[str]:
    """As the reader of lists finds it, also below a title. Nothing, if it finds none."""
    return list(from_lines(text_lines(text), is_csv=True).header)


def _delimiter(text: str) -> tuple[str, bool]:
    """Nothing for one column. Also whether that is beyond doubt."""
    table = from_lines(text_lines(text), is_csv=True)
    if table.width == 1:
        return "", False
    return table.delimiter, not any(remark.code == "links-cut" for remark in table.remarks)


def structure(text: str) -> Iterator[str]:
    reader = csv.reader(text_lines(text), delimiter=_delimiter(text)[0] or "\x1f")
    try:
        for row in reader:
            yield from (*row, "\n")
    except csv.Error:
        raise Malformed(reader.line_num) from None
