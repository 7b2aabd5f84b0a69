"""A workbook's cell that is more than its text."""

from typing import Any


class Stored(str):
    """As a string, it is what the steps work on: the cell's link, or else its value as text."""

    __slots__ = ("link", "number_format", "shown", "value")
    shown: str
    value: Any  # a text, number, truth value, date or duration
    number_format: str
    link: str


def stored(shown: str, value: object, number_format: str = "General", link: str = "") -> Stored:
    cell = Stored(link or shown)
    cell.shown, cell.value, cell.number_format, cell.link = shown, value, number_format, link
    return cell


def shown(cell: str) -> str:
    return cell.shown if isinstance(cell, Stored) else cell
