"""The Clean tab's answer: the result, the warnings that matter, Copy, and then what was done."""

from collections.abc import Iterator

from markupsafe import Markup

from urlchips.messages import say
from urlchips.tools.cleaning import findings, link_rows, result
from urlchips.tools.cleaning.chips import chips
from urlchips.tools.cleaning.outcome import Outcome
from urlchips.tools.cleaning.state import CleanState
from urlchips.tools.state import State
from urlchips.tools.tab_state import File
from urlchips.views.controls import button, copy_button, folded
from urlchips.views.html import Child, join, tag
from urlchips.views.redaction import lists


def lead(state: State[CleanState], outcome: Outcome, *, is_busy: bool) -> Markup:
    lang, tab = state.lang, state.tab
    warnings = [
        findings.ranked(state, outcome, "danger"),
        findings.secret(state, outcome),
        (
            tag("p.remark.warning", each.explain(lang), role="alert")
            for each in outcome.remarks
            if each.is_warning
        ),
    ]
    taken = [
        chips(outcome.changes, tab.choices.put_back, lang),
        lists(outcome.redaction, tab.secret_pages, lang) if outcome.redaction else None,
    ]
    return tag(
        "div.cleaned",
        tag("div.text", result.text(outcome, tab.page("text"), lang)),
        tag("div.warnings", warnings),
        tag("div.passing", _actions(state, outcome), inert=is_busy or not outcome.text),
        tag("p.counter", _summary(state, outcome), role="status"),
        tag("div.done", taken),
        tag("div.left", findings.ranked(state, outcome, "left"), _kept_campaigns(state, outcome)),
        tag(
            "div.left",
            (tag("p.remark", each.explain(lang)) for each in outcome.remarks if not each.is_warning),
        ),
        aria_busy=is_busy and "true",
    )


def _kept_campaigns(state: State[CleanState], outcome: Outcome) -> Child:
    """A chat with one Markdown link in it counts as a document, and must not pass for clean."""
    is_unasked = state.tab.keeps_campaigns and state.tab.campaigns is None
    if not (is_unasked and any("utm_" in place.output for place in outcome.places)):
        return None
    removal = button(say("clean.campaigns.remove", state.lang), "no-campaigns")
    return tag("p.remark", say("clean.campaigns", state.lang), " ", removal)


def _actions(state: State[CleanState], outcome: Outcome) -> Iterator[Child]:
    lang, is_file = state.lang, isinstance(state.tab.source, File) and not outcome.targets
    download = button(say("text.download", lang), "download-text", style="primary" if is_file else "")
    yield download if is_file else None
    yield copy_button(state, "result", style="" if is_file else "primary", is_main=True)
    if outcome.targets:
        yield copy_button(state, "unclickable", "clean.unclickable")
    elif not is_file:
        yield button(say("share", lang), "share", "result", "share")
        yield None if outcome.document.is_prose else download


def _summary(state: State[CleanState], outcome: Outcome) -> str:
    """That nothing needed changing must not look like no link having been found."""
    lang, links = state.lang, sum(not place.link.slip for place in outcome.places)
    changed = min(sum(place.output != place.link.url for place in outcome.places), links)
    if outcome.targets:
        count = sum(map(len, outcome.targets.by_domain.values()))
        return (
            say("clean.targets", lang, count=count, links=links) if count else say("clean.no-targets", lang)
        )
    if state.tab.steps == ("redact",):
        return say("clean.only-secrets", lang)
    if not outcome.places:
        return say("clean.no-links", lang) if outcome.text.strip() else ""
    if outcome.is_one_link:
        return "" if changed or outcome.splices else say("clean.unchanged", lang)
    return say("text.summary", lang, count=links, changed=changed)


def folds(state: State[CleanState], outcome: Outcome) -> Markup:
    others = findings.ranked(state, outcome, "other")
    title = say("clean.findings", state.lang, count=len(others))
    links = [at for at, place in enumerate(outcome.places) if not place.link.slip]
    held = [at for at, place in enumerate(outcome.places) if place.is_held]
    return join(
        tag("div", folded(title, tag("div.alerts", others), style="findings") if others else None),
        tag("div", link_rows.fold(state, outcome, "held", held)),
        tag("div", link_rows.fold(state, outcome, "links", links)),
    )
