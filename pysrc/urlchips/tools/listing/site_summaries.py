"""The List tab's answers about the whole list. Each is folded, and there only if the rows call for it."""

from typing import TYPE_CHECKING

from markupsafe import Markup

from urlchips.codec.characters import excerpt
from urlchips.lists.summaries.duplicates import LEEWAYS
from urlchips.messages import number, say
from urlchips.tools.listing.state import ListState
from urlchips.tools.listing.summary import bar, filter_button
from urlchips.tools.state import State
from urlchips.views.controls import button, choice, code, folded, hint, select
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
    unify = button(say("job.normalize", lang), "step:normalize", "on")
    actions = [
        filter_button(state, say("site.groups", lang), "duplicate"),
        button(say("site.unique", lang, count=report.results.total - count), "download", "csv:unique"),
        button(say("list.xlsx", lang), "download", "xlsx:unique"),
        None if "normalize" in state.tab.steps else unify,
    ]
    title, is_open = f"{say('site.duplicates', lang)} ({number(count, lang)})", state.tab.tag == "duplicate"
    options = tag("div.options", tag("span", say("loose", lang)), boxes)
    buttons = tag("div.buttons", actions if count else None)
    return folded(title, hint("site.duplicates.hint", lang), options, buttons, is_open=is_open or bool(loose))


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
    caveats = {"changed": report.counts.get("changed"), "loose": state.tab.loose}
    return folded(
        say("site.against", lang),
        select("against", label, [("", "…"), *columns], "" if chosen is None else str(chosen)),
        (hint(f"site.against.{caveat}", lang) for caveat in caveats if caveats[caveat] and verdicts),
        tag("div.bars", verdicts, hint("site.reasons", lang) if reasons else None, reasons),
        is_open=chosen is not None,
    )


def _parameters(state: State[ListState], report: "Report") -> Child:
    lang, found = state.lang, report.results.parameters
    if not found:
        return None
    names = ("name", "rows", "values", "remove")
    head = (tag("th", say(f"site.{name}", lang), scope="col") for name in names)
    rows = (_parameter(state, each) for each in found[:_MOST])
    return folded(
        f"{say('site.parameters', lang)} ({number(len(found), lang)})",
        tag("table.inventory", tag("thead", tag("tr", head)), tag("tbody", rows)),
        hint("site.parameters.hint", lang),
        hint("site.more", lang, count=len(found) - _MOST) if found[_MOST:] else None,
        is_open=bool(state.tab.removed) or state.tab.tag.startswith("param."),
    )


def _parameter(state: State[ListState], each: "Parameter") -> Markup:
    lang, name = state.lang, excerpt(each.name, 40)
    opener = filter_button(state, tag("span", name, translate="no"), f"param.{each.name}", "quiet.opens")
    kinds = (kind for kind in ("tracker", "session") if getattr(each, kind))
    examples = ", ".join(excerpt(value, 24) for value in each.examples if value)
    verb = "site.restore" if each.name in state.tab.removed else "site.remove"
    return tag(
        "tr",
        tag("td", opener, (tag("span.badge.note", say(f"site.{kind}", lang)) for kind in kinds)),
        tag("td", number(each.rows, lang)),
        tag("td", number(each.values, lang), code(examples)),
        tag(
            "td", button(say(verb, lang), "drop", each.name, aria_label=say(f"{verb}.name", lang, name=name))
        ),
    )


def _spellings(state: State[ListState], report: "Report") -> Child:
    lang, found = state.lang, report.results.spellings
    if not found:
        return None
    lines = []
    for each in found[:_MOST]:
        counted = zip(each.values[:_MOST], each.counts, strict=False)
        values = (
            tag("span", code(excerpt(value, 60)), f" {number(count, lang)}×") for value, count in counted
        )
        lines.append(tag("li", tag("strong", excerpt(each.name, 40), translate="no"), values))
    more = hint("site.more", lang, count=len(found) - _MOST) if found[_MOST:] else None
    title = f"{say('site.spellings', lang)} ({number(len(found), lang)})"
    return folded(title, hint("site.spellings.hint", lang), tag("ul.spellings", lines), more)
