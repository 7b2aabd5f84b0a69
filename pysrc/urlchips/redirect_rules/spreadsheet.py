"""The rules as CSV, for a CMS or a CDN to import."""

from collections.abc import Iterator

from urlchips.lists.write.writers import csv_lines
from urlchips.redirect_rules.notes import Notes
from urlchips.redirect_rules.plan import Plan


def lines(plan: Plan, status: str, _: Notes) -> Iterator[str]:
    def rows() -> Iterator[tuple[str, str, str]]:
        yield "old", "new", "status"
        for _, key, source, target in plan.rules:
            if plan.checks_hosts and not source.host:
                source = source._replace(scheme="https", host=key.site)
            yield source.text(), target.text(), status

    return csv_lines(rows(), ",", "\n")
