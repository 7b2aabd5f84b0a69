"""What a browser would open, by https://url.spec.whatwg.org/. Only this module uses pywhatwgurl."""

import re
from functools import lru_cache
from typing import NamedTuple

from urlchips import limits
from urlchips.codec.encoding import spell, utf8
from urlchips.codec.sets import SURROGATE, spellings
from urlchips.patterns import regex
from urlchips.url.parts import SCHEME, SPECIAL_SCHEMES

# The parser takes quadratic time in the length of one part. So a part longer than this is
# replaced by a marker, and is encoded here by the same encode set.
LONG_PART = 2048
LONG_AUTHORITY = 65_536

_PRINTABLE = "".join(map(chr, range(0x20, 0x7F)))
ENCODE_SETS = {
    "opaque": "", "fragment": ' "<>`', "query": ' "#<>', "special-query": " \"#<>'",
    "path": ' "#<>?^`{}', "userinfo": ' "#<>?^`{}/:;=@[\\]|',
}  # fmt: skip
_C0_OR_SPACE = "".join(map(chr, range(0x21)))
_SPECIAL_START = rf"(?i:(?:{'|'.join(SPECIAL_SCHEMES)}):[/\\]*|[/\\]{{2,}})([^/\\?#]*)"
_START = regex(rf"{_SPECIAL_START}|{SCHEME}:(?://([^/?#]*))?|")


class Reading(NamedTuple):
    """The attributes of JavaScript's `URL`."""

    href: str
    origin: str
    protocol: str
    username: str
    password: str
    host: str
    hostname: str
    port: str
    pathname: str
    search: str
    hash: str


def domain_to_ascii(domain: str) -> str | None:
    import pywhatwgurl

    try:
        return pywhatwgurl.domain_to_ascii(domain)
    except ValueError:  # `idna` raises it for a joiner after a character that has no name
        return None


@lru_cache(maxsize=8)
def read(text: str, base: str | None = None) -> Reading | None:
    """The browser's reading of `text`, or None where it rejects it."""
    text, base = _as_parsed(text), base and _as_parsed(base)
    hidden: dict[str, str] = {}
    if base and (has_overlong_host(base) or not (base := _with_markers(base, None, hidden))):
        return None
    short = _with_markers(text, base, hidden)
    reading = None if short is None else _parse(short, base)
    if reading is None or not hidden:
        return reading
    markers = re.compile("(?:" + "|".join({marker.partition("-")[0] for marker in hidden}) + r")-\d+-")
    return Reading(*(markers.sub(lambda match: hidden[match[0]], value) for value in reading))


def _as_parsed(text: str) -> str:
    return re.sub("[\t\n\r]", "", SURROGATE.sub("\ufffd", text).strip(_C0_OR_SPACE))


def _with_markers(text: str, base: str | None, hidden: dict[str, str]) -> str | None:
    """`text` with its long parts moved into `hidden`, or None if it can't be a URL."""
    if len(text) <= LONG_PART:
        return text
    start = _START.match(text)
    if start is None or start.end() > LONG_AUTHORITY or not (start[0] or base):
        return None
    base_reading = read(base) if base and not start[0].endswith(":") else None
    scheme = start[0].partition(":")[0].lower() if ":" in start[0] else ""
    special = (scheme or (base_reading.protocol[:-1] if base_reading else "")) in SPECIAL_SCHEMES
    short, parts = _shortened(text, start.end(), special=special)
    hidden |= parts
    return short


def has_overlong_host(text: str) -> bool:
    start = _START.match(text.strip(_C0_OR_SPACE))
    authority = (start[1] or start[2] or "") if start else ""
    host = authority.rpartition("@")[2]
    needs_idna = not host.isascii() or "%" in host
    return len(authority) > LONG_AUTHORITY or (needs_idna and len(host) > limits.HOST_LENGTH)


def _parse(text: str, base: str | None) -> Reading | None:
    import pywhatwgurl

    if has_overlong_host(text):
        return None
    try:
        url = pywhatwgurl.URL(text, base)
        return Reading(*(getattr(url, field) for field in Reading._fields))
    except ValueError:
        return None


def _shortened(text: str, after: int, *, special: bool) -> tuple[str, dict[str, str]]:
    """`text` with markers for its long parts, and the encoded text that each marker stands for."""
    stem = f"m{abs(hash(text))}"
    hidden: dict[str, str] = {}

    def hide(part: str, encode_set: str) -> str:
        if len(part) <= LONG_PART:
            return part
        marker = f"{stem}-{len(hidden)}-"
        kept = "".join(char for char in _PRINTABLE if char not in ENCODE_SETS[encode_set])
        # The last character stays, as a space is encoded differently there.
        hidden[marker] = spell(utf8(part[:-1]), spellings(kept))
        return marker + part[-1]

    rest, hash_mark, fragment = text[after:].partition("#")
    path, question_mark, query = rest.partition("?")
    if text[:after].endswith(":") and not special and not path.startswith("/") and "/" not in text[:after]:
        path = hide(path, "opaque")
    else:
        path = re.sub(r"[^/\\]+" if special else "[^/]+", lambda m: hide(m[0], "path"), path)
    query = hide(query, "special-query" if special else "query")
    return text[:after] + path + question_mark + query + hash_mark + hide(fragment, "fragment"), hidden
