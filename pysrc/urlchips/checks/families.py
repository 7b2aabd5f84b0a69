"""All the checks, which are imported family by family as they are needed."""

from collections.abc import Iterator, Sequence
from functools import cache
from importlib import import_module

from urlchips.checks import rules
from urlchips.checks.check import Check, Use


def family(name: str) -> list[Check]:
    module = import_module(f"{rules.__name__}.{name}")
    records = (value for value in vars(module).values() if isinstance(value, Check))
    return [record for record in records if record.find.__module__ == module.__name__]


def every_check() -> Iterator[Check]:
    return (check for name in rules.FAMILIES for check in family(name))


@cache
def check_for(code: str) -> Check:
    for check in every_check():
        if check.code == code:
            return check
    raise KeyError(code)


@cache
def checks_for(use: Use) -> Sequence[Check]:
    names = (name for name, uses in rules.FAMILIES.items() if use in uses)
    return tuple(check for name in names for check in family(name) if use in check.uses)
