"""A query's parameters as their author meant them, so that changing one harms nothing beside it.

`query.slots` splits at `&`, as a server does. Here an `&` may be escaped for HTML or JSON, a `;` or a
second `?` may stand in for it, and the query stops where the link does.
"""

import re
from collections.abc import Iterator

from urlchips.url.dialects import has_properties
from urlchips.url.parts import ABSENT, Span, Url
from urlchips.url.placeholders import masked_delimiters
from urlchips.url.query import ANY_AMPERSAND, Param, divided_at_ampersands, slots, table_span, unmasked
from urlchips.url.scan import endings

STAND_INS = (";", "?")
_UNUSUAL = re.compile(rf"[;?\\/{re.escape(endings.CLOSERS)}]|&\Z")
_WORD = r"a-zA-Z0-9\w"  # `\w` alone is slower, as it asks Unicode about each letter.
_USUAL_LINK = re.compile(rf"https?://[{_WORD}./%~:+,-]*+\?[{_WORD}.%~+=&,:*@!-]*+(?<![&!])(?:#[\w=&%+-]*)?")
_AMPERSAND_OR_HASH = re.compile(rf"{ANY_AMPERSAND.pattern}|#")
_HIDDEN_NAME = re.compile(r"[;?](?:[^\W\d]|[$%])[\w.\[\]%-]*=(?!=)")
_STAND_IN = re.compile(rf";|(?={_HIDDEN_NAME.pattern})\?")
_ENTITY_NAME = re.compile(r"(?:#\w+|[A-Za-z]+[0-9]*);")
# A value whose `?` and `;` are its own.
_LINK = re.compile(
    r"""
      (?! [a-z0-9+.-]* [a-z0-9.] https? : )                     # not a word with a link glued on
      [a-z][a-z0-9+.-]* (?: :\\?/ | %3A%2F )
    | (?: data | mailto ) :
    | \.{0,2} (?: \\?/ | %2F )                                  # a path
    | [\w-]+ (?: \.[\w-]+ )+ /                                  # a host and a path
    | [\w/-]+ \. (?: php | html? | aspx? | jsp | cgi ) \?       # a file and a query
    """,
    re.VERBOSE | re.IGNORECASE,
)
_LIST = re.compile(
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
    if table == "query" and _USUAL_LINK.fullmatch(url.text):
        return divided_at_ampersands(url.text, *url.span(table))
    text, (start, end) = url.text, span(url, table)
    if start < 0:
        return []
    if (not _UNUSUAL.search(text, start, end) and (start, end) == table_span(url, table)) or has_properties(
        url
    ):
        return slots(url, table)
    if (plain := masked_delimiters(text)) is not text:
        return unmasked(parameters_of(url._replace(text=plain), table), text)
    closed = endings.enclosed_end(text, start, end)
    if closed == end and not text.startswith("#", end):
        closed = endings.stray_end(text, start, end)
    return divide(text, start, _before_next_link(text, start, closed))


def divide(text: str, start: int, end: int) -> list[Param]:
    """The slots of a span, wherever the link may stop."""
    found: list[Param] = []
    for outer_start, outer_end in _between(ANY_AMPERSAND, text, start, end):
        may_be_entity = outer_start > start and _ENTITY_NAME.match(text, outer_start, outer_end)
        for left, right in (
            [(outer_start, outer_end)] if may_be_entity else _hidden(text, outer_start, outer_end)
        ):
            name, equals, value = text[left:right].partition("=")
            found.append(Param(len(found), left, right, name, value if equals else None))
    return found


def _between(separator: re.Pattern[str], text: str, start: int, end: int) -> Iterator[Span]:
    for match in separator.finditer(text, start, end):
        yield start, match.start()
        start = match.end()
    yield start, end


def _hidden(text: str, start: int, end: int) -> Iterator[Span]:
    """What stands between two `&`, split where further parameters hide in it."""
    if _HIDDEN_NAME.search(text, start, end):
        for left, right in _between(_STAND_IN, text, start, end):
            value = text.find("=", left, right) + 1
            if right == end or (value and _owns_rest(text, value, right, end)):
                break
            yield left, right
            start = right + 1
    yield start, end


def _owns_rest(text: str, value: int, separator: int, end: int) -> bool:
    reach = min(end, separator + len(";q=0."))
    return bool(_LINK.match(text, value, reach) or _LIST.match(text, value, reach))


def _before_next_link(text: str, start: int, end: int) -> int:
    for left, right in _between(ANY_AMPERSAND, text, start, end):
        value = text.find("=", left, right) + 1
        if value and not _LINK.match(text, value, right):
            glued = endings.next_link(text[value:right], is_last=right == end)
            if glued is not None:
                return value + glued
    return end
