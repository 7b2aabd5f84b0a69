"""How many rows there are, and how many of them changed, have a code or got a verdict."""

from collections import Counter

from urlchips.lists.pipeline import Worked


class Totals:
    def __init__(self) -> None:
        self.rows = self.changed = 0
        self.codes: Counter[str] = Counter()
        self.verdicts: dict[str, Counter[str]] = {}  # the rows for each reason, and under "" for all

    def add(self, row: Worked) -> None:
        if row.result is None:
            return
        self.rows += 1
        for code in row.codes:
            self.codes[code] += 1
        if row.result.refusal:
            return
        if row.verdict:
            self.verdicts.setdefault(row.verdict, Counter()).update(("", *row.reasons))
        else:
            self.changed += row.result.output != row.result.input

    def merge(self, later: "Totals") -> None:
        self.rows += later.rows
        self.changed += later.changed
        self.codes.update(later.codes)
        for verdict, reasons in later.verdicts.items():
            self.verdicts.setdefault(verdict, Counter()).update(reasons)
