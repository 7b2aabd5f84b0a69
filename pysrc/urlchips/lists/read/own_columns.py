"""The columns that an earlier pass added to a table. A user's own `result` must not be taken for one."""

from collections.abc import Sequence
from itertools import takewhile

from urlchips.lists.table import Row, cell
from urlchips.messages import catalogue
from urlchips.url.scan.likeness import likeness

USUAL = ("result", "findings")
_FURTHER = ("duplicate of row", "verdict", "reason")
_VERDICTS = ("identical", "equivalent", "different")


def own_columns(header: Row, rows: Sequence[Row]) -> range:
    """They have our names in our order, and hold nothing but what we write."""
    starts = [at for at in range(1, len(header)) if tuple(header[at : at + 2]) == USUAL]
    if not starts or not any(cell(row, starts[-1]) for row in rows):
        return range(0)
    start = starts[-1]
    if not all(_is_ours(cell(row, start), cell(row, start + 1)) for row in rows):
        return range(0)
    return range(start, start + 2 + len([*takewhile(_FURTHER.__contains__, header[start + 2 :])]))


def _is_ours(result: str, findings: str) -> bool:
    if findings.startswith("refused: "):
        return True
    are_codes = all(f"title.{code}" in catalogue("en") for code in findings.split())
    return are_codes and bool(findings or not result or likeness(result) or result in _VERDICTS)
