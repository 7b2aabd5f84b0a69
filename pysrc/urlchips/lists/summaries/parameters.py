"""Every parameter name in a list, and the campaign values that are spelled in several ways."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from urlchips.checks.rules.secrets.search import fits, rules_for
from urlchips.checks.rules.secrets.tables import Named
from urlchips.checks.rules.trackers.matching import rule_for
from urlchips.checks.subject import Subject
from urlchips.codec.decoding import decode
from urlchips.lists.pipeline import Worked
from urlchips.patterns import regex
from urlchips.url.query import SESSION_IN_PATH, Param, plus_mode
from urlchips.url.scan.parameters import parameters_of

_EXAMPLES = 3
_CAMPAIGN = regex(r"(?i)(?:utm|mtm|pk)_")
_SEPARATORS = regex(r"[\s_.+-]+")


@dataclass(frozen=True, slots=True)
class Parameter:
    """A name, the number of `rows` that have it, and of its distinct `values`. All is decoded."""

    name: str
    rows: int
    values: int
    tracker: bool
    session: bool
    examples: list[str]


@dataclass(frozen=True, slots=True)
class Spelling:
    """Values that differ only in case or separators, in order of appearance, and how often each occurs."""

    name: str
    values: list[str]
    counts: list[int]


@dataclass(slots=True)
class _Seen:
    rows: list[int] = field(default_factory=list)
    values: Counter[str] = field(default_factory=Counter)
    is_tracker: bool = False
    is_session: bool = False


@lru_cache(maxsize=4096)
def _session_rules(name: str) -> tuple[Named, ...]:
    return tuple(rule for rule in rules_for(name[-80:]) if rule.kind == "session")


def _parameters(text: str) -> Iterator[tuple[str, str, bool, bool]]:
    """Each name and value, decoded, and whether it is a tracker, or a session's id."""
    if "?" not in text and ";" not in text:
        return
    url = Subject(text).url
    mode, params = plus_mode(url), parameters_of(url, "query")
    if ";" in text and (found := SESSION_IN_PATH.search(url.path)):
        params = [Param(0, 0, 0, found[1], found[2]), *params]
    for param in params:
        if param.name:
            name, value = decode(param.name, mode), decode(param.value or "", mode)
            rules = _session_rules(name) if value else ()
            is_session = bool(rules) and any(fits(rule, value[:400]) for rule in rules)
            yield name, value, rule_for(url, param) is not None, is_session


class Inventory:
    """Of the inputs, before cleaning took any."""

    def __init__(self) -> None:
        self._seen: dict[str, _Seen] = {}

    @staticmethod
    def prepare(row: Worked) -> None:
        row.parameters = list(_parameters(row.result.input)) if row.result and not row.result.refusal else ()

    def add(self, row: Worked) -> None:
        if row.parameters is None:
            self.prepare(row)
        for name, value, is_tracker, is_session in row.parameters or ():
            seen = self._seen.get(name) or self._seen.setdefault(name, _Seen())
            if not seen.rows or seen.rows[-1] != row.number:
                seen.rows.append(row.number)
            seen.values[value] += 1
            seen.is_tracker |= is_tracker
            seen.is_session |= is_session

    def rows_with(self, name: str) -> list[int]:
        return self._seen[name].rows if name in self._seen else []

    def parameters(self) -> list[Parameter]:
        """Most rows first."""
        found = []
        for name, seen in sorted(self._seen.items(), key=lambda item: -len(item[1].rows)):
            counts, examples = (len(seen.rows), len(seen.values)), list(islice(seen.values, _EXAMPLES))
            found.append(Parameter(name, *counts, seen.is_tracker, seen.is_session, examples))
        return found

    def spellings(self) -> list[Spelling]:
        """Only of campaigns, whose values analytics counts apart. Elsewhere, case may be meant."""
        found = []
        for name, seen in self._seen.items():
            alike: dict[str, list[str]] = {}
            for value in seen.values if _CAMPAIGN.match(name) else ():
                alike.setdefault(_SEPARATORS.sub("", value).casefold(), []).append(value)
            several = (values for key, values in alike.items() if key and len(values) > 1)
            found += [Spelling(name, values, [seen.values[value] for value in values]) for values in several]
        return found
