"""What Compare shows for two URLs: the verdict, and the differences in words."""

from markupsafe import Markup

from urlchips.messages import say
from urlchips.url.comparison import Difference
from urlchips.views.changes import around, changed
from urlchips.views.controls import button, section
from urlchips.views.html import Child, join, tag
from urlchips.views.outcome import Outcome
from urlchips.views.state import State


def result_section(state: State, result: Outcome) -> Markup:
    lang, verdict = state.lang, result.output
    word = verdict and say(f"verdict.{verdict}", lang)
    # The result is the command's word, whatever the page's language.
    exact = tag("output", verdict, data_role="output", hidden=word != verdict)
    return tag(
        f"div.verdict.{verdict}",
        tag("strong", exact, word if word != verdict else None),
        tag("span", say(f"verdict.{verdict or 'none'}.hint", lang)),
        role="status",
    )


def details(state: State, result: Outcome) -> Markup:
    return join(_second_url(state.lang, result), _differences(state, result))


def _second_url(lang: str, result: Outcome) -> Child:
    """Alerts and their fixes are about the first URL, so the second one's trouble is a swap away."""
    codes = dict.fromkeys(f.code for f in result.other_findings if f.severity != "note")
    if not codes:
        return None
    problems = ", ".join(say(f"title.{code}", lang) for code in codes)
    offer = button(say("compare.swap", lang), "swap")
    return tag("div.repair", tag("span", say("compare.problems", lang, problems=problems)), offer)


def _differences(state: State, result: Outcome) -> Markup:
    by_part: dict[str, list[Difference]] = {}
    for difference in result.differences:
        by_part.setdefault(difference.part, []).append(difference)
    if not by_part:
        return join()
    label = say("password.hide" if state.shows_password else "password.show", state.lang)
    return section(
        say("differences", state.lang),
        tag("ul.differences", (_part(state, differences) for differences in by_part.values())),
        tools=button(label, "reveal") if "password" in by_part else None,
    )


def _part(state: State, differences: list[Difference]) -> Markup:
    lang, (part, first, second) = (
        state.lang,
        (differences[0].part, differences[0].first, differences[0].second),
    )
    if part == "password" and not state.shows_password:
        first, second = first and "••••••", second and "••••••"
    sides = zip(("first", "second"), (first, second), changed(first or "", second or ""), strict=True)
    rows = (
        join(
            tag("dt", say(f"compare.{side}", lang)),
            tag(
                "dd",
                around(text, marks) if text else tag("em", say("absent" if text is None else "empty", lang)),
            ),
        )
        for side, text, marks in sides
    )
    reasons = (
        tag(
            "p",
            tag("span.badge" + ".matters" * one.matters, say("matters" if one.matters else "harmless", lang)),
            one.explain(lang),
        )
        for one in differences
    )
    return tag(
        "li",
        tag("span.part-name", say(f"part.{part}", lang), data_part=part),
        tag("div", reasons, tag("dl.pairs", rows)),
    )
