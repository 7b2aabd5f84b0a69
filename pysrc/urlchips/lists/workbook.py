"""Excel workbooks, read and written through openpyxl."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime, time

import openpyxl
from openpyxl.cell import WriteOnlyCell

from urlchips.limits import Refusal
from urlchips.lists.table import Reading, Row, Table, tabulate

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
# Not `007`, which is an id, nor `1.500`, which may be either of two numbers.
_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:[.,](?![0-9]{3}\Z)[0-9]{1,15})?")
_CELL_LENGTH = 32_767
_ROWS = 1_048_576


class _Typed(str):
    """A cell's text, with the value that is written back in its place."""

    __slots__ = ("value",)
    value: object


def read_workbook(data: bytes, reading: Reading = Reading()) -> Table:
    """The first sheet that has URLs, or else the first sheet."""
    try:
        with warnings.catch_warnings(action="ignore"):
            sheets = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
        for sheet in sheets:
            sheet.reset_dimensions()  # Some exporters state wrong ones.
    except Exception:  # openpyxl raises whatever its parsers do
        raise Refusal("file-damaged") from None
    tables = [tabulate(_rows(sheet.iter_rows(values_only=True)), "\t", sheet.title) for sheet in sheets]
    if not tables:
        raise Refusal("file-empty")
    return next((table for table in tables if table.has_urls), tables[0])


def _rows(values: Iterable[Sequence[object]]) -> Iterator[Row]:
    try:
        for row in values:
            yield [_text(value) for value in row]
    except Exception:
        raise Refusal("file-damaged") from None


def _text(value: object) -> str:
    if value is None or (isinstance(value, str) and not _NUMBER.fullmatch(value)):
        return value or ""
    if isinstance(value, datetime) and value.time() == time():
        value = value.date()
    text = _Typed(value)
    text.value = value
    return text


def write_workbook(rows: Iterable[Row]) -> Iterator[bytes]:
    """Yields nothing for each row, so that a caller can pause, and the file at the end."""
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("urlchips")

    def cell(text: str) -> object:
        if isinstance(text, _Typed):
            return text.value
        if _NUMBER.fullmatch(text):
            return int(text) if text.lstrip("-").isdigit() else float(text.replace(",", "."))
        written = WriteOnlyCell(sheet, _NOT_IN_XML.sub("\ufffd", text) or None)
        if text:
            written.data_type = "s"  # never a formula
        return written

    for number, row in enumerate(rows, 1):
        if number > _ROWS or any(len(text) > _CELL_LENGTH for text in row):
            book.save(io.BytesIO())  # removes the sheet's temporary file
            raise Refusal("workbook-size", row=number)
        sheet.append([cell(text) for text in row])
        yield b""
    out = io.BytesIO()
    book.save(out)
    yield out.getvalue()
