"""The one loop over a list: the steps on each row, and then the collectors.

A bad row is reported in its place, and never stops the rest.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import partial
from itertools import count
from typing import Any, Protocol

from urlchips import limits
from urlchips.checks.finding import Finding
from urlchips.codec.characters import excerpt
from urlchips.codec.sets import UNREAD_BYTE
from urlchips.files.lines import spelled_bytes
from urlchips.files.remarks import RowRemark
from urlchips.lists.table import Row, Table, is_empty
from urlchips.messages import language, say
from urlchips.operations.base import Operation, Result, Untagged, attempt


@dataclass(slots=True)
class Worked:
    """A row with its result. Collectors fill in the rest, for those that come after them."""

    number: int  # as in a spreadsheet
    cells: Row
    result: Result | None  # None for an empty row
    codes: tuple[str, ...] = ()
    duplicate_of: int = 0  # a row's number
    verdict: str = ""
    reasons: tuple[str, ...] = ()
    is_left_out: bool = False
    has_unchecked_links: bool = False  # One of its other links was refused.
    # What can be worked out from this row alone, and so by another process: see `parallel.py`.
    sameness: str | None = None
    parameters: Sequence[tuple[str, str, bool, bool]] | None = None
    printout: Sequence[tuple[Any, ...]] | None = None


class Collector(Protocol):
    def add(self, row: Worked) -> None: ...


def collected(rows: Iterable[Worked], collectors: Sequence[Collector]) -> Iterator[Worked]:
    """Each row, once every collector has had it. One that is left out goes no further."""
    for row in rows:
        for collector in collectors:
            collector.add(row)
            if row.is_left_out:
                break
        else:
            yield row


def collect(rows: Iterable[Worked], *collectors: Collector) -> None:
    for _ in collected(rows, collectors):
        pass


@dataclass(frozen=True, slots=True)
class _OtherLinkFinding(Finding):
    """About another link of the row than its input, such as an image in a sitemap."""

    _column: str = field(default="", repr=False)
    _link: str = field(default="", repr=False)

    def explain(self, lang: str = "en") -> str:
        message = Finding.explain(self, lang)
        return say("other-link", language(lang), column=self._column, link=self._link, message=message)


def work(table: Table, steps: Operation) -> Iterator[Worked]:
    on_row = partial(worked, table, fitted(table, steps))
    return remarking(table, map(on_row, count(table.first_line), table.rows))


def fitted(table: Table, steps: Operation) -> Operation:
    if steps.takes_links and not table.has_urls:
        raise limits.Refusal("no-urls")
    return steps.for_cells() if table.header or table.delimiter else steps


def remarking(table: Table, rows: Iterator[Worked]) -> Iterator[Worked]:
    """The table's remarks gain one for the rows whose other links weren't all checked."""
    remarks = table.remarks if isinstance(table.remarks, list) else []
    unchecked = RowRemark(remarks, "other-links-refused", is_warning=True)
    for row in rows:
        if row.has_unchecked_links:
            unchecked.add(row.number)
        yield row


def worked(table: Table, steps: Operation, number: int, row: Row) -> Worked:
    column = table.column
    text = str(row[column]) if column < len(row) else ""  # of a workbook's cell, only its link
    if not (cells := "".join(row)).isascii() and UNREAD_BYTE.search(cells):
        result = Result(text, "", (), refusal=_bad_byte(row, table.names))
        row = [spelled_bytes(cell) for cell in row]
    elif text.strip():
        result = attempt(steps, text)
    elif is_empty(row):
        return Worked(number, row, None)
    else:
        result = Result(text, "", (), refusal=limits.Refusal("empty-cell", name=table.name(column)))
    if not table.other_urls or result.refusal:
        return Worked(number, row, result, codes(result))
    others = list(_other_links(table, row, steps))
    moved = (finding for name, other in others for finding in _moved(other, name, len(text)))
    result = replace(result, findings=(*result.findings, *moved))
    is_unchecked = any(other.refusal for _, other in others)
    return Worked(number, row, result, codes(result), has_unchecked_links=is_unchecked)


def _bad_byte(row: Row, names: Row) -> limits.Refusal:
    index, found = next((i, found) for i, cell in enumerate(row) if (found := UNREAD_BYTE.search(cell)))
    byte, name = f"{ord(found[0]) & 0xFF:02X}", names[index] if index < len(names) else str(index + 1)
    if len(row) == 1:
        return limits.Refusal("not-utf-8", byte=byte, position=found.end())
    return limits.Refusal("cell-bytes", byte=byte, position=found.end(), name=excerpt(name))


def _other_links(table: Table, row: Row, steps: Operation) -> Iterator[tuple[str, Result]]:
    """Each with its column's name."""
    names, columns = table.names, (column for column in table.other_urls if column != table.column)
    links = {link: names[column] for column in columns for link in row[column].split("\n") if link}
    links.pop(row[table.column], None)  # A page is among its own translations.
    return ((name, attempt(steps, link)) for link, name in links.items())


def _moved(other: Result, column: str, length: int) -> Iterator[Finding]:
    """One of each kind: without a place in the link to show, a finding would only repeat itself."""
    for finding in {(each.code, each.severity): each for each in reversed(other.findings)}.values():
        values = {each.name: getattr(finding, each.name) for each in fields(finding)}
        moved = _OtherLinkFinding(**values, _column=column, _link=excerpt(other.input, 200))
        yield replace(moved, start=0, end=length, fix=None)


def codes(result: Result) -> tuple[str, ...]:
    """The result's finding codes, each once. A refusal counts as `refused`, and `untagged` is added."""
    if result.refusal:
        return ("refused",)
    found = tuple(dict.fromkeys([finding.code for finding in result.findings])) if result.findings else ()
    return (*found, "untagged") if isinstance(result, Untagged) else found
