"""The Clean tab: its answer, what it copies, and its actions."""

from dataclasses import dataclass, replace
from typing import Self

from urlchips.messages import say
from urlchips.tools import pointers, source_controls
from urlchips.tools.actions import opening
from urlchips.tools.cleaning import settings
from urlchips.tools.cleaning.state import CleanState, Opened
from urlchips.tools.cleaning.task import EVERY_LINK, Choices, Work
from urlchips.tools.format_detection import is_table
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Answer, Job
from urlchips.views.controls import button, progress, trouble
from urlchips.views.html import Child, tag
from urlchips.views.text import output


@dataclass(frozen=True)
class CleanTab(CleanState):
    def job(self, state: AnyState) -> Job | None:
        from urlchips.tools.cleaning.job import Cleaning

        work = self.current(state)
        is_due = work.status not in ("done", "cancelled")
        return Cleaning(work.task, work.outcome) if work.task and is_due else None

    def copy(self, state: State[Self], what: str) -> str:
        if not (outcome := self.outcome(state)):
            return ""
        return outcome.targets.unclickable if outcome.targets and what == "unclickable" else outcome.text

    def input_tools(self, state: State[Self]) -> Child:
        paste = button(say("paste", state.lang), "paste", style="paste")
        return [source_controls.picker(say("file", state.lang)), paste]

    def below_input(self, state: State[Self]) -> Child:
        return [
            tag("div.source", source_controls.file_name(self)),
            source_controls.file_in_use(self, state.lang),
        ]

    def pointer(self, state: State[Self]) -> Child:
        return pointers.pointer("rows" if is_table(self.source) else None, state)

    def answer(self, state: State[Self]) -> Answer:
        from urlchips.tools.cleaning import view

        lang, work = state.lang, self.current(state)
        outcome, is_busy = work.outcome and work.outcome.choosing(self.flipped), work.status != "done"
        if outcome and work.status != "cancelled":
            lead: Child = view.lead(state, outcome, is_busy=is_busy)
        else:
            refusal = work.refusal.explain(lang) if work.refusal else ""
            lead = tag("div.cleaned", trouble(refusal), None if is_busy else output(None, 0, lang))
        folds = settings.steps(state), tag("div.folds", view.folds(state, outcome) if outcome else None)
        details = tag("div.folds", folds, settings.shortcuts(state))
        return Answer([tag("div.busy", _progress(work, lang) if is_busy else None), lead], details)

    def _choosing(self, state: State[Self], choices: Choices) -> AnyState:
        return state.asking(replace(self, choices=choices))

    def on_put_back(self, state: State[Self], key: str) -> AnyState:
        """The user's own fixes and edits are simply taken back."""
        (kind, _, name), (put_back, fixes, edits) = key.partition(":"), self.choices
        if kind == "fix":
            fixes = tuple(fix for fix in fixes if fix[0] != name)
        elif kind != "edit":
            put_back ^= {key}
        elif outcome := self.outcome(state):
            in_line = {place.key for place in outcome.places if str(place.line) == name}
            edits = tuple(edit for edit in edits if edit[0] not in in_line)
        return self._choosing(state, Choices(put_back, fixes, edits))

    def on_fix_link(self, state: State[Self], index: str, code: str) -> AnyState:
        if not (outcome := self.outcome(state)):
            return state
        where = outcome.places[int(index)].key if index else EVERY_LINK
        return self._choosing(state, self.choices._replace(fixes=(*self.choices.fixes, (code, where))))

    def on_open_link(self, state: State[Self], index: str) -> AnyState:
        if not (outcome := self.outcome(state)):
            return state
        place = outcome.places[int(index)]
        link = Opened(place.key, place.output, self.choices.edits, place.can_change)
        state = state.showing(replace(self, opened=link, opened_index=index))
        opened = opening(state, {"tool": "parse", "text": place.output})
        return opened._replace(origin=self.name, focus=("back", ""))

    def on_turn(self, state: State[Self], page: str, of: str) -> AnyState:
        return state.showing(replace(self, pages=tuple((dict(self.pages) | {of: max(int(page), 0)}).items())))

    def on_no_campaigns(self, state: State[Self], _: str) -> AnyState:
        return replace(self, campaigns=False).on_step(state, "on", "clean")

    def on_campaigns(self, state: State[Self], is_on: str) -> AnyState:
        return state.asking(replace(self, campaigns=bool(is_on)))

    def on_file_encoding(self, state: State[Self], label: str) -> AnyState:
        return state.asking(replace(self, encoding=label))

    def on_download_text(self, state: State[Self], _: str) -> AnyState:
        outcome = self.outcome(state)
        return state._replace(download=outcome.file()) if outcome else state

    def on_cancel(self, state: State[Self], _: str) -> AnyState:
        return state.showing(replace(self, work=Work(self.current(state).task, "cancelled")))

    def on_restart(self, state: State[Self], _: str) -> AnyState:
        return state.showing(replace(self, work=Work()))


def _progress(work: Work, lang: str) -> Child:
    label = say(f"{'clean' if work.status == 'working' else 'list'}.{work.status}", lang, count=work.done)
    is_cancelled = work.status == "cancelled"
    return progress(
        label, work.done, 100 if work.status == "searching" else 0, lang, is_cancelled=is_cancelled
    )


TAB = CleanTab
