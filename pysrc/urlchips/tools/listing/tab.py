"""The tab for a list or a table: its answer and its own actions."""

from dataclasses import dataclass, replace
from typing import Self

from urlchips.lists.summaries.duplicates import read_loose
from urlchips.tools.bulk import rows, source, summary
from urlchips.tools.bulk.question import Work
from urlchips.tools.listing import reading_choices, redirects, site_summaries, tagging
from urlchips.tools.listing.state import ListState
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Answer, Job
from urlchips.views.html import Child


@dataclass(frozen=True)
class ListTab(ListState):
    def working(self, work: Work) -> Job:
        from urlchips.tools.listing.job import Working

        return Working.on(work)

    def job(self, state: AnyState) -> Job | None:
        return super().job(state) or redirects.job(self, state)

    def copy(self, state: State[Self], what: str) -> str:
        return redirects.text(state) if what == "redirects" else super().copy(state, what)

    def below_input(self, state: State[Self]) -> Child:
        return [source.source(state, reading_choices.choices(state)), tagging.form(state)]

    def answer(self, state: State[Self]) -> Answer:
        report = self.current(state).report
        whole = site_summaries.answers(state, report) if report else None
        return Answer(summary.result(state), [redirects.view(state), rows.details(state, whole)])

    def on_column(self, state: State[Self], column: str) -> AnyState:
        return self.on_read(state, column, "column")

    def on_utm(self, state: State[Self], text: str, name: str) -> AnyState:
        return tagging.typed(state, text, name)

    def on_redirects(self, state: State[Self], value: str, choice: str) -> AnyState:
        return redirects.act(state, value, choice)

    def on_loose(self, state: State[Self], is_on: str, name: str) -> AnyState:
        leeway = read_loose([name])
        return state.asking(replace(self, loose=self.loose | leeway if is_on else self.loose - leeway))

    def on_against(self, state: State[Self], column: str) -> AnyState:
        return state.asking(replace(self, against=int(column) if column else None))

    def on_drop(self, state: State[Self], name: str) -> AnyState:
        return state.asking(replace(self, removed=self.removed ^ {name}))


TAB = ListTab
