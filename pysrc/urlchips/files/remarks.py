"""What is said about a list as a whole: what was chosen, guessed or left out."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from urlchips.codec.characters import excerpt
from urlchips.messages import language, say

_MOST_ROWS_NAMED = 10
_MOST_NAMES = 50


class Remark(NamedTuple):
    """Something that was chosen, guessed or left out in reading or writing a file.

    `explain()` gives it as a sentence. One that `is_warning` fails the command's `--strict`.
    """

    code: str
    details: Mapping[str, object]
    is_warning: bool = False  # It then fails `--strict`.
    flag: str = ""  # the command's flag that changes it, whose name the page's control has too

    def explain(self, lang: str = "en") -> str:
        return say(f"remark.{self.code}", language(lang), **self.details)


class RowRemark:
    """One remark for all the rows that it is true of, kept up to date in `remarks` as they are read."""

    def __init__(self, remarks: list[Remark], code: str, *, is_warning: bool = False) -> None:
        self._remarks = remarks
        self._details: dict[str, object] = {}
        self._remark = Remark(code, self._details, is_warning)
        self._named: list[str] = []
        self._count = self._last = 0

    def add(self, row: int) -> None:
        if row == self._last:
            return
        if not self._count:
            self._remarks.append(self._remark)
        self._count, self._last = self._count + 1, row
        if self._count <= _MOST_ROWS_NAMED + 1:
            self._named.append(str(row) if self._count <= _MOST_ROWS_NAMED else "…")
        self._details.update(count=self._count, rows=", ".join(self._named))


def listed(names: Sequence[str]) -> str:
    first = [excerpt(name, 100) for name in names[:_MOST_NAMES]]
    return ", ".join(first + ["…"] * (len(names) > _MOST_NAMES))
