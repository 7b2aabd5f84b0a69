"""What the tabs for a table and for a text both hold: a source, the steps, and the work on them.

Both go by the name `list`. Each turns into the other once its input calls for that.
"""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from dataclasses import dataclass, fields, replace
from importlib import import_module
from typing import Any, ClassVar, Self

from urlchips import limits, operations
from urlchips.checks.families import every_check
from urlchips.checks.personal import Personal
from urlchips.lists.table import Reading
from urlchips.operations import OPERATIONS
from urlchips.operations.base import Operation, Steps
from urlchips.operations.coding import Decode, Encode
from urlchips.operations.links import Mend
from urlchips.tools.bulk.examples import EXAMPLES
from urlchips.tools.bulk.format_detection import KINDS, LIST, kind_of
from urlchips.tools.bulk.question import Question, Task, Work
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Tab
from urlchips.tools.tab_state import File, Link, passing
from urlchips.url.splice import between
from urlchips.views import options

JOBS = tuple(name for name, entry in OPERATIONS.items() if entry.step == "job")
BOXES = tuple(name for name in operations.STEPS if name not in JOBS)
TIDY_UP = tuple(name for name in BOXES if OPERATIONS[name].step == "ticked")
CODINGS = ("encode", "decode")
_LARGEST_HANDED_OVER = 3_000_000  # bytes. A browser stores about five million characters for a tab.


@dataclass(frozen=True)
class BulkState(Tab):
    name = "list"
    keys = ("do", "as", *options.KEYS)
    examples: ClassVar = EXAMPLES
    opening = examples["crawl"]
    shares_text = False
    is_for_tables: ClassVar[bool]

    steps: tuple[str, ...] = TIDY_UP
    encode: Encode = Encode()
    decode: Decode = Decode()
    file: File | None = None
    prefers_text: bool = False  # to the file, which is kept for when the text is erased
    read_as: str = ""  # one of `KINDS`, where the user has chosen
    reading: Reading = Reading()
    fixes: tuple[str, ...] = ()  # the codes whose offered fixes the user has chosen
    keeps_campaigns: bool = False
    work: Work = passing(Work())
    tag: str = passing("")  # the bar by which the rows are filtered
    search: str = passing("")
    page: int = passing(0)
    opened_row: str = passing("")
    other: "BulkState | None" = passing(None)  # the other kind of tab, with the choices that only it has

    @property
    def source(self) -> File | str:
        return self.file if self.file and not self.prefers_text else self.text

    @property
    def kind(self) -> str:
        return self.read_as or kind_of(self.source, takes_links=self.steps[0] not in CODINGS)

    @property
    def coding(self) -> Encode | Decode | None:
        """The step that has options, if there is one."""
        return self.encode if "encode" in self.steps else self.decode if "decode" in self.steps else None

    def asked(self) -> Any:  # noqa: ANN401 - either kind of tab
        if (self.kind == LIST) == self.is_for_tables:
            return super().asked()
        module = import_module(f"urlchips.tools.{'texts' if self.is_for_tables else 'listing'}.tab")
        shared = {field.name: getattr(self, field.name) for field in fields(BulkState)}
        parked = replace(self.cleared(), work=Work(), other=None)
        return replace(self.other or module.TAB(), **shared | {"other": parked}).asked()

    @classmethod
    def from_link(cls, link: Link) -> tuple[Self, list[limits.Refusal]]:
        tab, refusals = super().from_link(link)
        return tab.asked(), refusals

    def with_option(self, key: str, value: str) -> Self:
        if key == "as":
            return replace(self, read_as=value and limits.check_choice(key, value, KINDS), tag="", page=0)
        if key == "do":
            chosen = [limits.check_choice(key, step, operations.STEPS) for step in value.split(",")]
            boxes = tuple(step for step in BOXES if step in chosen)
            is_boxes = boxes and set(chosen) <= {*BOXES, "check"}
            return replace(self, steps=boxes if is_boxes else tuple(dict.fromkeys(chosen)))
        encode = options.with_option(self.encode, key, value)
        return replace(self, encode=encode, decode=options.with_option(self.decode, key, value))

    def options(self) -> Link:
        kind = {"as": self.read_as} if self.read_as else {}
        return {"do": ",".join(self.steps), **kind, **(options.link_keys(self.coding) if self.coding else {})}

    def link(self) -> Link | None:
        return None if isinstance(self.source, File) else super().link()

    def handed(self) -> Link | None:
        keys = {f"x-read-{name}": value for name, value in self.reading._asdict().items() if value}
        keys |= {"x-fixes": ",".join(self.fixes), "x-campaigns": "keep" if self.keeps_campaigns else ""}
        if not isinstance(file := self.source, File):
            return keys
        if len(file.data) > _LARGEST_HANDED_OVER:
            return None
        return keys | {"text": "", "x-name": file.name, "x-file": urlsafe_b64encode(file.data).decode()}

    def taking_over(self, link: Link) -> Self:
        tab = self
        with suppress(KeyError, ValueError):
            tab = tab.with_file(File(link["x-name"], urlsafe_b64decode(link["x-file"])))
        known = {check.code for check in every_check()} if link.get("x-fixes") else set()
        reading = Reading(*(link.get(f"x-read-{name}", "") for name in Reading._fields))
        fixes = tuple(code for code in link.get("x-fixes", "").split(",") if code in known)
        return replace(tab, reading=reading, fixes=fixes, keeps_campaigns=link.get("x-campaigns") == "keep")

    def typed_in(self, area: str, text: str) -> Self:
        """A paste brings another list, to which no earlier choice applies. A stray key doesn't."""
        is_new = len(between(self.text[:2000].partition("\n")[0], text[:2000].partition("\n")[0]).text) > 1
        prefers_text = bool(self.file and text) and (self.prefers_text or is_new or "://" in text)
        tab = replace(self, text=text, prefers_text=prefers_text)
        return replace(tab.afresh(), read_as="") if is_new or prefers_text != self.prefers_text else tab

    def afresh(self) -> Self:
        """For another input."""
        return replace(self, reading=Reading(), fixes=(), tag="", search="", page=0)

    def cleared(self) -> Self:
        return replace(self.afresh(), text="", file=None, prefers_text=False, read_as="")

    def given(self, text: str | None) -> Self:
        return self if self.text or self.file else super().given(text)

    def returned_to(self) -> tuple[str, str]:
        return ("row", self.opened_row)

    def with_file(self, file: File) -> Self:
        return replace(self.cleared(), file=file)

    def weight(self) -> int:
        return len(self.text) + (len(self.file.data) if self.file else 0)

    def rules(self, personal: Personal) -> Personal:
        return personal._replace(keep=personal.keep | {"utm_*"}) if self.keeps_campaigns else personal

    def operation(self, personal: Personal) -> Operation:
        personal, chosen = self.rules(personal), vars(self.coding) if self.coding else {}
        steps = operations.steps(self.steps, {**chosen, "personal": personal})
        return Steps((Mend(personal, codes=self.fixes), steps)) if self.fixes and not self.coding else steps

    def needs(self, state: State[Self]) -> frozenset[str]:
        has_workbook = self.work.saving.startswith("xlsx") or (self.file and self.file.data.startswith(b"PK"))
        return super().needs(state) | {"lists", "charsets"} | ({"workbooks"} if has_workbook else set())

    def question(self, state: AnyState) -> Question:
        task = Task(self.source, self.reading, self.operation(state.personal), self.kind)
        return Question(task, state.lang)

    def current(self, state: AnyState) -> Work:
        """The work for what is being asked. If that is yet to be done, with what holds of the last."""
        question, last = self.question(state), self.work
        if last.question == question:
            return last
        if last.question and last.question.task == question.task and last.results:
            return Work(question, "working", last.table, results=last.results)
        return Work(question, "reading")
