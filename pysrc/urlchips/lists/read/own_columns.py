"""The columns that an earlier pass added to a table. A user's own `result` must not be taken for one."""

import re
from collections.abc import Sequence
from itertools import takewhile

from urlchips.codec.decoding import decode
from urlchips.lists.table import Row, cell
from urlchips.messages import catalogue

USUAL = ("result", "findings")
_FURTHER = ("duplicate of row", "verdict", "reason")
_VERDICTS = ("identical", "equivalent", "different")


def own_columns(header: Row, rows: Sequence[Row], column: int) -> range:
    """They have our names in our order, and hold nothing but what we write."""
    starts = [at for at in range(1, len(header)) if tuple(header[at : at + 2]) == USUAL]
    if not starts or column >= starts[-1] or not any(cell(row, starts[-1]) for row in rows):
        return range(0)
    start = starts[-1]
    if not all(_is_ours(cell(row, column), cell(row, start), cell(row, start + 1)) for row in rows):
        return range(0)
    return range(start, start + 2 + len([*takewhile(_FURTHER.__contains__, header[start + 2 :])]))


def _is_ours(link: str, result: str, findings: str) -> bool:
    """Only damage or a wrapper explains a result that is another page."""
    if findings.startswith("refused: "):
        return True
    are_codes = all(f"title.{code}" in catalogue("en") for code in findings.split())
    may_move = set(findings.split()) - {"tracker", "duplicate"}
    return are_codes and bool(may_move or result in _VERDICTS or _page(result) in ("", _page(link)))


def _page(link: str) -> str:
    return re.split("[?#]|/ref=", decode(decode(link)))[0].strip().lower()
