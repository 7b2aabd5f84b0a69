"""Whether two URLs name the same thing (RFC 3986, sections 6.2.2 and 6.2.3), and how they differ."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from urlchips.codec.decoding import decode, peel
from urlchips.codec.encoding import encode
from urlchips.codec.sets import ESCAPE, UNRESERVED
from urlchips.messages import language, say
from urlchips.url.hosts import host_of
from urlchips.url.parts import DEFAULT_PORTS, PARTS, SCHEME, Url, split, trimmed


@dataclass(frozen=True, slots=True)
class Difference:
    """One way in which a part differs. It `matters` if it makes the URLs different."""

    part: str
    kind: str
    first: str | None
    second: str | None
    matters: bool

    @property
    def message(self) -> str:
        return self.explain()

    def explain(self, lang: str = "en") -> str:
        return say(f"difference.{self.kind}", language(lang))


Step = tuple[str, Callable[[str], str]]
# Normalising takes quadratic time in the marks on one letter. No language puts this many there.
_PILE_OF_MARKS = re.compile(r"([^\w\x00-\u02ff]{64})")


def _unescape_unreserved(text: str) -> str:
    return ESCAPE.sub(lambda m: char if (char := decode(m[0])) in UNRESERVED else m[0], text)


def _upper_hex(text: str) -> str:
    return ESCAPE.sub(lambda match: match[0].upper(), text)


def _escape_non_ascii(text: str) -> str:
    return re.sub(r"[^\x00-\x7f]+", lambda match: encode(match[0]), text)


def remove_dot_segments(path: str) -> str:
    """RFC 3986, section 5.2.4, for a path that starts with a slash."""
    if not path.startswith("/"):
        return path
    given = path[1:].split("/")
    kept: list[str] = []
    for segment in given:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    if given[-1] in (".", ".."):
        kept.append("")  # they name a directory, so the path ends with a slash
    return "/" + "/".join(kept)


def _composed(text: str) -> str:
    """NFC, leaving the escapes of ASCII characters as they are."""
    text = re.sub("(?:%[89A-F][0-9A-F])+", lambda match: peel(match[0]), text)
    pieces = _PILE_OF_MARKS.split(text)
    return _escape_non_ascii("".join(unicodedata.normalize("NFC", piece) for piece in pieces))


# Each step takes one kind of difference away. The harmless ones come first.
_SPELLING: list[Step] = [
    ("needless-escape", _unescape_unreserved),
    ("hex-case", _upper_hex),
    ("raw-or-escaped", _escape_non_ascii),  # RFC 3987, section 3.1
]
_NEAR_MISSES: list[Step] = [("normal-form", _composed), ("escaped-delimiter", peel), ("case", str.lower)]
_PLUS: Step = ("plus", lambda text: text.replace("+", "%20"))
_HARMLESS: dict[str, list[Step]] = {
    "scheme": [("ignored-case", str.lower)],
    "host": [("ignored-case", str.lower)],
    "path": [*_SPELLING, ("dot-segments", remove_dot_segments)],
}
_HARMFUL: dict[str, list[Step]] = {
    "scheme": [("https", lambda text: text.replace("https", "http"))],
    "host": [
        ("www", lambda text: text.removeprefix("www.")),
        ("trailing-dot", lambda text: text.removesuffix(".")),
        ("loopback", lambda text: "localhost" if text in ("127.0.0.1", "[::1]") else text),
    ],
    "path": [("trailing-slash", lambda text: text.rstrip("/")), _PLUS, *_NEAR_MISSES],
    "query": [
        _PLUS,
        _NEAR_MISSES[0],
        ("order", lambda text: "&".join(sorted(text.split("&")))),
        *_NEAR_MISSES[1:],
    ],
}


def compare(first: str, second: str) -> tuple[str, list[Difference]]:
    """The verdict, `identical`, `equivalent` or `different`, and the differences behind it."""
    if first == second:
        return "identical", []
    one, other = split(first), split(second)
    if _is_encoded_link(one) != _is_encoded_link(other):
        opened = [peel(url.text) if _is_encoded_link(url) else url.text for url in (one, other)]
        return "different", [
            Difference("whole", "encoded", first, second, matters=True),
            *compare(*opened)[1],
        ]
    differences = [
        Difference(part, kind, one.get(part), other.get(part), matters)
        for part in PARTS
        for kind, matters in _kinds(part, one, other)
    ]
    if _padding(first) != _padding(second):
        differences.append(Difference("whole", "padding", first, second, matters=True))
    if not differences:  # the parts agree, as in `//example.com` and `example.com`
        differences.append(Difference("whole", "other", first, second, matters=True))
    return "different" if any(d.matters for d in differences) else "equivalent", differences


def _is_encoded_link(url: Url) -> bool:
    """As a `redirect_uri` is, when it is copied out of a request."""
    return bool(re.match(f"(?i){SCHEME}%3A%2F%2F", url.text))


def _padding(text: str) -> tuple[str, str]:
    start, end = trimmed(text)
    return text[:start], text[end:]


def _kinds(part: str, one: Url, other: Url) -> Iterator[tuple[str, bool]]:
    left, right = one.get(part), other.get(part)
    if left == right:
        return
    if part == "port":
        same = _effective_port(one) == _effective_port(other) or (_is_default(one) and _is_default(other))
        yield ("default-port", False) if same else ("other", True)
        return
    if left is None or right is None:
        yield "missing", True
        return
    steps = [(kind, step, False) for kind, step in _HARMLESS.get(part, _SPELLING)]
    if part == "host":
        steps.append(("host-spelling", _ascii_host, False))
    if part == "path" and one.get("host") is not None and other.get("host") is not None:
        steps.append(("empty-path", lambda path: path or "/", False))
    steps += [(kind, step, True) for kind, step in _HARMFUL.get(part, [_PLUS, *_NEAR_MISSES])]
    yield from _needed(left, right, steps) or [("other", True)]


def _needed(
    left: str, right: str, steps: list[tuple[str, Callable[[str], str], bool]]
) -> list[tuple[str, bool]]:
    """The fewest steps that make both sides alike, dropping the more drastic ones first."""

    def alike(chosen: list[tuple[str, Callable[[str], str], bool]]) -> bool:
        one, other = left, right
        for _, step, _ in chosen:
            one, other = step(one), step(other)
        return one == other

    enough = next((count for count in range(1, len(steps) + 1) if alike(steps[:count])), 0)
    steps = steps[:enough]
    for candidate in reversed(steps[:-1]):
        if alike(fewer := [step for step in steps if step is not candidate]):
            steps = fewer
    return [(kind, matters) for kind, _, matters in steps]


def _ascii_host(typed: str) -> str:
    host = host_of(split("//" + typed))
    return host.ascii if host else typed


def _effective_port(url: Url) -> str:
    port = url.get("port")
    return (port.lstrip("0") or "0") if port else str(DEFAULT_PORTS.get(url.scheme, ""))


def _is_default(url: Url) -> bool:
    return _effective_port(url) == str(DEFAULT_PORTS.get(url.scheme, ""))
