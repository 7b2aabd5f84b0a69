"""The List tab's rows: filtered, searched and paged."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from markupsafe import Markup

from urlchips.lists.table import cell
from urlchips.messages import number, say, say_or
from urlchips.tools.bulk.state import BulkState
from urlchips.tools.bulk.summary import title, tone
from urlchips.tools.state import State
from urlchips.views.controls import button, choice, code, field, hint, literal, pager, section
from urlchips.views.forms import personal_lists
from urlchips.views.html import Child, join, tag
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
    listed = section(
        title(tab.tag, lang) if tab.tag else say("text.all" if outcome else "list.all", lang),
        tag("div.offers", _offers(state, report)),
        tag("table.rows", tag("thead", tag("tr", head)), tag("tbody", body))
        if total
        else hint("list.nothing", lang),
        pager("list-page", tab.page, first + PAGE < total, label, lang) if total > PAGE else None,
        tools=_tools(state, total),
        style="listed",
    )
    is_rewritten = outcome and not outcome.document.is_read_only
    return join(
        tag("div", above), personal_lists(state), listed, None if is_rewritten else _results(report, lang)
    )


def _results(report: "Report", lang: str) -> Markup:
    text = report.results.text
    return section(
        say("list.results", lang), output(shown_lines(text[:SHOWN]), len(text), lang), style="results"
    )


def _tools(state: State[BulkState], total: int) -> Iterator[Markup]:
    lang, tab, label = state.lang, state.tab, say("list.search", state.lang)
    yield field("search", literal(state, "search", tab.search), label, label)
    if tab.tag or tab.search:
        yield button(say("list.unfiltered", lang), "unfiltered")
        if total:
            yield button(say("list.these", lang, count=total), "download", "csv:these")
            yield button(say("list.these.xlsx", lang), "download", "xlsx:these")


def _offers(state: State[BulkState], report: "Report") -> Iterator[Markup]:
    """The open bar's fix that repair leaves to the user, and those that they have chosen."""
    lang, tab, offers = state.lang, state.tab, report.results.offers
    for name in () if tab.coding else dict.fromkeys([*tab.fixes, *[tab.tag] * (tab.tag in offers)]):
        fix = say(f"fix.{name}", lang)
        fix = fix if tab.is_for_tables else say_or(f"fix.{name}.text", lang, fix)
        label = say("list.offer", lang, fix=fix, count=offers[name])
        box = choice("checkbox", f"offer:{name}", "on", label, checked=name in tab.fixes)
        yield tag("div.remark", box, tag("span.hint", say("list.offer.hint", lang)))


def _other(report: "Report", index: int) -> Child:
    """The cell that the row was compared with."""
    column = report.against
    other = "" if column is None else cell(report.results.rows[index], column)
    return tag("div.hint", "↔ ", code(clipped(other))) if other else None


def _badge(report: "Report", index: int, name: str, lang: str, place: "Place | None") -> str:
    if name == "duplicate" and place is None:
        return say("site.same", lang, number=report.first_of[index + report.results.table.first_line])
    return title(name, lang)


def _row(report: "Report", index: int, lang: str, place: "Place | None") -> Markup:
    results, tags = report.results, report.tags[index]
    text, result, refusal = results.input(index), results.outputs[index] or "", results.refusals.get(index)
    line = place.line if place else index + results.table.first_line
    label = say("text.open" if place else "list.open", lang, number=line)
    opener = button(number(line, lang), "row", str(index), "quiet.opens", aria_label=label, title=label)
    after = tag("em", say("list.unchanged", lang)) if result == text else code(clipped(result))
    names = (name for name in tags if name not in ("changed", "trouble", "campaign"))
    badges = (tag(f"span.badge.{tone(n, report)}", _badge(report, index, n, lang, place)) for n in names)
    lock = place.hindrance if place and place.hindrance != "mail" else ""
    notes = [badges, refusal.explain(lang) if refusal else None, lock and hint(f"text.locked.{lock}", lang)]
    cells: list[Child] = [opener, code(clipped(text)), [after, _other(report, index)], notes]
    return tag("tr", (tag("td", each) for each in cells))
