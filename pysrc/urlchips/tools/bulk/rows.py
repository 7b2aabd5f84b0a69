"""The List tab's rows: filtered, searched and paged."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from markupsafe import Markup

from urlchips.lists.table import cell
from urlchips.messages import number, say
from urlchips.tools.bulk.state import BulkState
from urlchips.tools.bulk.summary import title, tone
from urlchips.tools.state import State
from urlchips.views.controls import button, choice, field, literal, pager, section
from urlchips.views.html import Child, join, tag
from urlchips.views.personal import personal_lists
from urlchips.views.text import SHOWN, clipped, output, shown_lines

if TYPE_CHECKING:
    from urlchips.lists.results import Report
    from urlchips.tools.texts.outcome import Place

PAGE = 25


def details(state: State[BulkState], above: Child = None) -> Markup:
    lang, tab, report = state.lang, state.tab, state.tab.current(state).report
    if report is None:
        return join(personal_lists(state))
    matching, first = report.matching(tab.tag, tab.search), tab.page * PAGE
    indexes, total = matching[first : first + PAGE], len(matching)
    label = say("rows.range", lang, first=first + 1, last=first + len(indexes), total=total)
    outcome = tab.current(state).outcome
    names = ("text.line" if outcome else "list.row", "input", "result", "list.findings")
    head = (tag("th", say(name, lang), scope="col") for name in names)
    body = (_row(report, index, lang, outcome.places[index] if outcome else None) for index in indexes)
    return join(
        tag("div", above),
        personal_lists(state),
        section(
            title(tab.tag, lang) if tab.tag else say("text.all" if outcome else "list.all", lang),
            tag("div.offers", _offers(state, report)),
            tag("table.rows", tag("thead", tag("tr", head)), tag("tbody", body))
            if total
            else tag("p.hint", say("list.nothing", lang)),
            pager("list-page", tab.page, first + PAGE < total, label, lang) if total > PAGE else None,
            tools=_tools(state, total),
            style="listed",
        ),
        section(
            say("list.results", lang),
            output(shown_lines(report.results.text[:SHOWN]), len(report.results.text), lang),
            style="results",
        )
        if outcome is None or outcome.document.is_read_only
        else None,
    )


def _tools(state: State[BulkState], total: int) -> Child:
    lang, tab = state.lang, state.tab
    label = say("list.search", lang)
    return [
        field("search", literal(state, "search", tab.search), label, label),
        button(say("list.unfiltered", lang), "unfiltered") if tab.tag or tab.search else None,
        [
            button(say("list.these", lang, count=total), "download", "csv:these"),
            button(say("list.these.xlsx", lang), "download", "xlsx:these"),
        ]
        if total and (tab.tag or tab.search)
        else None,
    ]


def _offers(state: State[BulkState], report: "Report") -> Iterator[Markup]:
    """The open bar's fix that repair leaves to the user, and those that they have chosen."""
    lang, tab = state.lang, state.tab
    codes = dict.fromkeys([*tab.fixes, *([tab.tag] if tab.tag in report.results.offers else [])])
    for code in codes if tab.coding is None else ():
        label = say(
            "list.offer", lang, fix=say(f"fix.{code}", lang), count=report.results.offers.get(code, 0)
        )
        yield tag(
            "div.remark",
            choice("checkbox", f"offer:{code}", "on", label, checked=code in tab.fixes),
            tag("span.hint", say("list.offer.hint", lang)),
        )


def _other(report: "Report", index: int) -> Child:
    """The cell that the row was compared with."""
    column = report.against
    other = "" if column is None else cell(report.results.rows[index], column)
    return tag("div.hint", "↔ ", tag("code", clipped(other), translate="no")) if other else None


def _badge(report: "Report", index: int, name: str, lang: str, place: "Place | None") -> str:
    if name == "duplicate" and place is None:
        return say("site.same", lang, number=report.first_of[index + report.results.table.first_line])
    return title(name, lang)


def _row(report: "Report", index: int, lang: str, place: "Place | None") -> Markup:
    line, text, result = (
        index + report.results.table.first_line,
        report.results.input(index),
        report.results.outputs[index] or "",
    )
    line = place.line if place else line
    label = say("text.open" if place else "list.open", lang, number=line)
    lock = place.locked if place and place.locked != "mail" and "changed" in report.tags[index] else ""
    refusal = report.results.refusals.get(index)
    badges = (
        tag(f"span.badge.{tone(name)}", _badge(report, index, name, lang, place))
        for name in report.tags[index]
        if name not in ("changed", "trouble", "campaign")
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
            _other(report, index),
        ),
        tag(
            "td",
            badges,
            refusal.explain(lang) if refusal else None,
            lock and tag("p.hint", say(f"text.locked.{lock}", lang)),
        ),
    )
