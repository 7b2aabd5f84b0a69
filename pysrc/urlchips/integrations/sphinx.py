"""The Sphinx extension: the `urlchips` directive becomes a widget, and a literal block outside a website."""

from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri
from sphinx.writers.html5 import HTML5Translator

from urlchips.limits import Refusal
from urlchips.messages import LANGUAGES
from urlchips.site.hosting import write_widget_files
from urlchips.site.widget import OPTIONS, render_widget

_FOLDER = "_static/urlchips"


class Widget(nodes.literal_block):
    pass


class UrlchipsDirective(SphinxDirective):
    has_content = True
    option_spec: ClassVar = dict.fromkeys(OPTIONS, directives.unchanged_required)

    def run(self) -> list[nodes.Node]:
        text, lang = "\n".join(self.content), self.config.language[:2]
        options = ({"lang": lang} if lang in LANGUAGES else {}) | self.options
        try:
            render_widget(text, options, site="")  # Here a refusal gets its file and line.
        except Refusal as refusal:
            raise self.error(str(refusal)) from None
        return [Widget(text, text, options=options, language="text")]


def _builds_website(app: Sphinx) -> bool:
    """EPUB and the help formats count as HTML too, but are XML or go to viewers that run no widget."""
    return app.builder.format == "html" and not getattr(app.builder, "embedded", False)


def _fall_back(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    if not _builds_website(app):
        for widget in list(doctree.findall(Widget)):
            widget.replace_self(nodes.literal_block(widget.rawsource, widget.rawsource, language="text"))


def _visit(translator: HTML5Translator, node: Widget) -> None:
    builder = translator.builder
    site = relative_uri(builder.get_target_uri(builder.current_docname), _FOLDER)
    translator.body.append(render_widget(node.rawsource, node["options"], site))
    raise nodes.SkipNode


def _copy_files(app: Sphinx, failure: Exception | None) -> None:
    if failure is None and _builds_website(app):
        try:
            write_widget_files(Path(app.outdir, _FOLDER))
        except Refusal as refusal:  # Sphinx would show an exception as its own crash.
            logging.getLogger(__name__).error("urlchips: %s", refusal)
            app.statuscode = 1


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_node(Widget, html=(_visit, None))
    app.add_directive("urlchips", UrlchipsDirective)
    app.connect("doctree-resolved", _fall_back)
    app.connect("build-finished", _copy_files)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
