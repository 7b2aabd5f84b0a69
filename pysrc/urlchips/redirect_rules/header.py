"""A second look at a guessed header, as a first row that is bad looks much like one."""

from itertools import chain

from urlchips.codec.characters import excerpt
from urlchips.files.remarks import Remark
from urlchips.lists.read.layout import filled, is_link_name
from urlchips.lists.table import Row, Table, cell, is_empty
from urlchips.redirect_rules.columns import Columns, is_address, is_heading
from urlchips.redirect_rules.statuses import KNOWN
from urlchips.url.scan.likeness import likeness


def reviewed(table: Table) -> Table:
    """With the moves that were taken for a header or a title among its rows again."""
    if not _is_guessed(table):
        return table
    top = [*table.above, table.header]
    at = _header_row(top)
    if at == len(table.above):
        return table
    return table._replace(
        rows=chain(top[at + 1 :], table.rows), header=top[at] if at >= 0 else (), above=top[: max(at, 0)]
    )


def doubts(table: Table, columns: Columns) -> list[Remark]:
    """About the rows that get no rule for being the header, or for standing above it."""
    found = []
    if _is_guessed(table) and not _names_columns(table.header) and not columns.is_vouched:
        old, new = (excerpt(cell(table.header, column)) for column in columns[:2])
        details = {"row": table.first_line - 1, "old": old, "new": new}
        found.append(Remark("redirect-header", details, is_warning=True, flag="header"))
    moves = (number for number, row in enumerate(table.above, 1) if sum(map(is_address, row)) > 1)
    if _is_guessed(table) and (number := next(moves, None)):
        found.append(Remark("redirect-above", {"row": number}, is_warning=True, flag="header"))
    return found


def _is_guessed(table: Table) -> bool:
    """Only a guess is remarked on."""
    return bool(table.header) and any((each.code, each.flag) == ("table", "header") for each in table.remarks)


def _header_row(top: list[Row]) -> int:
    """The fullest row that names columns, or else the last before any move. -1 for none."""
    moves = [at for at, row in enumerate(top) if _is_move(row)]
    named = [at for at, row in enumerate(top) if at not in moves and _names_columns(row)]
    if named:
        return max(named, key=lambda at: filled(top[at]))
    if len(top) - 1 not in moves:
        return len(top) - 1
    return max((at for at in range(moves[0]) if not is_empty(top[at])), default=-1)


def _is_move(row: Row) -> bool:
    return any(is_address(text) or text.strip() in KNOWN for text in row)


def _names_columns(row: Row) -> bool:
    """`old.html` has the word, but is a page."""
    return filled(row) > 1 and any(
        is_link_name(text) or (is_heading(text) and not likeness(text)) for text in row
    )
