"""Passing a view on: as a link, or as a snippet that embeds it."""

import re

from markupsafe import Markup

from urlchips.messages import say
from urlchips.tools import FIRST, WIDGET_TOOLS, links, page_path
from urlchips.tools.state import AnyState
from urlchips.tools.tab import Tab
from urlchips.views.controls import button, code, copy_button, copy_icon, hint
from urlchips.views.html import Child, Value, tag
from urlchips.views.text import clipped

# Markdown reads an unknown element as part of a paragraph, and some converters rewrite even its attributes.
_MARKDOWN_SYNTAX = re.compile(
    r"""
    (?P<styles> <style>.*?</style> )        # no character references are read in there
    | [\x01-\x1f]                           # an empty line ends the HTML, and a tab becomes spaces
    | [`*\[\]\\~^|${}]                      # with tables, maths and the templates of site generators
    | (?<![^\W_])_ | _(?![^\W_])            # inside a word it is no emphasis
    | (?<=(?P<sign>[-.,?!+=]))(?P=sign)     # dashes, ellipses, ++keys++, ==marks==
    | \((?=(?i:c|r|tm)\)) | \+(?=-)         # what a typographer makes ©, ®, ™ and ± of
    """,
    re.VERBOSE | re.DOTALL,
)


def _address(state: AnyState, page: str = "") -> str:
    path = page_path(FIRST, state.lang) + page if page else page_path(state.tab.name, state.lang)
    return state.site + path + links.fragment(state.tab.link() or {})


def text_to_copy(state: AnyState, what: str) -> str:
    kind, _, which = what.partition(":")
    if kind == "link":
        return _address(state)
    text: str = embed_snippets(state)[which] if kind == "embed" else state.tab.copy(state, what)
    return text


def element(tab: Tab, lang: str, *children: Child) -> Markup:
    """`<url-chips>`, whose attributes are a link's keys."""
    return tag("url-chips", children, **(tab.link() or {}), lang=lang)


def safe_in_markdown(html: str) -> str:
    """The same HTML on one line, with character references for all that Markdown would rewrite."""
    return _MARKDOWN_SYNTAX.sub(lambda found: found["styles"] or f"&#{ord(found[0])};", str(html))


def embed_snippets(state: AnyState) -> dict[str, str]:
    script = tag("script", type="module", src=f"{state.site}embed.js")
    # It shows until the script gives the element a shadow root, so for good where the script is blocked.
    fallback = tag("a", say("embed.open", state.lang), " ", tag("code", state.tab.text), href=_address(state))
    resizer = tag("script", src=f"{state.site}embed-resize.js", defer=True)
    looks: dict[str, Value] = {"title": "urlchips", "width": "100%", "height": 480, "loading": "lazy"}
    frame = tag("iframe", src=_address(state, "embed.html"), **looks, allow="clipboard-write")
    snippets = {"element": (script, element(state.tab, state.lang, fallback)), "iframe": (frame, resizer)}
    return {kind: "\n".join(map(safe_in_markdown, lines)) for kind, lines in snippets.items()}


def buttons(state: AnyState) -> Markup:
    lang = state.lang
    embed = button(say("embed", lang), "embed", style="quiet", aria_expanded=str(state.shows_embed).lower())
    link = copy_button(state, "link", "link", "quiet") if state.tab.link() else None
    return tag("div.buttons", link, embed if state.tab.name in WIDGET_TOOLS else None)


def warning(state: AnyState) -> Child:
    """Secrets are looked for only once the view is passed on, so typing and the start pay nothing."""
    is_linked = state.copied == "link" or (state.uncopied and state.uncopied == _address(state))
    if not is_linked and not (state.shows_embed and state.tab.name in WIDGET_TOOLS):
        return None
    from urlchips.tools import secrets

    return secrets.warning(state)


def embed_panel(state: AnyState) -> Child:
    if not state.shows_embed or state.tab.name not in WIDGET_TOOLS:
        return None
    lang, rows = state.lang, []
    for kind, snippet in embed_snippets(state).items():
        label, lines = (
            say(f"embed.{kind}", lang),
            ([clipped(line, 2000), "\n"] for line in snippet.split("\n")),
        )
        copy = copy_icon(f"embed:{kind}", label, lang, state.copied)
        rows.append(tag("div.snippet", tag("span", label), code(lines), copy))
    return tag("div.folded", rows, hint("embed.hint", lang))
