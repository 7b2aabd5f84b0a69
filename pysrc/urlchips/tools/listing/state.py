"""The List tab's state and link keys: a source, the steps, the questions about it, and the work on them."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from urlchips import limits, operations
from urlchips.checks.families import every_check
from urlchips.checks.personal import Personal
from urlchips.codec.decoding import decode
from urlchips.codec.encoding import encode
from urlchips.limits import Refusal
from urlchips.lists.read.packing import is_packed
from urlchips.lists.summaries.duplicates import LEEWAYS, Loose
from urlchips.lists.table import Reading
from urlchips.operations.base import Operation, Steps
from urlchips.operations.editing import Drop
from urlchips.operations.links import Mend
from urlchips.operations.tagging import SetTags, Tagging
from urlchips.redirect_rules.targets import STATUSES, TARGETS
from urlchips.tools.format_detection import KINDS, LIST, between_pairs, kind_of
from urlchips.tools.listing.examples import EXAMPLES
from urlchips.tools.listing.question import Question, Task, Work
from urlchips.tools.source import CODINGS, TIDY_UP, SourceTab
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Job
from urlchips.tools.tab_state import Link, passing
from urlchips.url.edit.campaign_tags import FIELDS
from urlchips.url.edit.editing import Change
from urlchips.url.splice import between

if TYPE_CHECKING:  # It comes with a bundle.
    from urlchips.redirect_rules.conversion import Redirects

MOST_COLUMNS = 500
_INDEXES = [str(index) for index in range(MOST_COLUMNS)]
_COMPARED = 20_000  # characters of a list, to tell whether the next is another


class RedirectChoices(NamedTuple):
    """What is left empty follows from the table."""

    server: str = next(iter(TARGETS))
    status: str = ""
    old: str = ""  # a column's index
    new: str = ""
    shown: str = ""  # "yes" or "no"

    def choosing(self, choice: str, value: str) -> "RedirectChoices":
        allowed = {"server": [*TARGETS], "status": ["", *STATUSES], "shown": ["yes", "no"]}.get(
            choice, _INDEXES
        )
        return self._replace(**{choice: limits.check_choice(choice, value, allowed)})


class RedirectRules(NamedTuple):
    job: Job | None = None  # that made them
    written: "Redirects | None" = None
    refusal: Refusal | None = None


@dataclass(frozen=True)
class ListState(SourceTab):
    name = "list"
    examples: ClassVar = EXAMPLES
    opening = examples["crawl"]

    chosen_steps: tuple[str, ...] = TIDY_UP
    reading: Reading = Reading()
    fixes: tuple[str, ...] = ()  # the codes whose offered fixes the user has chosen
    keeps_campaigns: bool = False
    loose: Loose = frozenset()
    against: int | None = None  # a column
    removed: frozenset[str] = frozenset()  # parameters
    utm: tuple[tuple[str, str], ...] = ()  # the campaign form's filled fields, in their order
    work: Work = passing(Work())
    keeps_columns: bool = passing(False)  # of an earlier pass, in the download
    tag: str = passing("")  # the bar by which the rows are filtered
    search: str = passing("")
    page: int = passing(0)
    opened_row: str = passing("")
    redirects: RedirectChoices = passing(RedirectChoices())
    redirect_rules: RedirectRules = passing(RedirectRules())

    @property
    def shares_text(self) -> bool:
        return False

    @property
    def is_text(self) -> bool:
        """Whether its input is for Clean. Read as rows, it would lose words."""
        lines = self.text[:_COMPARED].strip().splitlines()[:100]
        return self._kind != LIST and not (self.source is self.text and lines[1:] and between_pairs(lines))

    @property
    def _kind(self) -> str:
        return self.read_as or kind_of(self.source, takes_links=self.steps[0] not in CODINGS)

    @property
    def own_steps(self) -> tuple[str, ...]:
        return () if self.steps == TIDY_UP or self.coding else self.steps

    # Its link

    def with_option(self, key: str, value: str) -> Self:
        if key == "as":
            return replace(self, read_as=value and limits.check_choice(key, value, KINDS))
        return super().with_option(key, value)

    def moved(self, link: Link) -> Link | None:
        """Links into List may hold a text. They get the steps that they always got."""
        if self._kind == LIST or "x-view" in link:
            return None
        revives = [["defanged", ["", 0]]] if "repair" in self.steps else []
        choices = json.dumps([self.reading.encoding, self.keeps_campaigns, [], revives, []])
        return {**link, "tool": "clean", "do": ",".join(self.steps), "x-choices": choices}

    def handed(self) -> Link | None:
        if (keys := super().handed()) is None:
            return None
        return {
            **keys,
            **{f"x-read-{name}": value for name, value in self.reading._asdict().items() if value},
            **{f"x-{name}": value for name, value in self.utm},
            **{f"x-redirects-{name}": value for name, value in self.redirects._asdict().items() if value},
            "x-fixes": ",".join(self.fixes),
            "x-campaigns": "keep" if self.keeps_campaigns else "",
            "x-loose": ",".join(sorted(self.loose)),
            "x-against": "" if self.against is None else str(self.against),
            "x-removed": ",".join(map(encode, sorted(self.removed))),
            "x-view": f"{encode(self.tag)},{self.search}",
        }

    def taking_over(self, link: Link) -> Self:
        known = {check.code for check in every_check()} if link.get("x-fixes") else set()
        against, redirects = link.get("x-against", "")[:6], RedirectChoices()
        for choice in RedirectChoices._fields:
            with suppress(KeyError, Refusal):
                redirects = redirects.choosing(choice, link[f"x-redirects-{choice}"])
        tag, _, search = link.get("x-view", "").partition(",")
        return replace(
            super().taking_over(link),
            reading=Reading(*(link.get(f"x-read-{name}", "") for name in Reading._fields)),
            fixes=tuple(code for code in link.get("x-fixes", "").split(",") if code in known),
            keeps_campaigns=link.get("x-campaigns") == "keep",
            loose=frozenset(name for name in LEEWAYS if name in link.get("x-loose", "").split(",")),
            against=int(against) if against.isdecimal() else None,
            removed=frozenset(map(decode, filter(None, link.get("x-removed", "").split(",")))),
            utm=tuple((name, value) for name in FIELDS if (value := link.get(f"x-{name}"))),
            tag=decode(tag),
            search=search,
            redirects=redirects,
        )

    # Its input

    def is_another(self, text: str) -> bool:
        """Two lists may have the same header, and their links the same beginning. So rows are compared."""
        old, new = (each[:_COMPARED].strip().split("\n") for each in (self.text, text))
        if len(between(self.text[:_COMPARED], text[:_COMPARED]).text) <= 1:
            return not text
        rows = set(old[1:] or old)
        return len(between(old[0], new[0]).text) > 1 or 2 * len(rows.intersection(new)) < len(rows)

    def afresh(self) -> Self:
        """For another reading of the input."""
        tab = replace(self, fixes=(), loose=frozenset(), against=None, removed=frozenset())
        tab = replace(tab, redirects=RedirectChoices(*self.redirects[:2]), redirect_rules=RedirectRules())
        return replace(tab, keeps_columns=False, tag="", search="", page=0)

    def for_next(self) -> Self:
        tab = replace(super().for_next().afresh(), reading=Reading())
        return replace(tab, utm=()) if self.has_own_input else tab

    def given(self, text: str | None) -> Self:
        return self if self.text or self.file else replace(self, text=text or self.opening["text"])

    def returned_to(self) -> tuple[str, str]:
        return ("row", self.opened_row)

    # Its work

    @property
    def tags(self) -> tuple[Change, ...]:
        return tuple(Change("set", name, value) for name, value in self.utm if value.strip())

    def operation(self, personal: Personal) -> Operation:
        """Tags come last. While there are any, cleaning leaves those that the form doesn't set."""
        if self.keeps_campaigns or self.tags:
            personal = personal._replace(keep=personal.keep | {"utm_*"})
        steps = operations.steps(
            self.steps, {**(vars(self.coding) if self.coding else {}), "personal": personal}
        )
        if self.coding:
            return steps
        if self.fixes:
            steps = Steps((Mend(personal, codes=self.fixes), steps))
        if self.removed:
            steps = Steps((steps, Drop(personal, names=self.removed)))
        return Tagging(steps, SetTags(changes=self.tags, keep_placeholders=True)) if self.tags else steps

    def needs(self, state: State[Self]) -> frozenset[str]:
        needs = super().needs(state) | {"lists", "charsets"}
        if self.file and is_packed(self.file.data):
            needs |= {"archives"}
        return needs | {"openpyxl"} if self._saves_a_new_workbook else needs

    @property
    def _saves_a_new_workbook(self) -> bool:
        """The whole of an .xlsx goes back into its own file."""
        is_own = self.file and self.file.name.lower().endswith(".xlsx") and is_packed(self.file.data)
        return self.work.saving.startswith("xlsx:") or (self.work.saving == "xlsx" and not is_own)

    def current(self, state: AnyState) -> Work:
        """The work for what is being asked. If that is yet to be done, with what holds of the last."""
        task, last = Task(self.source, self.reading, self.operation(state.personal)), self.work
        question = Question(task, state.lang, self.loose, self.against)
        if self.is_text:
            return Work(question)
        if last.question == question:
            return last
        if not last.question or last.question.task.source != task.source:
            return Work(question, "reading")
        earlier = last if last.report else last.earlier
        if last.question.task == task and last.results:
            return Work(question, "working", last.table, results=last.results, earlier=earlier)
        return Work(question, "reading", earlier=earlier)

    def on_show(self, state: AnyState) -> Work:
        """While the same list is worked anew, the last answer stays, so that the page keeps its shape."""
        work = self.current(state)
        return work.earlier if work.earlier and work.status in ("reading", "working") else work
