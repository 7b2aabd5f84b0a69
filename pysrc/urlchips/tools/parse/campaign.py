"""The campaign form of one link, and what typing in it does."""

from dataclasses import replace

from urlchips.tools.parse.state import ParseState
from urlchips.tools.state import State
from urlchips.url.edit import campaign_tags
from urlchips.views.campaign import campaign_form
from urlchips.views.html import Child


def form(state: State[ParseState]) -> Child:
    url = state.tab.url
    if not campaign_tags.can_be_tagged(url):
        return None
    tags = campaign_tags.tags(url)
    values = {name: campaign_tags.value_of(tags.get(name)) for name in campaign_tags.FIELDS}
    return campaign_form(state, "campaign.link", values, is_open=bool(tags))


def typed(state: State[ParseState], value: str, name: str) -> State[ParseState]:
    """All the typing in one field is one step for Undo, and is highlighted as one change."""
    tab, control = state.tab, f"utm:{name}"
    if not campaign_tags.can_be_tagged(tab.url):
        return state
    continues = state.typing[0] == control and tab.before is not None
    first = replace(tab, text=tab.before or "") if continues else tab
    # Going back to the first text gives an emptied tag its place again, and takes back a `?` or `&`.
    is_intact = (
        value and campaign_tags.value_of(campaign_tags.tags(tab.url).get(name)) == state.typing[1] != ""
    )
    text = campaign_tags.retyped((tab if is_intact else first).url, name, value)
    if not continues and text == tab.text:
        return state.showing(replace(tab, before=None))._replace(typing=(control, value))
    edited = (state.amended if continues else state.asking)(replace(tab, text=text, opened=frozenset()))
    return edited.showing(replace(edited.tab, before=first.text))._replace(typing=(control, value))
