"""What Clean and List share: their input is a text or a file, and their work is a choice of steps."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Self

from urlchips import limits, operations
from urlchips.operations import OPERATIONS
from urlchips.operations.coding import Decode, Encode
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Tab
from urlchips.tools.tab_state import File, Link
from urlchips.url.splice import is_edit
from urlchips.views import options

JOBS = tuple(name for name, entry in OPERATIONS.items() if entry.step == "job")
BOXES = tuple(name for name in operations.STEPS if name not in JOBS)
TIDY_UP = tuple(name for name in BOXES if OPERATIONS[name].step == "ticked")
CODINGS = ("encode", "decode")
_LARGEST_HANDED_OVER = 3_000_000  # bytes. A browser stores about five million characters for a tab.


@dataclass(frozen=True)
class SourceTab(Tab):
    keys = ("do", "as", *options.KEYS)

    chosen_steps: tuple[str, ...] = ()
    encode: Encode = Encode()
    decode: Decode = Decode()
    file: File | None = None
    prefers_text: bool = False  # to the file, which is kept for when the text is erased
    read_as: str = ""  # a format, or "list", where the user has chosen

    @property
    def source(self) -> File | str:
        return self.file if self.file and not self.prefers_text else self.text

    @property
    def steps(self) -> tuple[str, ...]:
        return self.chosen_steps or TIDY_UP

    @property
    def coding(self) -> Encode | Decode | None:
        """The step that has options, if there is one."""
        return self.encode if "encode" in self.steps else self.decode if "decode" in self.steps else None

    # Its link

    def with_option(self, key: str, value: str) -> Self:
        if key == "do":
            chosen = [limits.check_choice(key, step, operations.STEPS) for step in value.split(",")]
            boxes = tuple(step for step in BOXES if step in chosen)
            is_boxes = boxes and set(chosen) <= {*BOXES, "check"}
            return replace(self, chosen_steps=boxes if is_boxes else tuple(dict.fromkeys(chosen)))
        encode = options.with_option(self.encode, key, value)
        return replace(self, encode=encode, decode=options.with_option(self.decode, key, value))

    def options(self) -> Link:
        keys = {"do": ",".join(self.chosen_steps), "as": self.read_as}
        coding = options.link_keys(self.coding) if self.coding else {}
        return {key: value for key, value in keys.items() if value} | coding

    def link(self) -> Link | None:
        return None if isinstance(self.source, File) else super().link()

    def handed(self) -> Link | None:
        if not isinstance(file := self.source, File):
            return {}
        if len(file.data) > _LARGEST_HANDED_OVER:
            return None
        return {"text": "", "x-name": file.name, "x-file": urlsafe_b64encode(file.data).decode()}

    def taking_over(self, link: Link) -> Self:
        with suppress(KeyError, ValueError):
            return replace(self, text="", file=File(link["x-name"], urlsafe_b64decode(link["x-file"])))
        return self

    # Its input

    def typed_in(self, area: str, text: str) -> Self:
        """A paste brings another input, to which no earlier choice applies. A stray key doesn't."""
        is_new = self.is_another(text)
        prefers_text = bool(self.file and text) and (self.prefers_text or is_new or "://" in text)
        tab = self.for_next() if is_new or prefers_text != self.prefers_text else self
        return replace(tab, text=text, prefers_text=prefers_text)

    def is_another(self, text: str) -> bool:
        return not is_edit(self.text, text) or (not self.text and len(text) > 1)

    def for_next(self) -> Self:
        """Without the choices that were made for this input. Some may be made before there is one."""
        return replace(self, read_as="") if self.has_own_input else self

    @property
    def has_own_input(self) -> bool:
        return bool(self.file) or self.text not in ("", self.opening["text"])

    def cleared(self) -> Self:
        return replace(self.for_next(), text="", file=None, prefers_text=False)

    def with_source(self, source: File | str) -> Self:
        tab = self.cleared()
        return replace(tab, file=source) if isinstance(source, File) else replace(tab, text=source)

    def weight(self) -> int:
        return len(self.text) + (len(self.file.data) if self.file else 0)

    # Its actions

    def on_step(self, state: State[Self], is_on: str, step: str) -> AnyState:
        steps = [*self.steps, step] if is_on else [other for other in self.steps if other != step]
        return state.asking(self.with_option("do", ",".join(steps) or "check"))

    def on_use_text(self, state: State[Self], _: str) -> AnyState:
        return state.asking(replace(self.for_next(), prefers_text=True))
