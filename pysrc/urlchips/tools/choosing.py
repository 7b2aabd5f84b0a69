"""The user's choices of what to hide and what to restore, for the tabs that redact."""

from dataclasses import dataclass, replace
from typing import Self

from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Tab
from urlchips.tools.tab_state import passing


@dataclass(frozen=True)
class Choosing(Tab):
    flipped: frozenset[str] = passing(
        frozenset()
    )  # the ids of secrets to restore and of random values to hide
    secret_pages: tuple[int, int] = passing((0, 0))  # of what is hidden, and of what is left

    def on_flip(self, state: State[Self], value: str) -> AnyState:
        return state.showing(replace(self, flipped=self.flipped ^ {value}))

    def on_secret_page(self, state: State[Self], page: str, side: str) -> AnyState:
        hidden, left = self.secret_pages
        number = max(int(page), 0)
        return state.showing(
            replace(self, secret_pages=(number, left) if side == "hidden" else (hidden, number))
        )
