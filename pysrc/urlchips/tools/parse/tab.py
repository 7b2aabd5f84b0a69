"""The Parse tab: its answer, its actions and what it copies."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from urlchips.checks.finding import Finding
from urlchips.codec.decoding import decode
from urlchips.tools import secrets
from urlchips.tools.parse import as_json, destination, parts, view
from urlchips.tools.parse.fixed_link import card, working_link
from urlchips.tools.parse.state import ParseState, read_trail
from urlchips.tools.parse.table_actions import TableActions
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Answer
from urlchips.url.edit.cells import follow
from urlchips.url.hosts import spell_host
from urlchips.url.parts import segments
from urlchips.url.placeholders import decoded_around
from urlchips.url.query import decoded_pairs, plus_mode, slots
from urlchips.views.alerts import Advice
from urlchips.views.html import Child, tag
from urlchips.views.text import counter


@dataclass(frozen=True)
class ParseTab(TableActions):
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
            return working_link(self, state.personal)
        if what == "redacted":
            return secrets.without_secrets(self.redact, self.text)[0]
        return _to_copy(state, what.split(":"))

    def on_repair(self, state: State[Self], _: str) -> AnyState:
        return self.mended(state, working_link(self, state.personal))

    def on_cleans(self, state: State[Self], is_on: str) -> AnyState:
        return state.showing(replace(self, cleans=bool(is_on)))

    def on_defang(self, state: State[Self], is_on: str) -> AnyState:
        return state.showing(replace(self, defangs=bool(is_on)))

    def on_release(self, state: State[Self], name: str) -> AnyState:
        return state.asking(replace(self, released=self.released ^ {name}))

    def on_empty_parts(self, state: State[Self], _: str) -> AnyState:
        return state.showing(replace(self, shows_empty=not self.shows_empty))

    def on_base(self, state: State[Self], base: str) -> AnyState:
        return state.typed("base", base, self.with_option("base", base))

    def on_placeholders(self, state: State[Self], is_on: str) -> AnyState:
        return state.showing(replace(self, placeholders=bool(is_on)))

    def on_open(self, state: State[Self], place: str) -> AnyState:
        return state.showing(replace(self, opened=self.opened ^ {read_trail(place)}))


def _to_copy(state: State[ParseState], words: list[str]) -> str:
    url = state.tab.url
    match words:
        case ["result"]:
            return url.text
        case ["href"]:
            reading = destination.reading_of(state.tab)
            return reading.href if reading else ""
        case ["host", form, index]:
            name: str = getattr(spell_host(destination.typed_host(url)), form)
            return name.split(".")[int(index)] if index else name
        case ["json" | "nested" as shape, spelled]:
            trail = read_trail(spelled)
            pairs = decoded_pairs(follow(url, trail[:-1]), trail[-1][0])
            return as_json.flat(pairs) if shape == "json" else as_json.nested(pairs)
        case ["value", spelled]:
            trail = read_trail(spelled)
            url, (table, slot) = follow(url, trail[:-1]), trail[-1]
            typed = "".join(param.value or "" for param in slots(url, table) if param.slot == slot)
            return decoded_around(typed, plus_mode(url))
    form, spelled, part = words
    url = follow(url, read_trail(spelled))
    if part.isdigit():
        typed = url.text[slice(*list(segments(url))[int(part)])]
        return typed if form == "typed" else decode(typed)
    return (url.get(part) or "") if form == "typed" else parts.decoded_part(url, part)


TAB = ParseTab
