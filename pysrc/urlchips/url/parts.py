"""Split any text into a URL's parts, as typed.

`urllib.parse.urlsplit` won't do: it drops characters, raises on some hosts, and can't tell an
absent part from an empty one. Here a URL is the original string plus spans, and splitting never fails.

    https://user:secret@example.com:8443/a/b?x=1&y=2#top
    ╰─┬─╯   ╰┬─╯ ╰─┬──╯ ╰────┬────╯ ╰┬─╯╰┬─╯ ╰──┬──╯ ╰┬╯
    scheme   │ password     host   port path  query  fragment
          username
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from urlchips.codec.characters import PADDING

PARTS = ("scheme", "username", "password", "host", "port", "path", "query", "fragment")
# https://url.spec.whatwg.org/#special-scheme
DEFAULT_PORTS = {"http": 80, "https": 443, "ws": 80, "wss": 443, "ftp": 21}
SPECIAL_SCHEMES = (*DEFAULT_PORTS, "file")

Span = tuple[int, int]
ABSENT: Span = (-1, -1)

SCHEME = "[A-Za-z][A-Za-z0-9+.-]*"
# RFC 3986, appendix B, with the authority taken apart:
#     [ scheme ":" ] [ "//" [ username [ ":" password ] "@" ] host [ ":" port ] ] path
#     [ "?" query ] [ "#" fragment ]
# Departures: the last "@" ends the credentials, as in browsers. A connection string's list of
# hosts is one host, ports and all. A port may be any text, so that a bad one can be pointed at.
_AUTHORITY = (
    r"(?:(?=[^/?#@]*@)([^:/?#]*)(?::([^/?#]*))?@(?![^/?#@]*@))?"
    r"((?=[^/?#,]*,)[^/?#]*|\[[^\]/?#]*\](?=[:/?#]|\Z)|[^:/?#]*)(?::([^/?#]*))?"
)
_REST = r"([^?#]*)(?:\?([^#]*))?(?:#(.*))?"
_NEVER = "(?:(?!)())?"  # keeps the group numbers of both patterns alike
_URL = re.compile(f"(?s)(?:({SCHEME}):)?(?://{_AUTHORITY})?{_REST}")
_BARE_HOST = re.compile(f"(?s){_NEVER}{_AUTHORITY}{_REST}")

# `example.com:8080` and `localhost:3000` have a port, but these are schemes followed by digits.
_NUMBER_SCHEMES = (
    "tel|sms|smsto|mms|fax|callto|sips?|facetime|facetime-audio|skype|geo|urn|isbn|issn|doi"
    "|mailto|data|javascript|about|https?"
)
_HOST_AND_PORT = re.compile(
    rf"(?i)(?!(?:{_NUMBER_SCHEMES}):)[^\s:/?#]+:\d+(?:[/?#]|\Z)|\[[0-9a-f]*:[^\]/]*\]"
)
_FIRST_SEGMENT = re.compile(r"[^:/?#]*(?=[/?#]|\Z)")
_FILE_NAME = re.compile(
    r"(?i)[^.]*\.(?:html?|php|aspx?|jsp|cgi|css|js|json|xml|txt|pdf|png|jpe?g|gif|svg|webp)"
)
_DOTTED = re.compile(r"[^\s.=&]+[.。．｡][^\s=&]+|localhost")
_COUNTRY = re.compile(r"\.(?:com?\.[a-z]{2}|com|cat|[a-z]{2})\Z")


class Url(NamedTuple):
    text: str
    spans: tuple[Span, ...]  # one for each of PARTS

    def span(self, part: str) -> Span:
        return self.spans[_INDEX[part]]

    def get(self, part: str) -> str | None:
        """The part as typed: None when absent, "" when empty."""
        start, end = self.spans[_INDEX[part]]
        return None if start < 0 else self.text[start:end]

    @property
    def scheme(self) -> str:
        """The scheme in lower case, or nothing."""
        start, end = self.spans[0]
        return self.text[start : min(end, start + 64)].lower()

    @property
    def hostname(self) -> str:
        """The host in the form that site rules are written in, and no longer than DNS allows."""
        start, end = self.spans[3]
        return self.text[max(start, end - 255) : end].lower().removesuffix(".")

    @property
    def path(self) -> str:
        return self.text[slice(*self.spans[5])]

    @property
    def is_web(self) -> bool:
        return self.scheme in ("http", "https", "")


_INDEX = {part: index for index, part in enumerate(PARTS)}


def split(text: str, *, relative: bool = False) -> Url:
    """The parts of `text`. With `relative`, what has no scheme and no `//` starts with a path."""
    start, end = trimmed(text)
    bare = (
        not relative and not text.startswith(("https://", "http://")) and _starts_with_host(text, start, end)
    )
    match = (_BARE_HOST if bare else _URL).match(text, start, end)
    assert match, "every part of the patterns is optional"
    return Url(text, match.regs[1:])


def trimmed(text: str) -> Span:
    """The span of `text` without the white space around it, which belongs to no part."""
    rest = text.lstrip(PADDING)
    start = len(text) - len(rest)
    end = start + len(rest.rstrip(PADDING))
    # A joiner can end a word in some scripts.
    if text[end : end + 1] in ("\u200c", "\u200d") and "\u0600" <= text[end - 1 : end] <= "\u0dff":
        end += 1
    return start, end


def _starts_with_host(text: str, start: int, end: int) -> bool:
    if _HOST_AND_PORT.match(text, start, end):
        return True
    first = _FIRST_SEGMENT.match(text, start, end)
    return bool(first and _DOTTED.fullmatch(first[0]) and not _FILE_NAME.fullmatch(first[0]))


def stretches(url: Url) -> Iterator[tuple[str, int, int]]:
    """The whole text in order: each part by name, and what lies between them as ""."""
    done = 0
    for part, (start, end) in zip(PARTS, url.spans, strict=True):
        if start >= 0:
            if start > done:
                yield "", done, start
            yield part, start, end
            done = end
    if done < len(url.text):
        yield "", done, len(url.text)


def segments(url: Url) -> Iterator[Span]:
    """The spans of the path's segments. A leading slash has none before it."""
    at, path = url.span("path")[0], url.path
    if path.startswith("/"):
        at, path = at + 1, path[1:]
    elif not path:
        return
    for segment in path.split("/"):
        yield at, at + len(segment)
        at += len(segment) + 1


def is_on_site(hostname: str, site: str) -> bool:
    """Whether a host is `site` or below it, by whole labels. `amazon.*` covers country domains."""
    if site.endswith(".*"):
        country = _COUNTRY.search(hostname[-8:])
        return bool(country and is_on_site(hostname, site[:-2] + country[0]))
    return hostname == site or hostname.endswith("." + site)
