"""Each tab and language has its own page. The address, and all around the tool, follow without a reload."""

import json
import pkgutil
from contextlib import suppress
from functools import cache

from _urlchips import patch
from pyodide.ffi import JsException
from pyscript import document, window

from urlchips.messages import say
from urlchips.tools import FIRST, PAGES, links, page_path, surroundings
from urlchips.tools.state import AnyState


@cache
def _guides() -> dict[str, str]:
    """By the page's path. The build writes them."""
    guides: dict[str, str] = json.loads(pkgutil.get_data(__package__, "guides.json") or b"")
    return guides


def path_of(address: str, site: str) -> str | None:
    """None for what is no page of this site."""
    path = address.partition("#")[0].partition("?")[0].removeprefix(site).removesuffix("index.html")
    return path if path in PAGES else None


class History:
    """Keeps the browser's history in step with the tool."""

    def __init__(self) -> None:
        self._is_settled = False  # What was done before Python has its entries already.
        self._example: object = None  # the tab, as an example in the guide has just opened it

    def note(self, before: AnyState, after: AnyState, action: str) -> None:
        if after.tab != before.tab:
            _forget_link()
            self._example = after.tab if action == "link" and window.history.state == "example" else None
        self._is_settled |= action == "settle"
        if self._is_settled and (
            action == "settle" or (after.tab.name, after.lang) != (before.tab.name, before.lang)
        ):
            _follow(after, is_step=action not in ("link", "settle"))

    def leaves_example(self, state: AnyState) -> bool:
        """Whether Back has left one that is still as it was, so that the user's own input is due."""
        return bool(self._example == state.tab and window.history.state != "example")


def _forget_link() -> None:
    """One that is left in the address bar would bring its old text back, at a reload or with Back."""
    location = window.location
    if links.read_fragment(location.hash):
        window.history.replaceState(window.history.state, "", location.pathname + location.search)


def _follow(state: AnyState, *, is_step: bool) -> None:
    """Back returns from a step. Opening a link is none, as the link has its own entry in the history."""
    page, tool, lang = document.documentElement, state.tab.name, state.lang
    if document.title == say(f"page.{tool}.title", lang):
        return
    path, location, history = page_path(tool, lang), window.location, window.history
    if path_of(location.href, state.site) != path:
        with suppress(JsException):  # Safari allows only so many in a row.
            if is_step:
                _forget_link()
                history.pushState(None, "", state.site + path + location.search)
            else:
                history.replaceState(history.state, "", state.site + path + location.search + location.hash)
    _show_head(tool, lang, page_path(page.dataset.page, page.lang), state.site)
    _show_body(tool, lang, state.site)
    page.dataset.page, page.lang = tool, lang


def _show_head(tool: str, lang: str, old_path: str, site: str) -> None:
    document.title, description = say(f"page.{tool}.title", lang), say(f"page.{tool}.description", lang)
    document.querySelector("[property='og:title']").content = document.title
    for meta in document.querySelectorAll("meta[name=description], [property='og:description']"):
        meta.content = description
    if (manifest := document.querySelector("link[rel=manifest]")) and PAGES[old_path][1] != lang:
        manifest.href = f"{site}{page_path(FIRST, lang)}manifest.webmanifest"
    if canonical := document.querySelector("link[rel=canonical]"):  # A browser's Share passes it on.
        site = canonical.href.removesuffix(old_path)
        canonical.href = site + page_path(tool, lang)
    for other in document.querySelectorAll("link[hreflang]"):
        other.href = site + page_path(tool, other.hreflang.replace("x-default", PAGES[""][1]))


def _show_body(tool: str, lang: str, site: str) -> None:
    parts = {
        "header .titles": surroundings.titles(tool, lang),
        "header .site": surroundings.navigation(tool, lang, site),
        ".privacy": surroundings.privacy(lang),
        "body > footer": surroundings.footer(lang, site),
    }
    for selector, html in parts.items():
        patch(document.querySelector(selector), str(html))
    if manual := document.querySelector("p.manual"):
        patch(manual, str(surroundings.manual(lang, site)))
    document.querySelector(".guide").innerHTML = _guides()[page_path(tool, lang)]
    for message in ("handover", "paste"):
        document.querySelector(".start").setAttribute(f"data-{message}", say(f"start.{message}", lang))
