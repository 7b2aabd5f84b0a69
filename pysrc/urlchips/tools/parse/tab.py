"""The Parse tab: its state, link keys, actions and examples."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar, Self

from urlchips.checks.finding import Finding
from urlchips.checks.personal import Personal, matches
from urlchips.codec.decoding import decode
from urlchips.operations.links import Examine, LinkOperation, Redact
from urlchips.tools import secrets
from urlchips.tools.link_tab import LinkTab
from urlchips.tools.parse import campaign, table_actions, view
from urlchips.tools.parse.addresses import read_trail
from urlchips.tools.parse.copying import text_to_copy
from urlchips.tools.parse.fixed_link import Working, card, working
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Answer, Link, passing
from urlchips.url import placeholders
from urlchips.url.edit.cells import Trail
from urlchips.url.parts import Url, split_query
from urlchips.url.scan.extent import link_in
from urlchips.views.alerts import Advice
from urlchips.views.html import Child, tag
from urlchips.views.text import counter

_EXAMPLES = {
    "tracked": "https://www.shop.example/tee/gr%C3%BCn?size=250%20g&utm_source=newsletter&fbclid=IwAR2x9#reviews",
    "tagged": "https://shop.example/tea?utm_source=google&utm_medium=cpc&utm_campain=spring&utm_term={keyword}",
    "broken": "https://example.com/M%C3%83%C2%BCnchen/city map.pdf?q=a%2520b&amp;page=2",
    "oauth": "https://login.example/authorize?client_id=shop&redirect_uri=https%3A%2F%2Fapp.example%2Fcallback"
    "%3Fnext%3D%252Fcart&state=eyJjYXJ0Ijo0Mn0",
    "wrapped": "https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fwww.google.com%2Furl%3Fq%3D"
    "https%253A%252F%252Fexample.org%252Freport&data=05%7C02%7Cme%40example.com",
    "punycode": "https://münchen.de/straße",
    "lookalike": "https://bank.example@p\u0430ypal.example/login",
    "password": "postgres://app:s3cr#t/42@db.example:5432/shop",
}


@dataclass(frozen=True)
class ParseTab(LinkTab):
    name = "parse"
    keys = ("base",)
    examples: ClassVar = {name: {"tool": "parse", "text": text} for name, text in _EXAMPLES.items()}
    opening = examples["tracked"]

    base: str = ""
    released: frozenset[str] = frozenset()  # trackers that this link needn't keep, whatever the user's rules
    cleans: bool = passing(False)  # whether the working link goes without its trackers
    defangs: bool = passing(False)
    shows_empty: bool = passing(False)
    placeholders: bool | None = passing(None)
    draft: Trail = passing(())  # a table row that is shown although its slot is empty
    opened: frozenset[Trail] = passing(frozenset())
    row_pages: tuple[tuple[str, int], ...] = passing(())
    bare_query: str | None = passing(None)  # a text that the table made out of a bare query

    @property
    def url(self) -> Url:
        if self.text == self.bare_query and not self.base:
            return split_query(self.text)
        return link_in(self.text, relative=bool(self.base))

    @property
    def keeps_placeholders(self) -> bool:
        """Until the user chooses, the table does as the link does."""
        return any(placeholders.find(self.text)) if self.placeholders is None else self.placeholders

    def with_option(self, key: str, value: str) -> Self:
        return replace(self, base=value)

    def options(self) -> Link:
        return {"base": self.base} if self.base else {}

    def typed_in(self, area: str, text: str) -> Self:
        return (
            self if text == self.text else replace(self, text=text, opened=frozenset(), released=frozenset())
        )

    def cleared(self) -> Self:
        return type(self)(base=self.base)

    def asked(self) -> Self:
        return replace(self, before=None, fixed=False, draft=())

    def operation(self, personal: Personal) -> LinkOperation:
        return Examine(self.rules(personal), self.base or None)

    def rules(self, personal: Personal) -> Personal:
        """With names released from a rule such as `utm_*`, that rule is spelled out for this link."""
        if not self.released:
            return personal
        names = {decode(name).lower() for name in re.findall("[?&;]([^=?&;#]*)", self.text)}
        kept = {name for name in names if any(matches(name, pattern) for pattern in personal.keep)}
        return personal._replace(keep=frozenset(kept - self.released))

    def working(self, personal: Personal) -> Working:
        return working(self.text, self.rules(personal), self.base or None)

    def working_link(self, personal: Personal) -> str:
        found = self.working(personal)
        return found.cleaned if self.cleans else found.link

    @property
    def redact(self) -> Redact:
        return Redact(base=self.base or None, defang=self.defangs)

    def advice(self, state: State[Self], group: Sequence[Finding]) -> Advice:
        if group[0].code != "secret":
            return super().advice(state, group)
        is_asked = state.copied == "redacted" or bool(state.uncopied) or self.defangs
        preview = secrets.preview(state, self.redact) if is_asked else None
        return Advice(note=[secrets.offer(state, self.redact), preview])

    def below_input(self, state: State[Self]) -> Child:
        return counter(self.text, state.lang)

    def answer(self, state: State[Self]) -> Answer:
        findings = self.result(state.personal).findings
        lead = card(state)
        address = view.result(state, findings, leads=not lead)
        return Answer(lead or address, [tag("div", address if lead else None), view.details(state)], findings)

    def copy(self, state: State[Self], what: str) -> str:
        if what == "working":
            return self.working_link(state.personal)
        if what == "redacted":
            return secrets.without_secrets(self.redact, self.text)[0]
        return text_to_copy(state, what.split(":"))

    def on_repair(self, state: State[Self], _: str) -> AnyState:
        return self.mended(state, self.working_link(state.personal))

    def on_cleans(self, state: State[Self], is_on: str) -> AnyState:
        return state.showing(replace(self, cleans=bool(is_on)))

    def on_defang(self, state: State[Self], is_on: str) -> AnyState:
        return state.showing(replace(self, defangs=bool(is_on)))

    def on_release(self, state: State[Self], name: str) -> AnyState:
        return state.asking(replace(self, released=self.released ^ {name}))

    def on_empty_parts(self, state: State[Self], _: str) -> AnyState:
        return state.showing(replace(self, shows_empty=not self.shows_empty))

    def on_base(self, state: State[Self], base: str) -> AnyState:
        tab = replace(self, base=base)
        state = state.amended(tab) if state.typing[0] == "base" else state.asking(tab)
        return state._replace(typing=("base", base))

    def on_name(self, state: State[Self], text: str, place: str) -> AnyState:
        return table_actions.typed(state, text, "name", place)

    def on_value(self, state: State[Self], text: str, place: str) -> AnyState:
        return table_actions.typed(state, text, "value", place)

    def on_typed(self, state: State[Self], text: str, place: str, part: str) -> AnyState:
        return table_actions.typed(state, text, "typed", place, part)

    def on_decoded(self, state: State[Self], text: str, place: str, part: str) -> AnyState:
        return table_actions.typed(state, text, "decoded", place, part)

    def on_utm(self, state: State[Self], text: str, name: str) -> AnyState:
        return campaign.typed(state, text, name)

    def on_delete(self, state: State[Self], place: str) -> AnyState:
        return table_actions.delete(state, place)

    def on_up(self, state: State[Self], place: str) -> AnyState:
        return table_actions.move(state, place, "up")

    def on_down(self, state: State[Self], place: str) -> AnyState:
        return table_actions.move(state, place, "down")

    def on_add(self, state: State[Self], place: str) -> AnyState:
        return table_actions.add(state, place)

    def on_row_page(self, state: State[Self], page: str, table: str) -> AnyState:
        return table_actions.turn_page(state, table, int(page))

    def on_placeholders(self, state: State[Self], is_on: str) -> AnyState:
        return state.showing(replace(self, placeholders=bool(is_on)))

    def on_open(self, state: State[Self], place: str) -> AnyState:
        return state.showing(replace(self, opened=self.opened ^ {read_trail(place)}))


TAB = ParseTab
