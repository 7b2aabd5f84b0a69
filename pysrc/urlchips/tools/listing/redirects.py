"""Redirect rules in the List tab, for a table with two columns of addresses."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from urlchips import limits
from urlchips.codec.characters import excerpt
from urlchips.lists.table import SAMPLE_ROWS, Table
from urlchips.messages import say, say_or
from urlchips.redirect_rules import columns
from urlchips.redirect_rules.columns import Columns
from urlchips.redirect_rules.targets import STATUSES, TARGETS
from urlchips.tools.format_detection import between_pairs
from urlchips.tools.listing.state import MOST_COLUMNS, ListState, RedirectRules
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Progress, pauses
from urlchips.tools.tab_state import File
from urlchips.views.controls import button, copy_button, hint, section, select, trouble
from urlchips.views.html import Child, tag
from urlchips.views.text import SHOWN

if TYPE_CHECKING:
    from urlchips.lists.results import Results

_STATUSES = ("", *STATUSES)  # The first is "as in the table".
_FOUND: "WeakKeyDictionary[Results, Columns | None]" = WeakKeyDictionary()


@dataclass(frozen=True)
class Converting:
    results: "Results"
    columns: Columns
    server: str
    status: str

    def run(self) -> Iterator[Progress]:
        from urlchips.redirect_rules.conversion import Conversion

        table = _table(self.results)
        try:
            yield from pauses(conversion := Conversion(table, self.columns, self.server, self.status))
            rules = RedirectRules(self, conversion.result)
        except limits.Refusal as refusal:
            rules = RedirectRules(self, refusal=refusal.with_traceback(None))
        yield Progress(lambda state: state.keeping(replace(state.find(ListState.name), redirect_rules=rules)))


def _table(results: "Results") -> Table:
    from urlchips.redirect_rules.header import reviewed

    return reviewed(results.table._replace(rows=results.rows))


def _found(results: "Results") -> Columns | None:
    if results not in _FOUND:
        table = _table(results)
        is_table = table.kind != "sitemap" and 1 < table.width <= MOST_COLUMNS
        _FOUND[results] = columns.find(table, list(islice(table.rows, SAMPLE_ROWS))) if is_table else None
    return _FOUND[results]


def _asked(tab: ListState, state: AnyState) -> Converting | None:
    """Nothing while the rules are folded away, or the table has no two columns for them."""
    work, chosen = tab.on_show(state), tab.redirects
    found = _found(work.results) if work.results else None
    if not work.results or not found or not (chosen.shown == "yes" if chosen.shown else found.is_named):
        return None
    picked = Columns(int(chosen.old or found.old), int(chosen.new or found.new))
    return Converting(work.results, picked, chosen.server, chosen.status)


def job(tab: ListState, state: AnyState) -> Converting | None:
    asked = _asked(tab, state)
    return None if asked == tab.redirect_rules.job else asked


def text(state: State[ListState]) -> str:
    made = state.tab.redirect_rules
    return made.written.output if made.written and made.job == _asked(state.tab, state) else ""


def act(state: State[ListState], value: str, choice: str) -> AnyState:
    tab = state.tab
    if choice == "download":
        file = File(TARGETS[tab.redirects.server].file, text(state).encode())
        return state._replace(download=file) if file.data else state
    chosen = tab.redirects.choosing(choice, value)
    if delimiter := _between_pairs(state):
        return state.asking(replace(tab, reading=tab.reading._replace(delimiter=delimiter), redirects=chosen))
    return state.showing(replace(tab, redirects=chosen))


def _between_pairs(state: State[ListState]) -> str:
    """The delimiter that would make a table of a plain list."""
    tab, work = state.tab, state.tab.on_show(state)
    if not work.table or work.table.width > 1 or tab.coding:
        return ""
    rows = (
        work.results.rows[:SAMPLE_ROWS] if work.results else tab.text.split("\n", SAMPLE_ROWS)[:SAMPLE_ROWS]
    )
    return between_pairs(map("".join, rows))


def view(state: State[ListState]) -> Child:
    lang, work = state.lang, state.tab.on_show(state)
    if not ((work.results and _found(work.results)) or _between_pairs(state)):
        return None
    asked = _asked(state.tab, state)
    if asked is None:
        offer = button(say("redirects.show", lang), "redirects:shown", "yes", aria_expanded="false")
        return tag("div.offers", tag("div", offer))
    made = state.tab.redirect_rules if state.tab.redirect_rules.job == asked else None
    download = button(say("redirects.download", lang), "redirects:download")
    tools = [button(say("redirects.hide", lang), "redirects:shown", "no", "quiet", aria_expanded="true")]
    tools += [download, copy_button(state, "redirects", "redirects.copy")] if made and made.written else []
    body = tag("div.picks", _choices(asked, lang)), _answer(made, asked.server, lang)
    return section(say("redirects", lang), body, tools=tools, style="redirects")


def _choices(asked: Converting, lang: str) -> Iterator[Child]:
    names = [(str(index), excerpt(name, 40)) for index, name in enumerate(_table(asked.results).names)]
    for choice, options, chosen in (
        ("server", [(name, target.title) for name, target in TARGETS.items()], asked.server),
        ("old", names, str(asked.columns.old)),
        ("new", names, str(asked.columns.new)),
        ("status", [(code, say(f"redirects.{code or 'own'}", lang)) for code in _STATUSES], asked.status),
    ):
        yield select(f"redirects:{choice}", say(f"redirects.{choice}", lang), options, chosen)


def _answer(made: RedirectRules | None, server: str, lang: str) -> Iterator[Child]:
    if made is None:
        label = say("redirects.working", lang)
        yield tag("div.progress", tag("progress", aria_label=label), tag("span", label))
    elif made.refusal:
        yield trouble(made.refusal.explain(lang))
    elif made.written:
        rules, remarks = made.written.output, made.written.remarks
        yield (tag("p.remark.warning", remark.explain(lang)) for remark in remarks if remark.is_warning)
        yield tag("p", say_or(f"redirects.where.{server}", lang))
        shown = rules if len(rules) <= SHOWN else rules[: rules.rfind("\n", 0, SHOWN) + 1] + "…"
        yield tag(
            "pre.rules", shown, tabindex=0, translate="no", role="group", aria_label=say("redirects", lang)
        )
        yield hint("redirects.cut", lang) if len(rules) > SHOWN else None
        yield (tag("p.hint", remark.explain(lang)) for remark in remarks if not remark.is_warning)
