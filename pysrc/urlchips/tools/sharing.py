"""Passing a view on: as a link, or as a snippet that embeds it."""

from markupsafe import Markup

from urlchips.messages import say
from urlchips.tools import WIDGET_TOOLS, links
from urlchips.tools.state import AnyState
from urlchips.tools.tab import Tab
from urlchips.views.controls import button, copy_button, copy_icon
from urlchips.views.html import Child, tag
from urlchips.views.text import clipped


def language_folder(lang: str) -> str:
    return "" if lang == "en" else f"{lang}/"


def _fragment(state: AnyState) -> str:
    return links.fragment(state.tab.link() or {})


def text_to_copy(state: AnyState, what: str) -> str:
    kind, _, which = what.partition(":")
    if kind == "link":
        return state.site + language_folder(state.lang) + _fragment(state)
    text: str = embed_snippets(state)[which] if kind == "embed" else state.tab.copy(state, what)
    return text


def element(tab: Tab, lang: str, *children: Child) -> Markup:
    """`<url-chips>`, whose attributes are a link's keys."""
    return tag("url-chips", children, **(tab.link() or {}), lang=lang)


def on_one_line(html: str) -> str:
    """So that Markdown, which ends raw HTML at an empty line, passes it through."""
    return str(html).replace("\n", "&#10;")


def embed_snippets(state: AnyState) -> dict[str, str]:
    script = tag("script", type="module", src=f"{state.site}embed.js")
    page = f"{state.site}{language_folder(state.lang)}embed.html{_fragment(state)}"
    frame = tag(
        "iframe",
        src=page,
        title="urlchips",
        width="100%",
        height=480,
        loading="lazy",
        allow="clipboard-write",
    )
    return {"element": f"{script}\n{on_one_line(element(state.tab, state.lang))}", "iframe": str(frame)}


def buttons(state: AnyState) -> Markup:
    lang = state.lang
    embed = button(say("embed", lang), "embed", style="quiet", aria_expanded=str(state.shows_embed).lower())
    return tag(
        "div.buttons",
        copy_button(state, "link", "link", "quiet") if state.tab.link() else None,
        embed if state.tab.name in WIDGET_TOOLS else None,
    )


def embed_panel(state: AnyState) -> Child:
    if not state.shows_embed or state.tab.name not in WIDGET_TOOLS:
        return None
    lang = state.lang
    rows = (
        tag(
            "div.snippet",
            tag("span", say(f"embed.{kind}", lang)),
            tag("code", [[clipped(line, 2000), "\n"] for line in snippet.split("\n")], translate="no"),
            copy_icon(f"embed:{kind}", say(f"embed.{kind}", lang), lang, state.copied),
        )
        for kind, snippet in embed_snippets(state).items()
    )
    return tag("div.folded", rows, tag("p.hint", say("embed.hint", lang)))
