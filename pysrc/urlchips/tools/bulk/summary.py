"""The List tab's answer: its progress, or the totals and a filter for each kind of finding."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from markupsafe import Markup

from urlchips.checks.families import check_for
from urlchips.codec.characters import excerpt
from urlchips.messages import number, say
from urlchips.tools.bulk.question import Work
from urlchips.tools.bulk.state import BulkState
from urlchips.tools.state import State
from urlchips.views.controls import button, choice, copy_button, hint, section, trouble
from urlchips.views.html import Child, join, tag
from urlchips.views.text import output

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


def result(state: State[BulkState]) -> Markup:
    lang, work = state.lang, state.tab.current(state)
    report = work.report
    if work.saving or work.status != "done":
        return _progress(work, lang)
    if report is None:
        return join(trouble(work.refusal), output(None, 0, lang))
    counts = {f"list.{name}": report.counts.get(name, 0) for name in ("changed", "duplicate")}
    tools = [
        copy_button(state, "result", "list.copy"),
        button(say("list.xlsx", lang), "download", "xlsx"),
        button(say("list.csv", lang), "download", "csv", "primary"),
    ]
    shown = totals({"list.rows": report.results.total} | counts, lang)
    return section(say("list.summary", lang), shown, filters(state, report), tools=tools)


def totals(counts: Mapping[str, int], lang: str) -> Markup:
    """Each under the message that names it."""
    items = (tag("li", tag("strong", number(n, lang)), say(key, lang, count=n)) for key, n in counts.items())
    return tag("ul.totals", items)


def filters(state: State[BulkState], report: "Report") -> Child:
    bars = [bar(state, report, name) for name in report.counts if name != "campaign" and "." not in name]
    revived = report.counts.get("defanged", 0) if "repair" in state.tab.steps else 0
    return [
        _campaigns(state, report),
        tag("p.remark.warning", say("list.revived", state.lang, count=revived)) if revived else None,
        (tag("p.remark", loss, role="status") for loss in state.tab.current(state).losses),
        tag("div.bars", hint("list.filters", state.lang), bars) if bars else None,
    ]


def _progress(work: Work, lang: str) -> Markup:
    if work.status == "cancelled":
        restart = button(say("list.restart", lang), "restart")
        return tag("div.progress", tag("span", say("list.cancelled", lang)), restart)
    total = work.table.expected if work.table and not work.saving else 0
    total = 100 if work.status == "searching" else total
    label = say(f"list.{'saving' if work.saving else work.status}", lang, count=work.rows)
    done = work.rows if total > work.rows else None
    gauge = tag("progress", max=total or None, value=done, aria_label=label)
    return tag("div.progress", gauge, tag("span", label), button(say("cancel", lang), "cancel"))


def _campaigns(state: State[BulkState], report: "Report") -> Child:
    count, keeps = report.counts.get("campaign", 0), state.tab.keeps_campaigns
    if not count and not (keeps and "clean" in state.tab.steps):
        return None
    said = None if keeps else tag("span", say("list.campaigns", state.lang, count=count))
    box = choice("checkbox", "campaigns", "on", say("list.campaigns.keep", state.lang), checked=keeps)
    return tag("div.remark" if keeps else "div.remark.warning", said, box)


def bar(state: State[BulkState], report: "Report", name: str) -> Markup:
    count, lang = report.counts[name], state.lang
    gauge = tag("progress", max=report.results.total, value=count, aria_hidden="true")
    label = join(tag("span", title(name, lang)), gauge, tag("span.count", number(count, lang)))
    return filter_button(state, label, name, f"bar.{tone(name, report)}")


def filter_button(state: State[BulkState], label: str, name: str, style: str = "") -> Markup:
    return button(label, "filter", name, style, aria_pressed=str(state.tab.tag == name).lower())
