"""What a job found in a whole list, held compactly enough for half a million rows in a tab."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from urlchips.lists.lines import on_one_line
from urlchips.lists.table import Row, Table
from urlchips.lists.work import Refused, codes, remarks
from urlchips.lists.writing import extended
from urlchips.operations import Result


@dataclass(eq=False)
class Report:
    """Grows row by row. Besides finding codes, a row's tags can be `changed` and `duplicate`."""

    table: Table
    lang: str
    rows: list[Row] = field(default_factory=list)
    outputs: list[str | None] = field(default_factory=list)  # None for an empty row
    tags: list[tuple[str, ...]] = field(default_factory=list)
    refusals: dict[int, str] = field(default_factory=dict)
    counts: Counter[str] = field(default_factory=Counter)
    total: int = 0
    _seen: set[str] = field(default_factory=set)
    _tag_sets: dict[tuple[str, ...], tuple[str, ...]] = field(default_factory=dict)

    def add(self, row: Row, result: Result | None) -> None:
        tags: tuple[str, ...] = ()
        if result is not None:
            self.total += 1
            tags = codes(result)
            if isinstance(result, Refused):
                self.refusals[len(self.rows)] = remarks(result, self.lang)
            else:
                tags += ("changed",) * (result.output != result.input)
                tags += ("duplicate",) * (result.output in self._seen)
                self._seen.add(result.output)
            for tag in tags:
                self.counts[tag] += 1
        self.rows.append(row)
        self.outputs.append(result.output if result else None)
        self.tags.append(self._tag_sets.setdefault(tags, tags))

    def input(self, index: int) -> str:
        return "".join(self.rows[index][self.table.column :][:1])

    def matching(self, tag: str) -> Iterator[int]:
        if tag:
            return (index for index, tags in enumerate(self.tags) if tag in tags)
        return (index for index, output in enumerate(self.outputs) if output is not None)

    @cached_property
    def text(self) -> str:
        """Once complete: a line for each row, empty ones too, to be pasted beside the originals."""
        return "\n".join([on_one_line(output or "") for output in self.outputs])

    def extended_rows(self) -> Iterator[Row]:
        return extended(self.table, ((row, self._added(i)) for i, row in enumerate(self.rows)))

    def _added(self, index: int) -> Row:
        output = self.outputs[index]
        if output is None:
            return ()
        found = " ".join(tag for tag in self.tags[index] if tag not in ("changed", "duplicate"))
        return output, self.refusals.get(index, found)
