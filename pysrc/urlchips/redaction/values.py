"""What a name gives away of its value, once it is known where that starts and ends."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

from urlchips.checks.rules.secrets.search import is_stand_in, kind_of, rules_for, words_of
from urlchips.patterns import regex
from urlchips.redaction.hits import Hit, hit
from urlchips.url.randomness import could_be_random, looks_random

Header = Literal["", "authorization", "cookie", "set-cookie"]
HEADERS: dict[Header, str] = {
    "authorization": "(?:.*_)?(?:authorization|authentication)(?:_header)?",
    "set-cookie": "(?:.*_)?set_?cookies?2?",
    "cookie": "(?:.*_)?cookies?(?:_header|_string)?",
}
_SCHEME = regex(r"\s*+(?P<scheme>[A-Za-z][\w-]{1,24}(?: ++|%20|\+|\Z))?")
_COOKIE = r"""(?:\A|(?<=[;\n{}]))\s*+(?P<name>[^\s=;"]{{1,200}}+)=(?P<value>(?:{})*+)"""
_COOKIES = regex(_COOKIE.format("", r"[^;\r\n]"))
# Several may be joined with commas, which a date has too.
_SET_COOKIES = regex(_COOKIE.format(",", r"[^;,\r\n]|,(?! ?[\w.-]++=)"))
_ATTRIBUTES = frozenset(
    "expires max-age domain path samesite priority version comment secure httponly".split()
)
# What a form's label, a schema, a program's object or an error message has in a secret's place.
_NO_SECRET = regex(
    r"""(?ix)
      required | optional | invalid | incorrect | wrong | missing | expired | empty | unset
    | nil | not | n/a | ok
    | string | str | text | bool(?:ean)? | number | int(?:eger)? | object | bearer | basic | include | omit
    | filtered | protected | masked | same-origin | (?-i: Passwor[dt] | Token | Secret ) :?
    | (?: com | org | java | android ) \. [a-z]+ \. .* | (?-i: [A-Za-z]+ (?: ,? [ ] [a-z]+ ){3,} \. )
    | (?: can't | cannot | must | is | ist | muss ) [ ] .*
    | (?= .* [ ] ) [^0-9]* \b (?: passwor[dt] | kennwort | token | api [ ] key ) [^0-9]*
    """
)


@lru_cache(maxsize=4096)
def header_of(name: str) -> Header:
    words = words_of(name)
    return next((header for header, pattern in HEADERS.items() if re.fullmatch(pattern, words)), "")


@lru_cache(maxsize=16384)
def is_telling(name: str) -> bool:
    return len(name) <= 80 and bool(header_of(name) or rules_for(name) or rules_for(name.rstrip("sS")))


def under(name: str, value: str) -> Iterator[Hit]:
    if not value or not is_telling(name) or ("-" in name and value.lower() == name.lower()):
        return
    header = header_of(name)
    if header == "authorization":
        yield from _credentials(name, value)
    elif header:
        yield from cookies(value, is_set=header == "set-cookie")
    elif not is_stand_in(value) and not _NO_SECRET.fullmatch(value[:400]):
        kind = kind_of(name, value) or (kind_of(name.rstrip("sS"), value) if could_be_random(value) else None)
        start = len("Bearer ") if kind != "password" and value[:7].lower() == "bearer " else 0
        found = hit(value, start, len(value), kind or "token", name)
        if not is_stand_in(found.value):
            yield found if kind else found._replace(role="repeat")


def _credentials(name: str, value: str) -> Iterator[Hit]:
    """The scheme stays, as it tells the reader how the request signs in."""
    first = next(_SCHEME.finditer(value))
    is_scheme = first["scheme"] and (first.end() < len(value) or not could_be_random(value))
    found = hit(value, first.end() if is_scheme else 0, len(value.rstrip()), "token", name)
    is_sentence = re.fullmatch(r"(?!bearer|token)[a-z]++(?: [a-z]++)++\.?", value[:400])
    is_template = found.value.startswith("{{") and not looks_random(found.value)
    if not (
        is_sentence or is_template or is_stand_in(found.value) or _NO_SECRET.fullmatch(found.value[:400])
    ):
        yield found


def cookies(line: str, *, is_set: bool = False) -> Iterator[Hit]:
    if "=" not in line and looks_random(line) and " " not in line:
        yield hit(line, 0, len(line), "cookie")
    for pair in (_SET_COOKIES if is_set else _COOKIES).finditer(line):
        if pair["name"].lower() not in _ATTRIBUTES or not (is_set and pair.start()):
            yield from (
                each.moved(pair.start("value")) for each in cookie(pair["name"], pair["value"].rstrip())
            )


def cookie(name: str, value: str) -> Iterator[Hit]:
    """Nobody can tell which cookies sign in, so even `1` and `true` go."""
    is_quoted = len(value) > 1 and value[0] == value[-1] == '"'
    found = hit(value, is_quoted, len(value) - is_quoted, "cookie", name)
    if found.value and not (found.value.startswith(("REDACTED", "<", "{", "$")) and is_stand_in(found.value)):
        yield found
