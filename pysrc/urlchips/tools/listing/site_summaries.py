"""The List tab's answers about the whole list. Each is folded, and there only if the rows call for it."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from urlchips.codec.characters import excerpt
from urlchips.lists.summaries.duplicates import LEEWAYS
from urlchips.messages import number, say
from urlchips.tools.bulk.summary import bar
from urlchips.tools.listing.state import ListState
from urlchips.tools.state import State
from urlchips.views.controls import button, choice, folded, select
from urlchips.views.html import Child, tag

if TYPE_CHECKING:
    from urlchips.lists.results import Report
    from urlchips.lists.summaries.parameters import Parameter

_TOO_MANY_TO_SEE = 8  # rows, among which near duplicates may hide
_MOST = 100  # names or spellings


def answers(state: State[ListState], report: "Report") -> Child:
    """Each keeps its place, so that none opens or closes as another appears."""
    if state.tab.coding or report.results.total < 2:
        return None
    parts = (_duplicates, _against, _parameters, _spellings)
    return tag("div.whole", (tag("div", part(state, report)) for part in parts))


def _duplicates(state: State[ListState], report: "Report") -> Child:
    lang, loose, count = state.lang, state.tab.loose, len(report.first_of)
    if not (count or loose or report.results.total >= _TOO_MANY_TO_SEE):
        return None
    boxes = (
        choice("checkbox", f"loose:{name}", "on", say(f"loose.{name}", lang), checked=name in loose)
        for name in LEEWAYS
    )
    actions = [
        button(say("site.groups", lang), "filter", "duplicate", aria_pressed=_is_on(state, "duplicate")),
        button(say("site.unique", lang, count=report.results.total - count), "download", "csv:unique"),
        button(say("list.xlsx", lang), "download", "xlsx:unique"),
        None
        if "normalize" in state.tab.steps
        else button(say("job.normalize", lang), "step:normalize", "on"),
    ]
    return folded(
        f"{say('site.duplicates', lang)} ({number(count, lang)})",
        tag("p.hint", say("site.duplicates.hint", lang)),
        tag("div.options", tag("span", say("loose", lang)), boxes),
        tag("div.buttons", actions if count else None),
        is_open=bool(loose) or state.tab.tag == "duplicate",
    )


def _is_on(state: State[ListState], name: str) -> str:
    return str(state.tab.tag == name).lower()


def _against(state: State[ListState], report: "Report") -> Child:
    lang, table, chosen = state.lang, report.results.table, state.tab.against
    if not report.results.link_columns and chosen is None:
        return None
    columns = [(str(index), excerpt(table.names[index], 40)) for index in report.results.link_columns]
    label = say("site.against.with", lang, name=excerpt(table.names[table.column], 40))
    verdicts, reasons = (
        [bar(state, report, name) for name in report.counts if name.startswith(kind)]
        for kind in ("verdict.", "reason.")
    )
    return folded(
        say("site.against", lang),
        select("against", label, [("", "…"), *columns], "" if chosen is None else str(chosen)),
        (
            tag("p.hint", say(f"site.against.{caveat}", lang))
            for caveat, holds in (("changed", report.counts.get("changed")), ("loose", state.tab.loose))
            if holds and verdicts
        ),
        tag("div.bars", verdicts, tag("p.hint", say("site.reasons", lang)) if reasons else None, reasons),
        is_open=chosen is not None,
    )


def _parameters(state: State[ListState], report: "Report") -> Child:
    lang, found = state.lang, report.results.parameters
    if not found:
        return None
    head = (
        tag("th", say(f"site.{name}", lang), scope="col") for name in ("name", "rows", "values", "remove")
    )
    rows = (_parameter(state, each) for each in found[:_MOST])
    return folded(
        f"{say('site.parameters', lang)} ({number(len(found), lang)})",
        tag("table.inventory", tag("thead", tag("tr", head)), tag("tbody", rows)),
        tag("p.hint", say("site.parameters.hint", lang)),
        tag("p.hint", say("site.more", lang, count=len(found) - _MOST)) if found[_MOST:] else None,
        is_open=bool(state.tab.removed) or state.tab.tag.startswith("param."),
    )


def _parameter(state: State[ListState], each: "Parameter") -> Markup:
    lang, name = state.lang, excerpt(each.name, 40)
    kinds = (kind for kind in ("tracker", "session") if getattr(each, kind))
    is_removed = each.name in state.tab.removed
    examples = ", ".join(excerpt(value, 24) for value in each.examples if value)
    return tag(
        "tr",
        tag(
            "td",
            button(
                name,
                "filter",
                f"param.{each.name}",
                "quiet.opens",
                aria_pressed=_is_on(state, f"param.{each.name}"),
                translate="no",
            ),
            (tag("span.badge.note", say(f"site.{kind}", lang)) for kind in kinds),
        ),
        tag("td", number(each.rows, lang)),
        tag("td", number(each.values, lang), tag("code", examples, translate="no")),
        tag(
            "td",
            button(
                say("site.restore" if is_removed else "site.remove", lang),
                "drop",
                each.name,
                aria_label=say("site.restore.name" if is_removed else "site.remove.name", lang, name=name),
            ),
        ),
    )


def _spellings(state: State[ListState], report: "Report") -> Child:
    lang, found = state.lang, report.results.spellings
    if not found:
        return None
    lines = (
        tag(
            "li",
            tag("strong", excerpt(each.name, 40), translate="no"),
            (
                tag("span", tag("code", excerpt(value, 60), translate="no"), f" {number(count, lang)}×")
                for value, count in zip(each.values[:_MOST], each.counts, strict=False)
            ),
        )
        for each in found[:_MOST]
    )
    return folded(
        f"{say('site.spellings', lang)} ({number(len(found), lang)})",
        tag("p.hint", say("site.spellings.hint", lang)),
        tag("ul.spellings", lines),
        tag("p.hint", say("site.more", lang, count=len(found) - _MOST)) if found[_MOST:] else None,
    )
