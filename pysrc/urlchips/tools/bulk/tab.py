"""The actions that the tabs for a table and for a text share."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from typing import Self

from urlchips.tools.actions import opening
from urlchips.tools.bulk import source
from urlchips.tools.bulk.format_detection import LIST
from urlchips.tools.bulk.question import Work
from urlchips.tools.bulk.state import CODINGS, TIDY_UP, BulkState
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Job
from urlchips.views.html import Child


@dataclass(frozen=True)
class BulkTab(BulkState):
    @abstractmethod
    def working(self, work: Work) -> Job: ...

    def job(self, state: AnyState) -> Job | None:
        from urlchips.tools.bulk.jobs import Saving

        work = self.current(state)
        if work.status in ("reading", "working", "searching"):
            return self.working(work)
        return Saving(work, self.tag, self.search) if work.saving else None

    def copy(self, state: State[Self], what: str) -> str:
        report = self.current(state).report
        return report.results.text if report else ""

    def settings(self, state: State[Self]) -> Child:
        return source.options(state)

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
        return state.asking(replace(self.afresh(), reading=reading))

    def on_file_encoding(self, state: State[Self], label: str) -> AnyState:
        return self.on_read(state, label, "encoding")

    def on_use_text(self, state: State[Self], _: str) -> AnyState:
        return state.asking(replace(self.afresh(), prefers_text=True, read_as=""))

    def on_campaigns(self, state: State[Self], is_on: str) -> AnyState:
        return state.asking(replace(self, keeps_campaigns=bool(is_on)))

    def on_offer(self, state: State[Self], is_on: str, code: str) -> AnyState:
        others = tuple(other for other in self.fixes if other != code)
        return state.asking(replace(self, fixes=(*others, code) if is_on else others))

    def on_filter(self, state: State[Self], tag: str) -> AnyState:
        return state.showing(replace(self, tag="" if tag == self.tag else tag, page=0))

    def on_search(self, state: State[Self], words: str) -> AnyState:
        return state.showing(replace(self, search=words, page=0))._replace(typing=("search", words))

    def on_unfiltered(self, state: State[Self], _: str) -> AnyState:
        return state.showing(replace(self, tag="", search="", page=0))._replace(typing=("", ""))

    def on_list_page(self, state: State[Self], page: str) -> AnyState:
        return state.showing(replace(self, page=max(int(page), 0)))

    def on_row(self, state: State[Self], index: str) -> AnyState:
        report = self.current(state).report
        if report is None:
            return state
        tool = self.steps[0] if self.steps[0] in CODINGS else "parse"
        state = state.showing(replace(self, opened_row=index))
        opened = opening(state, {**self.options(), "tool": tool, "text": report.results.input(int(index))})
        return opened._replace(origin=self.name, focus=("back", ""))

    def on_download(self, state: State[Self], kind: str) -> AnyState:
        return state.showing(replace(self, work=self.work._replace(saving=kind)))

    def on_cancel(self, state: State[Self], _: str) -> AnyState:
        work = self.current(state)
        stopped = work._replace(saving="") if work.saving else work._replace(status="cancelled")
        return state.showing(replace(self, work=stopped))

    def on_restart(self, state: State[Self], _: str) -> AnyState:
        return state.showing(replace(self, work=Work()))
