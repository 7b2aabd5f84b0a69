"""Findings as alerts: one for each code, with its places and its fixes."""

import re
from collections.abc import Sequence
from functools import lru_cache

from markupsafe import Markup

from urlchips.checks import layers, wrappers
from urlchips.checks.finding import SEVERITIES, SEVERITY, Finding
from urlchips.checks.repair import DAMAGE
from urlchips.codec import charsets
from urlchips.codec.characters import excerpt
from urlchips.messages import number, say
from urlchips.url.parts import split
from urlchips.views.controls import button
from urlchips.views.html import Child, join, tag
from urlchips.views.outcome import MOST_FINDINGS
from urlchips.views.state import State
from urlchips.views.text import Mark, clipped

_PLACES = 6
_UNMARKED = ("too-long", "nested-url", "no-scheme", "wrapped", "short-link")
_UNLISTED = (*_UNMARKED, "already-encoded")
_VARIED = ("browser-differs", "lookalike", "invisible", "nested-url")  # one message can't stand for all
_SECRET = ("credentials", "unescaped-password")


def grouped(findings: Sequence[Finding]) -> dict[str, list[Finding]]:
    groups: dict[str, list[Finding]] = {}
    for finding in findings:
        groups.setdefault(finding.code, []).append(finding)
    return dict(sorted(groups.items(), key=lambda group: SEVERITIES.index(SEVERITY[group[0]])))


def marks(findings: Sequence[Finding]) -> list[Mark]:
    return [(f.start, f.end, f.severity) for f in findings if f.code not in _UNMARKED]


def title(code: str, state: State) -> str:
    return say(f"title.{code}", state.lang)


def alerts(state: State, findings: Sequence[Finding]) -> Markup:
    groups = grouped(findings)
    return join(_repair_all(state, groups), [_alert(state, code, group) for code, group in groups.items()])


def _repair_all(state: State, groups: dict[str, list[Finding]]) -> Child:
    ask = state.ask
    if ask.tool == "encode" or groups.keys().isdisjoint(DAMAGE):
        return None
    if ask.tool == "decode":
        # Decode takes any text, and only a link can be repaired.
        url = split(ask.text)
        count = len(groups.keys() & set(DAMAGE) - {"double-encoded"}) if url.get("host") else 0
    else:
        count = sum(any(finding.fix for finding in groups.get(code, ())) for code in DAMAGE)
    if not count:
        return None
    offer = button(say("repair", state.lang), "repair", style="primary")
    return tag("div.repair", tag("span", say("repair.count", state.lang, count=count)), offer)


def _alert(state: State, code: str, group: list[Finding]) -> Markup:
    is_voided = code == "signed" and state.before is not None and not state.fixed
    lang, severity = state.lang, "warning" if is_voided else SEVERITY[code]
    count = number(min(len(group), MOST_FINDINGS), lang) + "+" * (len(group) >= MOST_FINDINGS)
    if code == "tracker":
        messages = [say("tracker.summary", lang, count=len(group))]
    else:
        messages = list(dict.fromkeys(finding.explain(lang) for finding in group[:3]))
        messages = messages if code in _VARIED else messages[:1]
    return tag(
        f"div.alert.{severity}",
        tag(
            "p.title",
            tag("span.sign", role="img", aria_label=say(severity, lang)),
            tag("strong", title(code, state)),
            tag("span.count", f"{count}×") if len(group) > 1 else None,
        ),
        [tag("p", message) for message in messages],
        _hops(state) if code == "wrapped" and group[0].fix else None,
        tag("div.actions", _fixes(state, code, group), None if code in _UNLISTED else _places(state, group)),
        data_finding=code,
    )


def _places(state: State, group: list[Finding]) -> Child:
    text, lang = state.ask.text, state.lang
    places = [
        tag(
            "button.place",
            None if finding.code in _SECRET else tag("code", _quoted(text, finding)),
            say("position", lang, number=finding.start + 1),
            type="button",
            name="place",
            value=f"{finding.start}:{finding.end}",
        )
        for finding in group[:MOST_FINDINGS]
    ]
    if len(places) <= _PLACES:
        return places
    rest = tag("details.places", tag("summary", say("position.more", lang)), places[_PLACES:])
    return [places[:_PLACES], rest]


def _quoted(text: str, finding: Finding) -> str:
    found = text[finding.start : min(finding.end, finding.start + 40)]
    return excerpt(found.partition("=")[0] if finding.code == "tracker" else found, 16).replace(" ", "␣")


def _fixes(state: State, code: str, group: list[Finding]) -> Child:
    ask, lang = state.ask, state.lang

    def fix(label: str, name: str, value: str = "", *, first: bool = True) -> Markup:
        return button(say(label, lang), name, value, "fix" * first, data_role="fix")

    if code == "already-encoded":
        return [fix("fix.decode", "switch", "decode"), fix("fix.keep", "escapes", "keep", first=False)]
    if code == "unmappable":
        return fix("fix.utf-8", "charset", charsets.UTF_8)
    if code == "invalid-bytes":
        if ask.tool != "decode":
            return fix("fix.charsets", "switch", "decode")
        return _readings(_sample(ask.text, group[0]), ask.mode, ask.charset, lang)
    if code == "double-encoded" and ask.tool == "decode":
        mendable = any(finding.fix for finding in layers.double_encoded(split(ask.text)))
        return [
            fix("fix.again", "again"),
            fix("fix.one-layer", "fix", code, first=False) if mendable else None,
        ]
    return fix(f"fix.{code}", "fix", code) if any(finding.fix for finding in group) else None


def _sample(text: str, first: Finding) -> str:
    """The words around the first fault, cut where no character of any charset is cut."""
    before = re.search(r"(?:[\w+]|%[0-9A-Fa-f]{2}){0,60}\Z", text[max(first.start - 200, 0) : first.start])
    start = first.start - len(before[0] if before else "")
    after = text[first.start : first.start + 300]
    if len(after) == 300:
        whole = re.match(r"(?s).*(?=%20|[ &/+=])", after)
        after = whole[0] if whole else after[: after.rfind("%") // 6 * 6]
    return text[start : first.start] + after


@lru_cache(maxsize=8)
def _readings(sample: str, mode: str, current: str, lang: str) -> Markup:
    from urlchips.codec.readings import likely

    readings = [(charset, text) for charset, text in likely(sample, mode) if charset != current]
    return join(
        tag(
            "button.reading" + ".fix" * (rank == 0),
            tag("code", excerpt(reading, 28)),
            say("fix.read-as", lang, charset=charsets.title(charset)),
            type="button",
            name="charset",
            value=charset,
            data_role="fix",
        )
        for rank, (charset, reading) in enumerate(readings[:3])
    )


def _hops(state: State) -> Markup:
    hops = wrappers.hops(state.ask.text)
    return tag("ol.hops", (tag("li", f"{hop.wrapper} → ", tag("code", clipped(hop.target))) for hop in hops))
