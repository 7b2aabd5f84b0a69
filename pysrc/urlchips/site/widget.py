"""A `<url-chips>` element with its result already rendered, which reads without JavaScript."""

from collections.abc import Mapping

from markupsafe import Markup

from urlchips import limits
from urlchips.codec.sets import SURROGATE
from urlchips.messages import LANGUAGES
from urlchips.operations import operation
from urlchips.site.hosting import built
from urlchips.tools import WIDGET_TOOLS, links, sharing
from urlchips.tools.frame import tool
from urlchips.tools.state import State
from urlchips.tools.tab import Tab
from urlchips.views.html import tag

OPTIONS = ("tool", "mode", "charset", "layers", "base", "lang")


def render_widget(text: str, options: Mapping[str, str], site: str | None = None) -> str:
    """With `site`, the styles and the script come from there. Without, the styles are inline."""
    for option in options:
        limits.check_choice("option", option, OPTIONS)
    tab = _tab(text, options)
    lang = limits.check_choice("lang", options.get("lang", "en").partition("-")[0], LANGUAGES)
    state = State(tab, lang, compact=True)
    tab.result(state.personal)  # A refusal is for the author, not for the readers.
    if site is None:
        styles, script = tag("style", Markup((built() / "embed.css").read_text("utf-8").strip())), Markup()
    else:
        folder = site.rstrip("/") + "/" if site else ""
        styles = tag("link", rel="stylesheet", href=f"{folder}embed.css")
        script = tag("script", type="module", src=f"{folder}embed.js")
    shadow = tag("template", styles, tag("div", tool(state), data_tool="widget"), shadowrootmode="open")
    fallback = tag("code", tab.text)  # for search indexes, and readers that make no shadow root
    return sharing.safe_in_markdown(sharing.element(tab, lang, shadow, fallback) + script)


def _tab(text: str, options: Mapping[str, str]) -> Tab:
    # A link's reader passes over what a tab doesn't use. An author is told.
    name = limits.check_choice("tool", options.get("tool", "encode"), WIDGET_TOOLS)
    operation(name if name == "decode" else "encode", options)
    # No HTML file can hold half a character.
    tab, refusals = links.read({**options, "text": SURROGATE.sub("\ufffd", text)})
    if refusals:
        raise refusals[0]
    return tab
