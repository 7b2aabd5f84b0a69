"""Links in HTML's attributes, and in XML's too, whose elements hold them as well.

`html.parser` doesn't say where an attribute is, so this follows the standard's tokenizer as far as tags go.
"""

import re
from collections.abc import Iterator
from functools import partial
from html import unescape
from typing import NamedTuple

from urlchips.patterns import regex
from urlchips.quoting import entities
from urlchips.quoting.escaping import Escaping
from urlchips.texts import attributes, plain, values
from urlchips.texts.attributes import Attribute
from urlchips.texts.link import Gap, Link, inside

_NO_MARKUP = frozenset("script style textarea title xmp".split())
_OPENING = regex(r"<(?:!--|!\[CDATA\[|/(?i:svg|math)\b|(?P<name>[A-Za-z][^\s/>]*+))")
_CONDITION = regex(r"(?i)<!--\[if [^\]<>]{1,200}\]>")  # Outlook reads what follows as markup.
# A template's tag may hold the quote that its attribute is in.
_TEMPLATE = r"\{\{[^{}\n]{1,200}\}\}|\{%[^{}\n]{1,200}%\}|<\?(?:[^<>\n]|[-=]>){1,200}\?>|<%[^<>\n]{1,200}%>"
EXPRESSION = r"\{(?:[^{}]++|\{(?:[^{}]++|\{[^{}]*+\})*+\})*+\}"  # in JSX and Svelte
_ATTRIBUTE = regex(
    rf"""(?x) [\s/]*+ (?P<name> [^\s/>][^\s/>=]*+ )
    (?: \s*+ = \s*+ (?:
        " (?P<double> (?: [^"{{<]++ | {_TEMPLATE} | [{{<] )*+ ) "?
      | ' (?P<single> (?: [^'{{<]++ | {_TEMPLATE} | [{{<] )*+ ) '?
      | (?P<code> {EXPRESSION} | {_TEMPLATE} ) [^\s>]*+
      | (?P<bare> [^\s>]*+ )
    ))?"""
)
FRONT_MATTER = regex(r"(?ms)\ufeff?(---|\+\+\+|;;;)[ \t]*\r?\n[^\r\n]*[:=#].*?^(?:\1|\.\.\.)[ \t\r]*$")
_RUNS_ON = regex(r"[^<>{$]*+>[^<]*+</?[A-Za-z]")
_LABEL_END = regex(r"(?i)</?a[\s>]")
_LONGEST_LABEL = 2000  # with its markup


class Tag(NamedTuple):
    links: list[Link]
    end: int  # of its attributes


def find_in_page(text: str) -> Iterator[Link | Gap]:
    """A site's generator may have put front matter before it."""
    start = front_matter.end() if (front_matter := FRONT_MATTER.match(text)) else 0
    yield from (link._replace(doubt="code") for link in plain.find(text[:start]))
    yield from find(text, start)


def find(text: str, start: int = 0, end: int | None = None) -> Iterator[Link | Gap]:
    at, end = start, len(text) if end is None else end
    foreign = 0  # how deep in SVG or MathML, where `/>` closes an element
    endless: set[str] = set()  # elements of which no end tag follows
    while opening := _OPENING.search(text, at, end):
        name = (opening["name"] or "").lower()
        if opening[0][1] == "/":
            foreign, at = max(foreign - 1, 0), opening.end()
            continue
        if name:
            links, at = tag(text, opening.end(), end, opening["name"])
            yield from (_or_gap(text, link) for link in links)
            is_closed = text[at : at + 20].lstrip().startswith("/>")
            foreign += name in ("svg", "math") and not is_closed
            if name not in _NO_MARKUP or (is_closed and (foreign or text.startswith("<?xml"))):
                continue
            closing = None if name in endless else re.compile(f"(?i)</{name}").search(text, at, end)
            if is_closed and not closing:  # as Vue and XHTML allow
                endless.add(name)
                continue
        else:
            closing = _closing(text, opening, end)
            if closing and (condition := _CONDITION.match(text, opening.start())):
                within = find(text, condition.end(), closing.start())
                yield from (each for each in within if isinstance(each, Link) or each.kind == "quote")
        if not closing:
            yield Gap("unclosed", opening.start(), opening[0])
            return
        at = closing.end()


def _or_gap(text: str, link: Link) -> Link | Gap:
    """Without its closing quote, a value runs on through the markup up to the next one."""
    return Gap("quote", link.start) if _RUNS_ON.match(text, link.start, link.end) else link


def find_in_xml(text: str) -> Iterator[Link | Gap]:
    at, end, element = 0, len(text), ""
    while opening := _OPENING.search(text, at):
        yield from _in_content(text, at, opening.start(), element)
        element = element if text[at : opening.start()].strip() == ">" else ""
        at = opening.end()
        if opening["name"]:
            element = opening["name"]
            links, at = tag(text, at, end, element, is_xml=True)
            yield from links
        elif opening[0][1] == "!":
            closing = _closing(text, opening, end)
            if opening[0] != "<!--":
                in_element = partial(values.find_in_element, element)
                yield from inside(text, at, closing.start() if closing else end, Escaping(), in_element)
            elif not closing:
                yield Gap("unclosed", opening.start(), opening[0])
            at = closing.end() if closing else end
    yield from _in_content(text, at, end, element)


def _closing(text: str, opening: re.Match[str], end: int) -> re.Match[str] | None:
    return re.compile("-->" if opening[0] == "<!--" else r"\]\]>").search(text, opening.start() + 2, end)


def _in_content(text: str, start: int, end: int, element: str) -> Iterator[Link]:
    """Between the rest of that element's tag and the next start tag, with any end tags."""
    for run in re.compile(r"[^<>]{7,}").finditer(text, start, end):
        find_in_run = partial(values.find_in_element, element if run.start() == start + 1 else "")
        yield from inside(text, *run.span(), entities.QUOTED, find_in_run)


def tag(text: str, at: int, end: int, element: str, *, is_xml: bool = False) -> Tag:
    """The one whose name ends at `at`."""
    given: list[Attribute] = []
    while attribute := _ATTRIBUTE.match(text, at, end):
        at, kind = attribute.end(), attribute.lastgroup
        if kind in ("double", "single", "bare") and attribute[kind].strip():
            escaping = entities.UNQUOTED if kind == "bare" else entities.QUOTED
            given.append(
                Attribute(attribute["name"].lower(), attribute[kind], attribute.start(kind), escaping)
            )
    links = [*attributes.links(text, element, given, is_xml=is_xml)] if given else []
    if links and element.lower() == "a":
        label = _label(text, at, end)
        links = [link if link.doubt else link._replace(label=label) for link in links]
    return Tag(links, at)


def _label(text: str, at: int, end: int) -> str:
    closing = _LABEL_END.search(text, at, min(end, at + _LONGEST_LABEL))
    markup = text[at : closing.start()].partition(">")[2] if closing else ""
    return (
        " ".join(unescape(re.sub("<[^<>]*>", "", markup)).split()) if "." in markup or "&" in markup else ""
    )
