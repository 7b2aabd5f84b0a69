"""The List tab's answer: its results or their progress, the totals, and a filter for each kind of finding."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from urlchips.checks.families import check_for
from urlchips.codec.characters import excerpt
from urlchips.messages import number, say
from urlchips.tools.listing.question import Work
from urlchips.tools.listing.state import ListState
from urlchips.tools.state import State
from urlchips.views.controls import button, choice, copy_button, hint, progress, section, trouble
from urlchips.views.html import Child, join, tag
from urlchips.views.text import SHOWN, output, shown_lines

if TYPE_CHECKING:
    from urlchips.lists.results import Report

_TONES = {
    "changed": "changed",
    "duplicate": "note",
    "refused": "error",
    "untagged": "warning",
    "trouble": "warning",
    "unsure": "warning",
    "campaign": "note",
    "verdict.different": "warning",
    "verdict.identical": "changed",
}


def tone(name: str, report: "Report") -> str:
    usual = _TONES.get(name) or ("note" if "." in name else check_for(name).severity)
    return "warning" if usual == "note" and name in report.results.troubles else usual


def title(name: str, lang: str) -> str:
    """What to call a row's tag."""
    kind, _, rest = name.partition(".")
    if kind == "param":
        return say("site.with", lang, name=excerpt(rest))
    why, _, part = rest.partition("-")
    if kind == "reason" and why in ("other", "missing"):
        return say(f"reason.{why}", lang, part=say(f"part.{part}", lang))
    return say(name if rest else f"title.{name}", lang)


def result(state: State[ListState]) -> Child:
    lang, work, report = state.lang, state.tab.current(state), state.tab.on_show(state).report
    is_busy = bool(work.saving) or work.status != "done"
    busy = tag("div.busy", _progress(work, lang) if is_busy else None)
    if report is None:
        return [
            busy,
            None
            if is_busy
            else [trouble(work.refusal), tag("div", output(None, 0, lang), hidden=state.tab.is_text)],
        ]
    tools = [
        copy_button(state, "result", "list.copy", is_main=True),
        button(say("list.xlsx", lang), "download", "xlsx"),
        button(say("list.csv", lang), "download", "csv", "primary"),
    ]
    text, revived = (
        report.results.text,
        report.counts.get("defanged", 0) if "repair" in state.tab.steps else 0,
    )
    body = (
        output(shown_lines(text[:SHOWN]), len(text), lang),
        tag("div", _campaigns(state, report)),
        tag("p.remark.warning", say("list.revived", lang, count=revived)) if revived else None,
        (tag("p.remark", loss, role="status") for loss in work.losses),
    )
    offered = tag("div.buttons", tools, inert=is_busy)
    results = section(say("list.results", lang), body, tools=offered, style="results")
    return [busy, tag("div", results, aria_busy=is_busy and "true")]


def statistics(state: State[ListState], report: "Report") -> Markup:
    lang = state.lang
    counts = {"rows": report.results.total} | {
        name: report.counts.get(name, 0) for name in ("changed", "duplicate")
    }
    totals = (
        tag("li", tag("strong", number(n, lang)), say(f"list.{key}", lang, count=n))
        for key, n in counts.items()
    )
    bars = [bar(state, report, name) for name in report.counts if name != "campaign" and "." not in name]
    filters = tag("div.bars", hint("list.filters", lang), bars) if bars else None
    return section(say("list.summary", lang), tag("ul.totals", totals), filters)


def _progress(work: Work, lang: str) -> Markup:
    total = work.table.expected if work.table and not work.saving else 0
    label = say(f"list.{'saving' if work.saving else work.status}", lang, count=work.rows)
    return progress(label, work.rows, total, lang, is_cancelled=work.status == "cancelled")


def _campaigns(state: State[ListState], report: "Report") -> Child:
    count, keeps = report.counts.get("campaign", 0), state.tab.keeps_campaigns
    if state.tab.tags or (not count and not (keeps and "clean" in state.tab.steps)):
        return None
    said = None if keeps else tag("span", say("list.campaigns", state.lang, count=count))
    box = choice("checkbox", "campaigns", "on", say("list.campaigns.keep", state.lang), checked=keeps)
    return tag("div.remark" if keeps else "div.remark.warning", said, box)


def bar(state: State[ListState], report: "Report", name: str) -> Markup:
    count, lang = report.counts[name], state.lang
    gauge = tag("progress", max=report.results.total, value=count, aria_hidden="true")
    label = join(tag("span", title(name, lang)), gauge, tag("span.count", number(count, lang)))
    return filter_button(state, label, name, f"bar.{tone(name, report)}")


def filter_button(state: State[ListState], label: str, name: str, style: str = "") -> Markup:
    return button(label, "filter", name, style, aria_pressed=str(state.tab.tag == name).lower())
