"""Setting two URLs side by side."""

from dataclasses import dataclass

from urlchips import limits
from urlchips.operations.base import Result
from urlchips.operations.links import LinkOperation
from urlchips.url import comparison
from urlchips.url.comparison.difference import Difference


@dataclass(frozen=True, slots=True)
class Compared(Result):
    """The output is the verdict: `identical`, `equivalent` or `different`."""

    other: str
    differences: list[Difference]


@dataclass(frozen=True)
class Compare(LinkOperation):
    other: str = ""

    def run(self, text: str, most: int | None = None) -> Compared:
        found = comparison.compare(limits.check_length(text), limits.check_length(self.other))
        return Compared(text, found.verdict, self.examine(text).findings(most), self.other, found.differences)
