"""What the List tool shows: its source and job, a summary, and a paged table."""

from itertools import islice
from typing import TYPE_CHECKING

from markupsafe import Markup

from urlchips.checks.finding import SEVERITY
from urlchips.codec import charsets
from urlchips.codec.characters import excerpt
from urlchips.messages import number, say
from urlchips.views.controls import button, choice, copy_button, pager, radios, section, select
from urlchips.views.html import Child, join, tag
from urlchips.views.options import coding_options
from urlchips.views.personal import personal_lists
from urlchips.views.state import TIDY_UP, State
from urlchips.views.text import SHOWN, clipped, output, shown_lines

if TYPE_CHECKING:
    from urlchips.lists.report import Report

PAGE = 25
_ENCODINGS = dict.fromkeys(("utf-8", "utf-16le", "utf-16be", *charsets.OFFERED, "macintosh"))
_TONES = {"changed": "changed", "duplicate": "note", "refused": "error"} | SEVERITY


def options(state: State) -> Markup:
    ask, lang = state.ask, state.lang
    job = "tidy" if ask.operation in TIDY_UP else ask.operation
    steps = (
        choice("checkbox", f"step:{step}", "on", say(f"job.{step}", lang), checked=step in ask.actions)
        for step in TIDY_UP
    )
    return join(
        tag(
            "div.options",
            radios("job", ("tidy", "check", "encode", "decode"), job, lang),
            steps if job == "tidy" else None,
        ),
        coding_options(state) if job in ("encode", "decode") else None,
    )


def source(state: State) -> Markup:
    """The file, and how it was read."""
    lang, listing = state.lang, state.listing
    table = listing.report.table if listing.report else None
    controls: list[Child] = [
        tag("label.picker", tag("input", type="file", name="file"), say("file.pick", lang))
    ]
    if listing.file:
        inside = f" › {table.source}" if table and table.source else ""
        encodings = [("", say("file.automatic", lang)), *((name, name) for name in _ENCODINGS)]
        controls += [
            tag("span.badge", excerpt(listing.file.name + inside, 80), translate="no"),
            select("file-encoding", say("file.encoding", lang), encodings, listing.encoding),
        ]
    else:
        controls.append(tag("span.hint", say("file.hint", lang)))
    if table and (table.width > 1 or table.header or not table.has_urls):
        columns = [(str(index), excerpt(name, 40)) for index, name in enumerate(table.names[:500], 1)]
        unchosen = [("", "…")] * (not table.has_urls)
        chosen = str(table.column + 1) if table.has_urls else ""
        controls.append(select("column", say("file.column", lang), unchosen + columns, chosen))
    return tag("div.source", controls)


def result_section(state: State) -> Markup:
    lang, listing, report = state.lang, state.listing, state.listing.report
    if listing.status in ("reading", "working", "saving"):
        done = len(report.rows) if report else 0
        total = max(report.table.expected, done) if report and listing.status == "working" else 0
        label = say(f"list.{listing.status}", lang, count=done)
        bar = tag("progress", max=total or None, value=done if total > done else None, aria_label=label)
        return tag("div.progress", bar, tag("span", label), button(say("cancel", lang), "cancel"))
    if listing.status == "cancelled":
        return tag(
            "div.progress",
            tag("span", say("list.cancelled", lang)),
            button(say("list.restart", lang), "restart"),
        )
    if report is None or listing.refusal:
        return join(
            tag("p.trouble", listing.refusal, role="alert") if listing.refusal else None,
            output(None, 0, lang),
        )
    counts = (
        tag("li", tag("strong", number(count, lang)), say(f"list.{name}", lang, count=count))
        for name, count in (
            ("rows", report.total),
            ("changed", report.counts["changed"]),
            ("duplicate", report.counts["duplicate"]),
        )
    )
    return section(
        say("list.summary", lang),
        tag("ul.totals", counts),
        tag("div.bars", (_bar(state, report, name) for name, _ in report.counts.most_common())),
        tools=[
            copy_button(state, "result", "list.copy"),
            button(say("list.xlsx", lang), "download", "xlsx"),
            button(say("list.csv", lang), "download", "csv", "primary"),
        ],
    )


def _bar(state: State, report: "Report", name: str) -> Markup:
    count = report.counts[name]
    return tag(
        f"button.bar.{_TONES[name]}",
        tag("span", say(f"title.{name}", state.lang)),
        tag("progress", max=report.total, value=count, aria_hidden="true"),
        tag("span.count", number(count, state.lang)),
        type="button",
        name="filter",
        value=name,
        aria_pressed=str(state.listing.tag == name).lower(),
    )


def details(state: State) -> Markup:
    lang, listing, report = state.lang, state.listing, state.listing.report
    if report is None or listing.refusal or listing.status not in ("done", "saving"):
        return join(personal_lists(state))
    first, total = listing.page * PAGE, report.counts[listing.tag] if listing.tag else report.total
    indexes = list(islice(report.matching(listing.tag), first, first + PAGE))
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
            say(f"title.{listing.tag}" if listing.tag else "list.all", lang),
            tag(
                "table.rows",
                tag("thead", head),
                tag("tbody", (_row(report, index, lang) for index in indexes)),
            ),
            pager("list-page", listing.page, first + PAGE < total, label, lang) if total > PAGE else None,
            tools=button(say("list.unfiltered", lang), "filter", listing.tag) if listing.tag else None,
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
        tag(f"span.badge.{_TONES[name]}", say(f"title.{name}", lang))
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
