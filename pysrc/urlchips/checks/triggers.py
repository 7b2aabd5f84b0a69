"""Which checks a link triggers. Most trigger none or one. A set of checks is the bits of a number."""

import re
from collections.abc import Callable, Sequence
from functools import cache, lru_cache
from itertools import count

from urlchips.checks.check import Check, Signs, Use, as_pattern
from urlchips.checks.families import checks_for
from urlchips.codec.characters import PADDING
from urlchips.codec.decoding import decode
from urlchips.codec.sets import compiled
from urlchips.patterns import regex

# A browser takes this host and port as they are, so the WHATWG parser has nothing to add.
_PLAIN_START = regex(
    r"https?://((?:[a-zA-Z0-9_-]{1,63}+\.){1,8}+[a-zA-Z]{2,63}+)(?::[0-9]{1,4})?(?![^/?#])([^?#]*)"
)
_NAME = regex("[?&;]([^=?&;#]*)")
_LONG_TEXT, _LONG_NAME, _CACHED_NAMES, _FEW = 4000, 200, 4096, 50


class _Gate:
    """One kind of signs, of each check in turn. They are tried one by one only if any may be there."""

    def __init__(self, signs: Sequence[Signs]) -> None:
        self._patterns = [
            (regex(each), 1 << at) for at, each in enumerate(signs) if each and isinstance(each, str)
        ]
        # For each sign of the tables, what may follow it, and the checks that are then triggered.
        self._by_sign: dict[str, dict[str, int]] = {}
        for at, table in enumerate(signs):
            for sign, following in () if isinstance(table, str) else table.items():
                bits = self._by_sign.setdefault(sign, {})
                bits[following] = bits.get(following, 0) | 1 << at
        self.opens: Callable[[str], object] = self._open_at_first
        self._turns = count()

    def _open_at_first(self, _: str) -> bool:
        """The joint pattern takes longer to compile than a few links do without it."""
        if next(self._turns) == _FEW:
            self.opens = self._joint()
        return True

    def _joint(self) -> Callable[[str], object]:
        tables = as_pattern({sign: "|".join(following) for sign, following in self._by_sign.items()})
        patterns = [pattern.pattern for pattern, _ in self._patterns]
        # A flag or a group would mean something else in a joint pattern.
        can_join = all(each.flags == re.UNICODE and not each.groups for each in map(compiled, patterns))
        return re.compile("|".join(filter(None, [*patterns, tables])) if can_join else "").search

    def passed(self, text: str) -> int:
        found = sum([bit for pattern, bit in self._patterns if pattern.search(text)])
        for sign, tried in self._by_sign.items():
            if sign in text:
                for following, bits in tried.items():
                    if _after(sign, following)(text):
                        found |= bits
        return found


@cache
def _after(sign: str, following: str) -> Callable[[str], object]:
    return re.compile(as_pattern({sign: following})).search


class Triggers:
    def __init__(self, checks: Sequence[Check]) -> None:
        self.checks = checks
        triggers = [check.trigger for check in checks]
        self._typed = _Gate([trigger.typed for trigger in triggers])
        self._unusual = _Gate([trigger.unusual for trigger in triggers])
        self._decoded = _Gate([trigger.decoded for trigger in triggers])
        self._page = _Gate([trigger.page for trigger in triggers])
        self._sites = [
            (each.sites, each.name_on_sites, 1 << at) for at, each in enumerate(triggers) if each.sites
        ]
        self._labels = {label for sites, _, _ in self._sites for label in sites}
        self._always = _bits([not any(trigger) for trigger in triggers])
        self._odd_start = _bits([bool(each.odd_start or each.page or each.sites) for each in triggers])
        self._named = _bits([trigger.name is not None for trigger in triggers])
        self._long = _bits([trigger.longer_than is not None for trigger in triggers])
        self._short = min((trigger.longer_than for trigger in triggers if trigger.longer_than), default=0)
        self._excuses = [(1 << at, regex(each.unless)) for at, each in enumerate(triggers) if each.unless]
        self._by_name = lru_cache(maxsize=_CACHED_NAMES)(self._for_name)
        self._by_bits = lru_cache(maxsize=256)(self._for_bits)

    def triggered(
        self, text: str, is_relative: bool, has_own_names: bool, is_visible: bool = False
    ) -> Sequence[Check]:
        """For a text that is all link. Any name may be one of the user's own.

        One that `is_visible` has no white space and no control character, which spares a few steps.
        """
        bits, start = self._always, _PLAIN_START.match(text)
        # A query may stand alone.
        names = _NAME.findall(text, start.end(1)) if start else _NAME.findall("?" + text.lstrip(PADDING))
        is_usual = is_visible and text.isascii()
        if start is None or is_relative or "xn--" in (host := start[1].lower()):
            bits |= self._odd_start
        else:
            page = f".{host}{start[2] if is_usual else start[2].rstrip(PADDING)}"
            if self._page.opens(page):
                bits |= self._page.passed(page)
            if not self._labels.isdisjoint(labels := host.split(".")):
                bits |= self._for_site(labels, page, names)
        if self._typed.opens(text):
            bits |= self._typed.passed(text)
        if not is_usual and self._unusual.opens(text):
            bits |= self._unusual.passed(text)
        if (not is_usual or "%" in text) and not (decoded := decode(text)).isascii():
            bits |= self._decoded.passed(decoded) if self._decoded.opens(decoded) else 0
        if len(text) * (1 if is_usual else 12) > self._short:  # A character takes at most four escapes.
            bits |= self._long
        if has_own_names or (len(text) > _LONG_TEXT and _would_flood_cache(names)):
            bits |= self._named
        else:
            for name in names:
                bits |= self._by_name(name)
        if not bits:
            return ()
        for bit, excuse in self._excuses:
            if bits & bit and excuse.match(text):
                bits ^= bit
        return self._by_bits(bits)

    def _for_site(self, labels: Sequence[str], page: str, names: Sequence[str]) -> int:
        bits = 0
        for sites, is_wanted, bit in self._sites:
            for label in sites.keys() & labels:
                if compiled(sites[label]).search(page) and (not is_wanted or any(map(is_wanted, names))):
                    bits |= bit
        return bits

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
