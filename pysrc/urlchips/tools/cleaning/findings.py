"""What is still to be said of the cleaned links: an alert for each code, with its links and their fixes."""

from collections.abc import Iterator, Sequence
from typing import Literal

from markupsafe import Markup

from urlchips.checks.check import SEVERITIES
from urlchips.checks.finding import by_hand, variant
from urlchips.messages import number, say, say_or
from urlchips.tools import secrets
from urlchips.tools.cleaning import link_rows
from urlchips.tools.cleaning.outcome import Found, Outcome, Place
from urlchips.tools.cleaning.state import CleanState
from urlchips.tools.state import State
from urlchips.views.controls import button, folded
from urlchips.views.html import Child, tag

Rank = Literal["danger", "left", "other"]
# Whoever gets the result may be misled by these, as by any look-alike host.
_DANGERS = ("credentials", "misleading-label", "browser-differs")
# These say why a link isn't as clean as was hoped. For two of them, a step may only be turned off.
_LEFT = ("signed", "short-link", "defanged", "tracker", "wrapped")
_STEPS = {"tracker": "clean", "wrapped": "unwrap"}
_PAGE = 5


def _rank(name: str, group: Sequence[Found], outcome: Outcome) -> Rank:
    """In a document, faults come by the dozen, and would push Copy out of sight."""
    is_broken = outcome.is_one_link and any(found.severity == "error" for found in group)
    is_danger = name == "lookalike" or (name in _DANGERS and any(found.severity != "note" for found in group))
    return "danger" if is_danger or is_broken else "left" if name in _LEFT else "other"


def ranked(state: State[CleanState], outcome: Outcome, rank: Rank) -> list[Markup]:
    alerts: list[Markup] = []
    for name, group in outcome.found.items():
        is_hidden = name == "secret" or (name == "credentials" and not _misleads(group))
        if name in _STEPS and _STEPS[name] in state.tab.steps:  # What was put back has its chip.
            group = [found for found in group if not _is_put_back(name, found.place, state.tab)]
        if group and not is_hidden and _rank(name, group, outcome) == rank:
            alerts.append(_alert(state, outcome, name, group, rank, is_first=not alerts))
    return alerts


def _misleads(group: Sequence[Found]) -> bool:
    """A plain password is a secret, and has that warning."""
    return any(variant(each) for found in group for each in found.findings)


def _is_put_back(name: str, place: Place, tab: CleanState) -> bool:
    kind = "wrapper" if name == "wrapped" else name
    return not by_hand(place.findings) and any(
        change.kind == "edit" or (change.kind == kind and change.key in tab.choices.put_back)
        for change in place.changes
    )


def secret(state: State[CleanState], outcome: Outcome) -> Child:
    lang, is_request = state.lang, outcome.document.format in ("request", "har")
    if outcome.redaction:
        left = len(outcome.redaction.left)
        return tag("p.remark.warning", say("clean.left", lang, count=left)) if left else None
    if not outcome.secrets and not is_request:
        return None
    has_lines = len(outcome.document.line_starts) > 2
    named = [
        (kind, " · ".join(filter(None, [name, say("secret.line", lang, number=line) if has_lines else ""])))
        for kind, name, line in outcome.secrets
    ]
    body = secrets.listed(named, lang, most=3) or tag("p", say("text.has-secrets", lang))
    hiding = None if "redact" in state.tab.steps else _fix(say("clean.hide", lang), "step:redact", "on")
    return _framed("secret", "warning", 1, hiding, body, lang)


def _fix(label: str, name: str, value: str = "") -> Markup:
    return button(label, name, value, data_role="fix")


def _framed(name: str, severity: str, count: int, action: Child, body: Child, lang: str) -> Markup:
    sign = tag("span.sign", role="img", aria_label=say(severity, lang))
    times = tag("span.count", f"{number(count, lang)}×") if count > 1 else None
    title = tag("p.title", sign, tag("strong", say(f"title.{name}", lang)), times)
    return tag(f"div.alert.{severity}", title, tag("div.actions", action), body, data_finding=name)


def _alert(
    state: State[CleanState],
    outcome: Outcome,
    name: str,
    group: Sequence[Found],
    rank: Rank,
    *,
    is_first: bool,
) -> Markup:
    lang, severity = state.lang, min((found.severity for found in group), key=SEVERITIES.index)
    action, label = _fixes(state, outcome, name, group)
    is_terse = rank == "danger" and not is_first  # It must leave room for Copy.
    if outcome.is_one_link:
        messages = _messages(group[0], lang)
        body = folded(say("clean.details", lang), messages) if is_terse else messages
        return _framed(name, severity, 1, action, body, lang)
    page = min(state.tab.page(name), (len(group) - 1) // _PAGE)
    shown = group[page * _PAGE : (page + 1) * _PAGE]
    rows = [
        tag("ul.links", (_row(outcome, found, name, label, lang) for found in shown)),
        link_rows.turning(name, page, len(shown), len(group), _PAGE, lang),
    ]
    if rank != "other":
        rows = [
            None if is_terse else tag("p", group[0].findings[0].explain(lang)),
            folded(say("clean.details", lang), rows),
        ]
    return _framed(name, severity, len(group), action, rows, lang)


def _fixes(
    state: State[CleanState], outcome: Outcome, name: str, group: Sequence[Found]
) -> tuple[Child, str]:
    """The button for the whole alert, and the label of each link's own, if they have one."""
    lang, step = state.lang, _STEPS.get(name)
    if step and step not in state.tab.steps:
        return _fix(say(f"job.{step}", lang), f"step:{step}", "on"), ""
    if not any(map(_can_be_fixed, group)):
        is_glued = name == "tracker" and outcome.document.is_prose and not group[0].findings[-1].fix
        return tag("span.hint", say("clean.set-apart", lang)) if is_glued else None, ""
    label = say(f"fix.{name}", lang)
    label = label if outcome.is_one_link else say_or(f"fix.{name}.text", lang, label)
    if len(group) == 1:
        return _fix(label, f"fix-link:{name}", str(group[0].at)), ""
    if any(by_hand(found.findings) for found in group):  # Each of those needs a look.
        return None, label
    return _fix(say("clean.fix-all", lang, fix=label, count=len(group)), f"fix-link:{name}"), label


def _can_be_fixed(found: Found) -> bool:
    place = found.place
    is_signed = any(each.code == "signed" for each in place.findings)
    fixes = (each.fix for each in found.findings if each.fix)
    return place.can_change and any(fix.sure or not is_signed for fix in fixes)


def _messages(found: Found, lang: str) -> Iterator[Markup]:
    return (tag("p", text) for text in dict.fromkeys(each.explain(lang) for each in found.findings[:3]))


def _row(outcome: Outcome, found: Found, name: str, fix: str, lang: str) -> Markup:
    own = _fix(fix, f"fix-link:{name}", str(found.at)) if fix and _can_be_fixed(found) else None
    return link_rows.row(outcome, found.at, _messages(found, lang), own, lang)
