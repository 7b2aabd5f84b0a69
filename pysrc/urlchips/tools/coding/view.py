"""What Encode and Decode show for a text: the result, its chips and its one-liners."""

from markupsafe import Markup

from urlchips.messages import say
from urlchips.tools.coding.chips import chips
from urlchips.tools.coding.snippets import LONGEST
from urlchips.tools.coding.tab import CodingTab
from urlchips.tools.state import State
from urlchips.views.controls import button, copy_button, copy_icon, folded, section
from urlchips.views.html import Child, join, tag
from urlchips.views.text import SHOWN, counter, output, shown


def result(state: State[CodingTab], text: str, notes: Child = None, *, is_encoded: bool = False) -> Markup:
    lang = state.lang
    return section(
        say("result", lang),
        output(shown(text[:SHOWN]), len(text), lang),
        counter(text, lang, is_encoded=is_encoded),
        notes,
        tools=[button(say("swap", lang), "swap"), copy_button(state, "result", style="primary")],
    )


def details(state: State[CodingTab]) -> Markup:
    return join(chips(state), None if state.compact else _one_liners(state))


def _one_liners(state: State[CodingTab]) -> Markup:
    lang, lines = state.lang, state.tab.snippets(whole=False)
    rows = (
        tag(
            "div.snippet",
            tag("span", language),
            tag("code", lines[language], translate="no")
            if language in lines
            else tag("em", say("code.none", lang)),
            copy_icon(f"code:{language}", language, lang, state.copied) if language in lines else None,
        )
        for language in ("JavaScript", "Python")
    )
    is_left_out = lines and len(state.tab.text) > LONGEST
    note = tag("p.hint", say("code.long", lang)) if is_left_out else None
    return folded(say("code", lang), rows, note, style="code")
