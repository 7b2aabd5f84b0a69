"""A `<url-chips>` element with its result already rendered, which reads without JavaScript."""

from collections.abc import Mapping

from markupsafe import Markup

from urlchips import limits
from urlchips.codec.sets import DECODE_MODES, SURROGATE
from urlchips.messages import LANGUAGES
from urlchips.site.hosting import built
from urlchips.views import links, sharing
from urlchips.views.html import tag
from urlchips.views.outcome import outcome
from urlchips.views.state import WIDGET_TOOLS, Ask, State
from urlchips.views.tool import tool

OPTIONS = ("tool", "mode", "charset", "layers", "base", "lang")


def render_widget(text: str, options: Mapping[str, str], site: str | None = None) -> str:
    """With `site`, the styles and the script come from there. Without, the styles are inline."""
    for option in options:
        limits.check_choice("option", option, OPTIONS)
    ask = _ask(text, options)
    lang = limits.check_choice("lang", options.get("lang", "en"), LANGUAGES)
    state = State(ask, lang, compact=True)
    outcome(ask, state.personal)  # A refusal is for the author, not for the readers.
    if site is None:
        styles, script = tag("style", Markup((built() / "embed.css").read_text("utf-8").strip())), Markup()
    else:
        folder = site.rstrip("/") + "/" if site else ""
        styles = tag("link", rel="stylesheet", href=f"{folder}embed.css")
        script = tag("script", type="module", src=f"{folder}embed.js")
    shadow = tag("template", styles, tag("div", tool(state), data_tool="widget"), shadowrootmode="open")
    return sharing.on_one_line(sharing.element(ask, lang, shadow) + script)


def _ask(text: str, options: Mapping[str, str]) -> Ask:
    if limits.check_choice("tool", options.get("tool", "encode"), WIDGET_TOOLS) == "decode":
        limits.check_choice("mode", options.get("mode", "component"), DECODE_MODES)
    # No HTML file can hold half a character.
    ask, refusals = links.read_fields({**options, "text": SURROGATE.sub("\ufffd", text)})
    if refusals:
        raise refusals[0]
    return ask
