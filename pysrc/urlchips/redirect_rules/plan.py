"""Rows to rules that neither contradict nor follow each other.

A source with a query matches that query alone, and goes first. One without matches any, and passes it
on.
"""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from urlchips.codec.characters import PADDING, excerpt
from urlchips.files.remarks import Remark, listed
from urlchips.limits import Refusal
from urlchips.lists.table import Row, cell
from urlchips.redirect_rules.addresses import Address, read
from urlchips.redirect_rules.columns import Columns
from urlchips.redirect_rules.notes import Notes, named

_MOST_COPIES = 500_000  # of rules without a host, for each of the hosts
_MOST_HOPS = 50
_ENCODED_TWICE = re.compile("%25[0-9A-Fa-f]{2}")


class Key(NamedTuple):
    """The requests that a rule answers."""

    site: str
    path: str
    query: str | None
    passes_query: bool  # It then matches with any.


class Rule(NamedTuple):
    row: int
    key: Key
    source: Address
    target: Address


class Plan(NamedTuple):
    rules: list[Rule]  # in the table's order
    checks_hosts: bool


class _Pair(NamedTuple):
    row: int
    source: Address
    target: Address
    old: Address  # the same two in their normal forms
    new: Address


class _Rules(NamedTuple):
    by_key: dict[Key, Rule]
    origins: set[tuple[str, str]]  # the hosts and ports that the sources name

    def matching(self, site: str, address: Address) -> Rule | None:
        _, _, _, path, query, _ = address.normal()
        return self.by_key.get(Key(site, path, query, False)) or self.by_key.get(Key(site, path, None, True))

    def is_ours(self, address: Address) -> bool:
        return not address.host or (address.site, address.port) in self.origins


class Planner:
    """Takes each row, and then gives each of the `rules`. After that, its `plan` is complete."""

    def __init__(self, columns: Columns, notes: Notes) -> None:
        if columns.old == columns.new:
            raise Refusal("redirect-one-column")
        self.plan = Plan([], checks_hosts=False)
        self._columns, self._notes, self._is_empty = columns, notes, True
        self._pairs: list[_Pair] = []
        self._bad: dict[int, str] = {}

    def add(self, number: int, row: Row) -> None:
        old, new = (cell(row, column).strip(PADDING) for column in self._columns[:2])
        note = partial(self._notes.add, row=number)
        if not (old and new):
            if old or new:
                note("half")
            return
        self._is_empty = False
        source, target = read(old, note, is_target=False), read(new, note, is_target=True)
        if source is None or target is None:
            self._bad[number] = new if source else old
        elif source.fragment is not None:
            note("fragment")
        elif "%00" in source.path:
            note("null")
        else:
            if "|" in source.path:
                note("bar")
            if "*" in source.path:
                note("star")
            if _ENCODED_TWICE.search(target.path):
                note("twice")
            self._pairs.append(_Pair(number, source, target, source.normal(), target.normal()))

    def rules(self) -> Iterator[Rule]:
        notes, bad = self._notes, self._bad
        if bad:
            raise Refusal("redirect-address", **named(bad), first=excerpt(next(iter(bad.values()))))
        if self._is_empty:
            raise Refusal("redirect-none")
        origins = {(pair.source.site, pair.source.port) for pair in self._pairs if pair.source.host}
        sites, rules = sorted({site for site, _ in origins}), _Rules({}, origins)
        _gather(self._pairs, sites or [""], rules, notes)
        flat, checks_hosts = [], len(sites) > 1
        for rule in _flattened(rules, notes):
            # Were the target's host served by the same rules, they would match again.
            if not rules.is_ours(rule.target):
                is_other_port = rule.target.site in sites
                if rules.matching(rule.target.site if is_other_port else rule.key.site, rule.target):
                    checks_hosts = bool(sites)
                    if is_other_port or not sites:
                        notes.add("elsewhere", rule.row)
            flat.append(rule)
            yield rule
        hosts = "hosts" if checks_hosts else "host" if sites else "no-host"
        notes.general.append(Remark(f"redirect-{hosts}", {"hosts": listed(sites)} if sites else {}))
        notes.general.append(Remark("redirect-query", {}))
        self.plan = Plan(flat, checks_hosts)


def _gather(pairs: list[_Pair], sites: list[str], rules: _Rules, notes: Notes) -> None:
    if sum(not pair.source.host for pair in pairs) * (len(sites) - 1) > _MOST_COPIES:
        raise Refusal("redirect-many-hosts", count=len(sites))
    selves: list[int] = []
    rivals: dict[Key, list[int]] = {}
    claimed: dict[Key, Rule] = {}
    for row, source, target, old, new in pairs:
        for site in [source.site] if source.host else sites:
            stays = old.path == new.path and rules.is_ours(target) and target.site in ("", site)
            if stays and old.query == new.query:
                is_same_origin = (source.scheme, source.port) == (target.scheme, target.port)
                if source.host and target.host and not is_same_origin:
                    notes.add("scheme", row)
                elif source.host or not target.host or len(sites) == 1:
                    selves.append(row)
                continue  # Else a path moves to one of the hosts, which needs no rule for it.
            key = Key(site, old.path, old.query, passes_query=old.query is None)
            # A rule that adds a query to its own path must not match the result.
            rule = Rule(row, key._replace(passes_query=False) if stays else key, source, target)
            first = claimed.setdefault(key, rule)
            if first is rule:
                rules.by_key[rule.key] = rule
                if rule.key != key:
                    notes.add("bare", row)
            elif _is_same_target(first.target.normal(), new, site):
                notes.add("repeated", row)
            else:
                rivals.setdefault(key, [first.row]).append(row)
    if selves:
        raise Refusal("redirect-self", **named(selves))
    if rivals:
        key, rows = next(iter(rivals.items()))
        address = excerpt(claimed[key].source.text())
        every = named(row for rows in rivals.values() for row in rows)
        raise Refusal("redirect-conflict", **every, address=address, first=named(rows)["rows"])


def _is_same_target(one: Address, other: Address, site: str) -> bool:
    if bool(one.host) == bool(other.host):
        return one == other
    here = {"scheme": "", "host": "", "port": ""}
    return site in (one.site, other.site) and one._replace(**here) == other._replace(**here)


class _Walk(NamedTuple):
    """How far a browser has come from a rule's source."""

    rule: Rule
    at: Address
    passed: tuple[Rule, ...]  # the rules that took it there


def _flattened(rules: _Rules, notes: Notes) -> Iterator[Rule]:
    ends: dict[Key, Address] = {}  # where each rule leads in the end, so that no chain is walked twice
    for start in rules.by_key.values():
        # Each waits for the end of the one after it.
        walks = {} if start.key in ends else {start.key: _Walk(start, start.target, (start,))}
        while walks:
            rule, at, passed = walks[next(reversed(walks))]
            step = rules.matching(at.site or rule.key.site, at) if rules.is_ours(at) else None
            if step is None:
                ends[rule.key] = walks.popitem()[1].at
            elif step.key in walks or step in passed:
                way = [each for walk in walks.values() for each in walk.passed]
                raise Refusal("redirect-loop", **named(each.row for each in way[way.index(step) :]))
            elif len(passed) > _MOST_HOPS:
                raise Refusal("redirect-hops", row=rule.row, limit=_MOST_HOPS)
            # With a query carried along, the chain may take another turn than the step's own.
            elif (carries := step.key.passes_query and at.query) or step.key in ends:
                notes.add("chain", rule.row)
                target = step.target if carries else ends[step.key]
                walks[rule.key] = _Walk(rule, _after(at, step.key, target), (*passed, step))
            else:
                walks[step.key] = _Walk(step, step.target, (step,))
        yield start._replace(target=ends[start.key])


def _after(at: Address, key: Key, target: Address) -> Address:
    """Where a browser is, once a rule has sent it from `at` to `target`."""
    if not target.host:
        target = target._replace(scheme=at.scheme, host=at.host, port=at.port)
    if key.passes_query and at.query:
        target = target._replace(query=at.query if target.query is None else f"{target.query}&{at.query}")
    return target._replace(fragment=at.fragment) if target.fragment is None else target
