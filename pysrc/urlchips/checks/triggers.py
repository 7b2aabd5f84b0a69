"""Which checks a link triggers. Most trigger none or one. A set of checks is the bits of a number."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from urlchips.checks.check import Check, Signs, Use, as_pattern
from urlchips.checks.families import checks_for
from urlchips.codec.characters import PADDING
from urlchips.codec.decoding import decode
from urlchips.codec.sets import compiled
from urlchips.patterns import regex

# A browser takes this host and port as they are, so the WHATWG parser has nothing to add.
_PLAIN_START = regex(
    r"https?://((?:[a-zA-Z0-9_-]{1,63}\.){1,8}[a-zA-Z]{2,63})(?::[0-9]{1,4})?(?![^/?#])([^?#]*)"
)
_NAME = regex("[?&;]([^=?&;#]*)")
_LONG_TEXT, _LONG_NAME, _CACHED_NAMES = 4000, 200, 4096


class _Gate:
    """One kind of signs, of each check in turn. They are tried one by one only if any may be there."""

    def __init__(self, signs: Sequence[Signs]) -> None:
        self._each = [(re.compile(as_pattern(each)), 1 << at) for at, each in enumerate(signs) if each]
        self.bits = sum(bit for _, bit in self._each)
        tables = [each for each in signs if not isinstance(each, str)]
        joined = {
            sign: "|".join(dict.fromkeys(other[sign] for other in tables if sign in other))
            for table in tables
            for sign in table
        }
        patterns = [
            re.compile(each) for each in (*signs, as_pattern(joined)) if each and isinstance(each, str)
        ]
        # A flag or a group would mean something else in a joint pattern.
        can_join = all(each.flags == re.UNICODE and not each.groups for each in patterns)
        self.opens = re.compile("|".join(each.pattern for each in patterns) if can_join else "").search

    def passed(self, text: str) -> int:
        return sum([bit for pattern, bit in self._each if pattern.search(text)])


class Triggers:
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

    def triggered(self, text: str, is_relative: bool, has_own_names: bool) -> Sequence[Check]:
        """For a text that is all link. Any name may be one of the user's own."""
        bits, start = self._always, _PLAIN_START.match(text)
        is_usual = text.isascii() and text.isprintable()
        if start is None or is_relative or "xn--" in (host := start[1].lower()):
            bits |= self._odd_start
        else:
            path = start[2] if is_usual and " " not in text else start[2].rstrip(PADDING)
            bits |= self._page.passed(page) if self._page.opens(page := f".{host}{path}") else 0
        if self._typed.opens(text):
            bits |= self._typed.passed(text)
        if not is_usual and self._unusual.opens(text):
            bits |= self._unusual.passed(text)
        if (not is_usual or "%" in text) and not (decoded := decode(text)).isascii():
            bits |= self._decoded.passed(decoded) if self._decoded.opens(decoded) else 0
        if len(text) * (1 if is_usual else 12) > self._short:  # A character takes at most four escapes.
            bits |= self._long
        names = _NAME.findall(text if start else "?" + text.lstrip(PADDING))  # a query that stands alone
        if has_own_names or (len(text) > _LONG_TEXT and _would_flood_cache(names)):
            bits |= self._named
        else:
            for name in names:
                bits |= self._by_name(name)
        if bits:
            for bit, excuse in self._excuses:
                if bits & bit and compiled(excuse).match(text):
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
def url_triggers() -> Triggers:
    return Triggers(checks_for(Use.URL))
