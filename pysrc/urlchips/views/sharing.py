"""Passing a view on: as a link, or as a snippet that embeds it."""

from markupsafe import Markup

from urlchips.messages import say
from urlchips.views import links
from urlchips.views.controls import button, copy_button, copy_icon
from urlchips.views.html import Child, tag
from urlchips.views.state import WIDGET_TOOLS, Ask, State
from urlchips.views.text import clipped


def language_folder(lang: str) -> str:
    return "" if lang == "en" else f"{lang}/"


def link(state: State) -> str:
    return state.site + language_folder(state.lang) + links.fragment(links.fields(state.ask))


def element(ask: Ask, lang: str, *children: Child) -> Markup:
    """`<url-chips>`, whose attributes are a link's keys."""
    return tag("url-chips", children, **links.fields(ask), lang=lang)


def on_one_line(html: str) -> str:
    """So that Markdown, which ends raw HTML at an empty line, passes it through."""
    return str(html).replace("\n", "&#10;")


def embed_snippets(state: State) -> dict[str, str]:
    script = tag("script", type="module", src=f"{state.site}embed.js")
    page = f"{state.site}{language_folder(state.lang)}embed.html{links.fragment(links.fields(state.ask))}"
    frame = tag(
        "iframe",
        src=page,
        title="urlchips",
        width="100%",
        height=480,
        loading="lazy",
        allow="clipboard-write",
    )
    return {"element": f"{script}\n{on_one_line(element(state.ask, state.lang))}", "iframe": str(frame)}


def buttons(state: State) -> Markup:
    lang = state.lang
    embed = button(say("embed", lang), "embed", style="quiet", aria_expanded=str(state.shows_embed).lower())
    return tag(
        "div.buttons",
        None
        if state.ask.tool == "list" and state.listing.file
        else copy_button(state, "link", "link", "quiet"),
        embed if state.ask.tool in WIDGET_TOOLS else None,
    )


def embed_panel(state: State) -> Child:
    if not state.shows_embed or state.ask.tool not in WIDGET_TOOLS:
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
