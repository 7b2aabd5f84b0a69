"""The way to the tab in which an input plainly belongs. It stands right below that input."""

import re

from urlchips.messages import say
from urlchips.requests import may_be_one
from urlchips.tools.coding import hints
from urlchips.tools.state import AnyState
from urlchips.views.controls import aside, button
from urlchips.views.html import Child

_SAMPLE = 8000
_CELL = r"""(?:\A|[\t;,])"?(?:https?://|/)\S*(?:\Z|\t|[;,])"""
# For each kind of input, the tabs that are offered. None is, if the open tab is among them.
_TABS = {
    "request": ("parse", "clean"),
    "text": ("clean",),
    "prose": ("clean",),
    "rows": ("list",),
    "tracked": ("clean",),
    "wrapped": ("clean",),
    "damaged": ("parse",),
    "punycode": ("parse",),
}


def pointer(kind: str | None, state: AnyState, area: str = "text") -> Child:
    """A widget has neither Clean nor List."""
    if not kind or state.tab.name in _TABS[kind]:
        return None
    tools = ("parse",) if state.compact else _TABS[kind]
    offers = [button(say(f"pointer.to.{tool}", state.lang), f"move:{tool}", area) for tool in tools]
    return aside(f"pointer.{kind}", state.lang, offers, "pointer")


def for_one_link(state: AnyState) -> Child:
    """In a tab that takes one link or one value, for an input that is more than that."""
    for area, text in () if state.compact else state.tab.areas().items():
        if area == "text" and may_be_one(text):
            return pointer("request", state)
        if _has_rows(text):
            return pointer("rows", state, area)
        if hints.holds_links(text):
            return pointer("text", state, area)
    return None


def _has_rows(text: str) -> bool:
    """Whether each line but a header has a link as a cell, and they aren't one link that was cut up."""
    lines = [line for line in text[:_SAMPLE].splitlines() if line.strip()] if "\n" in text else []
    if len(lines) < 2 or (lines[0].endswith(("=", "/")) and len(lines) == 2):
        return False
    found = [bool(re.search(_CELL, line.rstrip())) for line in lines]
    return sum(found) > 1 and all(found[1 : -1 if len(text) > _SAMPLE else None])
