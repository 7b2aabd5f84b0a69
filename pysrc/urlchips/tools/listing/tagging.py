"""The List tab's campaign form, which sets the same tags in every row."""

from dataclasses import replace

from urlchips.messages import say
from urlchips.tools.listing.state import ListState
from urlchips.tools.state import State
from urlchips.url.edit.campaign_tags import FIELDS
from urlchips.views.campaign import campaign_form
from urlchips.views.html import Child, tag


def typed(state: State[ListState], value: str, name: str) -> State[ListState]:
    """All the typing in one field is one step for Undo."""
    control = f"utm:{name}"
    values = dict(state.tab.utm) | {name: value}
    tab = replace(state.tab, utm=tuple((field, values[field]) for field in FIELDS if values.get(field)))
    state = state.amended(tab) if state.typing[0] == control else state.asking(tab)
    return state._replace(typing=(control, value))


def form(state: State[ListState]) -> Child:
    tab = state.tab
    if tab.coding:
        return None
    values = dict.fromkeys(FIELDS, "") | dict(tab.utm)
    report = tab.current(state).report
    skipped = report.counts.get("untagged", 0) if report else 0
    return tag(
        "div.tagging",
        campaign_form(state, "campaign.list", values, is_open=bool(tab.utm)),
        tag("p.remark.warning", say("campaign.skipped", state.lang, count=skipped)) if skipped else None,
    )
