"""A request as it goes over the wire: its line, its headers, an empty line and its body."""

from collections.abc import Iterator
from itertools import pairwise

from urlchips.codec.sets import compiled
from urlchips.patterns import regex
from urlchips.quoting.fields import Part, Whole
from urlchips.requests import REQUEST_LINE
from urlchips.requests.request import Data, Header, Request

_HEADER = regex(r"\r?\n(?P<name>:?[^\s:]++):[ \t]*+(?P<value>(?:[ \t]*+[^\s]++)*+)[ \t]*+")
# The body ends with the text, or where the response or another request of an `.http` file begins.
_BODY = regex(r"(?:\r?\n){2}(?P<body>(?:(?:\r?\n)*+(?!HTTP/[0-9.]++ [0-9]{3}|###)[^\r\n]++)++)")


def read(text: str) -> Iterator[Request]:
    whole, lines = (
        Whole(text),
        compiled(rf"(?:(?<![^\n\ufeff])|(?<=\s\s)|(?<=\A\s)){REQUEST_LINE}").finditer(text),
    )
    for line, following in pairwise([*lines, None]):
        assert line, "only the last is None"
        headers, at, stop = [], line.end(), following.start() if following else len(text)
        while header := _HEADER.match(text, at, stop):
            headers.append(Header(header["name"], header["value"], Part(whole, *header.span("value"))))
            at = header.end()
        body = _BODY.match(text, at, stop)
        host = next((each.value for each in headers if each.name.lower() in ("host", ":authority")), "")
        yield Request(
            text,
            (line.start(), body.end() if body else at),
            line["method"],
            Part(whole, *line.span("target")),
            headers,
            [Data(Part(whole, *body.span("body")))] if body else (),
            # A message doesn't say its scheme.
            origin=f"//{host}" if host and line["target"].startswith("/") else "",
        )
