"""Damage that a link suffers inside another format: HTML, JSON, an e-mail or a security report."""

import json
import re
from collections.abc import Iterator

from urlchips.checks.check import Spot, Stage, Trigger, check, spot
from urlchips.checks.layers import is_whole_link
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.codec.sets import HEX, SURROGATE
from urlchips.url.parts import trimmed

# Only references with their semicolon count: `&copy=2` and `&region=eu` are parameters.
_AMPERSAND = r"(?:amp(?:;|%3B)|#0*38;|#x0*26;)"
_ENTITY = re.compile(rf"(?i)&{_AMPERSAND}*(?:#0*(39|47|58|61|63)|#x0*(27|2F|3A|3D|3F));|&{_AMPERSAND}+")
_JSON_EVIDENCE = re.compile(rf"\\/|\\u{HEX}{{4}}")
_JSON_ESCAPE = re.compile(rf'\\[\\/"]|(?:\\u{HEX}{{4}})+')
_DEFANGED_SCHEME = re.compile(r"(?i)\s*(h(?:xx|\*\*|\[tt\])p|fxp)s?(?=\[?:)")
_DEFANGED_MARK = re.compile(r"(?i)[\[({](\.|dot)[\])}]|\[(://|:|/|@|at)\]")
_ENCLOSURES = ("<>", '""', "''", "()", "[]", "``", "“”", "„“", "‘’", "«»", "»«")
_SCHEMES = re.compile(r"(?i)\s*((?:(https?):?//)+)")
_UP_TO_PATH = re.compile(r"(?:[^/?#]*//)?[^/?#]*")


@check("json-escaped", "warning", Trigger(r"\\"), sure=Stage.TRANSPORT)
def json_escaped(subject: Subject) -> Iterator[Spot]:
    text = subject.text
    if "\\" not in text or not _JSON_EVIDENCE.search(text) or _is_json_value(text):
        return
    for match in _JSON_ESCAPE.finditer(text):
        meant = json.loads(f'"{match[0]}"')
        if not SURROGATE.search(meant):
            yield spot(*match.span(), meant, escape=excerpt(match[0]), meant=excerpt(meant))


def _is_json_value(text: str) -> bool:
    """Whether the first backslash is inside JSON that a parameter holds, where it belongs."""
    return bool(re.search(r'=(?:[{\[]|%7B|%5B)(?:"|%22)', text[: text.index("\\")]))


@check("html-escaped", "warning", Trigger("&(?i:amp[;%]|#)"), sure=Stage.TRANSPORT)
def html_escaped(subject: Subject) -> Iterator[Spot]:
    text = subject.text
    for match in _ENTITY.finditer(text):
        meant = chr(int(match[1]) if match[1] else int(match[2] or "26", 16))
        yield spot(*match.span(), meant, escape=excerpt(match[0]), meant=meant)


@check("defanged", "note", Trigger(odd_start=True), sure=Stage.TRANSPORT)
def defanged(subject: Subject) -> Iterator[Spot]:
    """Brackets in a query may be meant, so they count only if the scheme or host has them too."""
    text = subject.text
    scheme = _DEFANGED_SCHEME.match(text)
    if scheme:
        meant = "ftp" if len(scheme[1]) == 3 else "http"
        yield spot(*scheme.span(1), meant, mark=scheme[1], meant=meant)
    head = _UP_TO_PATH.match(text)
    if scheme or (head and _DEFANGED_MARK.search(head[0])):
        for match in _DEFANGED_MARK.finditer(text):
            meant = "." if match[1] else match[2].lower().replace("at", "@")
            yield spot(*match.span(), meant, mark=match[0], meant=meant)


@check("enclosed", "warning", Trigger(odd_start=True), sure=Stage.TRANSPORT)
def enclosed(subject: Subject) -> Iterator[Spot]:
    text = subject.text
    start, end = trimmed(text)
    marks = text[start : start + 1] + text[end - 1 : end]
    if marks in _ENCLOSURES and re.match("(?i)https?://", text[start + 1 : start + 9]):
        inside = text[start + 1 : end - 1]
        if not any(mark in inside for mark in marks):  # Else there may be several links.
            yield spot(start, end, inside, opening=marks[0], closing=marks[1])


@check("scheme-typo", "warning", Trigger(odd_start=True), sure=Stage.TRANSPORT)
def scheme_typo(subject: Subject) -> Iterator[Spot]:
    """`https//e.com`, and the `http://https://e.com` that a form makes of a pasted link."""
    start = _SCHEMES.match(subject.text)
    if start and start[1] != (meant := start[2] + "://"):
        yield spot(*start.span(1), meant, typed=excerpt(start[1]), meant=meant)


def is_disguised(subject: Subject) -> bool:
    """Whether the URL's structure is hidden, so that judging its parts would only mislead."""
    hiding = [defanged, scheme_typo]
    if subject.url.get("host") is None:
        hiding += [json_escaped, enclosed]
    return is_whole_link(subject.url) or any(any(check.find(subject)) for check in hiding)
