"""The List tab's rows: filtered, searched and paged."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from markupsafe import Markup

from urlchips.lists.table import cell
from urlchips.messages import number, say
from urlchips.tools.listing.state import ListState
from urlchips.tools.listing.summary import title, tone
from urlchips.tools.state import State
from urlchips.views.controls import button, choice, code, field, hint, literal, pager, section
from urlchips.views.forms import personal_lists
from urlchips.views.html import Child, join, tag
from urlchips.views.text import clipped

if TYPE_CHECKING:
    from urlchips.lists.results import Report

PAGE = 25


def details(state: State[ListState], statistics: Child) -> Markup:
    lang, tab, report = state.lang, state.tab, state.tab.on_show(state).report
    if report is None:
        return join(personal_lists(state))
    matching, first = report.matching(tab.tag, tab.search), tab.page * PAGE
    indexes, total = matching[first : first + PAGE], len(matching)
    label = say("rows.range", lang, first=first + 1, last=first + len(indexes), total=total)
    head = (
        tag("th", say(name, lang), scope="col") for name in ("list.row", "input", "result", "list.findings")
    )
    body = (_row(report, index, lang) for index in indexes)
    listed = section(
        title(tab.tag, lang) if tab.tag else say("list.all", lang),
        tag("div.offers", _offers(state, report)),
        tag("table.rows", tag("thead", tag("tr", head)), tag("tbody", body))
        if total
        else hint("list.nothing", lang),
        pager("list-page", tab.page, first + PAGE < total, label, lang) if total > PAGE else None,
        tools=_tools(state, total),
        style="listed",
    )
    return join(tag("div.statistics", statistics), listed, personal_lists(state))


def _tools(state: State[ListState], total: int) -> Iterator[Markup]:
    lang, tab, label = state.lang, state.tab, say("list.search", state.lang)
    yield field("search", literal(state, "search", tab.search), label, label)
    if tab.tag or tab.search:
        yield button(say("list.unfiltered", lang), "unfiltered")
        if total:
            yield button(say("list.these", lang, count=total), "download", "csv:these")
            yield button(say("list.these.xlsx", lang), "download", "xlsx:these")


def _offers(state: State[ListState], report: "Report") -> Iterator[Markup]:
    """The open bar's fix that repair leaves to the user, and those that they have chosen."""
    lang, tab, offers = state.lang, state.tab, report.results.offers
    for name in () if tab.coding else dict.fromkeys([*tab.fixes, *[tab.tag] * (tab.tag in offers)]):
        label = say("list.offer", lang, fix=say(f"fix.{name}", lang), count=offers[name])
        box = choice("checkbox", f"offer:{name}", "on", label, checked=name in tab.fixes)
        yield tag("div.remark", box, tag("span.hint", say("list.offer.hint", lang)))


def _other(report: "Report", index: int) -> Child:
    """The cell that the row was compared with."""
    column = report.against
    other = "" if column is None else cell(report.results.rows[index], column)
    return tag("div.hint", "↔ ", code(clipped(other))) if other else None


def _badge(report: "Report", index: int, name: str, lang: str) -> str:
    if name == "duplicate":
        return say("site.same", lang, number=report.first_of[index + report.results.table.first_line])
    return title(name, lang)


def _row(report: "Report", index: int, lang: str) -> Markup:
    results, tags = report.results, report.tags[index]
    text, result, refusal = results.input(index), results.outputs[index] or "", results.refusals.get(index)
    line = index + results.table.first_line
    label = say("list.open", lang, number=line)
    opener = button(number(line, lang), "row", str(index), "quiet.opens", aria_label=label, title=label)
    after = tag("em", say("list.unchanged", lang)) if result == text else code(clipped(result))
    names = (name for name in tags if name not in ("changed", "trouble", "campaign"))
    badges = (tag(f"span.badge.{tone(n, report)}", _badge(report, index, n, lang)) for n in names)
    notes = [badges, refusal.explain(lang) if refusal else None]
    cells: list[Child] = [opener, code(clipped(text)), [after, _other(report, index)], notes]
    return tag("tr", (tag("td", each) for each in cells))
