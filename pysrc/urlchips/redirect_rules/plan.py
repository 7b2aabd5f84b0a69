"""Moves to rules that neither contradict nor follow each other."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from urlchips.codec.characters import excerpt
from urlchips.files.remarks import Remark, listed
from urlchips.limits import Refusal
from urlchips.redirect_rules.addresses import Address
from urlchips.redirect_rules.chains import flattened
from urlchips.redirect_rules.moves import Move
from urlchips.redirect_rules.notes import Notes, named
from urlchips.redirect_rules.rule import Key, Rule, Rules

_MOST_COPIES = 500_000  # of rules without a host, for each of the hosts


class Plan(NamedTuple):
    rules: list[Rule]  # in the table's order
    checks_hosts: bool


class Planner:
    """Iterate over it to make the rules. Then its `plan` is complete."""

    def __init__(self, moves: Sequence[Move], notes: Notes) -> None:
        self.plan = Plan([], checks_hosts=False)
        self._moves, self._notes = moves, notes

    def __iter__(self) -> Iterator[Rule]:
        notes = self._notes
        origins = {(move.source.site, move.source.port) for move in self._moves if move.source.host}
        sites, rules = sorted({site for site, _ in origins}), Rules({}, origins)
        _gather(self._moves, sites or [""], rules, notes)
        flat, checks_hosts = [], len(sites) > 1
        for rule in flattened(rules, notes):
            # Were the target's host served by the same rules, they would match again.
            if rule.target and not rules.is_ours(rule.target):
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


def _gather(moves: Sequence[Move], sites: list[str], rules: Rules, notes: Notes) -> None:
    if sum(not move.source.host for move in moves) * (len(sites) - 1) > _MOST_COPIES:
        raise Refusal("redirect-many-hosts", count=len(sites))
    selves: list[int] = []
    rivals: dict[Key, list[int]] = {}
    claimed: dict[Key, Rule] = {}
    for row, source, target, status in moves:
        old, new = source.normal(), target and target.normal()
        for site in [source.site] if source.host else sites:
            stays = new is not None and old.path == new.path and rules.is_ours(new) and new.site in ("", site)
            if new and stays and old.query == new.query:
                is_same_origin = (old.scheme, old.port) == (new.scheme, new.port)
                if old.host and new.host and not is_same_origin:
                    notes.add("scheme", row)
                elif old.host or not new.host or len(sites) == 1:
                    selves.append(row)
                continue  # Else a path moves to one of the hosts, which needs no rule for it.
            key = Key(site, old.path, old.query, passes_query=old.query is None)
            # A rule that adds a query to its own path must not match the result.
            rule = Rule(row, key._replace(passes_query=False) if stays else key, source, target, status)
            first = claimed.setdefault(key, rule)
            if first is rule:
                rules.by_key[rule.key] = rule
                if rule.key != key:
                    notes.add("bare", row)
            elif _is_same_target(first.target and first.target.normal(), new, site):
                notes.add("repeated" if first.status == status else "two-statuses", row)
            else:
                rivals.setdefault(key, [first.row]).append(row)
    if selves:
        raise Refusal("redirect-self", **named(selves))
    if rivals:
        key, rows = next(iter(rivals.items()))
        address = excerpt(claimed[key].source.text())
        every = named(row for rows in rivals.values() for row in rows)
        raise Refusal("redirect-conflict", **every, address=address, first=named(rows)["rows"])


def _is_same_target(one: Address | None, other: Address | None, site: str) -> bool:
    if one is None or other is None or bool(one.host) == bool(other.host):
        return one == other
    here = {"scheme": "", "host": "", "port": ""}
    return site in (one.site, other.site) and one._replace(**here) == other._replace(**here)
