"""The table of formats, and which one a file or a pasted text is in."""

import re
from collections.abc import Iterator
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from urlchips import limits, requests

if TYPE_CHECKING:  # They come with a bundle.
    from urlchips.texts.link import Gap, Link
    from urlchips.texts.read_back import Structure

_MARKDOWN_LINK = r"\]\([^\s()]+[ )]|(?m:^\[[^\]\n]+\]: http)"
PLAIN = "text"  # a text without a name, which no other format claims
CODE = "code"  # a file that no other format claims. What we don't know is not prose.
# Stretches of a template's own language. One that is never closed ends where the next begins.
_SHOWN = r"\{(?:%-?|\{[<%]) ?(?:highlight|code(?:block)?)\s"  # In Jekyll and Hugo, sample code follows.
_SHOWN_CODE = rf"{_SHOWN}(?:(?!{_SHOWN}).)*?\{{(?:%-? ?end|\{{[<%] ?/ ?)(?:highlight|code)"
_TAGS = _SHOWN_CODE + r"|\{\{(?:(?!\{\{).)*?\}\}|\{%(?:(?!\{%).)*?%\}"
_TRANSLATED = r"\{%-? ?(?:block)?trans(?:late)?\b[^\"'%]*%\}(?:(?!\{%).)*+"  # The text is looked up as it is.
_EMBEDDED = r"<%(?:(?!<%).)*?%>|<\?(?:=|php)(?:(?!<\?).)*?\?>"
_SCRIPTS = rf"{_TRANSLATED}|{_TAGS}|<\?(?!xml).*?(?:\?>|\Z)|{_EMBEDDED}"


class Format(NamedTuple):
    title: str
    find: str  # `module.function`, imported when needed, as Markdown and mail bring a parser along
    endings: str  # of its files' names, the usual one first
    content: str = ""  # a pattern for the start of a text that has no name
    names: str = ""  # a pattern for the end of any other file's name
    structure: str = ""  # `module.function` for what its real parser reads, if it has one
    is_strict: bool = False  # That parser rejects some texts.
    code: str = ""  # a pattern for the stretches in it that are in another language
    is_read_only: bool = False


# Where a name or a text's content fits several, the first wins.
FORMATS = {
    CODE: Format(
        "Code",
        "plain.find",
        "csproj fsproj vbproj vcxproj props targets",  # MSBuild's XML writes `%` as `%25`.
        names=r"(?:\A|/)(?:cmake\w*|robots|security|ads|(?:\w+[-_])?(?:requirements|constraints)[\w.-]*)\.txt",
    ),
    PLAIN: Format("Text", "plain.find", "txt text"),
    "request": Format("cURL, HTTP", "request.find", "http curl", requests.STARTS),
    "har": Format(
        "HAR", "request.find_in_har", "har", requests.HAR, structure="json_text.structure", is_strict=True
    ),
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
        "json jsonc jsonl json5 ndjson ipynb webmanifest",
        r'\A\s*(?:(?:\[\s*)*\{\s*"|(?:\[\s*)+"[^"\n]*"\s*[,\]])',
        structure="json_text.structure",
        is_strict=True,
    ),
    "xml": Format(
        "XML",
        "markup.find_in_xml",
        "xml rss atom svg xlf xliff resx opml",
        r"\A\s*<\?xml",
        structure="markup_structure.xml",
        is_strict=True,
        code=_SCRIPTS,
    ),
    "po": Format(
        "PO", "po.find", "po pot", r'(?m)^msgstr(?:\[0\])? "', structure="po.structure", is_strict=True
    ),
    "log": Format(
        "Log",
        "log.find",
        "log",
        r'\] "[A-Z]{3,8} \S+ HTTP/',
        r"(?:\.|_|\A)log(?:[.-][0-9-]+)?",
        structure="log.structure",
    ),
    "csv": Format("CSV", "table.find", "csv tsv", structure="table.structure", is_strict=True),
    "markdown": Format(
        "Markdown",
        "markdown.finding.find",
        "md markdown mdown qmd rmd",
        _MARKDOWN_LINK,
        structure="markdown.structure.structure",
        code=rf"{_TAGS}|{_EMBEDDED}",
    ),
    "mdx": Format(
        "MDX", "markdown.finding.find_in_mdx", "mdx", structure="markdown.structure.structure_of_mdx"
    ),
    "html": Format(
        "HTML",
        "markup.find_in_page",
        "html htm xhtml xhtm vue svelte twig jinja jinja2 njk hbs mjml",
        r"(?i)\A\s*<(?:!|[a-z][\w-]*[\s>])(?s:.*?)(?:href|src)=",
        structure="markup_structure.html",
        code=_SCRIPTS,
    ),
}
_SAMPLE = 20_000


def by_name(name: str) -> str:
    """Nothing, if the name doesn't tell."""
    name = name.lower().replace("\\", "/")
    for kind, each in FORMATS.items():
        has_ending = any(name.endswith(f".{ending}") for ending in each.endings.split())
        if has_ending or (each.names and re.search(rf"(?:{each.names})\Z", name)):
            return kind
    return ""


def by_content(text: str) -> str:
    known = (
        kind for kind, each in FORMATS.items() if each.content and re.search(each.content, text[:_SAMPLE])
    )
    return next(known, PLAIN)


def of_file(name: str, text: str) -> str:
    """Few formats show beyond doubt, and a script may start with `curl` too. Standard input has no name."""
    kind = by_name(name) if name else PLAIN
    evident = {"": ("xml",), PLAIN: ("xml", "request", "har")}.get(kind, ())
    return next((each for each in evident if re.match(FORMATS[each].content, text[:_SAMPLE])), kind or CODE)


def find(text: str, kind: str) -> Iterator["Link | Gap"]:
    """In text order. No link is within another, but a slip may hold one."""
    found: Iterator[Link | Gap] = _imported(FORMATS[limits.check_choice("as", kind, FORMATS)].find)(text)
    return found


def structure(kind: str) -> "Structure | None":
    return _imported(FORMATS[kind].structure) if FORMATS[kind].structure else None


def _imported(path: str) -> Any:  # noqa: ANN401
    module, _, function = path.rpartition(".")
    return getattr(import_module(f"{__package__}.{module}"), function)
