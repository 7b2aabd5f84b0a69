"""What Parse leads with where it can do something: the working link, and what was done to get it."""

from functools import lru_cache
from typing import NamedTuple

from urlchips import limits
from urlchips.checks.finding import Finding
from urlchips.checks.personal import Personal
from urlchips.checks.rules.trackers import trackers
from urlchips.checks.rules.wrappers import wrapped
from urlchips.messages import say
from urlchips.operations.links import Clean, Repair, Unwrap
from urlchips.tools.parse.state import ParseState
from urlchips.tools.state import State
from urlchips.views.changes import around, changed
from urlchips.views.controls import button, choice, copy_button, section
from urlchips.views.html import Child, tag


class Working(NamedTuple):
    link: str
    cleaned: str  # the same without its trackers
    done: tuple[str, ...]  # the codes whose fixes made it


@lru_cache(maxsize=2)
def working(text: str, personal: Personal, base: str | None) -> Working:
    """As a list's steps do it: damage can hide a wrapper, and a wrapper can hide damage."""
    repair = Repair(personal, base)
    subject, done = repair.examine(limits.check_length(text)), []
    for step in (repair, Unwrap(personal, base), repair):
        before, subject = subject, step.apply(subject)
        if subject.text != before.text:
            sure = (check for check in before.checks if check.sure)
            codes = [check.code for check in sure if any(map(is_sure, before.found(check)))]
            done += codes if step is repair else [wrapped.code]
    return Working(subject.text, Clean(personal, base).apply(subject).text, tuple(dict.fromkeys(done)))


def working_link(tab: ParseState, personal: Personal) -> str:
    found = working(tab.text, tab.rules(personal), tab.base or None)
    return found.cleaned if tab.cleans else found.link


def is_sure(finding: Finding) -> bool:
    return bool(finding.fix and finding.fix.sure)


def card(state: State[ParseState]) -> Child:
    tab, lang = state.tab, state.lang
    if not any(is_sure(f) or f.code == wrapped.code for f in tab.result(state.personal).findings):
        return None
    try:
        found = working(tab.text, tab.rules(state.personal), tab.base or None)
    except limits.Refusal:  # The finding says that it is past the limit.
        return None
    if not found.done:
        return None
    before, link = tab.as_shown(tab.text), tab.as_shown(working_link(tab, state.personal))
    is_cleaned = tab.cleans and found.cleaned != found.link
    done = [*found.done, *([trackers.code] if is_cleaned else [])]
    kinds = "both" if wrapped.code in found.done and len(found.done) > 1 else found.done[0]
    action = say({"both": "repair.both", wrapped.code: "fix.wrapped"}.get(kinds, "repair"), lang)
    listed = tag("ul.done", (tag("li", say(f"done.{code}", lang)) for code in done))
    cleaning = choice("checkbox", "cleans", "on", say("fix.tracker", lang), checked=tab.cleans)
    return section(
        say("working", lang),
        tag("div.result", around(link, [] if wrapped.code in done else changed(before, link)[1])),
        tag("div.options", listed, cleaning if found.cleaned != found.link else None),
        tools=[button(action, "repair"), copy_button(state, "working", style="primary", is_main=True)],
        style="working",
    )
