"""What the tab for a list or a table holds, beyond what it shares with that for a text."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, NamedTuple, Self

from urlchips.checks.personal import Personal
from urlchips.codec.decoding import decode
from urlchips.codec.encoding import encode
from urlchips.limits import Refusal
from urlchips.lists.summaries.duplicates import LEEWAYS, Loose
from urlchips.operations.base import Operation, Steps
from urlchips.operations.links import Drop
from urlchips.operations.tagging import SetTags, Tagging
from urlchips.redirect_rules.targets import TARGETS
from urlchips.tools.bulk.question import Question
from urlchips.tools.bulk.tab import BulkTab
from urlchips.tools.state import AnyState
from urlchips.tools.tab import Job
from urlchips.tools.tab_state import Link, passing
from urlchips.url.edit.campaign_tags import FIELDS
from urlchips.url.edit.editing import Change

if TYPE_CHECKING:  # It comes with a bundle.
    from urlchips.redirect_rules.conversion import Redirects


class RedirectChoices(NamedTuple):
    """What is left empty follows from the table."""

    server: str = next(iter(TARGETS))
    status: str = ""
    old: str = ""  # a column's index
    new: str = ""
    shown: str = ""  # "yes" or "no"


class RedirectRules(NamedTuple):
    job: Job | None = None  # that made them
    written: "Redirects | None" = None
    refusal: Refusal | None = None


@dataclass(frozen=True)
class ListState(BulkTab):
    is_for_tables = True

    loose: Loose = frozenset()
    against: int | None = None  # a column
    removed: frozenset[str] = frozenset()  # parameters
    utm: tuple[tuple[str, str], ...] = ()  # the campaign form's filled fields, in their order
    redirects: RedirectChoices = passing(RedirectChoices())
    redirect_rules: RedirectRules = passing(RedirectRules())

    def afresh(self) -> Self:
        tab = replace(super().afresh(), loose=frozenset(), against=None, removed=frozenset())
        return replace(tab, redirects=RedirectChoices(*self.redirects[:2]), redirect_rules=RedirectRules())

    def handed(self) -> Link | None:
        own = {
            "x-loose": ",".join(sorted(self.loose)),
            "x-against": "" if self.against is None else str(self.against),
            "x-removed": ",".join(map(encode, sorted(self.removed))),
        }
        shared = super().handed()
        return shared and {**shared, **own, **{f"x-{name}": value for name, value in self.utm}}

    def taking_over(self, link: Link) -> Self:
        against = link.get("x-against", "")[:6]
        loose = frozenset(name for name in LEEWAYS if name in link.get("x-loose", "").split(","))
        removed = frozenset(map(decode, filter(None, link.get("x-removed", "").split(","))))
        utm = tuple((name, value) for name in FIELDS if (value := link.get(f"x-{name}")))
        column = int(against) if against.isdecimal() else None
        return replace(super().taking_over(link), loose=loose, against=column, removed=removed, utm=utm)

    def operation(self, personal: Personal) -> Operation:
        """Tags come last, or cleaning would take them out again."""
        steps = super().operation(personal)
        if self.coding:
            return steps
        if self.removed:
            steps = Steps((steps, Drop(self.rules(personal), names=self.removed)))
        changes = tuple(Change("set", name, value) for name, value in self.utm if value.strip())
        return Tagging(steps, SetTags(changes=changes, keep_placeholders=True)) if changes else steps

    def question(self, state: AnyState) -> Question:
        return super().question(state)._replace(loose=self.loose, against=self.against)
