"""What Encode and Decode show for a text: the result, its layers, its chips and its one-liners."""

from markupsafe import Markup

from urlchips.checks.text import SAFE_LENGTH
from urlchips.codec.encoding import utf8
from urlchips.messages import say
from urlchips.views.chips import chips
from urlchips.views.controls import button, copy_button, copy_icon, folded, section
from urlchips.views.html import Child, join, tag
from urlchips.views.outcome import Outcome
from urlchips.views.snippets import snippets
from urlchips.views.state import State
from urlchips.views.text import SHOWN, clipped, output, shown


def counter(text: str, lang: str, *, is_encoded: bool = False) -> Markup:
    size = len(text) if text.isascii() else len(utf8(text))
    counts = f"{say('characters', lang, count=len(text))} · {say('bytes', lang, count=size)}"
    if is_encoded and len(text) > SAFE_LENGTH:
        return tag("p.counter.over", f"{counts} · {say('characters.over', lang, limit=SAFE_LENGTH)}")
    return tag("p.counter", counts)


def result_section(state: State, result: Outcome) -> Markup:
    ask, lang, text = state.ask, state.lang, result.output
    return section(
        say("result", lang),
        output(shown(text[:SHOWN]), len(text), lang),
        counter(text, lang, is_encoded=ask.tool == "encode"),
        [_plus_note(state), _steps(state, result)] if ask.tool == "decode" else None,
        tools=[button(say("swap", lang), "swap"), copy_button(state, "result", style="primary")],
    )


def _plus_note(state: State) -> Child:
    if "+" not in state.ask.text:
        return None
    reading, other = ("space", "component") if state.ask.mode == "form" else ("plus", "form")
    offer = button(say(f"plus.{reading}.change", state.lang), "mode", other)
    return tag("p.aside", tag("span", say(f"plus.{reading}", state.lang)), offer)


def _steps(state: State, result: Outcome) -> Child:
    if len(result.steps) < 2:
        return None
    lang = state.lang
    steps = (
        tag(
            "button.step",
            tag("span", say("layers.step", lang, number=number)),
            tag("code", clipped(step, 120)),
            type="button",
            name="layers",
            value=number,
            aria_pressed=str(number == result.depth).lower(),
        )
        for number, step in enumerate(result.steps, 1)
    )
    everything = button(
        say("layers.all", lang), "layers", "all", aria_pressed=str(state.ask.layers is None).lower()
    )
    return tag("div.steps", steps, everything, role="group", aria_label=say("layers", lang))


def details(state: State, result: Outcome) -> Markup:
    return join(chips(state, result), None if state.compact else _one_liners(state, result))


def _one_liners(state: State, result: Outcome) -> Markup:
    lang, lines = state.lang, snippets(state.ask, result)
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
    return folded(say("code", lang), rows, style="code")
