"""All that the user has asked of one tool, as a frozen value. A `Tab` adds its actions and views."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import ClassVar, NamedTuple, Self, TypeVar

from urlchips import limits

Link = Mapping[str, str]  # the keys of a `#tool=…&text=…` link
_T = TypeVar("_T")


class File(NamedTuple):
    name: str
    data: bytes


def passing(default: _T) -> _T:
    """A field for what is on show, such as an open row. Tabs that differ only in these ask the same."""
    return field(default=default, compare=False)


@dataclass(frozen=True)
class TabState:
    name: ClassVar[str]
    keys: ClassVar[tuple[str, ...]] = ()  # its link keys besides `tool` and `text`, in reading order
    examples: ClassVar[Mapping[str, Link]]  # each labelled by the message `example.NAME`
    opening: ClassVar[Link]  # what it shows until the user brings a text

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

    def moved(self, link: Link) -> Link | None:
        """The link to open in its place, if this one was written for what another tab now does."""
        return None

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

    @property
    def shares_text(self) -> bool:
        """Whether its text goes along to other tabs."""
        return True

    def areas(self) -> dict[str, str]:
        """The text areas by name, with their texts."""
        return {"text": self.text}

    def typed_in(self, area: str, text: str) -> Self:
        return replace(self, text=text)

    def pasted_over(self, text: str) -> Self:
        """With `text` in the place of its whole input."""
        return self.typed_in("text", text)

    def with_fix(self, text: str) -> Self:
        return self.typed_in("text", text)

    def cleared(self) -> Self:
        return self.typed_in("text", "")

    def given(self, text: str | None) -> Self:
        """As it opens, with the user's text from the tab before. None if they have brought none."""
        return self.typed_in("text", self.opening["text"] if text is None else text)

    def with_source(self, source: File | str) -> Self:
        """For an input that is brought here. Only a tab that takes files gets one."""
        assert isinstance(source, str), "see `Entry.takes_files`"
        return type(self)(source)

    # While a link of its own is open in another tab

    def following(self, tab: "TabState", *, is_edit: bool) -> Self:
        """As the open tab has changed: by an edit, or else by getting another input."""
        return self

    def way_back(self) -> str:
        """The message beside the button that leads back here, if any."""
        return ""

    def returned_to(self) -> tuple[str, str]:
        """The control that gets the focus when Back leads here."""
        return ("text", "")

    # For Undo

    def asked(self) -> Self:
        """Without what belonged to the last answer."""
        return replace(self, before=None, fixed=False)

    def weight(self) -> int:
        """About how many characters it holds, by which Undo is limited."""
        return len(self.text)
