"""Doing one job to every row. A bad row is reported in its place, and never stops the rest."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from urlchips import limits, operations
from urlchips.checks import suites
from urlchips.checks.repair import repair
from urlchips.checks.trackers import DEFAULTS, Personal, clean
from urlchips.checks.wrappers import unwrap
from urlchips.lists.table import Row, Table, is_empty
from urlchips.operations import Result

ACTIONS = ("encode", "decode", "clean", "repair", "unwrap", "check")
# A row without one is words, such as a subheading, whose spaces are no damage.
_LINK_MARK = re.compile(r"[/?%=:]\S|\.\w|\[\.\]")
_UNREAD_BYTE = re.compile("[\udc80-\udcff]")


@dataclass(frozen=True, slots=True)
class Refused(Result):
    """In place of a row's result. Its output is empty."""

    refusal: limits.Refusal

    @property
    def is_gap(self) -> bool:
        """Whether there was just nothing in the row's URL cell, as often in an export."""
        return self.refusal.args == ("empty-cell",)


class Job(NamedTuple):
    actions: tuple[str, ...]
    mode: str = "component"
    charset: str = "utf-8"
    keep_escapes: bool = False
    crlf: bool = False
    layers: int | str = 1
    personal: Personal = DEFAULTS

    def run(self, text: str) -> Result:
        if "encode" in self.actions:
            return operations.encode(
                text, mode=self.mode, charset=self.charset, keep_escapes=self.keep_escapes, crlf=self.crlf
            )
        if "decode" in self.actions:
            return operations.decode(text, mode=self.mode, charset=self.charset, layers=self.layers)
        output = limits.check_length(text)
        # Damage can hide a wrapper, and a wrapper can hide damage and trackers.
        if "repair" in self.actions and _LINK_MARK.search(text):
            output = repair(output)
        if "unwrap" in self.actions and (target := unwrap(output)) != output:
            output = repair(target) if "repair" in self.actions else target
        if "clean" in self.actions:
            output = clean(output, self.personal)
        suite = suites.for_url(text, None, self.personal)
        return Result(text, output, tuple(suites.collect(suite)) if suite else ())


def attempt(operation: Callable[[str], Result], text: str) -> Result:
    """The result for one line of many, or the refusal in its place."""
    try:
        if not text.isascii() and (byte := _UNREAD_BYTE.search(text)):
            raise limits.Refusal("not-utf-8", byte=f"{ord(byte[0]) & 0xFF:02X}", position=byte.end())
        return operation(text)
    except limits.Refusal as refusal:
        return Refused(text, "", (), refusal)


def work(table: Table, job: Job) -> Iterator[tuple[Row, Result | None]]:
    """Each row with its result, which an empty row doesn't have."""
    for action in job.actions:
        limits.check_choice("do", action, ACTIONS)
    job.run("")  # A bad option is refused once, not in every row.
    if not table.has_urls and job.actions not in (("encode",), ("decode",)):
        raise limits.Refusal("no-urls")
    return _worked(table, job)


def _worked(table: Table, job: Job) -> Iterator[tuple[Row, Result | None]]:
    column = table.column
    for row in table.rows:
        text = row[column] if column < len(row) else ""
        if text.strip():
            yield row, attempt(job.run, text)
        elif is_empty(row):
            yield row, None
        else:
            yield row, Refused(text, "", (), limits.Refusal("empty-cell", name=table.names[column]))


def codes(result: Result) -> tuple[str, ...]:
    """The result's finding codes, each once. A refusal counts as `refused`."""
    if isinstance(result, Refused):
        return ("refused",)
    return tuple(dict.fromkeys([finding.code for finding in result.findings])) if result.findings else ()


def remarks(result: Result, lang: str = "en") -> str:
    """What goes into a row's `findings` cell."""
    if isinstance(result, Refused):
        return f"refused: {result.refusal.explain(lang)}"
    return " ".join(codes(result))
