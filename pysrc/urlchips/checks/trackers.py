"""Finding and removing tracking parameters, where that can't break the link."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import compress
from operator import not_
from typing import NamedTuple

from urlchips.checks.finding import Finding, Phrase, found
from urlchips.checks.signatures import SIGNATURES, signature
from urlchips.checks.tracker_rules import NEEDS_RECIPIENT, RULES, Rule
from urlchips.checks.wrappers import carries_query_openly
from urlchips.codec.characters import excerpt
from urlchips.codec.decoding import decode
from urlchips.url.editing import removal, removals
from urlchips.url.parts import Url, is_on_site, split
from urlchips.url.query import ANY_AMPERSAND, TABLES, Param, slots
from urlchips.url.splice import apply_all


class Personal(NamedTuple):
    """A user's own names to keep and to remove, in lower case. Keeping wins."""

    keep: frozenset[str] = frozenset()
    remove: frozenset[str] = frozenset()

    @classmethod
    def of(cls, keep: Iterable[str], remove: Iterable[str]) -> "Personal":
        return cls(frozenset(map(str.lower, keep)), frozenset(map(str.lower, remove)))


DEFAULTS = Personal()
OWN_RULE = Rule("", "personal", "")
# A web link in visible ASCII, with no `#` and no `;`: so it has no fragment, padding or `&amp;`.
_PLAIN = re.compile(r'https?://[!"$-:<-~]{0,2000}')
_BY_BEGINNING: dict[str, list[tuple[str, Rule]]] = {}
for _rule in RULES:
    for _pattern in _rule.names.lower().split():
        _BY_BEGINNING.setdefault(_pattern[:2], []).append((_pattern, _rule))


@lru_cache(maxsize=1024)
def _rules_for(name: str) -> tuple[Rule, ...]:
    return tuple(rule for pattern, rule in _BY_BEGINNING.get(name[:2], ()) if matches(name, pattern))


def matches(name: str, pattern: str) -> bool:
    return name.startswith(pattern[:-1]) if pattern.endswith("*") else name == pattern


def plain_name(param: Param) -> str:
    return decode(param.name).lower()


def rule_for(url: Url, param: Param, personal: Personal = DEFAULTS) -> Rule | None:
    """The rule that calls this parameter a tracker, whether or not the user keeps it."""
    name = plain_name(param)
    if personal.remove and name and any(matches(name, pattern) for pattern in personal.remove):
        return OWN_RULE
    for rule in _rules_for(name[:100]):
        if rule.sites and not any(is_on_site(url.hostname, site) for site in rule.sites.split()):
            continue
        return None if rule.purpose == "recipient" and _needs_recipient(url, name) else rule
    return None


def _needs_recipient(url: Url, name: str) -> bool:
    page = url.text[:2000].lower()
    return any(
        re.search(pages, page) and (not names or name in names.split()) for pages, names in NEEDS_RECIPIENT
    )


def is_kept(param: Param, personal: Personal) -> bool:
    return any(matches(plain_name(param), pattern) for pattern in personal.keep)


def is_untouchable(url: Url) -> bool:
    return url.scheme in ("data", "javascript") or carries_query_openly(url) or bool(signature(url))


def _tables(url: Url, personal: Personal) -> Iterator[tuple[list[Param], dict[int, Rule]]]:
    """Each table that has trackers to remove, with their slots and rules."""
    for table in TABLES:
        params = list(slots(url, table, ANY_AMPERSAND))
        doomed = {
            param.slot: rule
            for param in params
            if (rule := rule_for(url, param, personal)) and not is_kept(param, personal)
        }
        if doomed and not is_untouchable(url):
            yield params, doomed


def trackers(url: Url, personal: Personal = DEFAULTS) -> Iterator[Finding]:
    if "?" not in url.text:
        return
    for params, doomed in _tables(url, personal):
        only_one = sum(param.end > param.start for param in params) == 1
        for slot, rule in doomed.items():
            param = params[slot]
            fix = removals(params, [slot])[0] if only_one else removal(params, slot, before=slot > 0)
            yield found(
                "tracker",
                param.start,
                param.end,
                fix,
                variant="" if rule.owner else "personal",
                name=excerpt(param.name),
                owner=rule.owner,
                purpose=Phrase(f"purpose.{rule.purpose}"),
            )


def clean(text: str, personal: Personal = DEFAULTS) -> str:
    """`text` without its trackers."""
    if "?" not in text:
        return text
    if _PLAIN.fullmatch(text) and "/v3/__" not in text:  # For most links of a list, the names decide.
        address, _, query = text.partition("?")
        pairs = query.split("&")
        goes = [_always_goes(pair.partition("=")[0], personal) for pair in pairs]
        if None not in goes:
            kept = list(compress(pairs, map(not_, goes)))
            return f"{address}?{'&'.join(kept)}" if any(kept) or True not in goes else address
    return clean_by_spans(split(text), personal)


def clean_by_spans(url: Url, personal: Personal = DEFAULTS) -> str:
    tables = _tables(url, personal)
    return apply_all(url.text, [splice for params, doomed in tables for splice in removals(params, doomed)])


@lru_cache(maxsize=1024)
def _always_goes(typed: str, personal: Personal) -> bool | None:
    """Whether a parameter of this name is removed. None where the rest of the link has a say."""
    param = Param(0, 0, 0, typed, None)
    rules = _rules_for(plain_name(param)[:100])
    if typed.lower() in SIGNATURES or any(rule.sites or rule.purpose == "recipient" for rule in rules):
        return None
    return bool(rule_for(split(""), param, personal)) and not is_kept(param, personal)
