"""The rules as CSV, for a CMS or a CDN to import."""

from collections.abc import Iterator

from urlchips.lists.write.csv_text import csv_line
from urlchips.redirect_rules.notes import Notes
from urlchips.redirect_rules.plan import Plan


def lines(plan: Plan, _: Notes) -> Iterator[str]:
    yield "old,new,status\n"
    for _row, key, source, target, status in plan.rules:
        if plan.checks_hosts and not source.host:
            source = source._replace(scheme="https", host=key.site)
        yield csv_line((source.text(), target.text() if target else "", status), ",", "\n")
