"""Links in a server's access log: what each request asked for, and whatever else is written as a link."""

import re
from collections.abc import Iterator

from urlchips.patterns import regex
from urlchips.quoting import strings
from urlchips.quoting.escaping import Escaping
from urlchips.texts import plain
from urlchips.texts.link import Link, inside, target

REQUEST = regex(r'"(?<!\\")[A-Z]{3,8} (?P<target>(?:/|https?://)(?:[^"\\\r\n]|\\.){0,20000}?) HTTP/[0-9.]+"')
_UNQUOTED = regex(r"\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) (?P<target>/[^\s\"]*)")
_REFERRER = regex(r' [0-9]{3} [0-9-]+ "(?P<target>https?://(?:[^"\\\r\n]|\\.)++)"')


def _meaning(escape: str) -> str:
    """A server logs a byte that it won't print as `\\xE4`, which is that link's `%E4`."""
    return "%" + escape[2:] if escape[1] == "x" else escape[1]


_LOGGED = Escaping(regex(r'\\x[0-9A-Fa-f]{2}|\\["\\]'), _meaning, strings.spell, regex(r'[\x00-\x20"]'))


def find(text: str) -> Iterator[Link]:
    done = 0
    for request in (REQUEST if REQUEST.search(text) else _UNQUOTED).finditer(text):
        if request.start() < done:
            continue
        yield from _elsewhere(text, done, request.start())
        yield target(text, *request.span("target"), _LOGGED)
        done = request.end()
        if referrer := _REFERRER.match(text, done):
            yield target(text, *referrer.span("target"), _LOGGED)
            done = referrer.end()
    yield from _elsewhere(text, done, len(text))


def _elsewhere(text: str, start: int, end: int) -> Iterator[Link]:
    """A program logs whatever it likes, with any escapes."""
    return (link._replace(doubt="embedded") for link in inside(text, start, end, Escaping(), plain.find))


def structure(text: str) -> Iterator[str]:
    """Its lines, and their quoted fields."""
    return (field[0] for field in re.finditer(r'(?:[^"\\\r\n]++|\\.?)++|["\r\n]', text))
