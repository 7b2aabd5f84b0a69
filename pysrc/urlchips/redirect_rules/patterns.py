"""Regular expressions, as both servers read them (PCRE, on bytes), for an address in all its spellings.

Servers offer the path decoded and without dot segments, which makes its equivalent spellings one. But
it also makes `/a%2Fb`, `/a//b` and `/a/b` one, and `/a%2Bb` and `/a+b`. So the decoded path is used
only where the request has no such escape and no double slash. Other paths, and all queries, are
matched as they were sent.

No pattern holds white space, a quote or a byte outside ASCII, so none can end its directive.
"""

import re
from functools import cache

from urlchips.codec.sets import HEX, UNRESERVED
from urlchips.patterns import regex
from urlchips.url.browser import ENCODE_SETS

_TOKEN = regex("%[0-9A-F]{2}|.")
_VISIBLE = frozenset(map(chr, range(0x21, 0x7F)))
# The characters that mean something else when they are escaped.
_RESERVED_IN_PATH = _VISIBLE.difference(UNRESERVED, ENCODE_SETS["path"], "%") | {"?"}
_RESERVED_IN_QUERY = _VISIBLE.difference(UNRESERVED, ENCODE_SETS["special-query"])
_HELD = _RESERVED_IN_QUERY.union(UNRESERVED)
_STRAY = regex(f"%(?!{HEX}{{2}}){HEX}?")

BLURRED = "//|%(?i:{})".format("|".join(f"{ord(char):X}" for char in sorted(_RESERVED_IN_PATH)))
_BLURRED = regex(BLURRED)
# Group 1 is any run of `/.` and `/segment/..`.
_DOT = r"(?:\.|%2[Ee])"
_END = r"(?![^/?\s])"
_DOT_SEGMENTS = rf"((?:/{_DOT}{_END}|/(?!{_DOT}{{1,2}}{_END})[^/?\s]*+(?1)/{_DOT}{{2}}{_END})*+)"


def needs_raw(path: str, query: str | None) -> bool:
    """Whether only the request as it was sent can tell. Servers' variables hide an empty query."""
    return query == "" or bool(_BLURRED.search(path))


def literal(text: str) -> str:
    return "".join(map(_literal, text))


def decoded_path(path: str) -> str:
    return "".join([_literal(_byte(token)) for token in _TOKEN.findall(path)])


def raw_query(query: str) -> str:
    # Right after a stray `%`, escaping or unescaping a letter could make a new escape.
    held = {at for stray in _STRAY.finditer(query) for at in (stray.start() + 1, stray.end())}
    tokens = _TOKEN.finditer(query)
    return "".join(
        [_spellings(one[0], _HELD if one.start() in held else _RESERVED_IN_QUERY) for one in tokens]
    )


def raw_request(path: str, query: str | None, *, passes_query: bool, end: str) -> str:
    """The path and the query. `end` matches what follows them, and there is no group before this."""
    segments = [
        "/" + "".join([_spellings(token, _RESERVED_IN_PATH) for token in _TOKEN.findall(segment)])
        for segment in path.split("/")[1:]
    ]
    gaps = [_DOT_SEGMENTS, *["(?1)"] * (len(segments) - 1)]
    pieces = [gap + segment for gap, segment in zip(gaps, segments, strict=True)]
    if path.endswith("/"):  # A final dot segment implies the slash.
        pieces[-1] = f"(?=/){pieces[-1]}?"
    if passes_query:
        return "".join(pieces) + rf"(?:\?|{end})"
    return "".join(pieces) + ("" if query is None else rf"\?{raw_query(query)}") + end


def _byte(token: str) -> str:
    return chr(int(token[1:], 16)) if len(token) == 3 else token


@cache
def _literal(char: str) -> str:
    if char in ".+*?()[]|^":
        return "\\" + char
    is_safe = char in UNRESERVED or char in "/,=&:@!"
    return char if is_safe else f"\\x{ord(char):02X}"


@cache
def _spellings(token: str, reserved: frozenset[str]) -> str:
    char = _byte(token)
    if token == "%":
        return "%(?![0-9A-Fa-f]{2})"
    escape = "%" + re.sub("[A-F]", lambda digit: f"[{digit[0]}{digit[0].lower()}]", f"{ord(char):02X}")
    if char in reserved:
        return _literal(char) if token == char else escape
    return escape if char <= " " or char in "%#" else f"(?:{_literal(char)}|{escape})"
