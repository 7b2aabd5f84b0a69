"""The List tab: its state, link keys, actions and examples."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from urlchips import limits, operations
from urlchips.checks.personal import Personal
from urlchips.operations.base import Operation
from urlchips.operations.coding import Decode, Encode
from urlchips.tools.actions import opening
from urlchips.tools.listing import view
from urlchips.tools.listing.question import CODINGS, TIDY_UP, Question, Work
from urlchips.tools.state import AnyState, File, State
from urlchips.tools.tab import Answer, Job, Link, Tab, passing
from urlchips.views import options
from urlchips.views.html import Child

_CRAWL = """https://shop.example/tea?utm_source=newsletter&utm_medium=email
https://shop.example/tea?gclid=Cj0KCQ
https://shop.example/gr%25C3%25BCn?page=2&amp;sort=price
https://www.google.com/url?q=https%3A%2F%2Fshop.example%2Fcups
https://shop.example/about"""


@dataclass(frozen=True)
class ListTab(Tab):
    name = "list"
    keys = ("do", *options.KEYS)
    examples: ClassVar = {"crawl": {"tool": "list", "text": _CRAWL}}
    opening = examples["crawl"]
    shares_text = False

    steps: tuple[str, ...] = TIDY_UP
    encode: Encode = Encode()
    decode: Decode = Decode()
    file: File | None = None
    column: str = ""
    encoding: str = ""
    work: Work = passing(Work())
    tag: str = passing("")  # the bar by which the table is filtered
    page: int = passing(0)

    @property
    def coding(self) -> Encode | Decode | None:
        """The step that has options, if there is one."""
        return self.encode if "encode" in self.steps else self.decode if "decode" in self.steps else None

    def with_option(self, key: str, value: str) -> Self:
        if key == "do":
            chosen = [limits.check_choice(key, step, operations.STEPS) for step in value.split(",")]
            if not set(chosen).isdisjoint(CODINGS):
                return replace(self, steps=tuple(dict.fromkeys(chosen)))
            # The page has a box for each of these, so their order is the one that does the most.
            return replace(self, steps=tuple(step for step in TIDY_UP if step in chosen) or ("check",))
        encode, decode = (
            options.with_option(self.encode, key, value),
            options.with_option(self.decode, key, value),
        )
        return replace(self, encode=encode, decode=decode)

    def options(self) -> Link:
        return {"do": ",".join(self.steps), **(options.link_keys(self.coding) if self.coding else {})}

    def link(self) -> Link | None:
        return None if self.file else super().link()

    def typed_in(self, area: str, text: str) -> Self:
        return (
            replace(self, text=text, file=None, column="", encoding="")
            if self.file
            else replace(self, text=text)
        )

    def given(self, text: str | None) -> Self:
        return self if self.text or self.file else super().given(text)

    def with_file(self, file: File) -> Self:
        return replace(self, text="", file=file, column="", encoding="")

    def weight(self) -> int:
        return len(self.text) + (len(self.file.data) if self.file else 0)

    def operation(self, personal: Personal) -> Operation:
        chosen = vars(self.coding) if self.coding else {}
        return operations.steps(self.steps, {**chosen, "personal": personal})

    def needs(self, state: State[Self]) -> frozenset[str]:
        needs = {"lists", "charsets", *super().needs(state)}
        if self.work.saving == "xlsx" or (self.file and self.file.data.startswith(b"PK")):
            needs.add("workbooks")
        return frozenset(needs)

    def question(self, state: State[Any]) -> Question:
        source = self.file or self.text
        return Question(source, self.column, self.encoding, self.operation(state.personal), state.lang)

    def current(self, state: State[Any]) -> Work:
        """The work, if it is for what is being asked."""
        question = self.question(state)
        return self.work if self.work.question == question else Work(question, "reading")

    def job(self, state: State[Any]) -> Job | None:
        from urlchips.tools.listing.work import Saving, Working

        work = self.current(state)
        if work.question and work.status in ("reading", "working"):
            return Working(work.question)
        return Saving(work) if work.saving else None

    def copy(self, state: State[Self], what: str) -> str:
        report = self.current(state).report
        return report.text if report else ""

    def settings(self, state: State[Self]) -> Child:
        return view.options(state)

    def below_input(self, state: State[Self]) -> Child:
        return view.source(state)

    def answer(self, state: State[Self]) -> Answer:
        return Answer(view.result(state), view.details(state))

    def on_job(self, state: State[Self], job: str) -> AnyState:
        return state.asking(self.with_option("do", ",".join(TIDY_UP) if job == "tidy" else job))

    def on_step(self, state: State[Self], is_on: str, step: str) -> AnyState:
        steps = [*self.steps, step] if is_on else [other for other in self.steps if other != step]
        return self.on_job(state, ",".join(steps) or "check")

    def on_column(self, state: State[Self], column: str) -> AnyState:
        return state.showing(replace(self, column=column))

    def on_file_encoding(self, state: State[Self], label: str) -> AnyState:
        return state.showing(replace(self, encoding=label))

    def on_filter(self, state: State[Self], tag: str) -> AnyState:
        return state.showing(replace(self, tag="" if tag == self.tag else tag, page=0))

    def on_list_page(self, state: State[Self], page: str) -> AnyState:
        return state.showing(replace(self, page=max(int(page), 0)))

    def on_row(self, state: State[Self], index: str) -> AnyState:
        report = self.current(state).report
        if report is None:
            return state
        tool = self.steps[0] if self.steps[0] in CODINGS else "parse"
        opened = opening(state, {**self.options(), "tool": tool, "text": report.input(int(index))})
        return opened._replace(origin=self.name, focus=("back", ""))

    def on_download(self, state: State[Self], kind: str) -> AnyState:
        return state.showing(replace(self, work=self.work._replace(saving=kind)))

    def on_cancel(self, state: State[Self], _: str) -> AnyState:
        work = self.current(state)
        stopped = work._replace(saving="") if work.saving else work._replace(status="cancelled")
        return state.showing(replace(self, work=stopped))

    def on_restart(self, state: State[Self], _: str) -> AnyState:
        return state.showing(replace(self, work=Work()))


TAB = ListTab
