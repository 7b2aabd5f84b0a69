"""The checks for each use, and which of them a text triggers.

Most links trigger none or one. So the triggers' patterns are joined into gates, and those behind
a gate are tried one by one only where it opens. A set of checks is the bits of a number.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, cached_property, lru_cache
from importlib import import_module
from typing import TYPE_CHECKING

from urlchips.checks.check import Check, Use
from urlchips.codec.characters import PADDING
from urlchips.codec.decoding import decode

if TYPE_CHECKING:
    from urlchips.checks.subject import Subject

# The modules that hold checks, and the uses that they serve. Encode needn't import the rest.
# Within a stage, repair follows this order, and then that of each module.
FAMILIES = {
    "text": Use.ENCODE | Use.URL,
    "placeholders": Use.DECODE | Use.URL,
    "backslashes": Use.URL,
    "transport": Use.URL,
    "surroundings": Use.URL,
    "credentials": Use.URL,
    "passwords": Use.URL,
    "paths": Use.URL,
    "layers": Use.DECODE | Use.URL,
    "nested": Use.DECODE | Use.URL,
    "escapes": Use.DECODE | Use.URL,
    "mojibake": Use.DECODE | Use.URL,
    "spaces": Use.URL,
    "syntax": Use.URL,
    "delimiters": Use.URL,
    "plus": Use.URL,
    "lookalikes": Use.URL,
    "signatures": Use.URL,
    "secrets": Use.URL,
    "separators": Use.URL,
    "trackers": Use.URL,
    "campaigns": Use.URL,
    "wrappers": Use.URL,
}
# A browser takes this host and port as they are, so the WHATWG parser has nothing to add.
_PLAIN_START = re.compile(
    r"https?://((?:[a-zA-Z0-9_-]{1,63}\.){1,8}[a-zA-Z]{2,63})(?::[0-9]{1,4})?(?![^/?#])([^?#]*)"
)
_NAME = re.compile("[?&;]([^=?&;#]*)")
_TOKEN = re.compile(r"\\.|\[(?:\\.|[^\]])+\]|[()|]")
_FIRST_CHARACTER = re.compile(r"(?:\\\W|[^\\\[(.])(?![*+?{])")
_GUARDS = {"%": "(?![89A-F][0-9A-F])"}  # Most escapes are of letters, for which `Trigger.decoded` is.
_LONG_TEXT, _LONG_NAME, _CACHED_NAMES = 4000, 200, 4096


def family(name: str) -> list[Check]:
    module = import_module(f"urlchips.checks.rules.{name}")
    records = (value for value in vars(module).values() if isinstance(value, Check))
    return [record for record in records if record.find.__module__ == module.__name__]


def every_check() -> Iterator[Check]:
    return (check for name in FAMILIES for check in family(name))


@cache
def check_for(code: str) -> Check:
    for check in every_check():
        if check.code == code:
            return check
    raise KeyError(code)


def _joined(patterns: Iterable[str]) -> str:
    """One pattern for any of them, in which the alternatives that start alike share their first character."""
    rests: dict[str, list[str]] = {}
    for alternative in dict.fromkeys(each for pattern in patterns for each in _alternatives(pattern)):
        first = _FIRST_CHARACTER.match(alternative)
        rests.setdefault(first[0] if first else "", []).append(alternative[first.end() if first else 0 :])
    return "|".join(f"{first}{_GUARDS.get(first, '')}(?:{'|'.join(rest)})" for first, rest in rests.items())


def _alternatives(pattern: str) -> Iterator[str]:
    depth = start = 0
    for token in _TOKEN.finditer(pattern):
        depth += (token[0] == "(") - (token[0] == ")")
        if token[0] == "|" and not depth:
            yield pattern[start : token.start()]
            start = token.end()
    yield pattern[start:]


class _Gate:
    """Its patterns are compiled when first needed, which spares the page's start."""

    def __init__(self, patterns: Sequence[str]) -> None:
        self._sources = {1 << index: pattern for index, pattern in enumerate(patterns) if pattern}
        self._patterns: list[tuple[int, re.Pattern[str]]] = []
        self.bits = sum(self._sources)

    @cached_property
    def opens(self) -> Callable[[str], object]:
        return re.compile(_joined(self._sources.values()) or "(?!)").search

    def passed(self, text: str) -> int:
        self._patterns = self._patterns or [
            (bit, re.compile(_joined([each]))) for bit, each in self._sources.items()
        ]
        return sum([bit for bit, pattern in self._patterns if pattern.search(text)])


class Suite:
    def __init__(self, checks: Sequence[Check]) -> None:
        self.checks = checks
        triggers = [check.trigger for check in checks]
        self._typed = _Gate([trigger.typed for trigger in triggers])
        self._unusual = _Gate([trigger.unusual for trigger in triggers])
        self._decoded = _Gate([trigger.decoded for trigger in triggers])
        self._page = _Gate([trigger.page for trigger in triggers])
        self._always = _bits([not any(trigger) for trigger in triggers])
        self._odd_start = _bits([trigger.odd_start for trigger in triggers]) | self._page.bits
        self._named = _bits([trigger.name is not None for trigger in triggers])
        self._long = _bits([trigger.longer_than is not None for trigger in triggers])
        self._short = min((trigger.longer_than for trigger in triggers if trigger.longer_than), default=0)
        self._excuses = [(1 << at, trigger.unless) for at, trigger in enumerate(triggers) if trigger.unless]
        self._by_name = lru_cache(maxsize=_CACHED_NAMES)(self._for_name)
        self._by_bits = lru_cache(maxsize=256)(self._for_bits)

    def triggered(self, subject: "Subject") -> Sequence[Check]:
        text, bits = subject.text, self._always
        start = _PLAIN_START.match(text)
        is_usual = text.isascii() and text.isprintable()
        may_be_padded = not is_usual or " " in text
        if (start is None or may_be_padded) and subject.extent.around:
            return self.checks  # The triggers would look at the wrong start and end.
        if start is None or "xn--" in (host := start[1].lower()) or subject.setting.base is not None:
            bits |= self._odd_start
        elif self._page.opens(page := f".{host}{start[2].rstrip(PADDING) if may_be_padded else start[2]}"):
            bits |= self._page.passed(page)
        if self._typed.opens(text):
            bits |= self._typed.passed(text)
        if not is_usual and self._unusual.opens(text):
            bits |= self._unusual.passed(text)
        if not is_usual or "%" in text:
            decoded = decode(text)
            if not decoded.isascii() and self._decoded.opens(decoded):
                bits |= self._decoded.passed(decoded)
        if len(text) * (1 if is_usual else 12) > self._short:  # A character takes at most four escapes.
            bits |= self._long
        names = _NAME.findall(text if start else "?" + text.lstrip(PADDING))  # a bare query
        if subject.setting.personal.remove or (len(text) > _LONG_TEXT and _would_flood_cache(names)):
            bits |= self._named
        else:
            for name in names:
                bits |= self._by_name(name)
        if bits:
            for bit, excuse in self._excuses:
                if bits & bit and excuse().match(text):
                    bits ^= bit
        return self._by_bits(bits)

    def _for_name(self, name: str) -> int:
        return _bits([bool(check.trigger.name and check.trigger.name(name)) for check in self.checks])

    def _for_bits(self, bits: int) -> Sequence[Check]:
        return tuple(check for index, check in enumerate(self.checks) if bits >> index & 1)


def _would_flood_cache(names: Sequence[str]) -> bool:
    return len(names) > _CACHED_NAMES // 2 or any(len(name) > _LONG_NAME for name in names)


def _bits(flags: Sequence[bool]) -> int:
    return sum(1 << index for index, flag in enumerate(flags) if flag)


@cache
def checks_for(use: Use) -> Sequence[Check]:
    names = (name for name, uses in FAMILIES.items() if use in uses)
    return tuple(check for name in names for check in family(name) if use in check.uses)


@cache
def url_suite() -> Suite:
    return Suite(checks_for(Use.URL))
