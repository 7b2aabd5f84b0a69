"""The table of formats, and which one a file or a pasted text is in."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import NamedTuple

from urlchips import limits
from urlchips.texts.link import Link

_MARKDOWN_LINK = r"\]\([^\s()]+[ )]|(?m:^\[[^\]\n]+\]: http)"
PLAIN = "text"  # what no other format claims


class Format(NamedTuple):
    title: str
    find: str  # `module.function`, imported when needed, as Markdown and mail bring a parser along
    endings: str  # of its files' names, the usual one first
    content: str = ""  # a pattern for the start of a text that has no name
    names: str = ""  # a pattern for the end of any other file's name
    is_read_only: bool = False


# Where a text's content fits several, the first wins.
FORMATS = {
    PLAIN: Format("Text", "plain.find", "txt"),
    "mail": Format(
        "Mail",
        "mail.find",
        "eml mht mhtml",
        r"\A(?=[\w-]+: )(?:[^\r\n]+\r?\n)*?(?i:MIME-Version|Content-Transfer-Encoding): ",
        is_read_only=True,
    ),
    "json": Format(
        "JSON",
        "json_text.find",
        "json jsonc jsonl json5 ndjson har ipynb webmanifest",
        r'\A\s*(?:(?:\[\s*)*\{\s*"|(?:\[\s*)+"[^"\n]*"\s*[,\]])',
    ),
    "xml": Format("XML", "markup.find_in_xml", "xml rss atom svg xlf xliff resx opml", r"\A\s*<\?xml"),
    "po": Format("PO", "po.find", "po pot", r'(?m)^msgstr(?:\[0\])? "'),
    "log": Format("Log", "log.find", "log", r'\] "[A-Z]{3,8} \S+ HTTP/', r"(?:\.|_|\A)log(?:[.-][0-9-]+)?"),
    "markdown": Format("Markdown", "markdown.find", "md mdx markdown mdown qmd rmd", _MARKDOWN_LINK),
    "html": Format(
        "HTML",
        "markup.find",
        "html htm xhtml xhtm vue svelte twig jinja jinja2 njk hbs mjml",
        r"(?i)\A\s*<(?:!|[a-z][\w-]*[\s>])(?s:.*?)(?:href|src)=",
    ),
}
_SAMPLE = 20_000


def by_name(name: str) -> str:
    name = name.lower()
    for kind, each in FORMATS.items():
        has_ending = any(name.endswith(f".{ending}") for ending in each.endings.split())
        if has_ending or (each.names and re.search(rf"(?:{each.names})\Z", name)):
            return kind
    return PLAIN


def by_content(text: str) -> str:
    known = (
        kind for kind, each in FORMATS.items() if each.content and re.search(each.content, text[:_SAMPLE])
    )
    return next(known, PLAIN)


def find(text: str, kind: str) -> Iterator[Link]:
    """In text order, and none within another."""
    module, function = FORMATS[limits.check_choice("as", kind, FORMATS)].find.split(".")
    links: Iterator[Link] = getattr(import_module(f"{__package__}.{module}"), function)(text)
    return links
