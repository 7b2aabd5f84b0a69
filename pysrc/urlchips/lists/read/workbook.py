"""A workbook to a table: which sheet is read, and what there is to say about it."""

from collections.abc import Iterable, Iterator
from itertools import islice

from urlchips.codec.characters import excerpt
from urlchips.files.remarks import Remark
from urlchips.limits import Refusal
from urlchips.lists.read.tabulation import tabulate
from urlchips.lists.table import Reading, Row, Table
from urlchips.lists.xlsx.package import Package, refusing_damage
from urlchips.lists.xlsx.sheet import Sheet
from urlchips.url.scan.likeness import is_url

_COUNTED_ROWS = 500


def read_workbook(data: bytes, reading: Reading = Reading()) -> Table:
    """The sheet that was asked for, or else the visible one with the most URLs."""
    with refusing_damage():
        package = Package(data)
        paths = {entry.path for entry in package.sheets.values()}
        if not paths:
            raise Refusal("file-empty")
        if len(paths) < len(package.sheets):
            raise Refusal("file-damaged")
        name, remarks = _choice(package, reading.sheet)
        sheet = Sheet(package, name)
    table = tabulate(sheet.rows(), "\t", name, reading)
    if table.own_columns.stop != table.width:  # Cells can't be spliced in amid others.
        table = table.keeping_own_columns()
    remarks += table.remarks
    if b"autoFilter" in sheet.xml or b"tablePart" in sheet.xml:
        remarks.append(Remark("filter-range", {}))
    _add_notes(remarks, sheet, table.column)
    return table._replace(
        rows=_noted(table.rows, remarks, sheet, table.column),
        expected=sheet.xml.count(b"</row>"),
        kind="workbook",
        source=name,
        sources=tuple(package.sheets),
        remarks=remarks,
        original=data,
    )


def _choice(package: Package, wanted: str) -> tuple[str, list[Remark]]:
    names = list(package.sheets)
    matches = [name for name in names if name.strip().casefold() == wanted.strip().casefold()]
    if wanted and not matches:
        raise Refusal("workbook-sheet", name=excerpt(wanted), choices=", ".join(map(excerpt, names)))
    if len(names) == 1:
        return names[0], []
    counts = {name: _url_rows(package, name) for name in names}
    if wanted:
        chosen = wanted if wanted in matches else matches[0]
    else:
        chosen = max(names, key=lambda name: (package.sheets[name].is_visible, counts[name]))
    # A search term may look like a host, so bare hosts count only where there is nothing better.
    grade = 0 if counts[chosen][0] else 1
    others = ", ".join(excerpt(name) for name in names if name != chosen and counts[name][grade])
    details = {"name": excerpt(chosen), "others": others}
    return chosen, [Remark("workbook-sheets" if others else "workbook-sheet", details, flag="sheet")]


def _url_rows(package: Package, name: str) -> tuple[float, float]:
    """How many rows hold a real URL or path, and how many what may be one. Long sheets are estimated."""
    real = possible = seen = values = 0
    try:
        with refusing_damage():
            sheet = Sheet(package, name)
            for _, cells in islice(sheet.filled_rows(), _COUNTED_ROWS):
                urls = [cell for cell in cells.values() if is_url(cell)]
                real += any(url.startswith("/") or is_url(url, surely=True) for url in urls)
                possible += bool(urls)
                seen, values = seen + 1, values + len(cells)
    except Refusal:  # It is refused if it is chosen, and doesn't keep another from being read.
        return real, possible
    scale = 1.0
    if seen == _COUNTED_ROWS:
        # A value has two tags.
        scale = max(scale, (sheet.xml.count(b"v>") + sheet.xml.count(b"is>")) / 2 / values)
    return real * scale, possible * scale


def _noted(rows: Iterable[Row], remarks: list[Remark], sheet: Sheet, column: int) -> Iterator[Row]:
    yield from rows
    _add_notes(remarks, sheet, column)


def _add_notes(remarks: list[Remark], sheet: Sheet, url_column: int) -> None:
    for (code, column), cell in sheet.notes.items():
        has_urls = column == url_column + 1
        is_warning = has_urls and code != "hyperlinks"
        is_said = any((remark.code, remark.is_warning) == (code, is_warning) for remark in remarks)
        if not is_said and (has_urls or code != "hyperlinks"):
            remarks.append(Remark(code, {"cell": cell}, is_warning))
