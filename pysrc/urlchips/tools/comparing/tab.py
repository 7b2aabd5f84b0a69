"""The Compare tab: the verdict on two URLs, and their differences in words."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import ClassVar, Self

from markupsafe import Markup

from urlchips.checks.personal import Personal
from urlchips.checks.rules.nested import nested_urls
from urlchips.limits import check_length
from urlchips.messages import say
from urlchips.operations.comparing import Compare
from urlchips.operations.links import Examine, LinkOperation, requests_of
from urlchips.tools.comparing import table
from urlchips.tools.link_tab import LinkTab, repairable
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Answer, outcome
from urlchips.tools.tab_state import Link, passing
from urlchips.url.comparison import compare
from urlchips.url.comparison.redirect_uris import Return, return_address
from urlchips.views.controls import aside, button
from urlchips.views.html import Child, tag

_EXAMPLES = {
    "redirect": ("https://app.example/callback", "https://App.example:443/callback/"),
    "sign-in": (
        "https://login.example/authorize?client_id=shop&scope=openid+email"
        "&redirect_uri=https%3A%2F%2Fapp.example%2Fcallback&code_challenge_method=S256&response_type=code",
        "https://login.example/authorize?scope=openid%20email"
        "&redirect_uri=https%3A%2F%2Fapp.example%2Fcallback%2F&response_type=code&client_id=shop",
    ),
    "canonical": ("https://münchen.de/caf%c3%a9", "https://xn--mnchen-3ya.de/caf%C3%A9"),
    "normal-form": ("https://example.com/M%C3%BChle", "https://example.com/Mu%CC%88hle"),
}
_compared = lru_cache(maxsize=1)(compare)


@dataclass(frozen=True)
class CompareTab(LinkTab):
    name = "compare"
    keys = ("other",)
    examples: ClassVar = {
        name: {"tool": "compare", "text": text, "other": other} for name, (text, other) in _EXAMPLES.items()
    }
    opening = examples["redirect"]

    other: str = ""
    row_page: int = passing(0)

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
        result = outcome(Examine(state.personal), self.text)
        lead: list[Child] = [_verdict("", state.lang)]
        offer = _return_offer(state) if self.other else None  # which does more than the note on an inner link
        if self.text and self.other:
            found = _compared(self.text, check_length(self.other))
            showing = table.Showing(state.lang, self.row_page, self.shows_password)
            lead = [
                _verdict(found.verdict, state.lang),
                offer,
                table.differences(found, showing),
            ]
        findings = [
            each
            for each in result.findings
            if not (offer and each.code == nested_urls.code and each.severity == "note")
        ]
        return Answer(lead, _second_url(state), findings, repairable(findings))

    def asked(self) -> Self:
        return replace(super().asked(), row_page=0)

    def on_row_page(self, state: State[Self], page: str) -> AnyState:
        return state.showing(replace(self, row_page=max(int(page), 0)))

    def on_urls(self, state: State[Self], _: str) -> AnyState:
        return state.asking(replace(self, text=_url_of(self.text), other=_url_of(self.other)))

    def pointer(self, state: State[Self]) -> Child:
        if self.text and self.other and (_url_of(self.text), _url_of(self.other)) != (self.text, self.other):
            return aside(
                "compare.requests", state.lang, button(say("compare.urls", state.lang), "urls"), "pointer"
            )
        return super().pointer(state)

    def on_returns(self, state: State[Self], _: str) -> AnyState:
        ours, theirs = _returns(self)
        text, other = ours.address if ours else self.text, theirs.address if theirs else self.other
        return state.asking(replace(self, text=text, other=other))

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


def _url_of(text: str) -> str:
    return next((request.url for request in requests_of(text)), text)


def _returns(tab: CompareTab) -> tuple[Return | None, Return | None]:
    """Of two sign-in links with the same one, there is nothing more to compare."""
    ours, theirs = return_address(tab.text), return_address(tab.other)
    return (None, None) if ours == theirs else (ours, theirs)


def _return_offer(state: State[CompareTab]) -> Child:
    ours, theirs = _returns(state.tab)
    if not (known := ours or theirs):
        return None
    which = "both" if ours and theirs else "first" if ours else "second"
    offer = button(say("compare.return", state.lang, name=known.name), "returns")
    return tag("p.aside", tag("span", say(f"compare.return.{which}", state.lang, name=known.name)), offer)
