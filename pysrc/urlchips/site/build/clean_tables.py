"""What Clean's early answer (`clean-answer.js`) knows, all of it taken from the tables that Python goes by.

The script repeats only the removal of trackers. Of every other check it has just the trigger, and gives
no answer for a link that shows one. So a new check or table row is respected without a change here.
"""

import re
from collections.abc import Iterable
from itertools import chain

from urlchips.checks.check import Check, Use, as_pattern
from urlchips.checks.families import checks_for
from urlchips.checks.rules.campaigns.names import START
from urlchips.checks.rules.secrets.search import SHAPE_PREFIXES
from urlchips.checks.rules.secrets.shapes import SHAPES, WITH_INFIX
from urlchips.checks.rules.secrets.tables import IN_PATHS, NAMED
from urlchips.checks.rules.trackers.exceptions import NEEDED, Needed
from urlchips.checks.rules.trackers.hosts import MAIN_LABEL
from urlchips.checks.rules.trackers.rule import Rule
from urlchips.checks.rules.trackers.table import PATH_RULES, RULES
from urlchips.redaction.values import HEADERS
from urlchips.site.build.js_patterns import translated
from urlchips.url import signatures
from urlchips.url.parts import COUNTRY

# What these have to say of a tracker goes with the tracker, so only the result must be free of their signs.
_OF_THE_RESULT = ("secret", "plus-as-space")
# A trigger's `name` is a function, which can't be exported. For each, a pattern for at least those names.
_NAMES = {
    "signed": rf"\A(?:{'|'.join(sorted(signatures.NAMES - {'s'}))})\Z|sig(?:nature)?\Z",
    "campaign-mistake": rf"\A{START}",
    "secret": rf"\A(?!s\Z)(?:{'|'.join([*(rule.name for rule in NAMED), *HEADERS.values()])})s*\Z",
}
# Clean searches its result as a text too, where a key may stand anywhere.
_SECRETS_IN_A_TEXT = (
    f"(?<![A-Za-z0-9])(?:{'|'.join(shape.prefix + shape.rest for shape in (*SHAPES, *WITH_INFIX))})",
    f"(?<![\\w.-])(?=[\\w.~+/-]{{11}})(?:{SHAPE_PREFIXES})",
    *(rule.before + rule.value for rule in IN_PATHS),
)


def tables() -> dict[str, object]:
    checks = [check for check in checks_for(Use.URL) if check.code != "tracker"]
    names = {check.code: _NAMES[check.code] for check in checks if check.trigger.name}
    return {
        "rules": [_rule(rule) for rule in RULES],
        "pathRules": [_rule(rule) for rule in PATH_RULES],
        "needed": [_needed(needed) for needed in NEEDED],
        "country": translated(COUNTRY.pattern),
        "mainLabel": translated(MAIN_LABEL.pattern),
        "longest": min(check.trigger.longer_than for check in checks if check.trigger.longer_than),
        "ofInput": _signs(check for check in checks if check.code not in _OF_THE_RESULT),
        "ofResult": _signs(check for check in checks if check.code in _OF_THE_RESULT),
        "decoded": _any_of([*(as_pattern(check.trigger.decoded) for check in checks), *_SECRETS_IN_A_TEXT]),
        "signatures": translated(names.pop("signed")),
        "words": _any_of(names.values()),
    }


def _signs(checks: Iterable[Check]) -> dict[str, str]:
    """The other kinds of sign are in no link that the script takes."""
    triggers = {check.code: check.trigger for check in checks}
    if unconditional := [code for code, trigger in triggers.items() if not any(trigger)]:
        raise SystemExit(f"Clean's early answer can't tell when {unconditional} has nothing to say.")
    pages = ((as_pattern(trigger.page), *trigger.sites.values()) for trigger in triggers.values())
    return {
        "typed": _any_of(as_pattern(trigger.typed) for trigger in triggers.values()),
        "page": _any_of(chain.from_iterable(pages)),
    }


def _any_of(patterns: Iterable[str]) -> str:
    return translated("|".join(dict.fromkeys(filter(None, patterns))))


def _rule(rule: Rule) -> list[str]:
    pairs = (each.partition("=") for each in rule.beside.split())
    beside = "|".join(f"{re.escape(name)}={value}" for name, _, value in pairs)
    patterns = rule.path, beside and f"[?&](?i:{beside})", rule.value and rf"\A(?:{rule.value})"
    return _row(rule.names, rule.sites, patterns)


def _needed(needed: Needed) -> list[str]:
    """One that goes by a purpose gets the names of that purpose."""
    of_purpose = " ".join(rule.names for rule in RULES if rule.purpose == needed.purpose)
    patterns = needed.link, needed.value and rf"\A(?:{needed.value})\Z"
    return _row(of_purpose or needed.names, needed.sites, patterns)


def _row(names: str, sites: str, patterns: Iterable[str]) -> list[str]:
    row = [names.lower(), sites, *map(translated, patterns)]
    while not row[-1]:
        row.pop()
    return row
