"""Lines of text to a table: a plain list, or CSV with a comma, semicolon or tab."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from urlchips import limits
from urlchips.lists.table import SAMPLE_ROWS, Row, Table, is_empty, is_url, tabulate

_SEP_LINE = re.compile(r'(?i)"?sep=(.)"?[,;\t]*')
# Above a plain list, any other line may be a bad row, which must not drop out.
_LIST_HEADER = re.compile(
    r"(?i)(?:[^\W\d]+ )?(?:urls?|uris?|links?|address(?:es)?|adressen?|pages?|seiten?|loc)[: ]*"
)
_PARAMETER = re.compile(r"(?:^|[?&])\w+=")
_MOST_LINES_IN_A_ROW = 1000


def from_lines(lines: Iterator[str], *, is_csv: bool) -> Table:
    """`lines` keep their line endings. Only `is_csv` makes a table of what has no tab or header."""
    csv.field_size_limit(limits.FILE_BYTES)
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
    if fits[delimiter] > (0, 0, 0):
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
    """CSV rows. A quote that is never closed spoils its own line and not the ones after it."""
    source, pending = iter(lines), list[str]()
    while True:
        taken: list[str] = []
        try:
            for row in csv.reader(_feed(pending, source, taken), delimiter=delimiter, strict=True):
                taken.clear()
                yield row
        except csv.Error:
            line = taken[0].rstrip("\r\n")
            whole = line.count('"') % 2 == 0
            yield next(csv.reader([line], delimiter=delimiter)) if whole else line.split(delimiter)
            pending += reversed(taken[1:])
        else:
            return


def _feed(pending: list[str], source: Iterator[str], taken: list[str]) -> Iterator[str]:
    while len(taken) < _MOST_LINES_IN_A_ROW:
        line = pending.pop() if pending else next(source, None)
        if line is None:
            return
        taken.append(line)
        yield line


def _fit(sample: list[str], delimiter: str, *, is_csv: bool) -> tuple[int, int, float]:
    """How well a delimiter explains the sample: URLs in cells, a header, equal column counts."""
    rows = [row for row in records(sample, delimiter) if not is_empty(row)]
    first = next((i for i, row in enumerate(rows) if any(map(is_url, row))), None)
    above, data = (rows[:first], rows[first:]) if first is not None else (rows[:1], rows[1:])
    if not data:
        return 0, 0, 0
    width, count = Counter(map(len, data)).most_common(1)[0]
    share = count / len(data)
    has_header = any(len(row) == width for row in rows[: len(above) + 3] if not any(map(is_url, row)))
    if width < 2 or share < (0.3 if has_header else 0.8):
        return 0, 0, 0
    if first is None and (share < 1 or not (is_csv or delimiter == "\t")):
        return 0, 0, 0  # lines of prose to encode
    if delimiter != "\t" and not has_header:
        # One heading over links that all hold a comma is still one column.
        cuts_links = above and is_url(data[0][0]) and '"' not in "".join(sample)
        if not is_csv or cuts_links or all(map(_is_one_link, data)):
            return 0, 0, 0
    return 1 + (first is not None), has_header, share


def _is_one_link(row: Row) -> bool:
    """Whether the cells after a link go on with its parameters, as in `?ids=1,2&page=3`."""
    rest = ",".join(row[1:])
    return (
        is_url(row[0]) and bool(_PARAMETER.search(rest)) and " " not in rest and not any(map(is_url, row[1:]))
    )
