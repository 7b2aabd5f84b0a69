"""The tab for a text that holds links: its state, its answer and its own actions."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Self

from urlchips.tools.bulk import rows, source, summary
from urlchips.tools.bulk.question import Work
from urlchips.tools.bulk.tab import BulkTab
from urlchips.tools.choosing import Choosing
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Answer, Job
from urlchips.tools.tab_state import passing
from urlchips.views.html import Child

if TYPE_CHECKING:
    from urlchips.tools.texts.outcome import Outcome


@dataclass(frozen=True)
class TextTab(BulkTab, Choosing):
    is_for_tables = False

    window: int = passing(0)  # of a long text

    def afresh(self) -> Self:
        return replace(super().afresh(), window=0, flipped=frozenset(), secret_pages=(0, 0))

    def outcome(self, state: State[Self]) -> "Outcome | None":
        outcome = self.current(state).outcome
        return outcome and outcome.choosing(self.flipped)

    def needs(self, state: State[Self]) -> frozenset[str]:
        return super().needs(state) | {"texts"}

    def working(self, work: Work) -> Job:
        from urlchips.tools.texts.job import WorkingOnText

        assert work.question, "only a new tab has none"
        return WorkingOnText(work.question)

    def copy(self, state: State[Self], what: str) -> str:
        outcome = self.outcome(state)
        return outcome.text if outcome and not outcome.document.is_read_only else super().copy(state, what)

    def below_input(self, state: State[Self]) -> Child:
        return source.source(state, source.encoding_choice(state))

    def answer(self, state: State[Self]) -> Answer:
        work, outcome = self.current(state), self.outcome(state)
        if not work.report or not outcome or work.saving:
            return Answer(summary.result(state), rows.details(state))
        from urlchips.tools.texts import view

        return view.answer(state, work.report, outcome, self.window, self.secret_pages)

    def on_text_page(self, state: State[Self], page: str) -> AnyState:
        return state.showing(replace(self, window=max(int(page), 0)))

    def on_download_text(self, state: State[Self], _: str) -> AnyState:
        outcome = self.outcome(state)
        return state._replace(download=outcome.file()) if outcome else state


TAB = TextTab
