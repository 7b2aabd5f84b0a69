"""Links in the cells of a CSV file. The reader of lists says where the cells are."""

import csv
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from urlchips.files.lines import text_lines
from urlchips.lists.read.delimited import from_lines
from urlchips.lists.read.records import records
from urlchips.lists.table import is_empty
from urlchips.patterns import regex
from urlchips.quoting.escaping import Escaping
from urlchips.texts import keys, values
from urlchips.texts.link import Link, inside
from urlchips.texts.read_back import Malformed
from urlchips.url.scan import starts

_SIGN = regex(starts.SIGN)
_QUOTED = Escaping(regex('""'), lambda _: '"', lambda char: '""' if char == '"' else char)
# Unlike in a sentence, no space follows a delimiter.
_HEADINGS = regex(r"""[\w "()/.-]{0,40}(?:[,;\t](?! )[\w "()/.-]{0,40}){1,200}""")
_TITLE_LINES = 10


class Headings(NamedTuple):
    names: Sequence[str]
    fits_all_rows: bool  # Each row below them has as many cells, but for a last one such as a total.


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


def headings(text: str) -> Headings | None:
    """Those near the start of a text of no known format, if it has any."""
    at, mark = _line_of_headings(text)
    if not mark:
        return None
    rows = records(islice(text_lines(text), at, None), mark)
    names, widths = next(rows), [len(row) for row in rows if not is_empty(row)]
    return Headings(names, set(widths[:-1] or widths) == {len(names)} and _delimiter(text)[0] == mark)


def _line_of_headings(text: str) -> tuple[int, str]:
    """Its index and its delimiter. A line with a number in a cell is data, as in a file of cookies."""
    for at, line in enumerate(islice(text_lines(text), _TITLE_LINES)):
        if _HEADINGS.fullmatch(line := line.rstrip("\r\n")):
            mark = next(char for char in line if char in ",;\t")
            names = [name.strip('"') for name in line.split(mark) if name]
            if len(names) > 1 and not any(map(str.isdigit, names)):
                return at, mark
    return 0, ""


def _delimiter(text: str) -> tuple[str, bool]:
    """Nothing for one column. Also whether that is beyond doubt."""
    table = from_lines(text_lines(text), is_csv=True)
    if table.width == 1:
        return "" if table.has_urls else _line_of_headings(text)[1], False
    return table.delimiter, not any(remark.code == "links-cut" for remark in table.remarks)


def structure(text: str) -> Iterator[str]:
    reader = csv.reader(text_lines(text), delimiter=_delimiter(text)[0] or "\x1f")
    try:
        for row in reader:
            yield from (*row, "\n")
    except csv.Error:
        raise Malformed(reader.line_num) from None
