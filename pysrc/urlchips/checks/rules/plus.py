"""A `+` that will be read as a space where a plus is meant, and the reverse in `mailto:`."""

import re
from collections.abc import Iterator
from itertools import pairwise

from urlchips.checks.check import Shown, Spot, Trigger, check, spot
from urlchips.checks.rules import object_stores
from urlchips.checks.subject import Subject
from urlchips.codec.decoding import decode
from urlchips.patterns import regex
from urlchips.url.parts import Url
from urlchips.url.query import ANY_AMPERSAND, Param, slots
from urlchips.url.scan.marks import SEARCHES

_BASE64 = regex(r"(?P<digits>[A-Za-z0-9+/]{16,})(?P<padding>(?:=|%3[Dd]){0,2})")
_ADDRESS = regex(r"[\w.-]+(?:\+[\w.-]+){1,2}(?:@|%40)[\w-]+(?:\.[\w-]+)+")
_TIME_ZONE = regex(r"(?i)[T ]\d\d(?::|%3A)?\d\d(?:(?::|%3A)?\d\d(?:\.\d+)?)?(\+)\d\d(?::|%3A)?\d\d\Z")
_PHONE = regex(r"\+[1-9]\d{7,14}")
_SPACE = regex(" |%20")
_PLUSES = regex(r"(?P<plus>\++)")
_PLUS_IN_A_NAME = regex(
    r"""(?ix)
    (?: (?<![a-z0-9]) (?: c | g | clang | notepad | libstdc | libc ) (?= \+\+ )
      | \d\.\d{1,9} (?= \+ (?: build | cu\d | cpu | rocm | dfsg | deb\d | git | ubuntu ) )    # a version
      | T\d\d (?: (?: : | %3A )? \d\d ){1,2} (?: \.\d{1,9} )? (?= \+ [01]\d (?: : | %3A )? [034][05] )
    )
    (?P<plus> \+\+? )
    """
)
_OFFSET = r"\d\d(?::|%(?:25)?3|\d[\d%])"  # of a time zone, or the start of a phone number
_MAY_BE_A_PLUS = {
    "+": _OFFSET,
    " ": "",
    "@": "",
    "%": f"40|3[Dd]|20{_OFFSET}",
    "=": r"(?=[A-Za-z0-9+/]{16})(?=[a-z+/]*+[A-Z0-9])[A-Za-z0-9/]*+\+",  # Base64, unlike words
}
_IN_A_BUCKET = dict.fromkeys(object_stores.LABELS, r"\+")


@check("plus-as-space", "warning", Trigger(_MAY_BE_A_PLUS, sites=_IN_A_BUCKET), shown=Shown.EACH)
def plus_as_space(subject: Subject) -> Iterator[Spot]:
    url = subject.url
    if "+" in url.path and url.is_web:
        yield from _in_key(url, is_signed=subject.signature is not None)
    for param in slots(url, "query", ANY_AMPERSAND):
        if param.value and "+" in param.value:
            yield from _in_mail(param) if url.scheme == "mailto" else _in_form(param)
        elif param.value and _SPACE.search(param.value) and url.scheme != "mailto":
            yield from _already_lost(param)


def _in_key(url: Url, *, is_signed: bool) -> Iterator[Spot]:
    """S3 hands out links with `+` for a space, so a plus needs a sign. With a `%2B`, the writer knew."""
    store = object_stores.kind(url.hostname)
    if store is None or "%2B" in url.path.upper():
        return
    for name in re.compile("[^/]+").finditer(url.text, *url.span("path")):
        has_other_spaces = _SPACE.search(name[0])
        for run in (_PLUSES if has_other_spaces else _PLUS_IN_A_NAME).finditer(name[0]):
            start, end = (name.start() + at for at in run.span("plus"))
            fix = None if is_signed else "%2B" * (end - start)
            yield spot(start, end, fix, store, severity=None if store == "s3" else "note")


def _already_lost(param: Param) -> Iterator[Spot]:
    """A space where only a plus makes sense. A first name before an address is no such place."""
    value = decode(param.value or "")
    zone, whole = _TIME_ZONE.search("+".join(value[-60:].rsplit(" ", 1))), value.replace(" ", "+")
    is_padded = whole.endswith("=") and bool(re.search(" |%3[Dd]", param.value or ""))
    is_address = "mail" in param.name.lower() and whole.islower() and _ADDRESS.fullmatch(whole)
    if zone or is_address or (is_padded and _is_base64(whole)):
        spaces = list(_SPACE.finditer(param.value or ""))
        for space in spaces[-1:] if zone else spaces:
            yield spot(param.value_start + space.start(), param.value_start + space.end(), "%2B", "lost")


def _in_form(param: Param) -> Iterator[Spot]:
    value, at = param.value or "", param.value_start
    if zone := _TIME_ZONE.search(value[-60:]):
        at = param.end - len(zone.string) + zone.start(1)
        yield spot(at, at + 1, "%2B", "zone")
        return
    is_free = param.name.lower() in SEARCHES
    kinds = {"phone": _PHONE.fullmatch(value), "address": not is_free and _ADDRESS.fullmatch(value)}
    variant = next(filter(kinds.get, kinds), "")
    if variant or _is_base64(value):
        for plus in re.finditer(r"\+", value):
            yield spot(at + plus.start(), at + plus.end(), "%2B", variant)


def _is_base64(value: str) -> bool:
    """Words are short, and seldom change case or go over to digits in the middle."""
    match = _BASE64.fullmatch(value)
    if not match:
        return False
    digits = match["digits"]
    padding = len(match["padding"].upper().replace("%3D", "="))
    sample = digits[:400]
    jumps = sum(a.isalnum() and b.isalnum() and _kind(a) != _kind(b) for a, b in pairwise(sample))
    if padding and (len(digits) + padding) % 4 == 0:
        return jumps >= len(sample) / 5
    has_both_cases = not sample.isupper() and not sample.islower()
    return has_both_cases and jumps >= len(sample) * 0.4 and len(sample) >= 8 * sample.count("+")


def _kind(char: str) -> int:
    return char.isdigit() + 2 * char.isupper()


def _in_mail(param: Param) -> Iterator[Spot]:
    """Where there is a `%20` as well, the writer knew."""
    value = param.value or ""
    if param.name.lower() in ("subject", "body") and "%20" not in value and " " not in value:
        for plus in re.finditer(r"(?<=[^+])\+(?=[^+])", value):
            if not (value[plus.start() - 1].isdigit() and value[plus.end()].isdigit() and len(value) < 8):
                yield spot(param.value_start + plus.start(), param.value_start + plus.end(), "%20", "mailto")
