"""Links in HTML's attributes, and in XML's too, whose elements hold them as well.

`html.parser` doesn't say where an attribute is, so this follows the standard's tokenizer as far as tags go.
"""

import re
from collections.abc import Iterator
from functools import partial

from urlchips.texts import entities, plain
from urlchips.texts.escaping import Escaping
from urlchips.texts.link import Link, inside, target

_TARGETS = frozenset("href src action formaction poster cite background xlink:href".split())
_NAMES = ("xmlns", "xsi:", "itemtype", "vocab", "prefix", "pattern")  # They hold links that nobody opens.
_NO_MARKUP = frozenset("script style textarea title xmp".split())
_OPENING = re.compile(r"<(?:!--|!\[CDATA\[|(?P<name>[A-Za-z][^\s/>]*+))")
# A template's tag may hold the quote that its attribute is in.
_TEMPLATE = r"\{\{[^{}\n]{1,200}\}\}|\{%[^{}\n]{1,200}%\}|<\?[^<>\n]{1,200}\?>|<%[^<>\n]{1,200}%>"
_ATTRIBUTE = re.compile(
    rf"""(?x) [\s/]*+ (?P<name> [^\s/>][^\s/>=]*+ )
    (?: \s*+ = \s*+ (?:
        " (?P<double> (?: [^"{{<]++ | {_TEMPLATE} | [{{<] )*+ ) "?
      | ' (?P<single> (?: [^'{{<]++ | {_TEMPLATE} | [{{<] )*+ ) '?
      | (?P<bare> [^\s>]*+ )
    ))?"""
)
_CANDIDATE = re.compile(r"[\s,]*+(?P<url>\S*[^\s,])(?:,|[^,]*+)")
_REFRESH = re.compile(r"(?i)\s*[0-9.]+\s*[;,]\s*url\s*=\s*'?(?P<url>[^']+)")
_ABSOLUTE = re.compile(r"(?i)\s*https?://\S+\s*\Z")
_CONTENT = re.compile(r"(?i)\s*(?:(?:javascript|data):|\[[\w ]+\]\Z)")  # or a mail tool's tag
_IN_A_SET = Escaping(unwritable=re.compile(r"\s"), close=lambda url: re.sub(r",\Z", "%2C", url))


def find(text: str, start: int = 0, end: int | None = None, *, is_xml: bool = False) -> Iterator[Link]:
    at, end = start, len(text) if end is None else end
    while opening := _OPENING.search(text, at, end):
        if is_xml:
            yield from inside(text, at, opening.start(), entities.QUOTED, plain.find)
        name = (opening["name"] or "").lower()
        if name:
            links, at = attributes(text, opening.end(), end, name)
            yield from links
            if name in _NO_MARKUP and not is_xml:
                closing = re.compile(f"(?i)</{name}").search(text, at, end)
                at = closing.end() if closing else end
            continue
        closer = text.find("-->" if opening[0] == "<!--" else "]]>", opening.start() + 2, end)
        at = end if closer < 0 else closer + 3
        if is_xml and opening[0] != "<!--":
            yield from inside(text, opening.end(), max(opening.end(), at - 3), Escaping(), plain.find)
    if is_xml:
        yield from inside(text, at, end, entities.QUOTED, plain.find)


def attributes(text: str, at: int, end: int, element: str) -> tuple[list[Link], int]:
    """The links in the tag whose name ends at `at`, and where its attributes end."""
    links: list[Link] = []
    while attribute := _ATTRIBUTE.match(text, at, end):
        at, kind = attribute.end(), attribute.lastgroup or "name"
        name, value = attribute["name"].lower(), attribute[kind]
        is_code = kind == "bare" and value.startswith(("{", "<"))  # as in JSX
        if kind == "name" or not value.strip() or is_code or _CONTENT.match(value):
            continue
        escaping = entities.UNQUOTED if kind == "bare" else entities.QUOTED
        start, is_target = attribute.start(kind), name in _TARGETS or (element, name) == ("object", "data")
        if name in ("srcset", "imagesrcset"):
            links += inside(text, start, start + len(value), escaping, _candidates)
        elif name == "content" and (refresh := _REFRESH.match(value)):
            links.append(target(text, start + refresh.start("url"), start + refresh.end("url"), escaping))
        elif is_target or (_ABSOLUTE.match(value) and not name.startswith(_NAMES)):
            first, last = len(value) - len(value.lstrip(" \t\r\n")), len(value.rstrip(" \t\r\n"))
            forgiven = ("raw-space",) if value.startswith("tel:") else ()
            links.append(target(text, start + first, start + last, escaping, forgiven))
    return links, at


def _candidates(value: str) -> Iterator[Link]:
    at = len(value) if "{" in value else 0  # A template's tags hold spaces and commas of their own.
    while candidate := _CANDIDATE.match(value, at):
        at = candidate.end()
        if not _CONTENT.match(candidate["url"]):
            yield target(value, *candidate.span("url"), _IN_A_SET)


find_in_xml = partial(find, is_xml=True)
