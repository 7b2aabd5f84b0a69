"""What a tab is: a frozen value with all that the user has asked of one tool.

A control's name is its action: `chip-page` calls `on_chip_page(state, value)`, and `value:q3` calls
`on_value(state, value, "q3")`. Each returns the next state.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Protocol, Self, TypeVar

from urlchips import limits
from urlchips.checks.finding import Finding, apply_fixes
from urlchips.checks.personal import Personal
from urlchips.operations import operation
from urlchips.operations.base import Operation, Result
from urlchips.views.alerts import MOST_FINDINGS, Advice
from urlchips.views.html import Child

if TYPE_CHECKING:
    from urlchips.tools.state import AnyState, File, State

Link = Mapping[str, str]  # the keys of a `#tool=…&text=…` link
_T = TypeVar("_T")


class Answer(NamedTuple):
    result: Child
    details: Child = None
    findings: Sequence[Finding] = ()
    repairable: int = 0  # how many kinds of damage "Repair all" would mend


class Progress(NamedTuple):
    """A job's news. Each replaces the one before, so only the latest need be applied."""

    apply: "Callable[[AnyState], AnyState]"
    is_urgent: bool = False  # The next step blocks the page, so this must be shown first.


class Job(Protocol):
    """Long work, as a value. While a tab asks for an equal one, the page keeps running it."""

    def run(self) -> Iterator[Progress]: ...


def passing(default: _T) -> _T:
    """A field for what is on show, such as an open row. Tabs that differ only in these ask the same."""
    return field(default=default, compare=False)


@lru_cache(maxsize=2)
def outcome(operation: Operation, text: str) -> Result:
    """Kept, so that pointing at a chip costs no recomputing."""
    return operation.run(text, MOST_FINDINGS)


@dataclass(frozen=True)
class Tab(ABC):
    name: ClassVar[str]
    keys: ClassVar[tuple[str, ...]] = ()  # its link keys besides `tool` and `text`, in reading order
    examples: ClassVar[Mapping[str, Link]]  # each labelled by the message `example.NAME`
    opening: ClassVar[Link]  # what it shows until the user brings a text
    shares_text: ClassVar[bool] = True  # whether its text goes along to other tabs

    text: str = ""
    before: str | None = passing(None)  # the text before the last fix or edit
    fixed: bool = passing(False)  # whether that was a fix, and so gets a before and after

    # Its link

    @classmethod
    def from_link(cls, link: Link) -> tuple[Self, list[limits.Refusal]]:
        """A bad option is left at its default, and reported."""
        tab, refusals = cls(link.get("text", "")).taking_over(link), []
        for key in filter(link.get, cls.keys):
            try:
                tab = tab.with_option(key, link[key])
            except limits.Refusal as refusal:
                refusals.append(refusal)
        return tab, refusals

    def with_option(self, key: str, value: str) -> Self:
        """For each of `keys`, which a control of that name sets too."""
        raise KeyError(key)

    def options(self) -> Link:
        """Those of `keys` that aren't at their defaults."""
        return {}

    def link(self) -> Link | None:
        """None where no link can hold the input."""
        return {"tool": self.name, **self.options(), "text": self.text}

    def handed(self) -> Link | None:
        """What a hand-over holds besides the link, under keys with `x-`. None if it can't hold that."""
        return {}

    def taking_over(self, link: Link) -> Self:
        return self

    # Its state

    def areas(self) -> dict[str, str]:
        """The text areas by name, with their texts."""
        return {"text": self.text}

    def typed_in(self, area: str, text: str) -> Self:
        return replace(self, text=text)

    def cleared(self) -> Self:
        return self.typed_in("text", "")

    def given(self, text: str | None) -> Self:
        """As it opens, with the user's text from the tab before. None if they have brought none."""
        return self.typed_in("text", self.opening["text"] if text is None else text)

    def returned_to(self) -> tuple[str, str]:
        """The control that gets the focus when Back leads here."""
        return ("text", "")

    def with_file(self, file: "File") -> Self:
        raise NotImplementedError

    def asked(self) -> Self:
        """Without what belonged to the last answer."""
        return replace(self, before=None, fixed=False)

    def weight(self) -> int:
        """About how many characters it holds, by which Undo is limited."""
        return len(self.text)

    # Its work

    @abstractmethod
    def operation(self, personal: Personal) -> Operation: ...

    def result(self, personal: Personal) -> Result:
        return outcome(self.operation(personal), self.text)

    def needs(self, state: "State[Self]") -> frozenset[str]:
        """The bundles that must be loaded before it answers or acts."""
        return self.operation(state.personal).needs()

    def job(self, state: "State[Any]") -> Job | None:
        return None

    def copy(self, state: "State[Self]", what: str) -> str:
        """What a copy button copies. It is whole even where the display is cut."""
        return self.result(state.personal).output

    # Its view

    def as_shown(self, text: str) -> str:
        """A text as it may be quoted outside the input."""
        return text

    def settings(self, state: "State[Self]") -> Child:
        """What stands above the input."""
        return None

    def below_input(self, state: "State[Self]") -> Child:
        return None

    @abstractmethod
    def answer(self, state: "State[Self]") -> Answer: ...

    def advice(self, state: "State[Self]", group: Sequence[Finding]) -> Advice:
        """What it adds to the alert for one code's findings."""
        return Advice()

    # The actions of alerts

    def on_fix(self, state: "State[Self]", code: str) -> "AnyState":
        """An alert lists only so many places, and its fix mends all."""
        subject = self.operation(state.personal).examine(limits.check_length(self.text))
        found = (
            finding for check in subject.checks if check.code == code for finding in subject.found(check)
        )
        return self.mended(state, apply_fixes(self.text, found))

    def on_repair(self, state: "State[Self]", _: str) -> "AnyState":
        repair = operation("repair", {**self.options(), "personal": state.personal})
        return self.mended(state, repair.apply(repair.examine(limits.check_length(self.text))).text)

    def mended(self, state: "State[Self]", text: str) -> "AnyState":
        if text == self.text:
            return state
        asking = state.asking(self.typed_in("text", text))
        return asking.showing(replace(asking.tab, before=self.text, fixed=True))
