"""The List tab: its state, link keys and actions."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from urlchips import limits, operations
from urlchips.checks.personal import Personal
from urlchips.lists.asks import Asks
from urlchips.lists.summaries.duplicates import read_loose
from urlchips.lists.table import Reading
from urlchips.operations.base import Operation, Steps
from urlchips.operations.coding import Decode, Encode
from urlchips.operations.links import Drop, Mend
from urlchips.tools.actions import opening
from urlchips.tools.bulk import rows, source, summary
from urlchips.tools.bulk.examples import EXAMPLES
from urlchips.tools.bulk.format_detection import KINDS, LIST, kind_of
from urlchips.tools.bulk.question import BOXES, CODINGS, TIDY_UP, Question, Work
from urlchips.tools.listing import handover, redirects, tagging
from urlchips.tools.listing.redirects import Choices, Made
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Answer, Job, Tab
from urlchips.tools.tab_state import File, Link, passing
from urlchips.url.splice import between
from urlchips.views import options
from urlchips.views.html import Child


@dataclass(frozen=True)
class ListTab(Tab):
    name = "list"
    keys = ("do", "as", *options.KEYS)
    examples: ClassVar = EXAMPLES
    opening = examples["crawl"]
    shares_text = False

    steps: tuple[str, ...] = TIDY_UP
    encode: Encode = Encode()
    decode: Decode = Decode()
    file: File | None = None
    prefers_text: bool = False  # to the file, which is kept for when the text is erased
    read_as: str = ""  # one of `KINDS`, where the user has chosen
    reading: Reading = Reading()
    fixes: tuple[str, ...] = ()  # the codes whose offered fixes the user has chosen
    keeps_campaigns: bool = False
    asks: Asks = Asks()
    utm: tagging.Tags = ()
    work: Work = passing(Work())
    tag: str = passing("")  # the bar by which the table is filtered
    search: str = passing("")
    page: int = passing(0)
    window: int = passing(0)  # of a long text
    opened_row: str = passing("")
    redirects: Choices = passing(Choices())
    redirects_made: Made = passing(Made())

    @property
    def source(self) -> File | str:
        return self.file if self.file and not self.prefers_text else self.text

    @property
    def kind(self) -> str:
        return self.read_as or kind_of(self.source, takes_links=self.steps[0] not in CODINGS)

    @property
    def coding(self) -> Encode | Decode | None:
        """The step that has options, if there is one."""
        return self.encode if "encode" in self.steps else self.decode if "decode" in self.steps else None

    def with_option(self, key: str, value: str) -> Self:
        if key == "as":
            kind = value and limits.check_choice(key, value, KINDS)
            return replace(self, read_as=kind, tag="", page=0, window=0)
        if key == "do":
            chosen = [limits.check_choice(key, step, operations.STEPS) for step in value.split(",")]
            if not set(chosen).isdisjoint(CODINGS):
                return replace(self, steps=tuple(dict.fromkeys(chosen)))
            # The page has a box for each of these, so their order is the one that does the most.
            return replace(self, steps=tuple(step for step in BOXES if step in chosen) or ("check",))
        encode, decode = (
            options.with_option(self.encode, key, value),
            options.with_option(self.decode, key, value),
        )
        return replace(self, encode=encode, decode=decode)

    def options(self) -> Link:
        kind = {"as": self.read_as} if self.read_as else {}
        return {"do": ",".join(self.steps), **kind, **(options.link_keys(self.coding) if self.coding else {})}

    def link(self) -> Link | None:
        return None if isinstance(self.source, File) else super().link()

    def handed(self) -> Link | None:
        return handover.handed(self)

    def taking_over(self, link: Link) -> Self:
        return handover.taken_over(self, link)

    def typed_in(self, area: str, text: str) -> Self:
        """A paste brings another list, to which no earlier choice applies. A stray key doesn't."""
        is_new = len(between(self.text[:2000].partition("\n")[0], text[:2000].partition("\n")[0]).text) > 1
        prefers_text = bool(self.file and text) and (self.prefers_text or is_new or "://" in text)
        tab = replace(self, text=text, prefers_text=prefers_text)
        return replace(tab._afresh(), read_as="") if is_new or prefers_text != self.prefers_text else tab

    def _afresh(self) -> Self:
        tab = replace(self, redirects=self.redirects.afresh(), redirects_made=Made())
        return replace(tab, reading=Reading(), fixes=(), asks=Asks(), tag="", search="", page=0, window=0)

    def cleared(self) -> Self:
        return replace(self._afresh(), text="", file=None, prefers_text=False, read_as="")

    def given(self, text: str | None) -> Self:
        return self if self.text or self.file else super().given(text)

    def returned_to(self) -> tuple[str, str]:
        return ("row", self.opened_row)

    def with_file(self, file: File) -> Self:
        return replace(self.cleared(), file=file)

    def weight(self) -> int:
        return len(self.text) + (len(self.file.data) if self.file else 0)

    def operation(self, personal: Personal) -> Operation:
        if self.keeps_campaigns:
            personal = personal._replace(keep=personal.keep | {"utm_*"})
        chosen = vars(self.coding) if self.coding else {}
        steps = operations.steps(self.steps, {**chosen, "personal": personal})
        if self.asks.removed and not self.coding:
            steps = Steps((steps, Drop(personal, names=self.asks.removed)))
        steps = Steps((Mend(personal, codes=self.fixes), steps)) if self.fixes and not self.coding else steps
        return tagging.after(steps, self)

    def needs(self, state: State[Self]) -> frozenset[str]:
        needs = {"lists", "charsets", *super().needs(state)}
        if self.work.saving.startswith("xlsx") or (self.file and self.file.data.startswith(b"PK")):
            needs.add("workbooks")
        if self.kind != LIST:
            needs.add("texts")
        return frozenset(needs)

    def question(self, state: State[Any]) -> Question:
        return Question(
            self.source, self.reading, self.operation(state.personal), state.lang, self.kind, self.asks
        )

    def current(self, state: State[Any]) -> Work:
        """The work, if it is for what is being asked."""
        question = self.question(state)
        return self.work if self.work.question == question else Work(question, "reading")

    def job(self, state: State[Any]) -> Job | None:
        from urlchips.tools.listing.jobs import Saving, Working

        work = self.current(state)
        if work.question and work.status in ("reading", "working"):
            if self.kind == LIST:
                return Working(work.question)
            from urlchips.tools.texts.job import WorkingOnText

            return WorkingOnText(work.question, "redact" in self.steps)
        return Saving(work, self.tag, self.search) if work.saving else redirects.job(self, state)

    def copy(self, state: State[Self], what: str) -> str:
        if what == "redirects":
            return redirects.text(state)
        work = self.current(state)
        if work.outcome and not work.outcome.is_read_only:
            return work.outcome.text
        return work.report.text if work.report else ""

    def settings(self, state: State[Self]) -> Child:
        return source.options(state)

    def below_input(self, state: State[Self]) -> Child:
        return source.source(state)

    def answer(self, state: State[Self]) -> Answer:
        work = self.current(state)
        if work.report and work.outcome and not work.saving:
            from urlchips.tools.texts import view

            return view.answer(state, work.report, work.outcome)
        return Answer(summary.result(state), [redirects.view(state), rows.details(state)])

    def on_job(self, state: State[Self], job: str) -> AnyState:
        tab = self.with_option("do", ",".join(TIDY_UP) if job == "tidy" else job)
        # A text on show stays one, though Encode and Decode would take it line by line.
        return state.asking(replace(tab, read_as=self.kind) if tab.kind == LIST != self.kind else tab)

    def on_step(self, state: State[Self], is_on: str, step: str) -> AnyState:
        steps = [*self.steps, step] if is_on else [other for other in self.steps if other != step]
        return self.on_job(state, ",".join(steps) or "check")

    def on_read(self, state: State[Self], value: str, choice: str) -> AnyState:
        """Those that follow from this choice are found anew."""
        following = {"sheet": ("delimiter", "header", "column"), "delimiter": ("column",)}.get(choice, ())
        reading = self.reading._replace(**dict.fromkeys(following, ""), **{choice: value})
        return state.asking(replace(self._afresh(), reading=reading))

    def on_column(self, state: State[Self], column: str) -> AnyState:
        return self.on_read(state, column, "column")

    def on_file_encoding(self, state: State[Self], label: str) -> AnyState:
        return self.on_read(state, label, "encoding")

    def on_use_text(self, state: State[Self], _: str) -> AnyState:
        return state.asking(replace(self._afresh(), prefers_text=True, read_as=""))

    def on_campaigns(self, state: State[Self], is_on: str) -> AnyState:
        return state.asking(replace(self, keeps_campaigns=bool(is_on)))

    def on_utm(self, state: State[Self], text: str, name: str) -> AnyState:
        return tagging.typed(state, text, name)

    def on_offer(self, state: State[Self], is_on: str, code: str) -> AnyState:
        others = tuple(other for other in self.fixes if other != code)
        return state.asking(replace(self, fixes=(*others, code) if is_on else others))

    def on_loose(self, state: State[Self], is_on: str, name: str) -> AnyState:
        loose = self.asks.loose - read_loose([name]) | read_loose([name] if is_on else [])
        return state.asking(replace(self, asks=self.asks._replace(loose=loose)))

    def on_against(self, state: State[Self], column: str) -> AnyState:
        return state.asking(replace(self, asks=self.asks._replace(against=int(column) if column else None)))

    def on_drop(self, state: State[Self], name: str) -> AnyState:
        return state.asking(replace(self, asks=self.asks._replace(removed=self.asks.removed ^ {name})))

    def on_filter(self, state: State[Self], tag: str) -> AnyState:
        return state.showing(replace(self, tag="" if tag == self.tag else tag, page=0))

    def on_search(self, state: State[Self], words: str) -> AnyState:
        return state.showing(replace(self, search=words, page=0))._replace(typing=("search", words))

    def on_unfiltered(self, state: State[Self], _: str) -> AnyState:
        return state.showing(replace(self, tag="", search="", page=0))._replace(typing=("", ""))

    def on_list_page(self, state: State[Self], page: str) -> AnyState:
        return state.showing(replace(self, page=max(int(page), 0)))

    def on_text_page(self, state: State[Self], page: str) -> AnyState:
        return state.showing(replace(self, window=max(int(page), 0)))

    def on_download_text(self, state: State[Self], _: str) -> AnyState:
        outcome = self.current(state).outcome
        return state._replace(download=outcome.file()) if outcome else state

    def on_row(self, state: State[Self], index: str) -> AnyState:
        report = self.current(state).report
        if report is None:
            return state
        tool = self.steps[0] if self.steps[0] in CODINGS else "parse"
        state = state.showing(replace(self, opened_row=index))
        opened = opening(state, {**self.options(), "tool": tool, "text": report.input(int(index))})
        return opened._replace(origin=self.name, focus=("back", ""))

    def on_download(self, state: State[Self], kind: str) -> AnyState:
        return state.showing(replace(self, work=self.work._replace(saving=kind)))

    def on_redirects(self, state: State[Self], value: str, choice: str) -> AnyState:
        return redirects.act(state, value, choice)

    def on_cancel(self, state: State[Self], _: str) -> AnyState:
        work = self.current(state)
        stopped = work._replace(saving="") if work.saving else work._replace(status="cancelled")
        return state.showing(replace(self, work=stopped))

    def on_restart(self, state: State[Self], _: str) -> AnyState:
        return state.showing(replace(self, work=Work()))


TAB = ListTab
