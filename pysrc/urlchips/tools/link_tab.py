"""What the tabs for one URL share."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from urlchips.checks.finding import Finding
from urlchips.checks.rules import wrappers
from urlchips.codec.decoding import decode
from urlchips.requests import may_be_one
from urlchips.tools import passwords, tab_class
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Tab
from urlchips.tools.tab_state import passing
from urlchips.url.scan.pasted import link_in
from urlchips.views import alerts
from urlchips.views.alerts import Advice, offer
from urlchips.views.controls import hint
from urlchips.views.html import Child, tag
from urlchips.views.text import clipped


@dataclass(frozen=True)
class LinkTab(Tab):
    shows_password: bool = passing(False)

    def cleared(self) -> Self:
        return replace(super().cleared(), shows_password=False)

    def needs(self, state: State[Self]) -> frozenset[str]:
        has_older_bytes = any("\ufffd" in decode(text) for text in self.areas().values())
        return super().needs(state) | ({"charsets"} if has_older_bytes else set())

    def as_shown(self, text: str) -> str:
        return text if self.shows_password else passwords.masked(text)

    def settings(self, state: State[Self]) -> Child:
        return None if state.compact else hint(f"hint.{self.name}", state.lang)

    def advice(self, state: State[Self], group: Sequence[Finding]) -> Advice:
        if group[0].code == "invalid-bytes":
            own = alerts.own_fix(group, state.lang)
            return Advice(fixes=[own, offer("fix.charsets", state.lang, "switch", "decode", first=not own)])
        if group[0].code == wrappers.wrapped.code and group[0].fix:
            hops = [] if may_be_one(self.text) else wrappers.hops(link_in(self.text))
            targets = [(hop.wrapper, clipped(self.as_shown(hop.target))) for hop in hops]
            listed = (tag("li", f"{wrapper} → ", tag("code", target)) for wrapper, target in targets)
            return Advice(note=tag("ol.hops", listed) if len(hops) > 1 else None)
        return Advice()

    def on_switch(self, state: State[Self], tool: str) -> AnyState:
        return state.asking(tab_class(tool)(self.text))

    def on_reveal(self, state: State[Self], _: str) -> AnyState:
        return state.showing(replace(self, shows_password=not self.shows_password))


def repairable(findings: Sequence[Finding]) -> int:
    return len({finding.code for finding in findings if finding.fix and finding.fix.sure})
