"""A list's steps, on every row. A bad row is reported in its place, and never stops the rest."""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace

from urlchips import limits
from urlchips.checks.finding import Finding
from urlchips.codec.characters import excerpt
from urlchips.codec.sets import UNREAD_BYTE
from urlchips.files.lines import spelled_bytes
from urlchips.files.remarks import RowRemark
from urlchips.lists.table import Row, Table, is_empty
from urlchips.messages import language, say
from urlchips.operations.base import Operation, Result, Untagged, attempt


@dataclass(frozen=True, slots=True)
class _OtherLinkFinding(Finding):
    """About another link of the row than its input, such as an image in a sitemap."""

    _column: str = field(default="", repr=False)
    _link: str = field(default="", repr=False)

    def explain(self, lang: str = "en") -> str:
        message = Finding.explain(self, lang)
        return say("other-link", language(lang), column=self._column, link=self._link, message=message)


def work(table: Table, steps: Operation) -> Iterator[tuple[Row, Result | None]]:
    """Each row with its result, which an empty row doesn't have."""
    if steps.takes_links and not table.has_urls:
        raise limits.Refusal("no-urls")
    return _with_other_links(table, steps) if table.other_urls else _worked(table, steps)


def _worked(table: Table, steps: Operation) -> Iterator[tuple[Row, Result | None]]:
    column, names = table.column, table.names
    for row in table.rows:
        text = str(row[column]) if column < len(row) else ""  # of a workbook's cell, only its link
        if not (cells := "".join(row)).isascii() and UNREAD_BYTE.search(cells):
            yield [spelled_bytes(cell) for cell in row], Result(text, "", (), refusal=_bad_byte(row, names))
        elif text.strip():
            yield row, attempt(steps, text)
        elif is_empty(row):
            yield row, None
        else:
            yield row, Result(text, "", (), refusal=limits.Refusal("empty-cell", name=names[column]))


def _bad_byte(row: Row, names: Row) -> limits.Refusal:
    index, found = next((i, found) for i, cell in enumerate(row) if (found := UNREAD_BYTE.search(cell)))
    byte, name = f"{ord(found[0]) & 0xFF:02X}", names[index] if index < len(names) else str(index + 1)
    if len(row) == 1:
        return limits.Refusal("not-utf-8", byte=byte, position=found.end())
    return limits.Refusal("cell-bytes", byte=byte, position=found.end(), name=excerpt(name))


def _with_other_links(table: Table, steps: Operation) -> Iterator[tuple[Row, Result | None]]:
    names = table.names
    remarks = table.remarks if isinstance(table.remarks, list) else []
    unchecked = RowRemark(remarks, "other-links-refused", is_warning=True)
    for number, (row, result) in enumerate(_worked(table, steps), table.first_line):
        if result is None or result.refusal:
            yield row, result
            continue
        columns = (column for column in table.other_urls if column != table.column)
        links = {link: names[column] for column in columns for link in row[column].split("\n") if link}
        links.pop(result.input, None)  # A page is among its own translations.
        findings = list(result.findings)
        for link, name in links.items():
            other = attempt(steps, link)
            if other.refusal:
                unchecked.add(number)
            # Without a place in the link to show, a finding would only repeat itself.
            for finding in {(each.code, each.severity): each for each in reversed(other.findings)}.values():
                values = {each.name: getattr(finding, each.name) for each in fields(finding)}
                moved = _OtherLinkFinding(**values, _column=name, _link=excerpt(link, 200))
                findings.append(replace(moved, start=0, end=len(result.input), fix=None))
        yield row, replace(result, findings=tuple(findings))


def codes(result: Result) -> tuple[str, ...]:
    """The result's finding codes, each once. A refusal counts as `refused`, and `untagged` is added."""
    if result.refusal:
        return ("refused",)
    found = tuple(dict.fromkeys([finding.code for finding in result.findings])) if result.findings else ()
    return (*found, "untagged") if isinstance(result, Untagged) else found


def remarks(result: Result, lang: str = "en") -> str:
    """What goes into a row's `findings` cell."""
    return f"refused: {result.refusal.explain(lang)}" if result.refusal else " ".join(codes(result))
