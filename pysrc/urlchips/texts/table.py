"""Links in the cells of a CSV file. The reader of lists says where the cells are."""

import csv
import re
from collections.abc import Iterator

from urlchips.files.lines import text_lines
from urlchips.lists.read.delimited import from_lines
from urlchips.lists.read.records import records
from urlchips.texts import keys, values
from urlchips.texts.escaping import Escaping
from urlchips.texts.link import Link, inside
from urlchips.texts.read_back import Malformed
from urlchips.url.scan import starts

_SIGN = re.compile(starts.SIGN)
_QUOTED = Escaping(re.compile('""'), lambda _: '"', lambda char: '""' if char == '"' else char)


def find(text: str) -> Iterator[Link]:
    delimiter, is_sure = _delimiter(text)
    unquoted = Escaping(unwritable=re.compile(rf'[\r\n"{re.escape(delimiter or ",;")}]'))
    at, source = 0, None
    for row in records(text_lines(text), delimiter):
        source = source if at else keys.source_column(row)
        for column, cell in enumerate(row):
            is_quoted = text.startswith(quoted := '"' + cell.replace('"', '""') + '"', at)
            start, end = at + is_quoted, at + (len(quoted) - 1 if is_quoted else len(cell))
            if _SIGN.search(cell):
                # Where a comma may be the link's or the table's, the scanner keeps what follows it.
                is_whole = is_quoted or is_sure or not (delimiter or re.search("[,;\t]", cell))
                in_cell = values.find_whole if is_whole else values.find
                links = inside(text, start, end, _QUOTED if is_quoted else unquoted, in_cell)
                yield from (link._replace(doubt="key") if column == source else link for link in links)
            at = end + is_quoted + 1
        at -= bool(row)
        at += 2 if text.startswith("\r\n", at) else 1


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
