"""The ways in which links get damaged, to measure repair by. The benchmarks report the full figures.

Damage falls wherever a link has something for it to hit. A link that has nothing gets a phrase first.
"""

import json
import random
import re
import string
from collections import Counter
from collections.abc import Callable
from functools import cache
from typing import NamedTuple
from urllib.parse import quote, unquote

import urlchips
from tests.support import shared

_LINK = re.compile(r"(?s)(?P<origin>[^/?#]*//[^/?#]*|)(?P<path>[^?#]*)(?:\?(?P<query>[^#]*))?(?P<hash>#.*)?")
_ESCAPE = re.compile(r"%[0-9A-Fa-f]{2}")
_SPACE = re.compile("%20")
# Before two hex digits, `%25` is a nested link's escape, and a bare `%` wouldn't be a stray one.
# Nor would it be in the placeholder `%d`.
_LITERAL_PERCENT = re.compile(r"%25(?![0-9A-Fa-f]{2}|[sd](?![A-Za-z0-9]))")
_NON_ASCII = re.compile(r"[^\x00-\x7f]+|(?:%[C-Fc-f][0-9A-Fa-f](?:%[89ABab][0-9A-Fa-f])+)+")
_PASSWORD = re.compile(r"(?<=://app:)[^@/]*(?=@)")
_MOST_TRIES = 1000


def _component(text):
    return quote(text, safe="")


def _with_phrase(url, pick):
    """The link with a phrase as a path segment, as its first, middle or last parameter, or as fragment."""
    origin, path, query, fragment = _LINK.fullmatch(url).groups()
    phrase, place = shared.search_phrase(pick), pick.choice(["path", "first", "middle", "last", "fragment"])
    if place == "path":
        segments = path.split("/")
        segments.insert(pick.randint(1, len(segments)), phrase)
        path = "/".join(segments)
    elif place == "fragment":
        fragment = f"#{phrase}"
    else:
        pairs = query.split("&") if query else ["lang=en", "page=2"]
        at = {"first": 0, "middle": (len(pairs) + 1) // 2, "last": len(pairs)}[place]
        query = "&".join([*pairs[:at], f"q={phrase}", *pairs[at:]])
    return origin + path + ("" if query is None else f"?{query}") + (fragment or "")


def _with_password(url, pick):
    letters = pick.choices(string.ascii_letters + string.digits, k=8)
    letters += pick.choices("#/?@", k=pick.randint(1, 3))
    pick.shuffle(letters)
    return url.replace("://", f"://app:{_component(''.join(letters))}@", 1)


def _change_some(url, spans, change, pick):
    """Change all of the spans in half of the links, and a choice of them in the others."""
    if spans and pick.random() < 0.5:
        spans = pick.sample(spans, pick.randint(1, len(spans)))
    for start, end in sorted(spans, reverse=True):
        url = url[:start] + change(url[start:end]) + url[end:]
    return url


def _at(pattern, change):
    return lambda url, pick: _change_some(url, [hit.span() for hit in pattern.finditer(url)], change, pick)


def _pieces(url):
    """The spans of the path's segments, the query's names and values, and the fragment."""
    link = _LINK.fullmatch(url)
    for segment in re.compile("[^/]+").finditer(url, *link.span("path")):
        yield segment.span()
    if link["query"]:
        for pair in re.compile("([^&=]*)=?([^&]*)").finditer(url, *link.span("query")):
            yield from (pair.span(1), pair.span(2))
    if link["hash"]:
        yield link.start("hash") + 1, len(url)


def _encoded_again(times):
    def damage(url, pick):
        # `encodeURIComponent` escapes `+`, `:` and their kin as well, and `encodeURI` doesn't.
        safe = pick.choice(["!*'()", "!*'();/?:@&=+$,#"])

        def encode(piece):
            for _ in range(times):
                piece = quote(piece, safe=safe)
            return piece

        return _change_some(url, [span for span in _pieces(url) if _ESCAPE.search(url, *span)], encode, pick)

    return damage


def _mojibake(stretch):
    """UTF-8 read as Windows-1252, and left raw or escaped as it was."""
    if not stretch.isascii():
        return "".join(bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in stretch.encode())
    letters = unquote(stretch)
    return stretch if "\ufffd" in letters else _component(_mojibake(letters))


def _html_escaped(url, pick):
    return url.replace("&", pick.choice(["&amp;", "&#038;", "&amp;amp;"]))


def _json_escaped(url, pick):
    """As PHP writes slashes and Go ampersands. Half of the writers escape what isn't ASCII."""
    return json.dumps(url, ensure_ascii=pick.random() < 0.5)[1:-1].replace("/", r"\/").replace("&", r"\u0026")


def _defanged(url, pick):
    return re.sub(r"^http(s?://[^/?#]*)", lambda start: "hxxp" + start[1].replace(".", "[.]"), url)


def _padded(url, pick):
    return pick.choice(["", " ", "\t"]) + url + pick.choice(" \n\xa0")


def _invisible(url, pick):
    at = pick.randrange(1, len(url))
    return url[:at] + pick.choice("\u200b\u200e\ufeff\xad\u2060\n") + url[at:]


class Kind(NamedTuple):
    damage: Callable[[str, random.Random], str]
    prepare: Callable[[str, random.Random], str] = _with_phrase  # for a link with nothing to hit


KINDS = {
    "double encoding": Kind(_encoded_again(1)),
    "triple encoding": Kind(_encoded_again(2)),
    "whole link encoded": Kind(lambda url, pick: _component(url)),
    "mojibake": Kind(_at(_NON_ASCII, _mojibake)),
    "HTML escapes": Kind(_html_escaped),
    "JSON escapes": Kind(_json_escaped),
    "defanged": Kind(_defanged),
    "raw spaces": Kind(_at(_SPACE, unquote)),
    "stray percent": Kind(_at(_LITERAL_PERCENT, unquote)),
    "white space around": Kind(_padded),
    "invisible character": Kind(_invisible),
    "raw password": Kind(_at(_PASSWORD, unquote), _with_password),
}


class Outcomes(NamedTuple):
    """Shares of the damaged links, which add up to 1."""

    restored: float  # exactly
    left: float  # as it was, or refused
    changed: float  # into something else, which is the harmful outcome


def _repaired(text):
    try:
        return urlchips.repair(text).output
    except urlchips.Refusal:
        return text


@cache
def _needs_no_repair(url):
    return _repaired(url) == url


def damaged_links(kind, urls):
    """Pairs of a healthy link and its damaged form. Links that repair changes as they are don't count."""
    damage, prepare = KINDS[kind]
    for url in filter(_needs_no_repair, urls):
        # A seed for each link, so that it gets the same damage in a sample as in the whole corpus.
        pick, healthy = random.Random(f"{kind} {url}"), url
        for _ in range(_MOST_TRIES):
            if (damaged := damage(healthy, pick)) != healthy:
                yield healthy, damaged
                break
            healthy = prepare(url, pick)


def outcomes(kind, urls, step=1):
    counts = Counter()
    for healthy, damaged in damaged_links(kind, urls[::step]):
        result = _repaired(damaged)
        counts["restored" if result == healthy else "left" if result == damaged else "changed"] += 1
    return Outcomes(*(counts[name] / counts.total() for name in Outcomes._fields))


def restored_share(kind, urls, step=1):
    return outcomes(kind, urls, step).restored


def changed_though_undamaged(urls):
    """The corpus has links with HTML's and LaTeX's escapes, which are damage."""
    return [url for url in urls if "&amp;" not in url and "\\%" not in url and not _needs_no_repair(url)]
