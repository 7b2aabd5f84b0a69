"""The MkDocs plugin: a fenced block marked `urlchips` becomes a widget."""

import re
import secrets
import textwrap
from pathlib import Path

from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from urlchips.limits import Refusal
from urlchips.messages import LANGUAGES
from urlchips.site.hosting import write_widget_files
from urlchips.site.widget import render_widget

_FOLDER = "assets/urlchips"
# Any fence matches, so that a block which is only quoted inside a longer fence is passed over.
_FENCE = re.compile(r"(?ms)^([ \t]*)((`|~)\3{2,}) *([^\n`]*)\n(.*?)^[ \t]*\2\3* *$")
_OPTION = re.compile(r"""([^\s={}]+)(?:=["']?([^\s"'}]*)["']?)?""")


class UrlchipsPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    def __init__(self) -> None:
        self._widgets: dict[str, str] = {}  # by the word that holds their place in the Markdown

    def on_page_markdown(self, markdown: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        lang = config.theme.get("language") or getattr(config.theme.get("locale"), "language", "")
        defaults = {"lang": lang} if lang in LANGUAGES else {}

        def replace(fence: re.Match[str]) -> str:
            name, _, options = fence[4].partition(" ")
            if name != "urlchips":
                return fence[0]
            text, word = textwrap.dedent(fence[5]).removesuffix("\n"), f"urlchips{secrets.token_hex(8)}"
            chosen = defaults | dict(_OPTION.findall(options))
            try:
                self._widgets[word] = render_widget(text, chosen, get_relative_url(_FOLDER, page.url))
            except Refusal as refusal:
                raise PluginError(f"{page.file.src_uri}, block “{fence[4]}”: {refusal}") from None
            return f"\n{fence[1]}{word}\n"

        return _FENCE.sub(replace, markdown)

    def on_page_content(self, html: str, /, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        while self._widgets:
            word, widget = self._widgets.popitem()
            html = html.replace(f"<p>{word}</p>", word).replace(word, widget)
        return html

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        write_widget_files(Path(config.site_dir, _FOLDER))
