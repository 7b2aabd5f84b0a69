"""The List tab's answer: its progress, or the totals and a filter for each kind of finding."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from urlchips.checks.families import check_for
from urlchips.codec.characters import excerpt
from urlchips.messages import number, say
from urlchips.tools.bulk.question import Work
from urlchips.tools.bulk.state import BulkState
from urlchips.tools.state import State
from urlchips.views.controls import button, choice, copy_button, section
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


def tone(name: str) -> str:
    return _TONES.get(name) or ("note" if "." in name else check_for(name).severity)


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
        return join(
            tag("p.trouble", work.refusal, role="alert") if work.refusal else None, output(None, 0, lang)
        )
    counts = (
        tag("li", tag("strong", number(count, lang)), say(f"list.{name}", lang, count=count))
        for name, count in (
            ("rows", report.results.total),
            ("changed", report.counts.get("changed", 0)),
            ("duplicate", report.counts.get("duplicate", 0)),
        )
    )
    return section(
        say("list.summary", lang),
        tag("ul.totals", counts),
        filters(state, report),
        tools=[
            copy_button(state, "result", "list.copy"),
            button(say("list.xlsx", lang), "download", "xlsx"),
            button(say("list.csv", lang), "download", "csv", "primary"),
        ],
    )


def filters(state: State[BulkState], report: "Report") -> Child:
    bars = [bar(state, report, name) for name in report.counts if name != "campaign" and "." not in name]
    return [
        _campaigns(state, report),
        (tag("p.remark", loss, role="status") for loss in state.tab.current(state).losses),
        tag("div.bars", tag("p.hint", say("list.filters", state.lang)), bars) if bars else None,
    ]


def _progress(work: Work, lang: str) -> Markup:
    if work.status == "cancelled":
        restart = button(say("list.restart", lang), "restart")
        return tag("div.progress", tag("span", say("list.cancelled", lang)), restart)
    total = work.table.expected if work.table and not work.saving else 0
    label = say(f"list.{'saving' if work.saving else work.status}", lang, count=work.rows)
    gauge = tag(
        "progress", max=total or None, value=work.rows if total > work.rows else None, aria_label=label
    )
    return tag("div.progress", gauge, tag("span", label), button(say("cancel", lang), "cancel"))


def _campaigns(state: State[BulkState], report: "Report") -> Child:
    count, keeps = report.counts.get("campaign", 0), state.tab.keeps_campaigns
    if not count and not (keeps and "clean" in state.tab.steps):
        return None
    return tag(
        "div.remark" if keeps else "div.remark.warning",
        tag("span", say("list.campaigns", state.lang, count=count)) if not keeps else None,
        choice("checkbox", "campaigns", "on", say("list.campaigns.keep", state.lang), checked=keeps),
    )


def bar(state: State[BulkState], report: "Report", name: str) -> Markup:
    count = report.counts[name]
    return tag(
        f"button.bar.{tone(name)}",
        tag("span", title(name, state.lang)),
        tag("progress", max=report.results.total, value=count, aria_hidden="true"),
        tag("span.count", number(count, state.lang)),
        type="button",
        name="filter",
        value=name,
        aria_pressed=str(state.tab.tag == name).lower(),
    )
