"""The table of formats, and which one a file or a pasted text is in."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import Literal, NamedTuple

from urlchips import limits
from urlchips.texts.link import Link

Format = Literal["text", "markdown", "html", "xml", "json", "po", "mail", "log"]


class _Entry(NamedTuple):
    module: str  # imported when needed, as Markdown and mail bring a parser along
    function: str
    names: str  # a pattern for the end of a file's name
    content: str  # a pattern for the start of a text that has no name


FORMATS: dict[Format, _Entry] = {
    "mail": _Entry(
        "mail",
        "find",
        r"\.eml|\.mht(?:ml)?",
        r"\A(?=[\w-]+: )(?:[^\r\n]+\r?\n)*?(?i:MIME-Version|Content-Transfer-Encoding): ",
    ),
    "json": _Entry(
        "json_text",
        "find",
        r"\.(?:json[cl5]?|ndjson|har|ipynb|webmanifest)",
        r'\A\s*(?:\[\s*)*(?:\{\s*"|(?<=[\[\s])"[^"\n]*"\s*[,\]])',
    ),
    "xml": _Entry("markup", "find_in_xml", r"\.(?:xml|rss|atom|svg|xlf|xliff|resx|opml)", r"\A\s*<\?xml"),
    "po": _Entry("po", "find", r"\.pot?", r'(?m)^msgstr(?:\[0\])? "'),
    "log": _Entry("log", "find", r"(?:\.|_|\A)log(?:[.-][0-9-]+)?", r'\] "[A-Z]{3,8} \S+ HTTP/'),
    "markdown": _Entry(
        "markdown",
        "find",
        r"\.(?:md|mdx|markdown|mdown|qmd|rmd)",
        r"\]\([^\s()]+[ )]|(?m:^\[[^\]\n]+\]: http)",
    ),
    "html": _Entry(
        "markup",
        "find",
        r"\.(?:x?html?|vue|svelte|twig|jinja2?|njk|hbs|mjml)",
        r"(?i)\A\s*<[a-z!](?s:.*?)(?:href|src)=",
    ),
    "text": _Entry("plain", "find", "", ""),
}
_SAMPLE = 20_000


def by_name(name: str) -> Format:
    return next(key for key, entry in FORMATS.items() if re.search(rf"(?i)(?:{entry.names})\Z", name))


def by_content(text: str) -> Format:
    return next(key for key, entry in FORMATS.items() if re.search(entry.content, text[:_SAMPLE]))


def find(text: str, kind: str) -> Iterator[Link]:
    """In text order, and none within another."""
    entry = FORMATS[limits.check_choice("as", kind, FORMATS)]
    links: Iterator[Link] = getattr(import_module(f"urlchips.texts.{entry.module}"), entry.function)(text)
    return links
