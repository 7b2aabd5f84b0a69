"""Dashes that a word processor made of an id's hyphens. Titles have real ones: `Bose–Einstein`, `1939–45`."""

import re
from collections.abc import Iterator
from itertools import product

from urlchips.checks.check import Spot, Trigger, check, spot
from urlchips.checks.subject import Subject
from urlchips.codec.decoding import decode
from urlchips.patterns import regex
from urlchips.url.parts import Url, is_on_site
from urlchips.url.scan.marks import SEARCHES

_DASH = regex("[–—]|(?i:%E2%80%9[34])")
_TOKEN = regex(rf"(?<![^/=.,:])(?:[A-Za-z0-9_-]|{_DASH.pattern}){{3,200}}+(?![^/?&#.,:=\s])")
# WordPress makes an en dash of two hyphens and an em dash of three, phones an em dash of two.
_HYPHENS = {"–": ("--", "-"), "—": ("--", "---", "-")}
_MOST_DASHES = 4
_UUID = regex(r"(?i)[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_PUNYCODE = regex(r"(?i)xn--[a-z0-9-]+")
_VIDEO = regex(r"[\w-]{11}")
_BEFORE_VIDEO = regex(r"(?:[?&;]v=|/(?:embed|shorts|live|v|vi)/|youtu\.be/)\Z")
_VIDEO_SITES = ("youtube.com", "youtu.be", "youtube-nocookie.com", "ytimg.com")
_NAME = regex(r"[?&;#]([\w.-]+)=\Z")
_NAME_OF_AN_ID = regex(r"(?i:(?:.*[_-])?(?:id|token|key|hash)|v|list)|.*[a-z](?:Id|ID|Token|Key)")
_PIECE = regex("[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[0-9]+")


@check("typographic-dash", "warning", Trigger(decoded="[–—]"))
def typographic_dash(subject: Subject) -> Iterator[Spot]:
    url = subject.url
    if not subject.is_link:
        return
    for token in _TOKEN.finditer(url.text, *url.extent):
        dashes = list(_DASH.finditer(url.text, *token.span()))
        if 0 < len(dashes) <= _MOST_DASHES:
            for dash, hyphens in zip(dashes, _meant(url, token), strict=False):
                yield spot(*dash.span(), hyphens, meant=hyphens)


def _meant(url: Url, token: re.Match[str]) -> tuple[str, ...]:
    """The hyphens for each dash. Where an id has a fixed form, that says how many."""
    typed, before = decode(token[0]), url.text[max(token.start() - 40, 0) : token.start()]
    is_video = bool(_BEFORE_VIDEO.search(before)) and any(is_on_site(url.hostname, s) for s in _VIDEO_SITES)
    form = _PUNYCODE if token.start() < url.span("host")[1] else _VIDEO if is_video else _UUID
    choices = list(product(*(_HYPHENS[char] for char in typed if char in _HYPHENS)))
    for hyphens in choices:
        if form.fullmatch(re.sub("[–—]", "{}", typed).format(*hyphens)):
            return hyphens
    return choices[0] if is_video or (form is _UUID and _is_id(typed, before)) else ()


def _is_id(typed: str, before: str) -> bool:
    """Words and models' names change between capitals, small letters and digits only once or twice."""
    name = match[1] if (match := _NAME.search(before)) else ""
    is_named = bool(_NAME_OF_AN_ID.fullmatch(name))
    if not is_named and (name.lower() in SEARCHES or before.endswith("/wiki/")):  # `Al2O3–SiO2–CaO`
        return False
    parts = [_PIECE.findall(part) for part in re.split("[–—_-]+", typed)]
    pieces = [piece for part in parts for piece in part]
    size, changes = sum(map(len, pieces)), sum(len(part) - 1 for part in parts if part)
    in_words = sum(len(piece) for piece in pieces if len(piece) > 3 and piece[-1].islower())
    is_at_an_edge = typed.strip("–—") != typed  # A real dash stands between two things.
    has_both_cases = not typed.isupper() and not typed.islower()
    enough = 2 if is_named or is_at_an_edge else 4 if has_both_cases else 5
    return changes >= max(enough, size / 5) and in_words <= size / 2
