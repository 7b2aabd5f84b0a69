"""How well a link in a text is understood, and so what may be said of it and done to it."""

import os
import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import Literal

from urlchips.checks.families import every_check
from urlchips.checks.repair import becomes_a_script
from urlchips.codec.decoding import decode
from urlchips.patterns import regex
from urlchips.texts import keys, targets, unfinished
from urlchips.texts.document import Document
from urlchips.texts.link import Link
from urlchips.url import placeholders
from urlchips.url.format_verbs import VERB
from urlchips.url.scan.pasted import extent

# Only what is `_CERTAIN` is reported of a link with one of the first four.
#   embedded: It is in a value that may have escapes of its own. Only what is reported is repaired.
#   code:     It is in a language that we don't read. Nothing is repaired, and other steps take care.
#   template: It is unfinished, or a pattern. Nothing is repaired, and only in prose is anything cut.
#   key:      It is looked up as it is written. It is only ever redacted.
#   encoding: It has letters whose bytes were read by a guess. It is only ever redacted.
Doubt = Literal["", "embedded", "code", "template", "key", "encoding"]
Objection = Literal["", "code", "template", "key", "encoding", "script", "relative"]

# What no escaping and no format string could explain.
_CERTAIN = frozenset(
    """campaign-mistake credentials decomposed defanged double-encoded encoded-placeholder entity-swallowed
    invisible lookalike misleading-label missing-question-mark mojibake nested-url not-idna2008 percent-u
    placeholder query-in-fragment scheme-typo secret short-link signed too-long tracker wrapped""".split()
)
_SERVED = ("", "static", "public")  # folders whose content a site has at its root
_FILLED_IN = regex(r"\$\w|%(?![0-9A-Fa-f]{2})|[{}<>]")
_NEXT_COLUMN = regex(r"[^\n]{0,200}?(?: \||  \S)")  # reStructuredText's tables are drawn.
_ESCAPED = regex(r"&amp;|[\\^]|%%|\$\$")
# A value may start at a quote, a cell's or an element's edge, or after a key, as YAML and INI have them.
_STARTS_A_VALUE = regex(r"""(?: ["'`,;\t\n>=] | [:=-] [ ] | \A ) [ ]*+ \Z""", re.VERBOSE)
_MORE_WORDS = regex(r"[.,;:!?)]{0,3}+ ++(?![#\\\r\n]|//|--?[A-Za-z]|&&|\Z)")  # and no comment or option
_LAST_IS_WORDED = regex(r"(?i)[?&;][\w.-]++(?<!id)=[^&=]*+\Z")  # An id has no space.
_REST_OF_A_QUERY = regex(r"(?: |\r?\n)[\w%.+-]{0,200}+&(?:amp;)?[a-z][\w-]{0,80}+=")  # after a break
_ABSOLUTE = regex(r"(?i)\s*(?:[a-z][a-z0-9+.-]*:|//)")


@cache
def explicable() -> tuple[str, ...]:
    """The finding codes that are no fault in a link that has a doubt."""
    return tuple(check.code for check in every_check() if check.code not in _CERTAIN)


def doubt(document: Document, link: Link) -> Doubt:
    is_code = link.doubt == "code" or not document.is_understood or document.has_code_at(link.start)
    is_code |= link.doubt == "embedded" and document.name.endswith(".ipynb")
    if link.doubt == "key" or keys.is_of_a_test(document.name):
        return "key"
    if (is_code or document.format in ("json", "har")) and keys.is_key(document.text, link):
        return "key"
    if unfinished.is_template(link) or unfinished.is_continued(document, link, is_code=is_code):
        return "template"
    if "\x1b$" in link.url:  # ISO-2022-JP, which reads as ASCII
        return "encoding"
    if (
        document.encoding_by == "guess"
        and not link.locked
        and not document.text[link.start : link.end].isascii()
    ):
        return "encoding"
    return "code" if is_code else link.doubt


def has_sure_end(document: Document, link: Link) -> bool | None:
    """If not, a last tracker stays. Cut at a space, its other words would stick to the rest of the link."""
    if " " in link.url and (link.is_spoiled or extent(link.url).around):
        return False
    is_split = _REST_OF_A_QUERY.match(document.text, link.end) and not link.is_target
    return link.has_sure_end and not (is_split or _may_go_on(document, link))


def _may_go_on(document: Document, link: Link) -> bool:
    """Outside prose, a program may well take all of `"…?utm_campaign=spring sale"` for the link."""
    text = document.text
    return bool(
        _MORE_WORDS.match(text, link.end)
        and not link.is_target
        and (link.doubt or not document.is_understood)
        and _LAST_IS_WORDED.search(link.url[-500:])
        and _STARTS_A_VALUE.search(text[max(link.start - 80, 0) : link.start])
    )


def names_a_file(document: Document, link: Link) -> bool:
    """Whether an odd relative link works: there may well be an `a%20b.png`, or a folder `socket.io`."""
    path = decode(re.split("[?#]", link.url)[0])
    is_odd = "%" in path or not path.isascii()
    if not document.name or not (is_odd or targets.starts_with_host(link.url)):
        return False
    folder = Path(document.name).absolute().parent
    places = [folder / path.lstrip("/")]
    if is_odd:  # Any folder above may be the site's root, and a generator moves pages to another depth.
        below = re.sub(r"\A(?:\.{0,2}/)++", "", path)
        places += [root / served / below for root in (folder, *folder.parents) for served in _SERVED]
    return any(map(os.path.exists, places))


def objection(document: Document, link: Link, doubt: Doubt, output: str, *, is_repaired: bool) -> Objection:
    """Why the link mustn't become `output`, if so."""
    if becomes_a_script(link.url, output):
        return "script"
    if (is_repaired or not document.is_prose) and _ABSOLUTE.match(link.url) and not _ABSOLUTE.match(output):
        return "relative"
    if doubt in ("code", "template", "encoding") and is_repaired:
        return doubt
    if doubt in ("key", "encoding") or (doubt == "template" and not document.is_prose):
        return doubt
    lost = _placeholders(link.url) - _placeholders(output)
    if lost and (not document.is_prose or any(map(re.compile(VERB).fullmatch, lost))):
        return "template"
    if doubt in ("code", "embedded") and "?" in link.url and "?" not in output and document.adds_parameters:
        return "template"
    return "code" if doubt == "code" and not _suits_any_language(document, link, output) else ""


def _placeholders(url: str) -> Counter[str]:
    return Counter(match[0] for match in placeholders.find(url))


def _suits_any_language(document: Document, link: Link, output: str) -> bool:
    """Nothing may go that a program fills in, no table may slip, and no mark may come that needs escaping."""
    if _FILLED_IN.findall(link.url) != _FILLED_IN.findall(output):
        return False
    if document.name.endswith(".rst") and _NEXT_COLUMN.match(document.text, link.end):
        return False
    typed, rest = document.text[link.start : link.end], iter(link.url)
    if all(char in rest for char in output):
        return True
    return not _ESCAPED.search(typed) and set(re.findall(r"[^A-Za-z0-9/._-]", output)) <= set(typed)
