"""Which rule of the tables calls a parameter a tracker, and whether its page needs it all the same."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from urlchips.checks.personal import DEFAULTS, Personal, matches
from urlchips.checks.rules.trackers.exceptions import NEEDED, Needed
from urlchips.checks.rules.trackers.hosts import Sites, listed
from urlchips.checks.rules.trackers.rule import Rule
from urlchips.checks.rules.trackers.table import FRAGMENT_RULES, PATH_RULES, RULES
from urlchips.codec.characters import excerpt
from urlchips.codec.decoding import decode
from urlchips.codec.sets import compiled
from urlchips.messages import Phrase
from urlchips.patterns import regex
from urlchips.url.parts import Url
from urlchips.url.query import Param
from urlchips.url.scan.marks import CLOSERS

LONGEST_NAME = 300
_LONGEST_LINK = 2000
_AFTER_NAME = regex(rf"[\s\\{re.escape(CLOSERS)}]")
SITES = Sites(each.sites for each in (*RULES, *PATH_RULES, *FRAGMENT_RULES, *NEEDED))
OWN_RULE = Rule("", "personal", "")
_BY_BEGINNING: dict[str, list[tuple[str, Rule]]] = {}
for _rule in RULES:
    for _pattern in _rule.names.lower().split():
        _BY_BEGINNING.setdefault(_pattern[:2], []).append((_pattern, _rule))


class Name(NamedTuple):
    """What a name as typed says by itself. A list has the same few names in many rows."""

    plain: str
    rules: tuple[Rule, ...]
    exceptions: tuple[Needed, ...]
    sparing_sites: frozenset[str]  # of the exceptions that name any
    may_be_needed: Callable[[str], object]  # in this link, by the others


@lru_cache(maxsize=4096)
def known_name(typed: str) -> Name:
    plain = decode(typed).lower().removesuffix("\\")  # A shell may escape the `=`.
    rules = tuple(rule for pattern, rule in _BY_BEGINNING.get(plain[:2], ()) if matches(plain, pattern))
    named = (
        each
        for each in (NEEDED if rules else ())
        if any(matches(plain, one) for one in each.names.lower().split())
    )
    exceptions = tuple(each for each in named if each.purpose in ("", *(rule.purpose for rule in rules)))
    sites = listed(" ".join(needed.sites for needed in exceptions))
    signs = tuple(needed.link for needed in exceptions if not needed.sites)
    return Name(plain, rules, exceptions, sites, _searching(signs))


@cache
def _searching(patterns: tuple[str, ...]) -> Callable[[str], object]:
    """The trackers of one link ask in turn."""
    search = re.compile("|".join(patterns)).search
    return lru_cache(maxsize=1)(lambda text: search(text[:_LONGEST_LINK].lower()))


def rule_for(url: Url, param: Param, personal: Personal = DEFAULTS) -> Rule | None:
    """The rule that calls this parameter a tracker, whether or not the user keeps it."""
    name = known_name(param.name[:LONGEST_NAME])
    return (
        _first_rule(name, url, param, personal, SITES.of(url.hostname))
        if name.rules or personal.remove
        else None
    )


def doomed_among(url: Url, params: Iterable[Param], personal: Personal) -> dict[int, Rule]:
    """The rule of each tracker that the user doesn't keep, by its slot."""
    doomed, here = {}, SITES.of(url.hostname)
    for param in params:
        name = known_name(param.name[:LONGEST_NAME])
        rule = _first_rule(name, url, param, personal, here) if name.rules or personal.remove else None
        if rule and not (personal.keep and is_kept(param, personal)):
            doomed[param.slot] = rule
    return doomed


def _first_rule(known: Name, url: Url, param: Param, personal: Personal, here: frozenset[str]) -> Rule | None:
    name, rules, exceptions, sparing_sites, may_be_needed = known
    if personal.remove and name and any(matches(name, pattern) for pattern in personal.remove):
        return OWN_RULE
    for rule in rules:
        if not (rule.sites or rule.path or rule.beside or rule.value) or _holds(rule, url, param, here):
            is_in_question = not sparing_sites.isdisjoint(here) or may_be_needed(url.text)
            return None if is_in_question and _is_needed(exceptions, url, param, here) else rule
    return None


def _holds(rule: Rule, url: Url, param: Param, here: frozenset[str]) -> bool:
    _, _, _, sites, path, beside, value = rule
    if sites and here.isdisjoint(listed(sites)):
        return False
    if path and not compiled(path).search(_head(url, "path")):
        return False
    if beside and not _any_name(beside).search(_head(url, "query")):
        return False
    return not value or bool(compiled(value).match((param.value or "")[:LONGEST_NAME]))


def _head(url: Url, part: str) -> str:
    """The start of the path, or of the query and all after it, which `&#038;` makes a fragment."""
    start, end = url.span(part)
    last = end if part == "path" or start < 0 else url.extent[1]
    return url.text[start : min(last, start + _LONGEST_LINK)]


@cache
def _any_name(names: str) -> re.Pattern[str]:
    pairs = (each.partition("=") for each in names.split())
    either = "|".join(rf"{re.escape(name)}\\?={value}" for name, _, value in pairs)
    return re.compile(rf"(?i)(?:\A|[?&;]|u0026)(?:{either})")


def _is_needed(exceptions: tuple[Needed, ...], url: Url, param: Param, here: frozenset[str]) -> bool:
    for _, sites, link, value, _ in exceptions:
        is_here = not sites or not here.isdisjoint(listed(sites))
        is_here = is_here and bool(not link or compiled(link).search(url.text[:_LONGEST_LINK].lower()))
        if is_here and (not value or compiled(value).fullmatch(param.value or "")):
            return True
    return False


def is_kept(param: Param, personal: Personal) -> bool:
    return any(matches(known_name(param.name[:LONGEST_NAME]).plain, pattern) for pattern in personal.keep)


def may_track(typed: str) -> bool:
    """On any site. A rule for certain sites is triggered by those."""
    return any(not rule.sites for rule in known_name(_AFTER_NAME.split(typed[:LONGEST_NAME])[0]).rules)


def named_in(rules: Sequence[Rule], url: Url, param: Param) -> Rule | None:
    here = SITES.of(url.hostname)
    return next((r for r in rules if param.name in r.names.split() and _holds(r, url, param, here)), None)


@lru_cache(maxsize=4096)
def about(typed: str, rule: Rule) -> Mapping[str, object]:
    return {"name": excerpt(typed), "owner": rule.owner, "purpose": Phrase(f"purpose.{rule.purpose}")}
