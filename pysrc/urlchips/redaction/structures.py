"""Secrets in JSON, and in what Python and Ruby print like it, wherever in a text that stands.

It goes token by token and stops at the first that doesn't fit, so a HAR that was cut off is read up to there.
A hit never leaves its string, so what parsed before still does.
"""

import json
import re
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from urlchips.checks.rules.secrets.tables import REDACTED
from urlchips.patterns import regex
from urlchips.quoting import strings
from urlchips.quoting.fields import Part, Whole
from urlchips.redaction import values
from urlchips.redaction.hits import PAUSE, Hit, Search, lifted, moved

_STRING = r"""(?: " (?: [^"\\\r\n]++ | \\. )*+ " | ' (?: [^'\\\r\n]++ | \\. )*+ ' )"""
_TOKEN = regex(
    rf"""
    (?: [\s,]++ | //[^\r\n]*+ (?<= [^\r\n] ) (?= \r?\n \s*+ ["{{}}\]] ) | \.\.\. | … )*+
    (?: (?P<key> {_STRING} ) \s*+ (?: : | => ) \s*+ )?
    (?: (?: [bu]? (?P<string> {_STRING} ) | (?P<number> -?[0-9][0-9.eE+-]*+ )
          | true | false | null | True | False | None | nil )
        (?= \s*+ (?: [,\]}})] | \Z ) | [ \t]*+ (?: [\r\n] | // ) )
      | (?: \[\]string )? (?P<open> [\[{{(] ) | (?P<close> [\]}})] )
    )
    """,
    re.VERBOSE,
)


def _meaning(escape: str) -> str:
    if "\n" in escape:
        return "" if escape[0] == "\\" else " "
    return escape[1] if escape[1] in "' " else strings.JSON.meaning(escape.replace("\\x", "\\u00"))


# Besides JSON's escapes, a string may have Python's, and YAML may fold it over several lines.
_ESCAPING = replace(
    strings.JSON,
    escape=regex(strings.JSON.escape.pattern + r"|\\[' ]|\\x[0-9A-Fa-f]{2}|\\?\r?\n[ ]*+"),
    meaning=_meaning,
)
_BASE64 = regex(r"[A-Za-z0-9+/\\]{8,}+={0,2}")
# Members that say something of each other: `{"name": …, "value": …}`, `{"text": …, "encoding": "base64"}`.
_LABELS, _BODIES = ("name", "key", "type"), ("text", "data", "body")
_KEPT = frozenset((*_LABELS, *_BODIES, "value", "encoding", "opcode", "httponly", "samesite"))
# Members that are what their object is: `"password": {"first": …}`.
_INHERITING = frozenset("value values first second new old current confirm confirmation plain".split())
_NAME = regex(r"[\w.$-]++")
_WORDS = regex(r"[A-Za-z][a-z]*+(?:[_ -]?[A-Za-z][a-z]++)*+")
_TOKENS_AT_A_TIME = 50


class _Value(NamedTuple):
    start: int
    end: int
    text: str
    is_number: bool = False


@dataclass
class _Container:
    name: str
    is_array: bool
    are_cookies: bool  # its members, or those of its elements
    kept: dict[str, _Value] = field(default_factory=dict)
    count: int = 0
    last: str = ""  # of an array's elements


def search(text: str, at: int, name: str, inside: Search) -> Generator[Hit, None, int]:
    """In the value or the member that starts there, which may follow a `name`. It returns where that ends."""
    stack = [_Container(name, True, False)]
    tokens = 0
    while token := _TOKEN.match(text, at):
        if token["close"] and len(stack) == 1:
            break
        at, outer, tokens = token.end(), stack[-1], tokens + 1
        key = _freed(token["key"]) if token["key"] else ""
        if len(key) >= 20:
            yield from _placed(text, _Value(*token.span("key"), key), inside(key))
        if token["open"]:
            own = outer.name if not key or key.lower() in _INHERITING else key
            are_cookies = values.header_of(own) in ("cookie", "set-cookie")
            stack.append(_Container(own, token["open"] != "{", are_cookies))
        elif token["close"]:
            yield from _together(text, stack.pop(), inside)
        elif typed := token["string"] or (_may_matter(key, outer) and token["number"]):
            is_number = not token["string"]
            value = _Value(at - len(typed), at, typed if is_number else _freed(typed), is_number)
            yield from _member(text, outer, key, value, inside)
        if len(stack) == 1:
            break
        if not tokens % _TOKENS_AT_A_TIME:
            yield PAUSE.moved(at)
    for unclosed in stack:
        yield from _together(text, unclosed, inside)
    return at


def in_string(text: str, start: int, end: int, name: str, inside: Search) -> Iterator[Hit]:
    value = _Value(start, end, _freed(text[start:end]))
    return _placed(text, value, [*values.under(name, value.text), *inside(value.text)])


def _freed(string: str) -> str:
    if "\\" not in string:
        return string[1:-1]
    try:
        return str(json.loads(string))
    except ValueError:
        return _ESCAPING.free(string[1:-1])


def _may_matter(key: str, outer: _Container) -> bool:
    """Most numbers don't."""
    return not key or outer.are_cookies or key in _KEPT or key in _INHERITING or values.is_telling(key)


def _member(text: str, outer: _Container, key: str, value: _Value, inside: Search) -> Iterator[Hit]:
    lower, outer.count = key.lower(), outer.count + 1
    if lower in _KEPT:
        outer.kept[lower] = value
    elif outer.are_cookies and key:
        outer.kept[f"cookie {key}"] = value
    elif not key:
        yield from _placed(text, value, _after(outer.last, value.text, outer))
        outer.last = value.text
    if value.text and not _may_be_base64(lower, value):
        name = key if key and lower not in _INHERITING else outer.name
        name = name.removesuffix("s") if not key else name
        found = list(values.under(name, value.text)) if values.is_telling(name) else []
        if found := found if value.is_number else [*found, *inside(value.text)]:
            yield from _placed(text, value, found)


def _may_be_base64(key: str, value: _Value) -> bool:
    return key in _BODIES and not value.is_number and bool(_BASE64.fullmatch(value.text))


def _together(text: str, container: _Container, inside: Search) -> Iterator[Hit]:
    """What follows from several members, once all are known."""
    kept = container.kept
    if not kept:
        return
    is_encoded = any(
        key in kept and kept[key].text == how for key, how in (("encoding", "base64"), ("opcode", "2"))
    )
    for key in _BODIES:
        if (body := kept.get(key)) and _may_be_base64(key, body):
            whole = Hit(0, len(body.text), "random", key, body.text, role="base64")
            yield from _placed(text, body, [whole] if is_encoded else inside(body.text))
    label, value = next((kept[key] for key in _LABELS if key in kept), None), kept.get("value")
    if label and value:
        is_cookie = container.are_cookies or "httponly" in kept or "samesite" in kept
        yield from _placed(
            text, value, (values.cookie if is_cookie else values.under)(label.text, value.text)
        )
    elif container.are_cookies and not container.is_array:
        for key, each in kept.items():
            yield from _placed(text, each, values.cookie(key.removeprefix("cookie "), each.text))


def _after(before: str, value: str, outer: _Container) -> Iterator[Hit]:
    """An element may name the next one: `["X-Api-Key", "…"]`, unlike `["password", "email"]`."""
    if outer.count == 2 and outer.name.lower() == "auth":
        yield from values.under("password", value)
    elif outer.count == 2 and outer.name == "Cookie" and "=" not in before:
        yield from values.cookie(before, value)
    elif before in ("-u", "--user") and ":" in value:  # among a command's arguments
        yield from moved(values.under("password", value.partition(":")[2]), value.index(":") + 1)
    elif before in ("-b", "--cookie"):
        yield from values.cookies(value)
    elif (not outer.count % 2 or before.startswith("--")) and _NAME.fullmatch(before):
        is_another_name = _WORDS.fullmatch(value) and ("-" not in before or "-" in value)
        yield from () if is_another_name else values.under(before, value)


def _placed(text: str, value: _Value, hits: Iterable[Hit]) -> Iterator[Hit]:
    if value.is_number:
        return (each._replace(start=value.start, end=value.end, stand_in=f'"{REDACTED}"') for each in hits)
    if len(value.text) == value.end - value.start - 2:
        return moved(hits, value.start + 1)
    found = list(hits)
    return (
        lifted(found, Part(Whole(text), value.start + 1, value.end - 1, _ESCAPING), text)
        if found
        else iter(())
    )
