"""Everything that the tool shows follows from one immutable `State`."""

from typing import TYPE_CHECKING, NamedTuple

from urlchips.checks.trackers import DEFAULTS, Personal
from urlchips.codec.charsets import UTF_8
from urlchips.codec.sets import DECODE_MODES
from urlchips.url.cells import Trail

if TYPE_CHECKING:
    from urlchips.lists.report import Report

TOOLS = ("encode", "decode", "parse", "compare", "list")
WIDGET_TOOLS = TOOLS[:3]
TIDY_UP = ("unwrap", "repair", "clean")
ROW_WINDOW = 50  # rows of a parameter table that are shown at a time


class Ask(NamedTuple):
    """What the user asks: all that a link holds, and all that Undo brings back."""

    tool: str = "encode"
    text: str = ""
    mode: str = "component"
    charset: str = UTF_8
    keep_escapes: bool = False
    crlf: bool = False
    layers: int | None = 1  # None for all of them
    other: str = ""
    base: str = ""
    lines: str = ""  # the List tool's own text, which stays while one of its rows is open
    actions: tuple[str, ...] = TIDY_UP

    @property
    def typed(self) -> str:
        """What the main field holds."""
        return self.lines if self.tool == "list" else self.text

    @property
    def operation(self) -> str:
        """The tool, or for a list the one whose options apply."""
        return "".join(self.actions[:1]) if self.tool == "list" else self.tool

    def with_typed(self, text: str) -> "Ask":
        return self._replace(lines=text) if self.tool == "list" else self._replace(text=text)

    def settled(self) -> "Ask":
        """With a mode that the operation has."""
        unfit = self.operation == "decode" and self.mode not in DECODE_MODES
        return self._replace(mode="component") if unfit else self


class File(NamedTuple):
    name: str
    data: bytes


class Listing(NamedTuple):
    """The List tool's source, and the work on it so far."""

    file: File | None = None
    column: str = ""
    encoding: str = ""
    report: "Report | None" = None
    status: str = "done"  # or reading, working, saving, cancelled
    refusal: str = ""
    tag: str = ""  # the bar by which the table is filtered
    page: int = 0


class State(NamedTuple):
    ask: Ask = Ask()
    lang: str = "en"
    compact: bool = False  # a widget
    site: str = ""  # the address of the site's root, for links and embed snippets
    personal: Personal = DEFAULTS
    listing: Listing = Listing()
    history: tuple[Ask, ...] = ()
    before: str | None = None  # the text before the last fix or edit
    fixed: bool = False  # whether that was a fix, and so gets a before and after
    typing: tuple[str, str] = ("", "")  # the field being typed in, and its literal value
    after_caret: int = 0  # how many characters follow the caret in that field
    draft: Trail = ()  # a table row that is shown although its slot is empty
    opened: frozenset[Trail] = frozenset()
    chip: int = -1
    chip_page: int = 0
    row_pages: tuple[tuple[str, int], ...] = ()
    shows_password: bool = False
    shows_embed: bool = False
    from_list: bool = False
    # These last until the next action.
    focus: tuple[str, str] = ("", "")  # the name, and perhaps value, of the control to focus
    copied: str = ""
    uncopied: str = ""  # text that the clipboard refused, shown to be copied by hand
    notice: str = ""

    def asking(self, ask: Ask) -> "State":
        """The state for a new question, with the old one kept for Undo."""
        ask = ask.settled()
        if ask == self.ask:
            return self
        history = (*self.history[-_UNDO_STEPS + 1 :], self.ask)
        while len(history) > 1 and sum(len(a.text) + len(a.lines) for a in history) > _UNDO_CHARACTERS:
            history = history[1:]
        return self.amended(ask)._replace(history=history, typing=("", ""), draft=())

    def amended(self, ask: Ask) -> "State":
        """The state for a question that is still being typed."""
        return self._replace(ask=ask, before=None, fixed=False, chip=-1, chip_page=0)


_UNDO_STEPS = 100
_UNDO_CHARACTERS = 20_000_000
