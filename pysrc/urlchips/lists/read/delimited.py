"""Lines of text to a table: a plain list, or CSV with a comma, semicolon or tab."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from urlchips.codec.characters import excerpt
from urlchips.files.remarks import Remark
from urlchips.limits import Refusal
from urlchips.lists.read.layout import has_link, is_link_name
from urlchips.lists.read.records import records
from urlchips.lists.read.tabulation import routine, tabulate
from urlchips.lists.table import SAMPLE_ROWS, Reading, Row, Table, is_empty
from urlchips.messages import Phrase
from urlchips.patterns import regex
from urlchips.url.scan.likeness import is_url

_SEP_LINE = regex(r'(?i)"?sep=([^"])"?[,;\t]*')
_NAMED = {"tab": "\t", "comma": ",", "semicolon": ";", "space": " ", "none": ""}
# How a link goes on after a comma: `?ids=1,2&page=3`, `/a,1,2.html`, `/@52.5,13.4,15z/data=…`
_REST_OF_LINK = regex(r"(?:^|[?&/])\w+=|\.(?:s?html?|php|aspx?|jsp)\Z")


class _Fit(NamedTuple):
    """How well a delimiter explains a sample. The greater fit is the better, field by field."""

    is_table: bool = False
    has_urls: bool = False
    has_header: bool = False
    even_share: float = 0  # of the rows, those with the commonest number of cells


def from_lines(lines: Iterator[str], *, is_csv: bool, reading: Reading = Reading()) -> Table:
    """`lines` keep their line endings. Only `is_csv` makes a table of what has no tab or header."""
    delimiter = chosen_delimiter(reading.delimiter)
    sample = _up_to_content(lines)
    first = sample[-1].rstrip("\r\n") if sample else ""
    if sep := _SEP_LINE.fullmatch(first):
        sample, delimiter = [], sep[1] if delimiter is None else delimiter
    # A stream that starts with a bare link is answered at once, without waiting for a sample.
    is_bare = not is_csv and is_url(first, surely=True) and "\t" not in first.strip()
    if is_bare and not delimiter and reading.header in ("", "none"):
        return Table(_plain(chain(sample, lines)), remarks=[])
    if delimiter is None:
        fits = {each: _fit(_kept(sample, lines), each, is_csv=is_csv) for each in "\t;,"}
        best = max(fits, key=fits.__getitem__)
        delimiter = best if fits[best].is_table else ""
    if delimiter:
        return _columns(sample, lines, delimiter, reading, is_guessed=not (sep or reading.delimiter))
    if is_csv or (first.startswith('"') and first.endswith('"')):
        return _one_column(chain(sample, lines), reading)
    start = list(islice(_kept(sample, lines), SAMPLE_ROWS))
    has_urls = any(map(is_url, start))
    # Above a plain list, any other line than a name for links may be a bad row, which must not drop out.
    if reading.header or (has_urls and is_link_name(first)):
        return tabulate(_plain(chain(sample, lines)), "", reading=reading)
    return Table(_plain(chain(sample, lines)), has_urls=has_urls, remarks=[])


def chosen_delimiter(choice: str) -> str | None:
    """The character, nothing for one column, or None where it is to be found."""
    if not choice:
        return None
    delimiter = _NAMED.get(choice.lower(), choice.replace("\\t", "\t"))
    if len(delimiter) > 1 or delimiter.isalnum() or delimiter in ('"', "\r", "\n"):
        raise Refusal("delimiter", value=excerpt(choice))
    return delimiter


def _columns(
    sample: list[str], lines: Iterator[str], delimiter: str, reading: Reading, *, is_guessed: bool
) -> Table:
    remarks: list[Remark] = []
    table = tabulate(records(chain(sample, lines), delimiter, remarks), delimiter, "", reading, remarks)
    if not reading.delimiter:
        names = (Phrase(f"delimiter.{name}") for name, known in _NAMED.items() if known == delimiter)
        remarks.insert(0, routine("delimiter", next(names, delimiter)))
    if is_guessed and not table.header and delimiter != "\t":
        cut = [line.strip() for line in sample if delimiter in line]
        if cut and all(_could_be_one_link(line, delimiter) for line in cut):
            details = {"delimiter": delimiter, "line": excerpt(cut[0])}
            remarks.append(Remark("links-cut", details, is_warning=True, flag="delimiter"))
    return table


def _could_be_one_link(line: str, delimiter: str) -> bool:
    link, _, rest = line.partition(delimiter)
    return is_url(link) and " " not in line and not rest.startswith('"') and not is_url(rest, surely=True)


def _one_column(lines: Iterator[str], reading: Reading) -> Table:
    remarks: list[Remark] = []

    def watched() -> Iterator[str]:
        for line in lines:
            if ("," in line or ";" in line) and is_url(re.split("[,;]", line, maxsplit=1)[0]):
                details = {"delimiter": "," if "," in line else ";", "line": excerpt(line.strip())}
                remarks.append(Remark("links-whole", details, flag="delimiter"))
                yield line
                break
            yield line
        yield from lines

    rows = records(lines if reading.delimiter else watched(), "", remarks)
    table = tabulate(rows, ",", "", reading, remarks)
    return table if table.header else table._replace(delimiter="")


def _up_to_content(lines: Iterator[str]) -> list[str]:
    taken = []
    for line in lines:
        taken.append(line)
        if line.strip():
            break
    return taken


def _kept(sample: list[str], lines: Iterator[str]) -> Iterator[str]:
    """The lines from the start. Those that are read for the first time join the sample."""
    yield from sample
    for line in lines:
        sample.append(line)
        yield line


def _plain(lines: Iterable[str]) -> Iterator[Row]:
    return ((line.rstrip("\r\n"),) for line in lines)


def _fit(lines: Iterator[str], delimiter: str, *, is_csv: bool) -> _Fit:
    seen: list[str] = []
    rows = [row for row in islice(records(_kept(seen, lines), delimiter), SAMPLE_ROWS) if not is_empty(row)]
    first = next((i for i, row in enumerate(rows) if has_link(row)), None)
    above, data = (rows[:first], rows[first:]) if first is not None else (rows[:1], rows[1:])
    if not data:
        return _Fit()
    width, count = max(Counter(map(len, data)).items(), key=lambda item: (item[1], item[0]))
    share = count / len(data)
    has_header = any(len(row) == width and not has_link(row) for row in rows[: len(above) + 3])
    if width < 2 or share < (0.3 if has_header else 0.8):
        return _ragged_fit(above, data)
    if first is None and (share < 1 or not (is_csv or delimiter == "\t")):
        return _Fit()  # lines of prose to encode
    if delimiter != "\t" and not has_header:
        # One heading over links that all hold a comma is still one column.
        cuts_links = above and is_url(data[0][0]) and not any('"' in line for line in seen)
        if not is_csv or cuts_links or all(map(_is_one_link, data)):
            return _ragged_fit(above, data)
    return _Fit(is_table=True, has_urls=first is not None, has_header=has_header, even_share=share)


def _ragged_fit(above: list[Row], data: list[Row]) -> _Fit:
    """Rows of other lengths than their header are a table if one of its cells is a name for links.

    So are rows that mostly start with two links, as old and new addresses do.
    """
    if not above or len(above[-1]) < 2 or not has_link(data[0]):
        return _Fit()
    pairs = sum(has_link(row[:1]) and has_link(row[1:2]) for row in data)
    is_table = any(map(is_link_name, above[-1])) or 2 * pairs >= len(data)
    return _Fit(is_table=True, has_urls=True) if is_table else _Fit()


def _is_one_link(row: Row) -> bool:
    rest = ",".join(row[1:])
    if not is_url(row[0]) or " " in rest or not _REST_OF_LINK.search(rest):
        return not rest and is_url(row[0])
    return not any(is_url(cell, surely=True) or cell.startswith("/") for cell in row[1:])
