"""The Sphinx extension: the `urlchips` directive becomes a widget, and a literal block outside HTML."""

from pathlib import Path
from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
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
            render_widget(text, options)  # Here a refusal gets its file and line.
        except Refusal as refusal:
            raise self.error(str(refusal)) from None
        return [Widget(text, text, options=options, language="text")]


def _visit(translator: HTML5Translator, node: Widget) -> None:
    builder = translator.builder
    site = relative_uri(builder.get_target_uri(builder.current_docname), _FOLDER)
    translator.body.append(render_widget(node.rawsource, node["options"], site))
    raise nodes.SkipNode


def _copy_files(app: Sphinx, failure: Exception | None) -> None:
    if failure is None and app.builder.format == "html":
        write_widget_files(Path(app.outdir, _FOLDER))


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_node(Widget, html=(_visit, None))
    app.add_directive("urlchips", UrlchipsDirective)
    app.connect("build-finished", _copy_files)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
