"""A new workbook of one sheet."""

import io
import re
from collections.abc import Iterable, Iterator

import openpyxl
from openpyxl.cell import WriteOnlyCell

from urlchips.limits import Refusal
from urlchips.lists.cells import Stored, shown
from urlchips.lists.table import Row
from urlchips.lists.xlsx.grid import CELL_LENGTH, COLUMNS, ROWS, escaped

# Not `007`, `1.10` or `0.00001`, which a spreadsheet would show otherwise, nor `1.234`, which may be either
# of two numbers.
_NUMBER = re.compile(r"(?!-0\Z|-?0\.0000)-?(?:0|[1-9][0-9]*)(?:\.(?![0-9]{3}\Z)[0-9]*[1-9])?")
_NUMBER_LENGTH = 11  # Excel rounds longer ones, or shows them with an exponent.


def fresh(rows: Iterable[Row], headings: int, numeric: Iterable[int]) -> Iterator[bytes]:
    """Yields nothing for each row, so that a caller can pause, and the file at the end.

    Each of the `numeric` columns becomes numbers if all its cells below the `headings` read back the same.
    """
    kept, numbers = [], set(numeric)
    for number, row in enumerate(rows, 1):
        if len(row) > COLUMNS:
            raise Refusal("workbook-width", row=number)
        if number > ROWS:
            raise Refusal("workbook-size", row=number)
        filled = [(index, text) for index, text in enumerate(row) if text]
        for index, text in filled:
            if len(shown(text)) > CELL_LENGTH // 7:  # An escape has seven characters.
                escaped(shown(text), number)  # refuses before openpyxl has made its temporary file
            if number > headings and index in numbers and not _is_number(text):
                numbers.remove(index)
        kept.append(row)
        yield b""

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("urlchips")

    def cell(text: str, number: int, index: int) -> object:
        if number > headings and index in numbers:
            return float(text) if "." in text else int(text)
        value = text.value if isinstance(text, Stored) else text
        written = WriteOnlyCell(sheet, escaped(value, number) if isinstance(value, str) else value)
        if isinstance(value, str):
            written.data_type = "s"  # never a formula
        if isinstance(text, Stored):
            written.number_format = text.number_format
            if text.link and text.link.isprintable():
                written.row, written.column = number, index + 1
                written.hyperlink = text.link
        return written

    for number, row in enumerate(kept, 1):
        sheet.append([cell(text, number, index) if text else None for index, text in enumerate(row)])
        yield b""
    out = io.BytesIO()
    book.save(out)
    yield out.getvalue()


def _is_number(text: str) -> bool:
    return len(text) <= _NUMBER_LENGTH and bool(_NUMBER.fullmatch(text))
