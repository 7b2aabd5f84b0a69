"""The List tab: its answer and its actions."""

from dataclasses import dataclass, replace
from typing import Self

from urlchips.lists.summaries.duplicates import read_loose
from urlchips.messages import say, say_or
from urlchips.tools import pointers, source_controls
from urlchips.tools.actions import opening
from urlchips.tools.listing import reading_choices, redirects, rows, site_summaries, summary
from urlchips.tools.listing.question import Work
from urlchips.tools.listing.state import ListState
from urlchips.tools.source import BOXES, CODINGS, JOBS, TIDY_UP
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Answer, Job
from urlchips.url.edit.campaign_tags import FIELDS
from urlchips.views.controls import button, radios
from urlchips.views.forms import campaign_form
from urlchips.views.html import Child, tag
from urlchips.views.options import coding_options


@dataclass(frozen=True)
class ListTab(ListState):
    def job(self, state: AnyState) -> Job | None:
        from urlchips.tools.listing.job import Working
        from urlchips.tools.listing.saving import Saving

        work = self.current(state)
        if work.status in ("reading", "working"):
            return Working.on(work)
        return (
            Saving(work, self.tag, self.search, self.keeps_columns)
            if work.saving
            else redirects.job(self, state)
        )

    def copy(self, state: State[Self], what: str) -> str:
        if what == "redirects":
            return redirects.text(state)
        report = self.current(state).report
        return report.results.text if report else ""

    def settings(self, state: State[Self]) -> Child:
        lang, job = state.lang, next((step for step in self.steps if step not in BOXES), "tidy")
        boxes = None if set(self.steps).isdisjoint(BOXES) else source_controls.step_boxes(self, lang)
        return [
            tag("div.options", radios("job", ("tidy", *JOBS), job, lang), boxes),
            (tag("p.hint", words) for step in self.steps if (words := say_or(f"job.{step}.hint", lang))),
            coding_options(self.coding, lang, compact=state.compact, with_layers=True)
            if self.coding
            else None,
        ]

    def below_input(self, state: State[Self]) -> Child:
        if self.is_text:
            name = tag("div.source", source_controls.file_name(self))
            anyway = button(say("list.anyway", state.lang), "as", "list", "quiet")
            return [name, pointers.pointer("prose", state), tag("div", anyway)]
        return [reading_choices.source(state), None if self.coding else self._tagging(state)]

    def pointer(self, state: State[Self]) -> Child:
        return None

    def _tagging(self, state: State[Self]) -> Child:
        values, report = dict.fromkeys(FIELDS, "") | dict(self.utm), self.on_show(state).report
        skipped = report.counts.get("untagged", 0) if report else 0
        return tag(
            "div.tagging",
            campaign_form(state, "campaign.list", values, is_open=bool(self.utm)),
            tag("p.remark.warning", say("campaign.skipped", state.lang, count=skipped)) if skipped else None,
        )

    def answer(self, state: State[Self]) -> Answer:
        report = self.on_show(state).report
        statistics = (
            [summary.statistics(state, report), site_summaries.answers(state, report)] if report else None
        )
        return Answer(
            summary.result(state), [tag("div", redirects.view(state)), rows.details(state, statistics)]
        )

    # What is asked

    def on_job(self, state: State[Self], job: str) -> AnyState:
        return state.asking(self.with_option("do", ",".join(TIDY_UP) if job == "tidy" else job))

    def on_read(self, state: State[Self], value: str, choice: str) -> AnyState:
        """Those that follow from this choice are found anew."""
        following = {"sheet": ("delimiter", "header", "column"), "delimiter": ("column",)}.get(choice, ())
        reading = self.reading._replace(**dict.fromkeys(following, ""), **{choice: value})
        return state.asking(replace(self.afresh(), reading=reading))

    def on_file_encoding(self, state: State[Self], label: str) -> AnyState:
        return self.on_read(state, label, "encoding")

    def on_column(self, state: State[Self], column: str) -> AnyState:
        return self.on_read(state, column, "column")

    def on_campaigns(self, state: State[Self], is_on: str) -> AnyState:
        return state.asking(replace(self, keeps_campaigns=bool(is_on)))

    def on_offer(self, state: State[Self], is_on: str, code: str) -> AnyState:
        others = tuple(other for other in self.fixes if other != code)
        return state.asking(replace(self, fixes=(*others, code) if is_on else others))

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

    # The rows

    def on_filter(self, state: State[Self], tag: str) -> AnyState:
        return state.showing(replace(self, tag="" if tag == self.tag else tag, page=0))

    def on_search(self, state: State[Self], words: str) -> AnyState:
        return state.showing(replace(self, search=words, page=0))._replace(typing=("search", words))

    def on_unfiltered(self, state: State[Self], _: str) -> AnyState:
        return state.showing(replace(self, tag="", search="", page=0))._replace(typing=("", ""))

    def on_list_page(self, state: State[Self], page: str) -> AnyState:
        return state.showing(replace(self, page=max(int(page), 0)))

    def on_row(self, state: State[Self], index: str) -> AnyState:
        report = self.on_show(state).report
        if report is None:
            return state
        tool = self.steps[0] if self.steps[0] in CODINGS else "parse"
        state = state.showing(replace(self, opened_row=index))
        opened = opening(state, {**self.options(), "tool": tool, "text": report.results.input(int(index))})
        return opened._replace(origin=self.name, focus=("back", ""))

    # The work

    def on_keep_columns(self, state: State[Self], is_on: str) -> AnyState:
        return state.showing(replace(self, keeps_columns=bool(is_on)))

    def on_download(self, state: State[Self], kind: str) -> AnyState:
        work = self.current(state)
        return state.showing(replace(self, work=work._replace(saving=kind))) if work.report else state

    def on_cancel(self, state: State[Self], _: str) -> AnyState:
        work = self.current(state)
        stopped = work._replace(saving="") if work.saving else work._replace(status="cancelled")
        return state.showing(replace(self, work=stopped))

    def on_restart(self, state: State[Self], _: str) -> AnyState:
        return state.showing(replace(self, work=Work()))


TAB = ListTab
