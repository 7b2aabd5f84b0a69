"""A row as a line of CSV that a spreadsheet opens safely."""

from urlchips.lists.table import Row, shown
from urlchips.patterns import regex

# https://owasp.org/www-community/attacks/CSV_Injection, which lists the full-width signs too
_FORMULA = regex(r"\s*[=+@\-\uff1d\uff0b\uff20\uff0d]|[\t\r\n]")
_HARMLESS = regex(r"\s*+[+-]?(?:[0-9.,]*(?:[0-9][eE][+-]?[0-9]{1,3})? ?[%€]?)")
# A spreadsheet may split at another delimiter than ours.
_NEEDS_QUOTES = regex('[,;\t"\r\n]')


def as_text(cell: str) -> str:
    """Mark a cell that a spreadsheet would run as a formula. Numbers stay numbers."""
    return "'" + cell if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def csv_line(row: Row, delimiter: str, ending: str = "\r\n") -> str:
    return delimiter.join([cell and _field(cell, delimiter) for cell in row]) + ending


def _field(cell: str, delimiter: str) -> str:
    text = as_text(shown(cell))
    return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) or delimiter in text else text
