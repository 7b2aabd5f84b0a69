"""Lines of text to a table: a plain list, or CSV with a comma, semicolon or tab.

The `csv` module won't do. It reads a long cell only after `csv.field_size_limit` has been raised for the
whole program, and after a stray quote it drops characters, swallows the following rows or gives up.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from urlchips.lists.table import SAMPLE_ROWS, Row, Table, is_empty, is_url, tabulate

_SEP_LINE = re.compile(r'(?i)"?sep=(.)"?[,;\t]*')
# Above a plain list, any other line may be a bad row, which must not drop out.
_LIST_HEADER = re.compile(
    r"(?i)(?:[^\W\d]+ )?(?:urls?|uris?|links?|address(?:es)?|adressen?|pages?|seiten?|loc)[: ]*"
)
_PARAMETER = re.compile(r"(?:^|[?&])\w+=")
_MOST_LINES_IN_A_ROW = 1000  # how long a stream is held up by a quote that is never closed


class _Fit(NamedTuple):
    """How well a delimiter explains a sample. The greater fit is the better, field by field."""

    is_table: bool = False
    has_urls: bool = False
    has_header: bool = False
    even_share: float = 0  # of the rows, those with the commonest number of cells


def from_lines(lines: Iterator[str], *, is_csv: bool) -> Table:
    """`lines` keep their line endings. Only `is_csv` makes a table of what has no tab or header."""
    sample = _up_to_content(lines)
    first = sample[-1].rstrip("\r\n") if sample else ""
    if sep := _SEP_LINE.fullmatch(first):
        return tabulate(records(lines, sep[1]), sep[1])
    # A stream that starts with a bare link is answered at once, without waiting for a sample.
    if not is_csv and is_url(first, surely=True) and "\t" not in first.strip():
        return Table(_plain(chain(sample, lines)))
    sample += islice(lines, SAMPLE_ROWS)
    everything = chain(sample, lines)
    fits = {delimiter: _fit(sample, delimiter, is_csv=is_csv) for delimiter in "\t;,"}
    delimiter = max(fits, key=fits.__getitem__)
    if fits[delimiter].is_table:
        return tabulate(records(everything, delimiter), delimiter)
    if is_csv or (first.startswith('"') and first.endswith('"')):
        table = tabulate((_one_cell(line) for line in everything), ",")
        return table if table.header else table._replace(delimiter="")
    has_urls = any(map(is_url, sample))
    if has_urls and _LIST_HEADER.fullmatch(first.strip()):
        return tabulate(_plain(everything), "")
    return Table(_plain(everything), has_urls=has_urls)


def _up_to_content(lines: Iterator[str]) -> list[str]:
    taken = []
    for line in lines:
        taken.append(line)
        if line.strip():
            break
    return taken


def _plain(lines: Iterable[str]) -> Iterator[Row]:
    return ((line.rstrip("\r\n"),) for line in lines)


def _one_cell(line: str) -> Row:
    cell = line.rstrip("\r\n")
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return (cell[1:-1].replace('""', '"') if is_quoted else cell,)


def records(lines: Iterable[str], delimiter: str) -> Iterator[Row]:
    """CSV rows, as in RFC 4180. Only an open quote makes it read beyond a row's first line.

    A badly quoted cell, such as `"Heroes" album`, keeps its quotes. A quote that is never closed
    spoils its own line and not the ones after it.
    """
    source = iter(lines)
    unread: list[str] = []  # lines searched in vain for a closing quote, the next one last

    def next_line() -> str | None:
        return unread.pop() if unread else next(source, None)

    while (line := next_line()) is not None:
        text = line.rstrip("\r\n")
        if '"' not in text:
            yield text.split(delimiter) if text else []
        else:
            yield _all_quoted(text, delimiter) or _row(line, delimiter, next_line, unread)


def _all_quoted(text: str, delimiter: str) -> Row | None:
    """The quick way through crawlers' exports, which quote every cell, if no cell holds a quote."""
    if not text[0] == text[-1] == '"':
        return None
    cells = text[1:-1].split(f'"{delimiter}"')
    return cells if text.count('"') == 2 * len(cells) else None


def _row(line: str, delimiter: str, next_line: Callable[[], str | None], unread: list[str]) -> Row:
    """The row that starts with `line`.

    The time is linear, although a failed search for a closing quote is taken back: what it passed
    holds quotes only in pairs, so no cell there can start another long search.
    """
    cells: list[str] = []
    at, lines_left = 0, _MOST_LINES_IN_A_ROW - 1
    while True:
        if not line.startswith('"', at):
            end = line.find(delimiter + '"', at)
            if end < 0:
                return cells + line[at:].rstrip("\r\n").split(delimiter)
            cells += line[at:end].split(delimiter)
            at = end + 1
        last, close = line, _closing_quote(line, at + 1)
        further: list[str] = []
        while close < 0 and len(further) < lines_left and (following := next_line()) is not None:
            further.append(following)
            last, close = following, _closing_quote(following, 0)
        if close >= 0 and last[close + 1 : close + 2] in (delimiter, "\r", "\n", ""):
            quoted = (
                "".join([line[at + 1 :], *further[:-1], last[:close]]) if further else line[at + 1 : close]
            )
            cells.append(quoted.replace('""', '"'))
            line, end, lines_left = last, close + 1, lines_left - len(further)
            if not line.startswith(delimiter, end):
                return cells
        else:
            unread += reversed(further)
            # A quote on a later line or right after a delimiter opens another cell.
            is_closed = close >= 0 and not further and line[close - 1] != delimiter
            end = line.find(delimiter, close if is_closed else at)
            if end < 0:
                return [*cells, line[at:].rstrip("\r\n")]
            cells.append(line[at:end])
        at = end + 1


def _closing_quote(line: str, start: int) -> int:
    """Where the first quote is that isn't doubled, or -1."""
    at = line.find('"', start)
    while at >= 0 and line.startswith('"', at + 1):
        at = line.find('"', at + 2)
    return at


def _fit(sample: list[str], delimiter: str, *, is_csv: bool) -> _Fit:
    rows = [row for row in records(sample, delimiter) if not is_empty(row)]
    first = next((i for i, row in enumerate(rows) if any(map(is_url, row))), None)
    above, data = (rows[:first], rows[first:]) if first is not None else (rows[:1], rows[1:])
    if not data:
        return _Fit()
    width, count = Counter(map(len, data)).most_common(1)[0]
    share = count / len(data)
    has_header = any(len(row) == width for row in rows[: len(above) + 3] if not any(map(is_url, row)))
    if width < 2 or share < (0.3 if has_header else 0.8):
        return _Fit()
    if first is None and (share < 1 or not (is_csv or delimiter == "\t")):
        return _Fit()  # lines of prose to encode
    if delimiter != "\t" and not has_header:
        # One heading over links that all hold a comma is still one column.
        cuts_links = above and is_url(data[0][0]) and '"' not in "".join(sample)
        if not is_csv or cuts_links or all(map(_is_one_link, data)):
            return _Fit()
    return _Fit(is_table=True, has_urls=first is not None, has_header=has_header, even_share=share)


def _is_one_link(row: Row) -> bool:
    """Whether the cells after a link go on with its parameters, as in `?ids=1,2&page=3`."""
    rest = ",".join(row[1:])
    return (
        is_url(row[0]) and bool(_PARAMETER.search(rest)) and " " not in rest and not any(map(is_url, row[1:]))
    )
