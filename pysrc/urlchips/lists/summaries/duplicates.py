"""Rows that name the same address in any spelling, or nearly the same."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Literal, get_args

from urlchips import limits
from urlchips.lists.pipeline import Worked
from urlchips.patterns import regex
from urlchips.url.normal import normal_form

Leeway = Literal["scheme", "www", "slash", "order", "fragment"]
LEEWAYS: tuple[Leeway, ...] = get_args(Leeway)
Loose = frozenset[Leeway]
_WWW = regex(r"\A((?:[a-z]+:)?//(?:[^/?#@]*@)?)?www\.(?=[^./?#]+\.)")


def read_loose(names: Iterable[str]) -> Loose:
    """Each name may be several, with commas."""
    return frozenset(
        limits.check_choice("loose", name, LEEWAYS) for name in ",".join(names).replace(",", " ").split()
    )


def sameness(text: str, loose: Loose = frozenset()) -> str:
    """What two duplicates have in common."""
    normal = normal_form(text)
    if not loose:
        return normal
    rest, hash_mark, fragment = normal.partition("#")
    head, question_mark, query = rest.partition("?")
    if "scheme" in loose and head.startswith("http:"):
        head = "https:" + head.removeprefix("http:")
    if "www" in loose:
        head = _WWW.sub(r"\1", head)
    if "slash" in loose:
        head = head.removesuffix("/")
    if "order" in loose:  # That of one name's values is a list's order, and stays.
        query = "&".join(sorted(query.split("&"), key=lambda pair: pair.partition("=")[0]))
    return head + question_mark + query + ("" if "fragment" in loose else hash_mark + fragment)


def _prepare(loose: Loose, of_links: bool, row: Worked) -> None:
    if row.result and not row.result.refusal:
        row.sameness = sameness(row.result.output, loose) if of_links else row.result.output


class Duplicates:
    """Among the results. Unless they are `of_links`, only equal texts count."""

    def __init__(
        self, loose: Loose = frozenset(), *, of_links: bool = True, leaves_out: bool = False
    ) -> None:
        self.prepare, self._leaves_out = partial(_prepare, loose, of_links), leaves_out
        self._firsts: dict[str, int] = {}
        self.first_of: dict[int, int] = {}  # for each later row

    def add(self, row: Worked) -> None:
        if row.sameness is None:
            self.prepare(row)
        if row.sameness is not None:
            first = self._firsts.setdefault(row.sameness, row.number)
            if first != row.number:
                row.duplicate_of = self.first_of[row.number] = first
                row.is_left_out = self._leaves_out


def groups(first_of: Mapping[int, int]) -> list[list[int]]:
    """In the order of their first rows."""
    found: dict[int, list[int]] = {}
    for row, first in first_of.items():
        found.setdefault(first, [first]).append(row)
    return [found[first] for first in sorted(found)]
