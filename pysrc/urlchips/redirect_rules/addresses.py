"""A cell as an address that can be requested, or sent in a `Location` header."""

import re
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from urlchips.codec.sets import HEX
from urlchips.limits import Refusal
from urlchips.patterns import regex
from urlchips.url import normal
from urlchips.url.browser import ENCODE_SETS
from urlchips.url.hosts import spell_host
from urlchips.url.parts import is_port, split

_LONGEST = 20_000
# A browser would drop a tab or a line break, and a lone surrogate stands for a byte that wasn't read.
_UNUSABLE = regex("[\t\n\r\ud800-\udfff]")
_STRAY = regex(f"%(?!{HEX}{{2}})")
_HOST = regex(r"[a-z0-9_-][a-z0-9_.-]*|\[[0-9a-f:.]+\]")
_STARTS_ANEW = regex(r"(?i)/(?:https?:/|www\.[\w-]+\.[a-z]+(?:/|\Z))")
_PLAIN = regex(r"(?!.*/\.)[\w/.~=&+,-]*", re.ASCII)
_PATH_STEPS, _QUERY_STEPS = (
    tuple(normal.steps(split("http://h/"), part).values()) for part in ("path", "query")
)


class Address(NamedTuple):
    """Each part is visible ASCII. What a browser would escape is escaped, and escapes are as typed."""

    scheme: str  # nothing for a path alone, as are the host and the port
    host: str
    port: str  # nothing for the default
    path: str
    query: str | None
    fragment: str | None

    @property
    def start(self) -> str:
        """All that stands before the query."""
        origin = self.host and f"{self.scheme}://{self.host}{self.port and ':'}{self.port}"
        return origin + self.path

    def text(self, more: str = "") -> str:
        """`more` goes where an incoming query belongs."""
        return self.start + _led("?", self.query) + more + _led("#", self.fragment)

    @property
    def site(self) -> str:
        """The host as servers compare it."""
        return self.host.removesuffix(".")

    def normal(self) -> "Address":
        """With the path and the query that all its equivalent spellings have."""
        query = self.query and _normal(self.query, _QUERY_STEPS)
        return self._replace(path=_normal(self.path, _PATH_STEPS), query=query)


def read(text: str, note: Callable[[str], None], *, is_target: bool) -> Address | None:
    """None for what is no web address. `note` is told of each guess."""
    if len(text) > _LONGEST or _UNUSABLE.search(text):
        return None
    url = split(text, relative=text.startswith("/"))
    typed_host, path, query, fragment = url.get("host"), url.path, url.get("query"), url.get("fragment")
    if not url.is_web or url.get("username") is not None:
        return None
    scheme = host = port = ""
    if typed_host is not None:
        scheme, host, port = url.scheme or "https", _host(typed_host), normal.normal_part(url, "port") or ""
        if not host or (port and not is_port(port)):
            return None
        if is_target and not url.scheme:
            note("https")
    elif url.scheme or not path.startswith("/"):
        return None
    if _STRAY.search(path):  # Servers answer 400 to it.
        note("percent")
        path = _STRAY.sub("%25", path)
    if "\\" in path:
        note("backslash")
    if "\ufffd" in text:
        note("lost-letter")
    if is_target and _STARTS_ANEW.match(path):
        note("inner-address")
    if is_target:
        path = path.replace("\\", "%5C")  # `/\host` would lead a browser to that host.
    query, fragment = query and _escaped(query, "query"), fragment and _escaped(fragment, "fragment")
    return Address(scheme, host, port, _escaped(path or "/", "path"), query, fragment)


def _led(mark: str, part: str | None) -> str:
    return "" if part is None else mark + part


def _escaped(part: str, encode_set: str) -> str:
    return part if _PLAIN.fullmatch(part) else normal.escape(part, ENCODE_SETS[encode_set])


def _normal(part: str, steps: tuple[normal.Step, ...]) -> str:
    if not _PLAIN.fullmatch(part):
        for step in steps:
            part = step(part)
    return part


@lru_cache(maxsize=256)
def _host(typed: str) -> str:
    try:
        host = spell_host(typed).ascii.lower()
    except Refusal:
        return ""
    return host if _HOST.fullmatch(host) else ""
