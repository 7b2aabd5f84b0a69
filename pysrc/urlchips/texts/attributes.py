"""Which attributes hold a link. That depends on the element: `action` is one on a form, and not on a rule."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from urlchips.patterns import regex
from urlchips.quoting.escaping import Escaping
from urlchips.texts.link import Link, inside, target
from urlchips.url.scan.marks import SEARCHES

# For each attribute, the elements on which it is a link.
_IN_HTML = {
    "href": "a area base link use image feimage script",
    "src": "img image script iframe frame embed source track audio video input",
    "srcset": "img source",
    "imagesrcset": "link",
    "action": "form",
    "formaction": "button input",
    "poster": "video",
    "cite": "blockquote q del ins",
    "background": "body table tr td th",
    "data": "object",
}
# Any vocabulary may use these names, so only those of XHTML, SVG and Atom count, with any prefix.
_IN_XML = {"href": "a link use image", "src": "img content"}
_LIKE_HTML = ("v:", "mj-", "amp-")  # Outlook's shapes, MJML and AMP
_NAMES = ("xmlns", "xsi:", "itemtype", "vocab", "prefix", "pattern")  # They hold links that nobody opens.
_NAMED_AS_A_LINK = regex(r"(?:url|uri|href|src|link|image)\Z")
_ABSOLUTE = regex(r"(?i)\s*https?://\S+\s*\Z")
_PATH = regex(r"\.{0,2}/[^\s\\]*\Z")
_CONTENT = regex(r"(?i)\s*(?:(?:javascript|data):|\[[\w ]+\]\Z)")  # or a mail tool's tag
_SPACED_VALUE = regex(r"[?&;](\w{1,20}+)=[^&;?\s]*+ ")
_FOR_AN_APP = regex(r"(?i)(?!http|url:|link:)[a-z][a-z0-9+.-]*+:\S++\Z")
_CANDIDATE = regex(r"[\s,]*+(?P<url>\S*[^\s,])(?:,|[^,]*+)")
_IN_A_SET = Escaping(unwritable=regex(r"\s"), close=lambda url: re.sub(r",\Z", "%2C", url))
_REFRESH = regex(
    r"""(?ix) \s*+ [0-9.]++ [\s;,]++ (?: url \s*+ = \s*+ )?+
    (?: " (?P<double> [^"]+ ) | ' (?P<single> [^']+ ) | (?P<bare> [^"'\s] (?: .*\S )? ) )"""
)
_IN_A_REFRESH = Escaping(unwritable=regex("[\"']"))


class Attribute(NamedTuple):
    name: str
    value: str  # as written
    start: int
    escaping: Escaping


def links(text: str, element: str, attributes: Sequence[Attribute], *, is_xml: bool) -> Iterator[Link]:
    is_meta = element.lower() == "meta"
    is_refresh = is_meta and any(each.value.strip().lower() == "refresh" for each in attributes)
    for name, value, start, escaping in attributes:
        if _CONTENT.match(value):
            continue
        is_link = _is_link(element, name, is_xml=is_xml)
        if is_link and name.endswith("srcset"):
            yield from inside(text, start, start + len(value), escaping, _candidates)
        elif is_meta and name == "content" and (is_refresh or re.match(r"(?i)[\d\s]+[;,]\s*url\s*=", value)):
            yield from inside(text, start, start + len(value), escaping, _refreshed)
        elif is_link or _shows_a_link(name, value):
            first, last = len(value) - len(value.lstrip(" \t\r\n")), len(value.rstrip(" \t\r\n"))
            link = target(text, start + first, start + last, escaping, _forgiven(value))
            is_named = _NAMED_AS_A_LINK.search(name) and _ABSOLUTE.match(value) and "\\" not in value
            is_meant = is_link or is_meta or is_named
            yield link if is_meant else link._replace(doubt="embedded")


def _forgiven(value: str) -> tuple[str, ...]:
    """Within its quotes, a link to share `?text=Read https://…` has no text around it, nor has an app's."""
    if value.startswith("tel:"):
        return ("raw-space",)
    first = value.partition(" ")[0]
    if first.count("(") > first.count(")") and value.count("(") == value.count(")"):  # as in a formula
        return ("surrounding-text", "unbalanced")
    spaced = _SPACED_VALUE.search(value) if " " in value else None
    is_whole = spaced[1].lower() in SEARCHES if spaced else _FOR_AN_APP.match(value)
    return ("surrounding-text",) if is_whole else ()


def _is_link(element: str, name: str, *, is_xml: bool) -> bool:
    if name == "xlink:href":
        return True
    if is_xml:
        return element.rpartition(":")[2] in _IN_XML.get(name, "").split()
    if element.istitle() and element != "A":  # a component, which does with its properties as it likes
        return False
    element = element.lower()
    return element in _IN_HTML.get(name, "").split() or (
        name in ("href", "src") and element.startswith(_LIKE_HTML)
    )


def _shows_a_link(name: str, value: str) -> bool:
    """On any element, by its value."""
    if name in ("href", "src") and _PATH.match(value):
        return True
    return bool(_ABSOLUTE.match(value)) and not name.startswith(_NAMES)


def _candidates(value: str) -> Iterator[Link]:
    # A template's tags hold spaces and commas of their own.
    at = len(value) if "{" in value or "<" in value else 0
    while candidate := _CANDIDATE.match(value, at):
        at = candidate.end()
        if not _CONTENT.match(candidate["url"]):
            yield target(value, *candidate.span("url"), _IN_A_SET)


def _refreshed(value: str) -> Iterator[Link]:
    if refresh := _REFRESH.match(value):
        yield target(value, *refresh.span(refresh.lastgroup or 0), _IN_A_REFRESH)
