"""What the steps found in a whole list, held compactly enough for half a million rows in a tab."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Protocol

from urlchips.codec.encoding import encode
from urlchips.files.lines import on_one_line
from urlchips.lists.asks import Asks
from urlchips.lists.cells import shown
from urlchips.lists.pipeline import codes, remarks
from urlchips.lists.summaries import verdicts
from urlchips.lists.summaries.duplicates import Duplicates, groups
from urlchips.lists.summaries.parameters import Inventory, Parameter, Spelling
from urlchips.lists.table import SAMPLE_ROWS, Row, Table
from urlchips.lists.write.writers import ADDED
from urlchips.operations.base import Result
from urlchips.url.scan.likeness import is_url

Tags = tuple[str, ...]


class Summary(Protocol):
    """It sees each row's result in turn, and may tag the row."""

    tag: str

    def applies(self, result: Result) -> bool: ...


class Changed:
    tag = "changed"

    def applies(self, result: Result) -> bool:
        return result.output != result.input


class Trouble:
    tag = "trouble"

    def applies(self, result: Result) -> bool:
        return bool(result.findings) and any(finding.severity != "note" for finding in result.findings)


class LostCampaign:
    tag = "campaign"

    def applies(self, result: Result) -> bool:
        return "utm_" in result.input and result.output.count("utm_") < result.input.count("utm_")


SUMMARIES: tuple[type[Summary], ...] = (Trouble, Changed, LostCampaign)
_OWN_STEPS = ("tracker", "wrapped")
SUMMARY_TAGS = frozenset(summary.tag for summary in SUMMARIES)


@dataclass(frozen=True, eq=False)
class Report:
    """A row's tags are its finding codes, those of the summaries, and `verdict.…` and `reason.…`."""

    table: Table
    rows: Sequence[Row]
    outputs: Sequence[str | None]  # None for an empty row
    tags: Sequence[Tags]
    refusals: Mapping[int, str]
    counts: Mapping[str, int]  # of each tag, the most frequent first
    total: int
    offers: Mapping[str, int]  # for each code, the rows with a fix that waits for the user
    first_of: dict[int, int]  # for each duplicate
    against: int | None  # the column that the results were compared with
    inventory: Inventory
    parameters: Sequence[Parameter]
    spellings: Sequence[Spelling]
    _last_match: dict[tuple[str, str], list[int]] = field(default_factory=dict)

    def input(self, index: int) -> str:
        return "".join(self.rows[index][self.table.column :][:1])

    def matching(self, tag: str = "", words: str = "") -> Sequence[int]:
        """The rows that have the tag, and the words in their result or a cell, encoded or not."""
        if (tag, words) not in self._last_match:
            found = self._tagged(tag)
            if wanted := words.strip().lower():
                escaped = encode(words.strip(), "uri").lower()
                texts = (
                    (i, "\t".join([self.outputs[i] or "", *map(shown, self.rows[i])]).lower()) for i in found
                )
                found = [i for i, text in texts if wanted in text or escaped in text]
            self._last_match.clear()
            self._last_match[tag, words] = found
        return self._last_match[tag, words]

    def _tagged(self, tag: str) -> list[int]:
        """Duplicates come in groups, each with its first row."""
        if tag == "duplicate":
            return [index for group in groups(self.first_of) for index in group]
        if tag.startswith("param."):
            return self.inventory.rows_with(tag.removeprefix("param."))
        return [
            i for i, tags in enumerate(self.tags) if (tag in tags if tag else self.outputs[i] is not None)
        ]

    def unique(self) -> list[int]:
        return [index for index in range(len(self.rows)) if index not in self.first_of]

    @cached_property
    def link_columns(self) -> list[int]:
        """The other columns that hold links."""
        sample, width = self.rows[:SAMPLE_ROWS], self.table.width
        found = {
            i
            for row in sample
            for i, cell in enumerate(row[:width])
            if cell[:1] == "/" or is_url(cell, surely=True)
        }
        return sorted(found - {self.table.column})

    @cached_property
    def added(self) -> Row:
        """The names of the download's new columns."""
        is_compared = self.against is not None
        return [
            *ADDED,
            *(["duplicate of row"] if self.first_of else []),
            *(["verdict", "reason"] if is_compared else []),
        ]

    @cached_property
    def text(self) -> str:
        """A line for each row, empty ones too, to be pasted beside the originals."""
        return "\n".join([on_one_line(output or "") for output in self.outputs])

    def with_added(self, indexes: Iterable[int] | None = None) -> Iterator[tuple[Row, Row]]:
        return (
            (self.rows[i], self._added(i)) for i in (range(len(self.rows)) if indexes is None else indexes)
        )

    def _added(self, index: int) -> Row:
        output = self.outputs[index]
        if output is None:
            return ()
        tags = self.tags[index]
        cells = [
            output,
            self.refusals.get(index)
            or " ".join([tag for tag in tags if tag not in SUMMARY_TAGS and "." not in tag]),
        ]
        if self.first_of:
            cells.append(str(self.first_of[index] + self.table.first_line) if index in self.first_of else "")
        for kind in ("verdict.", "reason.") if "verdict" in self.added else ():
            cells.append(" ".join([tag.removeprefix(kind) for tag in tags if tag.startswith(kind)]))
        return cells


class Recorder:
    """Takes the rows one by one, and makes the report at the end."""

    def __init__(self, table: Table, lang: str, asks: Asks = Asks(), *, of_links: bool = True) -> None:
        self._table, self._lang, self._asks = table, lang, asks
        self._duplicates, self._inventory = Duplicates(asks.loose, of_links=of_links), Inventory()
        self._summaries = [summary() for summary in SUMMARIES]
        self._rows: list[Row] = []
        self._outputs: list[str | None] = []
        self._tags: list[Tags] = []
        self._refusals: dict[int, str] = {}
        self._offers: Counter[str] = Counter()
        self._shared: dict[Tags, Tags] = {}

    def __len__(self) -> int:
        return len(self._rows)

    def add(self, row: Row, result: Result | None) -> None:
        tags = codes(result) if result else ()
        if result and result.refusal:
            self._refusals[len(self._rows)] = remarks(result, self._lang)
        elif result:
            tags += tuple([summary.tag for summary in self._summaries if summary.applies(result)])
            tags += self._across(row, result)
        if result and result.findings:
            self._offers.update({f.code for f in result.findings if f.fix and not f.fix.sure})
        self._rows.append(row)
        self._outputs.append(result.output if result else None)
        self._tags.append(self._shared.setdefault(tags, tags))

    def _across(self, row: Row, result: Result) -> Tags:
        """Duplicates are among the results, and parameters among the inputs, before cleaning took any."""
        index, column = len(self._rows), self._asks.against
        self._inventory.add(index, result.input)
        tags: Tags = ("duplicate",) if self._duplicates.add(index, result.output) else ()
        if column is None or column >= self._table.width:
            return tags
        compared = verdicts.against(self._table, column, row, result, self._asks.loose)
        reasons = (f"reason.{reason}" for reason in verdicts.reasons(compared))
        return (*tags, f"verdict.{compared.output or 'empty'}", *reasons)

    def report(self) -> Report:
        counts: Counter[str] = Counter()
        for tags, rows in Counter(self._tags).items():
            counts.update(dict.fromkeys(tags, rows))
        return Report(
            self._table._replace(rows=()),
            tuple(self._rows),
            tuple(self._outputs),
            tuple(self._tags),
            dict(self._refusals),
            dict(counts.most_common()),
            total=len(self._outputs) - self._outputs.count(None),
            offers={code: rows for code, rows in self._offers.items() if code not in _OWN_STEPS},
            first_of=self._duplicates.first_of,
            against=self._asks.against,
            inventory=self._inventory,
            parameters=self._inventory.parameters(),
            spellings=self._inventory.spellings(),
        )
