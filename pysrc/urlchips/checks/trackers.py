"""Finding and removing tracking parameters, where that can't break the link."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import cycle
from typing import NamedTuple

from urlchips.checks.check import Shown, Spot, Trigger, check, spot
from urlchips.checks.finding import Phrase, apply_fixes
from urlchips.checks.personal import DEFAULTS, Personal, matches
from urlchips.checks.subject import Subject
from urlchips.checks.tracker_rules import NEEDS_RECIPIENT, RULES, Rule
from urlchips.checks.wrappers import carries_query_openly, wrapped
from urlchips.codec.characters import excerpt
from urlchips.codec.decoding import decode
from urlchips.url.editing import removals
from urlchips.url.parts import Url, is_on_site
from urlchips.url.query import ANY_AMPERSAND, TABLES, Param, slots

_LONGEST_NAME = 300
OWN_RULE = Rule("", "personal", "")
_BY_BEGINNING: dict[str, list[tuple[str, Rule]]] = {}
for _rule in RULES:
    for _pattern in _rule.names.lower().split():
        _BY_BEGINNING.setdefault(_pattern[:2], []).append((_pattern, _rule))


class _Name(NamedTuple):
    """What a name as typed says by itself. A list has the same few names in many rows."""

    plain: str
    quoted: str
    rules: tuple[Rule, ...]


@lru_cache(maxsize=4096)
def _name(typed: str) -> _Name:
    plain = decode(typed).lower()
    rules = tuple(rule for pattern, rule in _BY_BEGINNING.get(plain[:2], ()) if matches(plain, pattern))
    return _Name(plain, excerpt(typed), rules)


def rule_for(url: Url, param: Param, personal: Personal = DEFAULTS) -> Rule | None:
    """The rule that calls this parameter a tracker, whether or not the user keeps it."""
    name, _, rules = _name(param.name[:_LONGEST_NAME])
    if personal.remove and name and any(matches(name, pattern) for pattern in personal.remove):
        return OWN_RULE
    for rule in rules:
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
    return any(matches(_name(param.name[:_LONGEST_NAME]).plain, pattern) for pattern in personal.keep)


def is_untouchable(subject: Subject) -> bool:
    url = subject.url
    if url.scheme in ("data", "javascript"):
        return True
    return subject.signature is not None or (wrapped in subject.checks and carries_query_openly(url))


@check(
    "tracker",
    "note",
    Trigger(name=lambda typed: bool(_name(typed[:_LONGEST_NAME]).rules)),
    shown=Shown.USUAL | Shown.BY_NAME,
)
def trackers(subject: Subject) -> Iterator[Spot]:
    url, personal = subject.url, subject.setting.personal
    for table in TABLES if "#" in url.text else TABLES[:1]:
        params = slots(url, table, ANY_AMPERSAND)
        doomed = {
            param.slot: rule
            for param in params
            if (rule := rule_for(url, param, personal)) and not (personal.keep and is_kept(param, personal))
        }
        if not doomed or is_untouchable(subject):
            continue
        # Where only trackers are left, they share one fix, which takes the `?` along.
        for (slot, rule), fix in zip(doomed.items(), cycle(removals(params, doomed))):
            _, start, end, typed, _ = params[slot]
            variant, name = "" if rule.owner else "personal", _name(typed[:_LONGEST_NAME]).quoted
            yield spot(start, end, fix, variant, name=name, owner=rule.owner, purpose=_purpose(rule.purpose))


@cache
def _purpose(name: str) -> Phrase:
    return Phrase(f"purpose.{name}")


def clean(subject: Subject) -> str:
    """The text without its trackers."""
    return apply_fixes(subject.text, subject.found(trackers)) if trackers in subject.checks else subject.text
