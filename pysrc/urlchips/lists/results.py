"""Every row's result, kept compactly enough for half a million in a tab, and what they come to."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from urlchips.checks.finding import by_hand
from urlchips.codec.encoding import encode
from urlchips.files.lines import on_one_line
from urlchips.limits import Refusal
from urlchips.lists.pipeline import Worked
from urlchips.lists.read.own_columns import USUAL
from urlchips.lists.summaries.duplicates import groups
from urlchips.lists.summaries.parameters import Inventory, Parameter, Spelling
from urlchips.lists.table import SAMPLE_ROWS, Row, Table, cell, shown
from urlchips.operations.base import Result
from urlchips.url.scan.likeness import is_url

Tags = tuple[str, ...]
SUMMARY_TAGS = ("trouble", "unsure", "changed", "campaign")
_SEARCHED_WIDTH = 256
_OWN_STEPS = ("tracker", "wrapped")


class Tagged:
    """A collector of one tuple of tags for each row. Most rows share theirs with others."""

    def __init__(self) -> None:
        self.tags: list[Tags] = []
        self._shared: dict[Tags, Tags] = {}

    def tag(self, tags: Tags) -> None:
        self.tags.append(self._shared.setdefault(tags, tags))


class Results(Tagged):
    """What the steps gave. A new question about the list is put to these, and no row is done again."""

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.table, self.inventory = table._replace(rows=()), Inventory()
        self.rows: list[Row] = []
        self.outputs: list[str | None] = []  # None for an empty row
        self.refusals: dict[int, Refusal] = {}
        self.offers: Counter[str] = Counter()  # for each code, the rows with a fix that waits for the user
        self.troubles: set[str] = set()  # codes that were more than a note somewhere, as a label is in a mail

    def add(self, row: Worked) -> None:
        result, tags = row.result, row.codes
        if result and result.refusal:
            self.refusals[len(self.rows)] = result.refusal
        elif result:
            tags += _summary_tags(result)
            self.inventory.add(row)
        if result and result.findings:
            waiting = {found.code for found in result.findings if found.fix and not found.fix.sure}
            self.offers.update(waiting.difference(_OWN_STEPS))
            self.troubles.update(found.code for found in result.findings if found.severity != "note")
        self.rows.append(row.cells)
        self.outputs.append(result.output if result else None)
        self.tag(tags)

    def input(self, index: int) -> str:
        return str(cell(self.rows[index], self.table.column))

    def again(self, indexes: Iterable[int] | None = None) -> Iterator[Worked]:
        """The rows as they came, but with only the codes of their findings."""
        first = self.table.first_line
        for index in range(len(self.rows)) if indexes is None else indexes:
            output, refusal = self.outputs[index], self.refusals.get(index)
            result = None if output is None else Result(self.input(index), output, (), refusal=refusal)
            codes = tuple([tag for tag in self.tags[index] if tag not in SUMMARY_TAGS])
            yield Worked(first + index, self.rows[index], result, codes)

    @cached_property
    def total(self) -> int:
        return len(self.outputs) - self.outputs.count(None)

    @cached_property
    def parameters(self) -> Sequence[Parameter]:
        return self.inventory.parameters()

    @cached_property
    def spellings(self) -> Sequence[Spelling]:
        return self.inventory.spellings()

    @cached_property
    def link_columns(self) -> list[int]:
        """The other columns that hold links."""
        others = (column for column in range(self.table.width) if column != self.table.column)
        return [column for column in others if any(map(_is_link, self._sample(column)))]

    def _sample(self, column: int) -> Iterator[str]:
        """A column may be empty for a long way down. In a very wide table, that isn't looked for."""
        rows = self.rows if self.table.width <= _SEARCHED_WIDTH else self.rows[:SAMPLE_ROWS]
        return islice(filter(None, (cell(row, column) for row in rows)), SAMPLE_ROWS)

    @cached_property
    def text(self) -> str:
        """A line for each row, empty ones too, to be pasted beside the originals."""
        return "\n".join([on_one_line(output or "") for output in self.outputs])


def _is_link(text: str) -> bool:
    return text.startswith(("/", "./", "../")) or is_url(text, surely=True)


def _summary_tags(result: Result) -> Tags:
    before, after = result.input, result.output
    tags: Tags = ()
    if result.findings and any(finding.severity != "note" for finding in result.findings):
        tags = ("trouble",)
    if result.findings and by_hand(result.findings):
        tags += ("unsure",)
    if after == before:
        return tags
    return (*tags, "changed", *["campaign"] * (after.count("utm_") < before.count("utm_")))


class Answers(Tagged):
    """The last collector. To each row's tags in `results` it adds `duplicate`, `verdict.…` and `reason.…`."""

    def __init__(self, results: Results) -> None:
        super().__init__()
        self._own = results.tags

    def add(self, row: Worked) -> None:
        tags = self._own[len(self.tags)] + (("duplicate",) if row.duplicate_of else ())
        if row.verdict:
            tags += (f"verdict.{row.verdict}", *(f"reason.{reason}" for reason in row.reasons))
        self.tag(tags)


@dataclass(frozen=True, eq=False)
class Report:
    """The results with the answers to one question. Rows go by their index, from 0."""

    results: Results
    tags: Sequence[Tags]
    first_of: Mapping[int, int]  # for each duplicate's number
    against: int | None  # the column that the results were compared with
    _last_match: dict[tuple[str, str], list[int]] = field(default_factory=dict)

    @cached_property
    def counts(self) -> Mapping[str, int]:
        """Of each tag, the most frequent first."""
        counts: Counter[str] = Counter()
        for tags, rows in Counter(self.tags).items():
            counts.update(dict.fromkeys(tags, rows))
        return dict(counts.most_common())

    def matching(self, tag: str = "", words: str = "") -> Sequence[int]:
        """The rows that have the tag, and the words in their result or a cell, encoded or not."""
        if (tag, words) not in self._last_match:
            found, outputs, rows = self._tagged(tag), self.results.outputs, self.results.rows
            if wanted := words.strip().lower():
                escaped = encode(words.strip(), "uri").lower()
                texts = ((i, "\t".join([outputs[i] or "", *map(shown, rows[i])]).lower()) for i in found)
                found = [i for i, text in texts if wanted in text or escaped in text]
            self._last_match.clear()
            self._last_match[tag, words] = found
        return self._last_match[tag, words]

    def _tagged(self, tag: str) -> list[int]:
        """Duplicates come in groups, each with its first row."""
        results, first = self.results, self.results.table.first_line
        if tag == "duplicate":
            return [number - first for group in groups(self.first_of) for number in group]
        if tag.startswith("param."):
            return [number - first for number in results.inventory.rows_with(tag.removeprefix("param."))]
        if tag:
            return [index for index, tags in enumerate(self.tags) if tag in tags]
        return [index for index, output in enumerate(results.outputs) if output is not None]

    def unique(self) -> list[int]:
        """Of each group of duplicates, the first row that was right as it came, or else the first."""
        first, spare = self.results.table.first_line, set[int]()
        for group in groups(self.first_of):
            indexes = [number - first for number in group]
            spare |= set(indexes) - {min(indexes, key=lambda index: "changed" in self.tags[index])}
        return [index for index in range(len(self.tags)) if index not in spare]

    @property
    def added(self) -> Row:
        """The names of a download's new columns."""
        compared = () if self.against is None else ("verdict", "reason")
        return [*USUAL, *["duplicate of row"] * bool(self.first_of), *compared]

    def rows(self, indexes: Iterable[int] | None = None, *, with_duplicates: bool = True) -> Iterator[Worked]:
        """With their answers, for a writer."""
        first = self.results.table.first_line
        for row in self.results.again(indexes):
            tags = self.tags[row.number - first]
            if "duplicate" in tags and with_duplicates:
                row.duplicate_of, row.codes = self.first_of[row.number], (*row.codes, "duplicate")
            if self.against is not None:
                row.verdict, row.reasons = "".join(_after("verdict.", tags)), _after("reason.", tags)
            yield row


def _after(kind: str, tags: Tags) -> Tags:
    return tuple([tag.removeprefix(kind) for tag in tags if tag.startswith(kind)])
