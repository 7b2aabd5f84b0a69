"""Everything that the tool shows follows from one immutable `State`."""

from typing import Any, Generic, NamedTuple, TypeAlias, TypeVar

from urlchips.checks.personal import DEFAULTS, Personal
from urlchips.tools.tab_state import File, TabState

_UNDO_STEPS = 100
_UNDO_CHARACTERS = 20_000_000
T_co = TypeVar("T_co", bound=TabState, covariant=True)
_T = TypeVar("_T", bound=TabState)


class State(NamedTuple, Generic[T_co]):
    tab: T_co
    lang: str = "en"
    compact: bool = False  # a widget
    site: str = ""  # the address of the site's root, for links and embed snippets
    personal: Personal = DEFAULTS
    resting: tuple[Any, ...] = ()  # the other tabs that have been open, the latest first
    history: tuple[Any, ...] = ()
    future: tuple[Any, ...] = ()  # what Undo took back, the next one last
    origin: str = ""  # the tab that opened this one, and that Back returns to
    typing: tuple[str, str] = ("", "")  # the field being typed in, and its literal value
    after_caret: int = 0  # how many characters follow the caret in that field
    shows_embed: bool = False
    # These last until the next action.
    copied: str = ""
    uncopied: str = ""  # text that the clipboard refused, shown to be copied by hand
    notice: str = ""
    # These are done once, as the state is shown.
    focus: tuple[str, str] = ("", "")  # the name, and perhaps value, of the control to focus
    selection: tuple[int, int] | None = None  # in the input
    download: File | None = None
    scrolls_up: bool = False  # to the input and its result

    @property
    def tabs(self) -> tuple[Any, ...]:
        return (self.tab, *self.resting)

    def find(self, name: str) -> Any:  # noqa: ANN401 - that tab, or None
        return next((tab for tab in self.tabs if tab.name == name), None)

    def showing(self, tab: _T) -> "State[_T]":
        """With that tab open, in place of its earlier self."""
        resting = tuple(other for other in self.tabs if other.name != tab.name)
        origin = "" if tab.name == self.origin else self.origin
        state: AnyState = self
        return state._replace(tab=tab, resting=resting, origin=origin)

    def keeping(self, tab: TabState) -> "AnyState":
        """With that tab in place of its earlier self, whether it is open or not."""
        first, *resting = (tab if other.name == tab.name else other for other in self.tabs)
        state: AnyState = self
        return state._replace(tab=first, resting=tuple(resting))

    def asking(self, tab: _T) -> "State[_T]":
        """The state for a new question, with the old one kept for Undo."""
        current: TabState = self.tab
        if current == tab:
            return self.showing(tab)
        history = (*self.history[-_UNDO_STEPS + 1 :], current)
        while len(history) > 1 and sum(earlier.weight() for earlier in history) > _UNDO_CHARACTERS:
            history = history[1:]
        return self.amended(tab)._replace(history=history, future=(), typing=("", ""))

    def amended(self, tab: _T) -> "State[_T]":
        """The state for a question that is still being typed."""
        return self.showing(tab.asked())

    def typed(self, control: str, value: str, tab: _T, *, goes_on: bool = True) -> "State[_T]":
        """All the typing in one field is one step for Undo."""
        state = self.amended(tab) if goes_on and self.typing[0] == control else self.asking(tab)
        return state._replace(typing=(control, value))


AnyState: TypeAlias = State[Any]
