"""The List tab's campaign form, which sets the same tags in every row."""

from dataclasses import replace
from typing import TYPE_CHECKING

from urlchips.messages import say
from urlchips.operations.base import Operation
from urlchips.operations.tagging import SetTags, Tagging
from urlchips.tools.bulk.format_detection import LIST
from urlchips.tools.state import State
from urlchips.tools.tab_state import Link
from urlchips.url.edit.campaign_tags import FIELDS
from urlchips.url.edit.editing import Change
from urlchips.views.campaign import campaign_form
from urlchips.views.html import Child, tag

if TYPE_CHECKING:
    from urlchips.tools.listing.tab import ListTab

Tags = tuple[tuple[str, str], ...]  # the filled fields, in their order
EXAMPLE = {
    "tool": "list",
    "text": "https://shop.example/tea?size=250#reviews\n"
    "https://shop.example/cups?fbclid=IwAR2x9\n"
    "https://files.example/menu.pdf?Expires=1900000000&Signature=Zm9vYmFy&Key-Pair-Id=K2",
    "x-utm_source": "google",
    "x-utm_medium": "cpc",
    "x-utm_campaign": "spring sale",
    "x-utm_term": "{keyword}",
}


def handed(tags: Tags) -> dict[str, str]:
    return {f"x-{name}": value for name, value in tags}


def taken_over(link: Link) -> Tags:
    return tuple((name, value) for name in FIELDS if (value := link.get(f"x-{name}")))


def _applies(tab: "ListTab") -> bool:
    return tab.coding is None and tab.kind == LIST


def after(steps: Operation, tab: "ListTab") -> Operation:
    """Tags come last, or cleaning would take them out again."""
    changes = tuple(Change("set", name, value) for name, value in tab.utm if value.strip())
    if not changes or not _applies(tab):
        return steps
    return Tagging(steps, SetTags(changes=changes, keep_placeholders=True))


def typed(state: "State[ListTab]", value: str, name: str) -> "State[ListTab]":
    """All the typing in one field is one step for Undo."""
    control = f"utm:{name}"
    tab = replace(state.tab, utm=taken_over(handed((*state.tab.utm, (name, value)))))
    state = state.amended(tab) if state.typing[0] == control else state.asking(tab)
    return state._replace(typing=(control, value))


def form(state: "State[ListTab]") -> Child:
    tab = state.tab
    if not _applies(tab):
        return None
    values = dict.fromkeys(FIELDS, "") | dict(tab.utm)
    report = tab.current(state).report
    skipped = report.counts.get("untagged", 0) if report else 0
    return tag(
        "div.tagging",
        campaign_form(state, "campaign.list", values, is_open=bool(tab.utm)),
        tag("p.remark.warning", say("campaign.skipped", state.lang, count=skipped)) if skipped else None,
    )
