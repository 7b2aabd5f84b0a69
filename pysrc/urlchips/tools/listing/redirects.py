"""Redirect rules in the List tab, for a table with two columns of addresses."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any, NamedTuple
from weakref import WeakKeyDictionary

from urlchips import limits
from urlchips.codec.characters import excerpt
from urlchips.lists.table import SAMPLE_ROWS
from urlchips.messages import say
from urlchips.redirect_rules import columns
from urlchips.redirect_rules.choices import SERVERS, STATUSES
from urlchips.redirect_rules.columns import Columns
from urlchips.tools.state import AnyState, State
from urlchips.tools.tab import Progress
from urlchips.tools.tab_state import File
from urlchips.views.controls import button, copy_button, section, select
from urlchips.views.html import Child, tag
from urlchips.views.text import SHOWN

if TYPE_CHECKING:
    from urlchips.lists.results import Report
    from urlchips.redirect_rules.conversion import Redirects
    from urlchips.tools.listing.tab import ListTab

EXAMPLE = """old,new
/küchen,/kitchens
/sale 50%,/offers
/c++,/books?topic=c%2B%2B
/index.php?id=7,/about#team
/offers,/deals"""
_FILES = {"nginx": "redirects.conf", "apache": "redirects-apache.conf", "csv": "redirects.csv"}
_STEPS_AT_A_TIME = 20
_MOST_COLUMNS = 500
_FOUND: "WeakKeyDictionary[Report, Columns | None]" = WeakKeyDictionary()


class Choices(NamedTuple):
    """What is left empty follows from the table."""

    server: str = SERVERS[0]
    status: str = STATUSES[0]
    old: str = ""  # a column's index
    new: str = ""
    shown: str = ""  # "yes" or "no"

    def afresh(self) -> "Choices":
        """For another table."""
        return Choices(self.server, self.status)


class Made(NamedTuple):
    job: "Making | None" = None
    rules: "Redirects | None" = None
    refusal: limits.Refusal | None = None


@dataclass(frozen=True)
class Making:
    report: "Report"
    columns: Columns
    server: str
    status: str

    def run(self) -> Iterator[Progress]:
        from urlchips.redirect_rules.conversion import making

        table = self.report.table._replace(rows=self.report.rows)
        made = Made(self)

        def steps() -> Iterator[None]:
            nonlocal made
            made = made._replace(rules=(yield from making(table, self.columns, self.server, self.status)))

        try:
            for _ in islice(steps(), 0, None, _STEPS_AT_A_TIME):
                yield Progress(lambda state: state)
        except limits.Refusal as refusal:
            made = made._replace(refusal=refusal.with_traceback(None))

        def apply(state: AnyState) -> AnyState:
            tab: Any = state.find("list")
            return state.keeping(replace(tab, redirects_made=made))

        yield Progress(apply)


def _found(report: "Report") -> Columns | None:
    if report not in _FOUND:
        table = report.table
        is_table = table.kind != "sitemap" and 1 < table.width <= _MOST_COLUMNS
        _FOUND[report] = columns.find(table, report.rows[:SAMPLE_ROWS]) if is_table else None
    return _FOUND[report]


def _asked(tab: "ListTab", state: AnyState) -> Making | None:
    """Nothing while the rules are folded away, or the table has no two columns for them."""
    work, chosen = tab.current(state), tab.redirects
    report = None if work.outcome else work.report
    found = _found(report) if report else None
    if not report or not found or not (chosen.shown == "yes" if chosen.shown else found.is_named):
        return None
    picked = Columns(int(chosen.old or found.old), int(chosen.new or found.new))
    return Making(report, picked, chosen.server, chosen.status)


def job(tab: "ListTab", state: AnyState) -> Making | None:
    asked = _asked(tab, state)
    return None if asked == tab.redirects_made.job else asked


def text(state: "State[ListTab]") -> str:
    made = state.tab.redirects_made
    return made.rules.output if made.rules and made.job == _asked(state.tab, state) else ""


def act(state: "State[ListTab]", value: str, choice: str) -> AnyState:
    tab = state.tab
    if choice == "download":
        rules = text(state)
        return state._replace(download=File(_FILES[tab.redirects.server], rules.encode())) if rules else state
    indexes = [str(index) for index in range(_MOST_COLUMNS)]
    allowed = {"server": SERVERS, "status": STATUSES, "shown": ("yes", "no")}.get(choice, indexes)
    chosen = tab.redirects._replace(**{choice: limits.check_choice(choice, value, allowed)})
    return state.showing(replace(tab, redirects=chosen))


def view(state: "State[ListTab]") -> Child:
    lang, work = state.lang, state.tab.current(state)
    if not work.report or work.outcome or not _found(work.report):
        return None
    asked = _asked(state.tab, state)
    if asked is None:
        offer = button(say("redirects.show", lang), "redirects:shown", "yes", aria_expanded="false")
        return tag("div.offers", tag("div", offer))
    made = state.tab.redirects_made if state.tab.redirects_made.job == asked else None
    download = button(say("redirects.download", lang), "redirects:download")
    return section(
        say("redirects", lang),
        tag("div.picks", _choices(asked, lang)),
        _answer(made, asked.server, lang),
        tools=[
            button(say("redirects.hide", lang), "redirects:shown", "no", "quiet", aria_expanded="true"),
            [download, copy_button(state, "redirects", "redirects.copy")] if made and made.rules else None,
        ],
        style="redirects",
    )


def _choices(asked: Making, lang: str) -> Iterator[Child]:
    names = [(str(index), excerpt(name, 40)) for index, name in enumerate(asked.report.table.names)]
    for choice, options, chosen in (
        ("server", [(server, say(f"redirects.{server}", lang)) for server in SERVERS], asked.server),
        ("old", names, str(asked.columns.old)),
        ("new", names, str(asked.columns.new)),
        ("status", [(code, say(f"redirects.{code}", lang)) for code in STATUSES], asked.status),
    ):
        yield select(f"redirects:{choice}", say(f"redirects.{choice}", lang), options, chosen)


def _answer(made: Made | None, server: str, lang: str) -> Iterator[Child]:
    if made is None:
        label = say("redirects.working", lang)
        yield tag("div.progress", tag("progress", aria_label=label), tag("span", label))
    elif made.refusal:
        yield tag("p.trouble", made.refusal.explain(lang), role="alert")
    elif made.rules:
        rules, remarks = made.rules.output, made.rules.remarks
        yield (tag("p.remark.warning", remark.explain(lang)) for remark in remarks if remark.is_warning)
        yield tag("p", say(f"redirects.where.{server}", lang))
        shown = rules if len(rules) <= SHOWN else rules[: rules.rfind("\n", 0, SHOWN) + 1] + "…"
        yield tag(
            "pre.rules", shown, tabindex=0, translate="no", role="group", aria_label=say("redirects", lang)
        )
        yield tag("p.hint", say("redirects.cut", lang)) if len(rules) > SHOWN else None
        yield (tag("p.hint", remark.explain(lang)) for remark in remarks if not remark.is_warning)
