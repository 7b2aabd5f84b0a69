"""The MkDocs plugin: a fenced block marked `urlchips` becomes a widget."""

import re
import secrets
from pathlib import Path
from urllib.parse import urlsplit

from mkdocs.config import config_options
from mkdocs.config.base import Config
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin, CombinedEvent, event_priority
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page

from urlchips.integrations.fences import replace_fences
from urlchips.limits import Refusal
from urlchips.messages import LANGUAGES
from urlchips.site.hosting import built, write_widget_files
from urlchips.site.widget import render_widget

_FOLDER = "assets/urlchips"
_SHADOW = re.compile(r'<template shadowrootmode="open">.*?</template>(?=(?:<code>[^<]*</code>)?</url-chips>)')
_SET_ASIDE = "<!--urlchips-->"
_OPTION = re.compile(r"""([^\s={}]+)(?:=["']?([^\s"'}]*)["']?)?""")


class Options(Config):  # type: ignore[no-untyped-call]
    # A hosted copy that the widgets load from: a URL, or a path from the documentation's root.
    site = config_options.Optional(config_options.Type(str))


class UrlchipsPlugin(BasePlugin[Options]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self._widgets: dict[str, str] = {}  # by the word that holds their place in the Markdown
        self._shadows: list[str] = []

    def on_pre_build(self, *, config: MkDocsConfig) -> None:
        try:
            if not self.config.site:
                built()
        except Refusal as refusal:
            raise PluginError(f"urlchips: {refusal}") from None

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        lang = config.theme.get("language") or getattr(config.theme.get("locale"), "language", "")
        defaults = {"lang": lang} if lang in LANGUAGES else {}

        def replace(info: str, text: str) -> str | None:
            name, _, options = info.partition(" ")
            if name != "urlchips":
                return None
            word = f"urlchips{secrets.token_hex(8)}"
            chosen = defaults | dict(_OPTION.findall(options))
            try:
                self._widgets[word] = render_widget(text, chosen, self._site_from(page))
            except Refusal as refusal:
                raise PluginError(f"{page.file.src_uri}, block “{info}”: {refusal}") from None
            return word

        return replace_fences(markdown, replace)

    def _site_from(self, page: Page) -> str:
        site = self.config.site or _FOLDER
        is_absolute = site.startswith("/") or urlsplit(site).scheme
        return site if is_absolute else "../" * page.url.count("/") + site

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        while self._widgets:
            word, widget = self._widgets.popitem()
            html = html.replace(f"<p>{word}</p>", word).replace(word, widget)
        return html

    # Search plugins index a page during this event, and would take a widget's labels for its words.
    @event_priority(100)
    def _set_shadows_aside(self, context: object, /, *, page: Page, **_: object) -> None:
        self._shadows = _SHADOW.findall(page.content or "")
        if page.content:
            page.content = _SHADOW.sub(_SET_ASIDE, page.content)

    @event_priority(-100)
    def _put_shadows_back(self, context: object, /, *, page: Page, **_: object) -> None:
        for shadow in self._shadows:
            page.content = (page.content or "").replace(_SET_ASIDE, shadow, 1)

    on_page_context = CombinedEvent(_set_shadows_aside, _put_shadows_back)

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        if not self.config.site:
            write_widget_files(Path(config.site_dir, _FOLDER))
