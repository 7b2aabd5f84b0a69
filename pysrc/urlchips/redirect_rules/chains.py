"""Rules that lead to other rules: shortened as far as their statuses allow, and refused if they loop."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from urlchips.limits import Refusal
from urlchips.redirect_rules import statuses
from urlchips.redirect_rules.addresses import Address
from urlchips.redirect_rules.notes import Notes, named
from urlchips.redirect_rules.rule import Key, Rule, Rules

_MOST_HOPS = 50


class _Walk(NamedTuple):
    """How far a browser has come from a rule's source."""

    rule: Rule
    at: Address | None  # None once it was told that the page is gone
    passed: tuple[Rule, ...]  # the rules that took it there


def flattened(rules: Rules, notes: Notes) -> Iterator[Rule]:
    # Only a walk to the very end, whatever the statuses, finds each loop and each dead end.
    for (rule, last), (_, end) in zip(
        _ends(rules, lambda *_: True), _ends(rules, statuses.can_skip), strict=True
    ):
        if rule.target and not last:
            notes.add("to-gone", rule.row)
        elif rules.after(rule, end):
            notes.add("mixed-chain", rule.row)
        elif end != rule.target:
            notes.add("chain", rule.row)
        yield rule._replace(target=end, status=rule.status if end else statuses.GONE)


def _ends(rules: Rules, can_skip: Callable[[str, str], bool]) -> Iterator[tuple[Rule, Address | None]]:
    ends: dict[Key, Address | None] = {}  # where each rule leads in the end, so that no chain is walked twice
    for start in rules.by_key.values():
        # Each waits for the end of the one after it.
        walks = {} if start.key in ends else {start.key: _Walk(start, start.target, (start,))}
        while walks:
            rule, at, passed = walks[next(reversed(walks))]
            step = rules.after(rule, at)
            if at is None or step is None or not can_skip(rule.status, step.status):
                ends[rule.key] = walks.popitem()[1].at
            elif step.key in walks or step in passed:
                way = [each for walk in walks.values() for each in walk.passed]
                raise Refusal("redirect-loop", **named(each.row for each in way[way.index(step) :]))
            elif len(passed) > _MOST_HOPS:
                raise Refusal("redirect-hops", row=rule.row, limit=_MOST_HOPS)
            # With a query carried along, the chain may take another turn than the step's own.
            elif (carries := step.key.passes_query and at.query) or step.key in ends:
                target = step.target if carries else ends[step.key]
                if target is None and not can_skip(rule.status, statuses.GONE):
                    ends[rule.key] = walks.popitem()[1].at
                else:
                    walks[rule.key] = _Walk(rule, target and _after(at, step.key, target), (*passed, step))
            else:
                walks[step.key] = _Walk(step, step.target, (step,))
        yield start, ends[start.key]


def _after(at: Address, key: Key, target: Address) -> Address:
    """Where a browser is, once a rule has sent it from `at` to `target`."""
    if not target.host:
        target = target._replace(scheme=at.scheme, host=at.host, port=at.port)
    if key.passes_query and at.query:
        target = target._replace(query=at.query if target.query is None else f"{target.query}&{at.query}")
    return target._replace(fragment=at.fragment) if target.fragment is None else target
