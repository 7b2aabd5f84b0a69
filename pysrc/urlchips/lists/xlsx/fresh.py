"""A new workbook of one sheet."""

import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from typing import BinaryIO

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles.numbers import BUILTIN_FORMATS

from urlchips.files.remarks import Remark
from urlchips.limits import Refusal
from urlchips.lists.table import NumberFormat, Row, Stored, cell
from urlchips.lists.xlsx.grid import COLUMNS, HYPERLINKS, ROWS, escaped

# Not `007`, `1.10` or `0.00001`, which a spreadsheet would show otherwise, nor `1.234`, which may be either
# of two numbers.
_NUMBER = re.compile(r"(?!-0\Z|-?0\.0000)-?(?:0|[1-9][0-9]*)(?:\.(?![0-9]{3}\Z)[0-9]*[1-9])?")
_NUMBER_LENGTH = 11  # Excel rounds longer ones, or shows them with an exponent.


def numeric_columns(rows: Iterable[Row], width: int) -> set[int]:
    """Those in which every cell reads back the same as a number."""
    numeric = set(range(width))
    for row in rows:
        numeric -= {index for index in numeric if (text := cell(row, index)) and not _is_number(text)}
    return numeric


@contextmanager
def fresh(
    out: BinaryIO, headings: int, numeric: Collection[int], remarks: list[Remark]
) -> Iterator[Callable[[Row], None]]:
    """Gives the function that appends a row. Below the `headings`, the `numeric` columns become numbers.

    `remarks` gains one if there are more links than a sheet takes.
    """
    book, numbers, links = openpyxl.Workbook(write_only=True), count(1), count(1)
    sheet = book.create_sheet("urlchips")
    too_many = Remark("lost-links", {"limit": HYPERLINKS})

    def typed(text: str, number: int, index: int) -> object:
        if number > headings and index in numeric:
            return float(text) if "." in text else int(text)
        is_linked = isinstance(text, Stored) and bool(text.link) and text.link.isprintable()
        if is_linked and next(links) > HYPERLINKS:
            text, is_linked = (
                str(text),
                False,
            )  # The address matters more than the words that it stood behind.
            if too_many not in remarks:
                remarks.append(too_many)
        value = text.value if isinstance(text, Stored) else text
        written = WriteOnlyCell(sheet, escaped(value, number) if isinstance(value, str) else value)
        if isinstance(value, str):
            written.data_type = "s"  # never a formula
        if isinstance(text, Stored):
            written.number_format = _code(text.number_format)
            if is_linked:
                written.row, written.column = number, index + 1
                written.hyperlink = text.link
        return written

    def append(row: Row) -> None:
        number = next(numbers)
        if len(row) > COLUMNS:
            raise Refusal("workbook-width", row=number)
        if number > ROWS:
            raise Refusal("workbook-size", row=number)
        sheet.append([typed(text, number, index) if text else None for index, text in enumerate(row)])

    try:
        yield append
    finally:
        sheet.close()  # else openpyxl complains of its open file as the program ends
    saved = io.BytesIO()  # A zip is written with seeks, which `out` may not allow.
    book.save(saved)
    out.write(saved.getbuffer())


def _code(number_format: NumberFormat) -> str:
    return BUILTIN_FORMATS.get(number_format, "General") if isinstance(number_format, int) else number_format


def _is_number(text: str) -> bool:
    return len(text) <= _NUMBER_LENGTH and bool(_NUMBER.fullmatch(text))
