"""A query's parameters as their author meant them, so that changing one harms nothing beside it.

`query.slots` splits at `&`, as a server does. Here an `&` may be escaped for HTML or JSON, a `;` or a
second `?` may stand in for it, and the query stops where the link does.
"""

import re
from collections.abc import Iterator

from urlchips.codec.decoding import decode
from urlchips.patterns import regex
from urlchips.url.dialects import has_properties
from urlchips.url.parts import ABSENT, Span, Url
from urlchips.url.placeholders import masked_delimiters
from urlchips.url.query import (
    ANY_AMPERSAND,
    Param,
    at_ampersands,
    between,
    divided,
    slots,
    table_span,
)
from urlchips.url.scan.ends import endings, without_tail
from urlchips.url.scan.likeness import Likeness, likeness
from urlchips.url.scan.marks import CLOSERS, SENTENCE

STAND_INS = (";", "?")
_WORD = r"a-zA-Z0-9\w"  # `\w` alone is slower, as it asks Unicode about each letter.
_USUAL_LINK = regex(rf"https?://[{_WORD}./%~:+,-]*+\?[{_WORD}.%~+=&,:*@!-]*+(?<![&!])(?:#[\w=&%+-]*)?")
_AMPERSAND_OR_HASH = regex(rf"{ANY_AMPERSAND.pattern}|#")
_ANCHOR = regex(r"(?<![=&])#[^&#]*+\Z")  # after a route's query: `#/route?a=1#top`
_HIDDEN_NAME = regex(r"[;?](?:[^\W\d]|[$%])[\w.\[\]%-]*=(?!=)")
_STAND_IN = regex(rf";|(?={_HIDDEN_NAME.pattern})\?")
_ENTITY_NAME = regex(r"(?:#\w+|[A-Za-z]+[0-9]*);")
_SCRIPT = regex(r"(?i)\.(?:php|html?|aspx?|jsp|cgi)\?")
_EMOTICON_OR_OPERATOR = regex(r"(?:[:;+-]|%20|\A[^=]*=)\Z")
_LIST = regex(
    r"""
      [^=;?]* = [^;?]*? [^=;?] ;                                # pairs of its own: FREQ=DAILY;COUNT=3
    | (?: text | image | audio | video | application | multipart ) (?: / | %2F )
    | (?: attachment | inline ) ; | [^;]* ; q=0\.               # the value of an HTTP header
    """,
    re.VERBOSE | re.IGNORECASE,
)


def span(url: Url, table: str) -> Span:
    """`table_span`, except that the `#` of `&#038;` starts no fragment."""
    text, (start, end) = url.text, table_span(url, "query")
    if start < 0 or not text.startswith("#", end) or not text.endswith(("&", "amp;", "u0026"), start, end):
        return (start, end) if table == "query" else table_span(url, table)
    last = max(end, url.span("fragment")[1])
    marks = _AMPERSAND_OR_HASH.finditer(text, start, last)
    end = next((mark.start() for mark in marks if mark[0] == "#"), last)
    if table == "query":
        return start, end
    mark = text.find("?", end, last)
    return ABSENT if mark < 0 else (mark + 1, last)


def parameters_of(url: Url, table: str) -> list[Param]:
    text = url.text
    if table == "query" and _USUAL_LINK.fullmatch(text):
        return at_ampersands(text, *url.span(table))
    start, end = span(url, table)
    if start < 0 or has_properties(url):
        return slots(url, table)
    plain = masked_delimiters(text)
    if table != "query" and (anchor := _ANCHOR.search(plain, start, end)):
        end = anchor.start()
    return divided(text, spans_in(plain, start, closed_at(plain, start, end)))


def closed_at(text: str, start: int, end: int) -> int:
    """Where a pasted link's query stops: at a closing mark or another link. It may hold any other mark."""
    for at, ending in endings(text, start - 1, start, end):
        if ending == "closer" or (ending == "next" and _is_glued_on(text, start, at)):
            return at
    kept = end if text.startswith("#", end) else start + len(without_tail(text[start:end]))
    stray = end - len(text[kept:end].lstrip(SENTENCE))
    is_stray = stray < end and text[stray] in CLOSERS
    is_meant = is_stray and _EMOTICON_OR_OPERATOR.search(text[start:stray].rpartition("&")[2])
    return stray if is_stray and not is_meant else end


def _is_glued_on(text: str, start: int, at: int) -> bool:
    """Whether a link follows a value, and isn't that value or one more of its links."""
    value = text[max(start, at - 2000) : at].rpartition("&")[2].partition("=")[2]
    return bool(value) and not _is_link(value)


def _is_link(value: str) -> bool:
    return likeness(decode(value[:400]).replace("\\/", "/")) >= Likeness.PATH


def spans_in(text: str, start: int, end: int) -> Iterator[Span]:
    for left, right in between(ANY_AMPERSAND, text, start, end):
        may_be_entity = left > start and _ENTITY_NAME.match(text, left, right)
        yield from [(left, right)] if may_be_entity else _hidden(text, left, right)


def _hidden(text: str, start: int, end: int) -> Iterator[Span]:
    """What stands between two `&`, split where further parameters hide in it."""
    if _HIDDEN_NAME.search(text, start, end):
        for left, right in between(_STAND_IN, text, start, end):
            value = text.find("=", left, right) + 1
            if right == end or (value and _owns_rest(text, value, right, end)):
                break
            yield left, right
            start = right + 1
    yield start, end


def _owns_rest(text: str, value: int, separator: int, end: int) -> bool:
    """Whether a value's `?` and `;` are its own."""
    if _is_link(text[value:separator]) or _SCRIPT.search(text, value, separator + 1):
        return True
    return bool(_LIST.match(text, value, min(end, separator + len(";q=0."))))
