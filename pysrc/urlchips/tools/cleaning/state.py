"""The Clean tab's state and link keys. Its steps follow from the input until the user chooses them."""

import json
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from urlchips import limits, operations
from urlchips.checks.personal import Personal
from urlchips.operations.base import Operation
from urlchips.texts.formats import CODE, FORMATS, PLAIN
from urlchips.tools.choosing import Choosing
from urlchips.tools.cleaning.examples import EXAMPLES
from urlchips.tools.cleaning.programs import is_for_programs
from urlchips.tools.cleaning.task import Choices, LinkKey, Task, Work
from urlchips.tools.format_detection import format_of, start_of
from urlchips.tools.source import TIDY_UP, SourceTab
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab_state import File, Link, TabState, passing
from urlchips.url.splice import between

if TYPE_CHECKING:  # It comes with a bundle.
    from urlchips.tools.cleaning.outcome import Outcome

# Any other format is a document, whose links its author chose: it is only repaired.
_USUAL_STEPS = dict.fromkeys((PLAIN, "mail"), TIDY_UP) | dict.fromkeys(("request", "har", "log"), ("redact",))


class Opened(NamedTuple):
    """The link that is open in Inspect."""

    key: LinkKey
    url: str
    edits: tuple[tuple[LinkKey, str], ...]  # as they were then
    can_change: bool
    is_followed: bool = True  # Not while Inspect holds something else, such as an example.


@dataclass(frozen=True)
class CleanState(SourceTab, Choosing):
    name = "clean"
    examples: ClassVar = EXAMPLES
    opening = examples["shop"]

    encoding: str = ""
    campaigns: bool | None = None  # whether they are kept, where the user has chosen
    choices: Choices = Choices()
    work: Work = passing(Work())
    pages: tuple[tuple[str, int], ...] = passing(())  # of the long text, and of each list
    opened: Opened | None = passing(None)
    opened_index: str = passing("")

    @property
    def shares_text(self) -> bool:
        return not (isinstance(self.source, File) or self.opened)

    @property
    def kind(self) -> str:
        return self.read_as or format_of(self.source)

    @property
    def steps(self) -> tuple[str, ...]:
        if (
            not self.chosen_steps
            and self.kind in (PLAIN, "json", CODE)
            and is_for_programs(start_of(self.source))
        ):
            return _USUAL_STEPS["log"]
        return self.chosen_steps or _USUAL_STEPS.get(self.kind, ("repair",))

    @property
    def keeps_campaigns(self) -> bool:
        return self.kind not in _USUAL_STEPS if self.campaigns is None else self.campaigns

    def page(self, of: str) -> int:
        return dict(self.pages).get(of, 0)

    def with_option(self, key: str, value: str) -> Self:
        if key == "as":
            return replace(self, read_as=value and limits.check_choice(key, value, FORMATS))
        return super().with_option(key, value)

    def link(self) -> Link | None:
        link, is_plain = super().link(), self.choices == Choices() and self.campaigns is None
        return link if is_plain or link is None else {**link, **self._choices_key()}

    def handed(self) -> Link | None:
        return None if (keys := super().handed()) is None else {**keys, **self._choices_key()}

    def _choices_key(self) -> Link:
        put_back, fixes, edits = self.choices
        return {"x-choices": json.dumps([self.encoding, self.campaigns, sorted(put_back), fixes, edits])}

    def taking_over(self, link: Link) -> Self:
        tab = super().taking_over(link)
        with suppress(KeyError, ValueError, TypeError, RecursionError):
            encoding, campaigns, put_back, fixes, edits = json.loads(link["x-choices"])
            choices = Choices(
                frozenset(map(str, put_back)),
                tuple((str(code), (str(url), int(at))) for code, (url, at) in fixes),
                tuple(((str(url), int(at)), str(new)) for (url, at), new in edits),
            )
            keeps = None if campaigns is None else bool(campaigns)
            return replace(tab, encoding=str(encoding), campaigns=keeps, choices=choices)
        return tab

    def for_next(self) -> Self:
        tab = replace(super().for_next(), encoding="", choices=Choices(), pages=())
        tab = replace(tab, flipped=frozenset(), secret_pages=(0, 0))
        return replace(tab, chosen_steps=(), campaigns=None) if self.has_own_input else tab

    def typed_in(self, area: str, text: str) -> Self:
        tab = super().typed_in(area, text)
        if not isinstance(tab.source, File):
            tab = replace(tab, choices=tab.choices.after_typing(self.text, text))
        if "redact" in self.steps and "redact" not in tab.steps and not self.is_another(text):
            tab = replace(tab, chosen_steps=self.steps)  # A line above a command must not bare its secrets.
        return tab

    def pasted_over(self, text: str) -> Self:
        """It is another input, however like the last it is."""
        return self.for_next().typed_in("text", text)

    def is_another(self, text: str) -> bool:
        """What is left after a cut is still this text."""
        return super().is_another(text) and not (text and not between(self.text, text).text)

    def given(self, text: str | None) -> Self:
        is_kept = not self.shares_text or text == self.text
        return self if is_kept else super().given(text)

    def asked(self) -> Self:
        return replace(self, opened=None)

    def following(self, tab: TabState, *, is_edit: bool) -> Self:
        if not self.opened or not self.opened.can_change:
            return self
        key, url, edits, _, was_followed = self.opened
        text, is_there = tab.text.strip(), tab.name == "parse"
        is_as_left = text == dict(self.choices.edits).get(key, url).strip()
        is_followed = is_there and ((was_followed and is_edit) or is_as_left)
        if is_followed != was_followed or not is_followed:
            return replace(self, opened=self.opened._replace(is_followed=is_followed))
        if text not in ("", url.strip()):
            edits = (*(edit for edit in edits if edit[0] != key), (key, text))
        return replace(self, choices=self.choices._replace(edits=edits))

    def way_back(self) -> str:
        if not self.opened:
            return ""
        return "clean.follows" if self.opened.can_change and self.opened.is_followed else "clean.follows-not"

    def returned_to(self) -> tuple[str, str]:
        return ("open-link", self.opened_index)

    def operation(self, personal: Personal) -> Operation:
        return operations.steps(
            self.steps, {**(vars(self.coding) if self.coding else {}), "personal": personal}
        )

    def needs(self, state: State[Self]) -> frozenset[str]:
        """A file's bytes and a mail's parts may be in any charset."""
        reads_bytes = isinstance(self.source, File) or self.kind == "mail"
        needs = super().needs(state) | {"url", "texts"}
        return needs | {"lists", "charsets"} if reads_bytes else needs

    def current(self, state: AnyState) -> Work:
        """The work for what is being asked, which may be yet to be done."""
        personal, last = state.personal, self.work
        if self.keeps_campaigns:
            personal = personal._replace(keep=personal.keep | {"utm_*"})
        task = Task(self.source, self.kind, self.encoding, self.steps, self.coding, personal, self.choices)
        if last.task == task:
            return last
        return Work(
            task, "reading", outcome=last.outcome if last.task and last.task.source == task.source else None
        )

    def outcome(self, state: AnyState) -> "Outcome | None":
        """Nothing until the work is done."""
        work = self.current(state)
        return work.outcome.choosing(self.flipped) if work.outcome and work.status == "done" else None
