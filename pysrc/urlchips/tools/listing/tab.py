"""The tab for a list or a table: its answer and its own actions."""

from dataclasses import dataclass, replace
from typing import Self

from urlchips.lists.summaries.duplicates import read_loose
from urlchips.messages import say
from urlchips.tools.bulk import rows, source, summary
from urlchips.tools.bulk.question import Work
from urlchips.tools.listing import reading_choices, redirects, site_summaries
from urlchips.tools.listing.state import ListState
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Answer, Job
from urlchips.url.edit.campaign_tags import FIELDS
from urlchips.views.forms import campaign_form
from urlchips.views.html import Child, tag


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
        return [
            source.source(state, reading_choices.choices(state)),
            None if self.coding else self._tagging(state),
        ]

    def _tagging(self, state: State[Self]) -> Child:
        values, report = dict.fromkeys(FIELDS, "") | dict(self.utm), self.current(state).report
        skipped = report.counts.get("untagged", 0) if report else 0
        return tag(
            "div.tagging",
            campaign_form(state, "campaign.list", values, is_open=bool(self.utm)),
            tag("p.remark.warning", say("campaign.skipped", state.lang, count=skipped)) if skipped else None,
        )

    def answer(self, state: State[Self]) -> Answer:
        report = self.current(state).report
        whole = site_summaries.answers(state, report) if report else None
        return Answer(summary.result(state), [redirects.view(state), rows.details(state, whole)])

    def on_column(self, state: State[Self], column: str) -> AnyState:
        return self.on_read(state, column, "column")

    def on_utm(self, state: State[Self], text: str, name: str) -> AnyState:
        values = dict(self.utm) | {name: text}
        utm = tuple((field, values[field]) for field in FIELDS if values.get(field))
        return state.typed(f"utm:{name}", text, replace(self, utm=utm))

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
