"""A list's steps, on every row. A bad row is reported in its place, and never stops the rest."""

import re
from collections.abc import Iterator

from urlchips import limits
from urlchips.lists.table import Row, Table, is_empty
from urlchips.operations.base import Operation, Result

_UNREAD_BYTE = re.compile("[\udc80-\udcff]")


def attempt(operation: Operation, text: str) -> Result:
    """The result for one line of many, or the refusal in its place."""
    try:
        if not text.isascii() and (byte := _UNREAD_BYTE.search(text)):
            raise limits.Refusal("not-utf-8", byte=f"{ord(byte[0]) & 0xFF:02X}", position=byte.end())
        return operation.run(text)
    except limits.Refusal as refusal:
        return Result(text, "", (), refusal=refusal.with_traceback(None))


def work(table: Table, steps: Operation) -> Iterator[tuple[Row, Result | None]]:
    """Each row with its result, which an empty row doesn't have."""
    if steps.takes_links and not table.has_urls:
        raise limits.Refusal("no-urls")
    return _worked(table, steps)


def _worked(table: Table, steps: Operation) -> Iterator[tuple[Row, Result | None]]:
    column = table.column
    for row in table.rows:
        text = row[column] if column < len(row) else ""
        if text.strip():
            yield row, attempt(steps, text)
        elif is_empty(row):
            yield row, None
        else:
            yield row, Result(text, "", (), refusal=limits.Refusal("empty-cell", name=table.names[column]))


def codes(result: Result) -> tuple[str, ...]:
    """The result's finding codes, each once. A refusal counts as `refused`."""
    if result.refusal:
        return ("refused",)
    return tuple(dict.fromkeys([finding.code for finding in result.findings])) if result.findings else ()


def remarks(result: Result, lang: str = "en") -> str:
    """What goes into a row's `findings` cell."""
    return f"refused: {result.refusal.explain(lang)}" if result.refusal else " ".join(codes(result))
