"""The Compare tab: the verdict on two URLs, and their differences in words."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from markupsafe import Markup

from urlchips.checks.personal import Personal
from urlchips.messages import say
from urlchips.operations.links import Compare, Compared, Examine, LinkOperation
from urlchips.tools import passwords
from urlchips.tools.link_tab import LinkTab, repairable
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Answer, outcome
from urlchips.tools.tab_state import Link
from urlchips.url.comparison import Difference
from urlchips.url.parts import ABSENT, PARTS
from urlchips.url.scan.pasted import link_in
from urlchips.views.changes import around, changed
from urlchips.views.controls import button, pairs, section
from urlchips.views.html import Child, join, tag
from urlchips.views.text import Mark

_EXAMPLES = {
    "redirect": ("https://app.example/callback", "https://App.example:443/callback/"),
    "canonical": ("https://münchen.de/caf%c3%a9", "https://xn--mnchen-3ya.de/caf%C3%A9"),
    "normal-form": ("https://example.com/M%C3%BChle", "https://example.com/Mu%CC%88hle"),
}


@dataclass(frozen=True)
class CompareTab(LinkTab):
    name = "compare"
    keys = ("other",)
    examples: ClassVar = {
        name: {"tool": "compare", "text": text, "other": other} for name, (text, other) in _EXAMPLES.items()
    }
    opening = examples["redirect"]

    other: str = ""

    def with_option(self, key: str, value: str) -> Self:
        return replace(self, other=value)

    def options(self) -> Link:
        return {"other": self.other} if self.other else {}

    def areas(self) -> dict[str, str]:
        return {"text": self.text, "other": self.other}

    def typed_in(self, area: str, text: str) -> Self:
        return replace(self, other=text) if area == "other" else replace(self, text=text)

    def cleared(self) -> Self:
        return type(self)()

    def given(self, text: str | None) -> Self:
        example = self.opening["other"]
        if text is None:
            return replace(super().given(text), other=self.other or example)
        return replace(self, text=text, other="" if self.other == example else self.other)

    def weight(self) -> int:
        return len(self.text) + len(self.other)

    def operation(self, personal: Personal) -> LinkOperation:
        """Until there are two URLs, there is nothing to compare."""
        return Compare(personal, other=self.other) if self.text and self.other else Examine(personal)

    def answer(self, state: State[Self]) -> Answer:
        result = self.result(state.personal)
        verdict = result.output if isinstance(result, Compared) else ""
        differences = result.differences if isinstance(result, Compared) else []
        details = join(_second_url(state), _differences(state, differences))
        return Answer(_verdict(verdict, state.lang), details, result.findings, repairable(result.findings))

    def on_swap(self, state: State[Self], _: str) -> AnyState:
        return state.asking(replace(self, text=self.other, other=self.text))


TAB = CompareTab


def _verdict(verdict: str, lang: str) -> Markup:
    word = verdict and say(f"verdict.{verdict}", lang)
    # The result is the command's word, whatever the page's language.
    exact = tag("output", verdict, data_role="output", hidden=word != verdict)
    named = tag("strong", exact, word if word != verdict else None)
    meaning = tag("span", say(f"verdict.{verdict or 'none'}.hint", lang))
    return tag(f"div.verdict.{verdict}", named, meaning, role="status")


def _second_url(state: State[CompareTab]) -> Child:
    """Alerts and their fixes are about the first URL, so the second one's trouble is a swap away."""
    lang, findings = state.lang, outcome(Examine(state.personal), state.tab.other).findings
    codes = dict.fromkeys(finding.code for finding in findings if finding.severity != "note")
    if not codes:
        return None
    problems = ", ".join(say(f"title.{code}", lang) for code in codes)
    offer = button(say("compare.swap", lang), "swap")
    return tag("div.repair", tag("span", say("compare.problems", lang, problems=problems)), offer)


def _differences(state: State[CompareTab], every: list[Difference]) -> Markup:
    by_part: dict[str, list[Difference]] = {}
    for difference in every:
        by_part.setdefault(difference.part, []).append(difference)
    if not by_part:
        return join()
    label = say("password.hide" if state.tab.shows_password else "password.show", state.lang)
    sides = [(one.first, one.second) for one in every]
    has_password = any(
        _masked(state.tab, one.part, *side) != side for one, side in zip(every, sides, strict=True)
    )
    listed = tag("ul.differences", (_part(state, differences) for differences in by_part.values()))
    reveal = button(label, "reveal") if has_password else None
    return section(say("differences", state.lang), listed, tools=reveal)


def _masked(tab: CompareTab, part: str, *sides: str | None) -> tuple[str | None, ...]:
    """A password that breaks its link has pieces in other parts."""

    def masked(text: str, side: str) -> str:
        span = link_in(text).span(part) if part in PARTS else ABSENT
        if part != "password" and text[slice(*span)] == side:
            return passwords.masked(text, *span)
        return (
            passwords.MASK if part == "password" or passwords.touches(text, *span) else passwords.masked(side)
        )

    return tuple(side and masked(text, side) for text, side in zip((tab.text, tab.other), sides, strict=True))


def _part(state: State[CompareTab], differences: list[Difference]) -> Markup:
    lang, part, first, second = state.lang, differences[0].part, differences[0].first, differences[0].second
    if not state.tab.shows_password:
        first, second = _masked(state.tab, part, first, second)

    def side(text: str | None, marks: list[Mark]) -> Markup:
        return around(text, marks) if text else tag("em", say("absent" if text is None else "empty", lang))

    def reason(one: Difference) -> Markup:
        style, word = ("span.badge.matters", "matters") if one.matters else ("span.badge", "harmless")
        return tag("p", tag(style, say(word, lang)), one.explain(lang))

    went, came = changed(first or "", second or "")
    rows = (say("compare.first", lang), side(first, went)), (say("compare.second", lang), side(second, came))
    name = tag("span.part-name", say(f"part.{part}", lang), data_part=part)
    return tag("li", name, tag("div", map(reason, differences), pairs(rows)))
