"""A query's parameters, as spans of the URL."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from urlchips.codec.decoding import LITERAL, decode
from urlchips.patterns import regex
from urlchips.url.dialects import has_properties, takes_properties
from urlchips.url.pairs import are_pairs
from urlchips.url.parts import ABSENT, Span, Url
from urlchips.url.placeholders import decoded_around, masked_delimiters

TABLES = ("query", "fragment")
AMPERSAND = regex("&")
# For links copied from HTML, JSON or a shell, whose parameters must be found before they are repaired.
ANY_AMPERSAND = regex(r"(?:&|\\(?<!=\\)&|\\u0026)(?i:amp;|#0*38;|#x0*26;)*")
_SEMICOLON = regex(";")
# A driver's property may hold a `;` in braces, where `}}` is one brace. The first form is a template's.
_IN_BRACES = regex(r"(?<=[=;])(?:\{\{[^{}]{0,200}\}\}(?![^;])|\{(?:[^}]|\}\}){0,1024}+\})")
SESSION_IN_PATH = regex(r"(?i);(j?sessionid|phpsessid)=([^/;?#]*)")


class Param(NamedTuple):
    """What stands between two `&`. An empty one is a slot too, so that it survives edits."""

    slot: int
    start: int
    end: int
    name: str  # as typed
    value: str | None  # as typed; None without `=`

    @property
    def value_start(self) -> int:
        return self.end - len(self.value or "")


# The table that is shown for a fragment: its query, or pairs such as `#access_token=a&state=7`.
# It is none of TABLES, as those pairs carry sign-ins and no check may touch them.
IN_FRAGMENT = "fragment-pairs"
# In `#page=2?a=1` the `?` starts a query. In `#id=1&next=/a?b` it is part of a value.
_ANCHOR_AND_QUERY = regex(r"[\w.-]+=[\w-]*\?[\w.-]+=")


def table_span(url: Url, table: str) -> Span:
    """Where the query is, the query inside the fragment (`#/route?page=2`), or `IN_FRAGMENT`."""
    text, (start, end) = url.text, url.span("query" if table == "query" else "fragment")
    if table == "query" or start < 0:
        return start, end
    if are_pairs(text, start, end) and not _ANCHOR_AND_QUERY.match(text, start, end):
        # What follows `:~:` is for the browser, and no part of the last value.
        return (start, end) if table == IN_FRAGMENT and text.find(":~:", start, end) < 0 else ABSENT
    mark = text.find("?", start, end)
    return ABSENT if mark < 0 else (mark + 1, end)


def slots(url: Url, table: str, separator: re.Pattern[str] = AMPERSAND) -> list[Param]:
    """As a server or a driver reads them."""
    start, end = table_span(url, table)
    if start < 0:
        return []
    plain = url.text
    if has_properties(url):
        plain, separator = _IN_BRACES.sub(lambda match: "x" * len(match[0]), plain), _SEMICOLON
    return divided(url.text, between(separator, masked_delimiters(plain), start, end))


def between(separator: re.Pattern[str], text: str, start: int, end: int) -> Iterator[Span]:
    for match in separator.finditer(text, start, end):
        yield start, match.start()
        start = match.end()
    yield start, end


def divided(text: str, spans: Iterable[Span]) -> list[Param]:
    """The spans may have been found in a copy of `text` whose placeholders are masked."""
    found = []
    for slot, (start, end) in enumerate(spans):
        name, equals, value = text[start:end].partition("=")
        found.append(Param(slot, start, end, name, value if equals else None))
    return found


def at_ampersands(text: str, start: int, end: int) -> list[Param]:
    """The quick way for a query with nothing else in it."""
    found = []
    for slot, typed in enumerate(text[start:end].split("&")):
        name, equals, value = typed.partition("=")
        found.append(Param(slot, start, start + len(typed), name, value if equals else None))
        start += len(typed) + 1
    return found


def params(url: Url, table: str) -> list[Param]:
    return [param for param in slots(url, table) if param.end > param.start]


def plus_mode(url: Url) -> str:
    """The decode mode for parameters: `+` is a space, except in `mailto:` (RFC 6068)."""
    if takes_properties(url):
        return LITERAL
    return "component" if url.scheme == "mailto" else "form"


def decoded_pairs(url: Url, table: str) -> list[tuple[str, str | None]]:
    mode = plus_mode(url)
    return [
        (decode(param.name, mode), None if param.value is None else decoded_around(param.value, mode))
        for param in params(url, table)
    ]
