"""What the List tool shows: its source and job, a summary, and a paged table."""

from itertools import islice
from typing import TYPE_CHECKING

from markupsafe import Markup

from urlchips.checks.suites import check_for
from urlchips.codec import charsets
from urlchips.codec.characters import excerpt
from urlchips.messages import number, say
from urlchips.tools.listing.question import TIDY_UP
from urlchips.tools.state import State
from urlchips.views.controls import button, choice, copy_button, pager, radios, section, select
from urlchips.views.html import Child, join, tag
from urlchips.views.options import coding_options
from urlchips.views.personal import personal_lists
from urlchips.views.text import SHOWN, clipped, output, shown_lines

if TYPE_CHECKING:
    from urlchips.lists.report import Report
    from urlchips.tools.listing.tab import ListTab


PAGE = 25
_ENCODINGS = dict.fromkeys(("utf-8", "utf-16le", "utf-16be", *charsets.OFFERED, "macintosh"))
_TONES = {"changed": "changed", "duplicate": "note", "refused": "error"}


def options(state: "State[ListTab]") -> Markup:
    tab, lang = state.tab, state.lang
    job = next((step for step in tab.steps if step not in TIDY_UP), "tidy")
    steps = (
        choice("checkbox", f"step:{step}", "on", say(f"job.{step}", lang), checked=step in tab.steps)
        for step in TIDY_UP
    )
    return join(
        tag(
            "div.options",
            radios("job", ("tidy", "check", "encode", "decode"), job, lang),
            None if set(tab.steps).isdisjoint(TIDY_UP) else steps,
        ),
        coding_options(tab.coding, lang, compact=state.compact, with_layers=True) if tab.coding else None,
    )


def source(state: "State[ListTab]") -> Markup:
    """The file, and how it was read."""
    lang, tab, table = state.lang, state.tab, state.tab.current(state).table
    controls: list[Child] = [
        tag("label.picker", tag("input", type="file", name="file"), say("file.pick", lang))
    ]
    if tab.file:
        inside = f" › {table.source}" if table and table.source else ""
        encodings = [("", say("file.automatic", lang)), *((name, name) for name in _ENCODINGS)]
        controls += [
            tag("span.badge", excerpt(tab.file.name + inside, 80), translate="no"),
            select("file-encoding", say("file.encoding", lang), encodings, tab.encoding),
        ]
    else:
        controls.append(tag("span.hint", say("file.hint", lang)))
    if table and (table.width > 1 or table.header or not table.has_urls):
        columns = [(str(index), excerpt(name, 40)) for index, name in enumerate(table.names[:500], 1)]
        unchosen = [] if table.has_urls else [("", "…")]
        chosen = str(table.column + 1) if table.has_urls else ""
        controls.append(select("column", say("file.column", lang), unchosen + columns, chosen))
    return tag("div.source", controls)


def result(state: "State[ListTab]") -> Markup:
    lang, work = state.lang, state.tab.current(state)
    report = work.report
    if work.saving or work.status in ("reading", "working"):
        total = work.table.expected if work.table and not work.saving else 0
        label = say(f"list.{'saving' if work.saving else work.status}", lang, count=work.rows)
        bar = tag(
            "progress", max=total or None, value=work.rows if total > work.rows else None, aria_label=label
        )
        return tag("div.progress", bar, tag("span", label), button(say("cancel", lang), "cancel"))
    if work.status == "cancelled":
        return tag(
            "div.progress",
            tag("span", say("list.cancelled", lang)),
            button(say("list.restart", lang), "restart"),
        )
    if report is None:
        return join(
            tag("p.trouble", work.refusal, role="alert") if work.refusal else None,
            output(None, 0, lang),
        )
    counts = (
        tag("li", tag("strong", number(count, lang)), say(f"list.{name}", lang, count=count))
        for name, count in (
            ("rows", report.total),
            ("changed", report.counts.get("changed", 0)),
            ("duplicate", report.counts.get("duplicate", 0)),
        )
    )
    return section(
        say("list.summary", lang),
        tag("ul.totals", counts),
        tag("div.bars", (_bar(state, report, name) for name in report.counts)),
        tools=[
            copy_button(state, "result", "list.copy"),
            button(say("list.xlsx", lang), "download", "xlsx"),
            button(say("list.csv", lang), "download", "csv", "primary"),
        ],
    )


def _tone(tag: str) -> str:
    return _TONES.get(tag) or check_for(tag).severity


def _bar(state: "State[ListTab]", report: "Report", name: str) -> Markup:
    count = report.counts[name]
    return tag(
        f"button.bar.{_tone(name)}",
        tag("span", say(f"title.{name}", state.lang)),
        tag("progress", max=report.total, value=count, aria_hidden="true"),
        tag("span.count", number(count, state.lang)),
        type="button",
        name="filter",
        value=name,
        aria_pressed=str(state.tab.tag == name).lower(),
    )


def details(state: "State[ListTab]") -> Markup:
    lang, tab, report = state.lang, state.tab, state.tab.current(state).report
    if report is None:
        return join(personal_lists(state))
    first, total = tab.page * PAGE, report.counts[tab.tag] if tab.tag else report.total
    indexes = list(islice(report.matching(tab.tag), first, first + PAGE))
    label = say("rows.range", lang, first=first + 1, last=first + len(indexes), total=total)
    head = tag(
        "tr",
        (
            tag("th", say(name, lang), scope="col")
            for name in ("list.row", "input", "result", "list.findings")
        ),
    )
    return join(
        personal_lists(state),
        section(
            say(f"title.{tab.tag}" if tab.tag else "list.all", lang),
            tag(
                "table.rows",
                tag("thead", head),
                tag("tbody", (_row(report, index, lang) for index in indexes)),
            ),
            pager("list-page", tab.page, first + PAGE < total, label, lang) if total > PAGE else None,
            tools=button(say("list.unfiltered", lang), "filter", tab.tag) if tab.tag else None,
        ),
        section(
            say("list.results", lang),
            output(shown_lines(report.text[:SHOWN]), len(report.text), lang),
            style="results",
        ),
    )


def _row(report: "Report", index: int, lang: str) -> Markup:
    line, text, result = index + report.table.first_line, report.input(index), report.outputs[index] or ""
    label = say("list.open", lang, number=line)
    badges = (
        tag(f"span.badge.{_tone(name)}", say(f"title.{name}", lang))
        for name in report.tags[index]
        if name != "changed"
    )
    return tag(
        "tr",
        tag(
            "td", button(number(line, lang), "row", str(index), "quiet.opens", aria_label=label, title=label)
        ),
        tag("td", tag("code", clipped(text), translate="no")),
        tag(
            "td",
            tag("em", say("list.unchanged", lang))
            if result == text
            else tag("code", clipped(result), translate="no"),
        ),
        tag("td", badges, report.refusals.get(index)),
    )
