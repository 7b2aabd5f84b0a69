"""Lines of CSV to rows.

The `csv` module won't do. It reads a long cell only after `csv.field_size_limit` has been raised for the
whole program, and after a stray quote it drops characters, swallows the following rows or gives up.
"""

from collections.abc import Iterable, Iterator

from urlchips import limits
from urlchips.files.remarks import Remark, RowRemark
from urlchips.lists.table import Row
from urlchips.url.scan.likeness import is_url

_NO_DELIMITER = "\ud800"  # Half a character, which no file decodes to.


def records(lines: Iterable[str], delimiter: str, remarks: list[Remark] | None = None) -> Iterator[Row]:
    """CSV rows, as in RFC 4180. Only an open quote makes it read beyond a row's first line.

    A badly quoted cell, such as `"Heroes" album`, keeps its quotes. A quote that is never closed
    spoils its own line and not the ones after it. Without a delimiter, there is one column.
    """
    rows = _Reader(lines, delimiter or _NO_DELIMITER, [] if remarks is None else remarks).rows()
    return rows if delimiter else ([_NO_DELIMITER.join(row)] for row in rows)


class _Reader:
    def __init__(self, lines: Iterable[str], delimiter: str, remarks: list[Remark]) -> None:
        self._source, self._delimiter = iter(lines), delimiter
        self._unread: list[str] = []  # lines searched in vain for a closing quote, the next one last
        self._joined = RowRemark(remarks, "joined-lines", is_warning=True)
        # Many programs write tabs with no quoting at all, so a lone quote is no fault there.
        self._unclosed = RowRemark(remarks, "open-quote", is_warning=delimiter != "\t")

    def rows(self) -> Iterator[Row]:
        delimiter = self._delimiter
        for number, line in enumerate(iter(self._next_line, None), 1):
            text = line.rstrip("\r\n")
            if '"' not in text:
                yield text.split(delimiter) if text else []
            else:
                yield _all_quoted(text, delimiter) or self._row(line, number)

    def _next_line(self) -> str | None:
        return self._unread.pop() if self._unread else next(self._source, None)

    def _row(self, line: str, number: int) -> Row:
        """The row that starts with `line`.

        The time is linear, although a failed search for a closing quote is taken back: what it passed
        holds quotes only in pairs, so no cell there can start another long search.
        """
        delimiter = self._delimiter
        cells: list[str] = []
        at, room = 0, limits.TEXT_LENGTH  # how long a stream is held up by a quote that is never closed
        while True:
            if not line.startswith('"', at):
                end = line.find(delimiter + '"', at)
                if end < 0:
                    return cells + line[at:].rstrip("\r\n").split(delimiter)
                cells += line[at:end].split(delimiter)
                at = end + 1
            last, close = line, _closing_quote(line, at + 1)
            further: list[str] = []
            while close < 0 and room > 0 and (following := self._next_line()) is not None:
                further.append(following)
                last, close, room = following, _closing_quote(following, 0), room - len(following)
            if close >= 0 and last[close + 1 : close + 2] in (delimiter, "\r", "\n", ""):
                inside = [*further[:-1], last[:close]] if further else []
                quoted = "".join([line[at + 1 :], *inside]) if inside else line[at + 1 : close]
                if inside and _look_like_rows(line, inside, delimiter):
                    self._joined.add(number)
                cells.append(quoted.replace('""', '"'))
                line, end = last, close + 1
                if not line.startswith(delimiter, end):
                    return cells
            else:
                self._unread += reversed(further)
                # A quote on a later line or right after a delimiter opens another cell.
                is_closed = close >= 0 and not further and line[close - 1] != delimiter
                if not is_closed:
                    self._unclosed.add(number)
                end = line.find(delimiter, close if is_closed else at)
                if end < 0:
                    return [*cells, line[at:].rstrip("\r\n")]
                cells.append(line[at:end])
            at = end + 1


def _all_quoted(text: str, delimiter: str) -> Row | None:
    """The quick way through crawlers' exports, which quote every cell, if no cell holds a quote."""
    if not text[0] == text[-1] == '"':
        return None
    cells = text[1:-1].split(f'"{delimiter}"')
    return cells if text.count('"') == 2 * len(cells) else None


def _closing_quote(line: str, start: int) -> int:
    """Where the first quote is that isn't doubled, or -1."""
    at = line.find('"', start)
    while at >= 0 and line.startswith('"', at + 1):
        at = line.find('"', at + 2)
    return at


def _look_like_rows(first: str, inside: list[str], delimiter: str) -> bool:
    """Whether the further lines of a quoted cell are built like the line on which it starts."""
    model = first.split(delimiter)
    links = {index for index, cell in enumerate(model) if is_url(cell.strip('"\r\n'))}
    rows = [line.rstrip("\r\n").split(delimiter) for line in inside if line.strip()]
    if delimiter != _NO_DELIMITER:
        rows = [row for row in rows if len(row) > 1]
    if links:
        return any(index in links and is_url(cell) for row in rows for index, cell in enumerate(row))
    return len(model) > 1 and len(rows) == len(inside) > 1 and all(len(row) == len(model) for row in rows)
