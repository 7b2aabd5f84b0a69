"""The size of a sheet, the names of its cells, and how they hold text."""

import re
from functools import cache
from string import ascii_uppercase

from urlchips.limits import Refusal

ROWS, COLUMNS, CELL_LENGTH = 1_048_576, 16_384, 32_767
HYPERLINKS = 65_530  # Excel calls a sheet with more damaged.
_LAST_NAMED_COLUMN = 18_278  # ZZZ

# ST_Xstring, in §22.9.2.19. An XML parser would turn a bare carriage return into a line feed.
_ESCAPE = re.compile("_x([0-9A-Fa-f]{4})_")
_TO_ESCAPE = re.compile(
    "[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{1,4}[_\x00-\x08\x0b-\x1f\ufffe\uffff])"
)


def cell_name(row: int, column: int) -> str:
    if not 0 < column <= _LAST_NAMED_COLUMN:
        raise ValueError(column)
    letters = ""
    while column:
        column, letter = divmod(column - 1, len(ascii_uppercase))
        letters = ascii_uppercase[letter] + letters
    return f"{letters}{row}"


def column_of(name: str) -> int:
    return _column(name.rstrip("0123456789").upper())


@cache
def _column(letters: str) -> int:
    if not re.fullmatch("[A-Z]{1,3}", letters):
        raise ValueError(letters)
    column = 0
    for letter in letters:
        column = column * len(ascii_uppercase) + ascii_uppercase.index(letter) + 1
    return column


def corners(area: str) -> tuple[int, int, int, int]:
    """The top, left, bottom and right of `A1:B2`, or of `A1`."""
    names = area.replace("$", "").split(":")
    (top, left), (bottom, right) = (
        (int(name.upper().lstrip(ascii_uppercase)), column_of(name)) for name in (names[0], names[-1])
    )
    return top, left, bottom, right


def unescaped(text: str) -> str:
    return _paired(_ESCAPE.sub(lambda code: chr(int(code[1], 16)), text)) if "_x" in text else text


def escaped(text: str, row: int) -> str:
    text = _TO_ESCAPE.sub(lambda char: f"_x{ord(char[0]):04X}_", text if text.isascii() else _paired(text))
    if len(text) > CELL_LENGTH // 2 and len(text.encode("utf-16-le")) > 2 * CELL_LENGTH:
        raise Refusal("workbook-size", row=row)
    return text


def _paired(text: str) -> str:
    """Half a surrogate pair is no character, and becomes U+FFFD."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
