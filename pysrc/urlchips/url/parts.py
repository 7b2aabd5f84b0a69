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
from urlchips.patterns import regex
from urlchips.url import dialect_grammars
from urlchips.url.pairs import are_pairs

PARTS = ("scheme", "username", "password", "host", "port", "path", "query", "fragment")
_INDEX = {part: index for index, part in enumerate(PARTS)}
_SCHEME_INDEX, _HOST_INDEX, _PATH_INDEX = _INDEX["scheme"], _INDEX["host"], _INDEX["path"]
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
# The groups stand in the order of PARTS, so a match's spans are the URL's.
_AUTHORITY = r"""
    (?:
        (?= [^/?#@]*+ @ )                       # spares most URLs the search for credentials
        (?P<username> [^:/?#]* )
        (?: : (?P<password> [^/?#]* ) )?
        @ (?! [^/?#@]* @ )
    )?
    (?P<host>
        (?= [^/?#,]*+ , ) [^/?#]*               # a list of hosts
      | \[ [^\]/?#]* \] (?= [:/?#] | \Z )       # an IP literal
      | [^:/?#]*
    )
    (?: : (?P<port> [^/?#]* ) )?
"""
_AFTER_AUTHORITY = r"""
    (?P<path> [^?#]* )
    (?: \? (?P<query> [^#]* ) )?
    (?: \# (?P<fragment> .* ) )?
"""
_URL = regex(
    rf"""
    (?: (?P<scheme> {SCHEME} ) : )?
    (?: // {_AUTHORITY} )?
    {_AFTER_AUTHORITY}
    """,
    re.VERBOSE | re.DOTALL,
)
_FROM_AUTHORITY = regex(_AUTHORITY + _AFTER_AUTHORITY, re.VERBOSE | re.DOTALL)

# Most links of a list: a web link with a query and no fragment, and with no mark that could mean two things.
_USUAL = regex(
    r"""
    (?P<scheme> https? ) ://
    (?: (?!) (?P<username>) (?P<password>) )?   # never there, but the groups are those of PARTS
    (?P<host> [a-zA-Z0-9._-]++ ) (?: : (?P<port> [0-9]++ ) )?
    (?P<path> (?: / (?: [a-zA-Z0-9./~:+,-]++ | %[0-9A-Fa-f]{2} | \w++ )*+ )? )
    \? (?P<query> (?: [a-zA-Z0-9_.~+=&,:@-]++ | %[0-9A-Fa-f]{2} | \w++ )*+ ) (?<! & )
    (?: (?!) (?P<fragment>) )?
    """,
    re.VERBOSE,
)

# `example.com:8080` and `localhost:3000` have a port, but these are schemes followed by digits.
_NUMBER_SCHEMES = (
    "tel|sms|smsto|mms|fax|callto|sips?|facetime|facetime-audio|skype|geo|urn|isbn|issn|doi"
    "|mailto|data|javascript|about|https?"
)
_HOST_AND_PORT = regex(
    rf"""
      (?! (?:{_NUMBER_SCHEMES}) : ) [^\s:/?#]+ : \d+ (?: [/?#] | \Z )
    | \[ [0-9a-f]* : [^\]/]* \]                 # an IPv6 address needs no port to be a host
    """,
    re.VERBOSE | re.IGNORECASE,
)
_FIRST_SEGMENT = regex(r"[^:/?#]*(?=[/?#]|\Z)")
_FILE_NAME = regex(r"(?i)[^.]*\.(?:html?|php|aspx?|jsp|cgi|css|js|json|xml|txt|pdf|png|jpe?g|gif|svg|webp)")
_DOTTED = regex(r"[^\s.=&]+[.。．｡][^\s=&]+|localhost")
_WINDOWS_PATH = regex(
    r"""
    "?                                          # as Explorer's "Copy as path" has it
    (?: (?: \\\\ [?.] \\ )? [A-Za-z] : (?: \\ (?!/) | / (?!/) )     # a drive
      | \\\\ (?: \?\\UNC\\ | \\\\ )? \w [\w.$@-]* (?: \\ | "? \Z )   # a server
    )
    """,
    re.VERBOSE,
)
COUNTRY = regex(r"\.(?:com?\.[a-z]{2}|com|cat|[a-z]{2})\Z")


class Url(NamedTuple):
    text: str
    spans: tuple[Span, ...]  # one for each of PARTS
    extent: Span  # the link itself, without what stands around it

    def span(self, part: str) -> Span:
        return self.spans[_INDEX[part]]

    def get(self, part: str) -> str | None:
        """The part as typed: None when absent, "" when empty."""
        start, end = self.spans[_INDEX[part]]
        return None if start < 0 else self.text[start:end]

    @property
    def scheme(self) -> str:
        """The scheme in lower case, or nothing."""
        start, end = self.spans[_SCHEME_INDEX]
        return self.text[start : min(end, start + 64)].lower()

    @property
    def hostname(self) -> str:
        """The host in the form that site rules are written in, and no longer than DNS allows."""
        start, end = self.spans[_HOST_INDEX]
        return self.text[max(start, end - 255) : end].lower().removesuffix(".")

    @property
    def path(self) -> str:
        return self.text[slice(*self.spans[_PATH_INDEX])]

    @property
    def is_web(self) -> bool:
        return self.scheme in ("http", "https", "")


def split(text: str, *, relative: bool = False, within: Span | None = None) -> Url:
    """The parts of `text`. With `relative`, what has no scheme and no `//` starts with a path."""
    start, end = within or trimmed(text)
    is_web = text.startswith(("https://", "http://"), start)
    if not is_web and (dialect := dialect_grammars.match(text, start, end, _FROM_AUTHORITY.pattern)):
        spans = tuple(dialect.span(part) if part in dialect.re.groupindex else ABSENT for part in PARTS)
        return Url(text, spans, (start, end))
    is_open = not relative and not is_web
    if is_open and are_pairs(text, start, end) and text[start] != "=":  # that is a spreadsheet's formula
        return split_query(text, (start, end))
    bare = is_open and _starts_with_host(text, start, end)
    match = (_FROM_AUTHORITY if bare else _URL).match(text, start, end)
    assert match, "every part of the patterns is optional"
    spans = match.regs[1:]  # all groups at once, which is quicker than asking for each by name
    return Url(text, (ABSENT, *spans) if bare else spans, (start, end))


def split_usual(text: str) -> Url | None:
    """What `split` gives, if the link is of the usual kind. Whoever knows that can skip many questions."""
    match = _USUAL.fullmatch(text)
    return match and Url(text, match.regs[1:], match.span())


def split_query(text: str, within: Span | None = None) -> Url:
    """The parts of a query that stands alone, without a `?`."""
    start, end = within or trimmed(text)
    mark = text.find("#", start, end)
    query, fragment = ((start, end), ABSENT) if mark < 0 else ((start, mark), (mark + 1, end))
    return Url(text, (*[ABSENT] * _PATH_INDEX, (start, start), query, fragment), (start, end))


def trimmed(text: str) -> Span:
    """The span of `text` without the white space around it, which belongs to no part."""
    if " " < text[:1] < "\x7f" and " " < text[-1] < "\x7f":  # Stripping so many characters is slow.
        return 0, len(text)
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


def is_windows_path(text: str) -> bool:
    r"""Whether `text` is a file's place, such as `C:\Users` or `\\server\share`, and no URL."""
    return bool(_WINDOWS_PATH.match(text, *trimmed(text)))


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
        country = COUNTRY.search(hostname[-8:])
        return bool(country and is_on_site(hostname, site[:-2] + country[0]))
    return hostname == site or hostname.endswith("." + site)


def telling_label(site: str) -> str:
    """One that each of its hosts has, and few others."""
    return max(site.removeprefix("www.").split(".")[:-1], key=len)


def is_port(typed: str) -> bool:
    return bool(re.fullmatch("0*[0-9]{1,5}", typed)) and int(typed[-5:]) <= 65535
