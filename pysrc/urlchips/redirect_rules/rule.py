"""A rule, and the requests that it answers.

A source with a query matches that query alone, and goes first. One without matches any, and passes it on.
"""

from typing import NamedTuple

from urlchips.redirect_rules.addresses import Address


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
    target: Address | None  # None for a page that is gone
    status: str


class Rules(NamedTuple):
    by_key: dict[Key, Rule]
    origins: set[tuple[str, str]]  # the hosts and ports that the sources name

    def matching(self, site: str, address: Address) -> Rule | None:
        _, _, _, path, query, _ = address.normal()
        return self.by_key.get(Key(site, path, query, False)) or self.by_key.get(Key(site, path, None, True))

    def is_ours(self, address: Address) -> bool:
        return not address.host or (address.site, address.port) in self.origins

    def after(self, rule: Rule, at: Address | None) -> Rule | None:
        """The rule that a browser meets next, once `rule` has sent it to `at`."""
        return self.matching(at.site or rule.key.site, at) if at and self.is_ours(at) else None
