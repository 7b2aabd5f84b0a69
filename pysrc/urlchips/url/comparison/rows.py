"""Two URLs side by side: a row for each part that differs, and for each parameter of a query that does.

A value that is a link is compared in the same way, so this module calls itself.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import partial, reduce
from typing import NamedTuple

from urlchips.codec.decoding import decode, peel
from urlchips.codec.encoding import encode
from urlchips.patterns import regex
from urlchips.url import normal
from urlchips.url.comparison import spellings, structures, wording
from urlchips.url.comparison.alignment import Pairing, aligned, out_of_order, typed
from urlchips.url.comparison.difference import Cause, Turn, missing
from urlchips.url.comparison.spellings import IN_ANY_TEXT, IN_PARTS, Explanation, explained
from urlchips.url.hosts import host_of
from urlchips.url.parts import PARTS, Span, Url
from urlchips.url.query import IN_FRAGMENT, Param, plus_mode, slots, table_span
from urlchips.url.scan.likeness import is_absolute

_DEEPEST = 6  # links and JSON within each other
_TABLES = {"query": "query", "fragment": IN_FRAGMENT}
_SPELLING = {kind: step for kind, step in IN_ANY_TEXT.items() if kind != "case"}
_PLAIN = regex(r"[\w.-]++=[\w.-]++", re.ASCII)
_LEGACY = "windows-1252"


class Row(NamedTuple):
    part: str
    name: str | None  # of the parameter, decoded
    first: str | None  # as typed
    second: str | None
    causes: Sequence[Cause]  # none where both are the same
    spans: tuple[Span | None, Span | None] = (None, None)  # of a parameter's values


def rows(one: Url, other: Url, depth: int = 0) -> Iterator[Row]:
    for part in PARTS:
        left, right = one.get(part), other.get(part)
        if left == right:
            continue
        listed = list(_parameters(one, other, part, depth)) if part in _TABLES else []
        matters = normal.normal_part(one, part) != normal.normal_part(other, part)
        causes = [cause for row in listed for cause in row.causes]
        if not causes or any(cause.matters for cause in causes) != matters:
            yield Row(part, None, left, right, _of_part(one, other, part))
            continue
        if left is None or right is None:
            yield Row(part, None, left, right, [Cause("missing", left, right)])
        yield from listed


def _of_part(one: Url, other: Url, part: str) -> list[Cause]:
    left, right = one.get(part), other.get(part)
    if part == "port":
        if normal.effective_port(one) == normal.effective_port(other):
            return [Cause("default-port", left, right, matters=False)]
        is_own = all(normal.normal_part(url, "port") is None for url in (one, other))
        is_known = all(normal.effective_port(url) for url in (one, other))  # Only a web scheme's default is.
        kind = "scheme-port" if is_own else "changed" if is_known else "missing"
        return [Cause(kind, left, right, variant="port")]
    if left is None or right is None:
        return [Cause("missing", left, right)]
    if found := explained(left, right, spellings.harmless(one, other, part), IN_PARTS.get(part, IN_ANY_TEXT)):
        dropped = wording.invisible(peel(left), peel(right)) if part == "host" else ()  # by a browser
        return [*(cause._replace(matters=False) for cause in dropped), *found]
    if part == "path":
        paths = (normal.normal_part(url, part) or "" for url in (one, other))
        return structures.in_paths(next(paths), next(paths), partial(_of_text, what="segment"))
    if part == "host":
        hosts = [host.unicode if (host := host_of(url)) else url.hostname for url in (one, other)]
        return wording.causes(hosts[0], hosts[1], part)
    return [Cause("other", left, right)] if part == "query" else _of_text(left, right, what=part)


def _of_text(left: str, right: str, *, what: str) -> list[Cause]:
    """Of two pieces as typed, in which a `+` is itself."""
    named = explained(left, right, ()) or _charsets(left, right, "component")
    return named or wording.causes(peel(left), peel(right), what)


def _charsets(left: str, right: str, mode: str) -> list[Cause]:
    for old, new in ((left, right), (right, left)):
        if "\ufffd" in decode(old) and decode(old, mode, _LEGACY) == decode(new, mode):
            return [Cause("charset", left, right)]
    return []


def _parameters(one: Url, other: Url, part: str, depth: int) -> Iterator[Row]:
    table = _TABLES[part]
    ours, theirs = slots(one, table), slots(other, table)
    if any(url.get(part) and not listed for url, listed in ((one, ours), (other, theirs))):
        return  # A fragment that is no pairs.
    slight = spellings.harmless(one, other, part)
    routes = [url.text[url.span(part)[0] : max(table_span(url, table)[0], 0)] for url in (one, other)]
    if ours and theirs and routes[0] != routes[1]:  # as in `#/route?a=1`
        causes = explained(routes[0], routes[1], slight) or _of_text(routes[0], routes[1], what=part)
        yield Row(part, None, one.get(part), other.get(part), causes)
    filled = [[param for param in side if param.end > param.start] for side in (ours, theirs)]
    pairings = aligned(
        filled[0], filled[1], lambda text: reduce(lambda done, each: each.first(done), slight, text)
    )
    names = [Counter(param.name for param in side) for side in filled]
    shuffled = out_of_order(pairings)
    compared = _Parameters(slight, (plus_mode(one), plus_mode(other)), depth)
    for pairing in pairings:
        param = (pairing.first or pairing.second)[0]
        first, second = _value_span(pairing.first), _value_span(pairing.second)
        values = first and one.text[slice(*first)], second and other.text[slice(*second)]
        if first and second:
            move = "repeat" if param.name in shuffled else "moved"
            causes = compared.causes(pairing) + [Cause("order", *values, variant=move)] * pairing.is_moved
        else:
            causes = [missing(*values, "repeat" if all(side[param.name] for side in names) else "param")]
        yield Row(part, decode(param.name, compared.modes[0]), *values, causes, (first, second))
    if filled[0] and filled[1] and len(ours) - len(filled[0]) != len(theirs) - len(filled[1]):
        sides = one.get(part), other.get(part)
        yield Row(part, None, *sides, [Cause("empty-parameter", *sides)])


def _value_span(run: Sequence[Param]) -> Span | None:
    return (run[0].value_start, run[-1].end) if run else None


class _Parameters(NamedTuple):
    """Compares the parameters of two queries."""

    slight: Sequence[Explanation]
    modes: tuple[str, str]  # in which each side is decoded
    depth: int

    def causes(self, pairing: Pairing) -> list[Cause]:
        one, other = pairing.first[0], pairing.second[0]
        left, right = ("&".join(map(typed, side)) for side in pairing[:2])
        if left == right:
            return []
        if one.name == other.name and _PLAIN.fullmatch(left) and _PLAIN.fullmatch(right):
            return _inside(one.value or "", other.value or "", self.depth)  # No spelling can explain it.
        is_split = (one.value is None) != (other.value is None) and peel(left) == peel(right)
        if is_split or len(pairing.first) != len(pairing.second):
            return [spellings.with_delimiters(Cause("escaped-delimiter", left, right))]
        if slight := explained(left, right, self.slight, {}):
            return slight
        found = [cause.behind(Turn("name")) for cause in self._names(one.name, other.name)]
        if (one.value or "") != (other.value or ""):
            return found + self._values(one.value or "", other.value or "")
        return found + [Cause("equals-sign", left, right)] * (one.value != other.value)

    def _names(self, left: str, right: str) -> list[Cause]:
        if left == right:
            return []
        named = explained(left, right, self.slight)
        if not named and left.replace("amp;", "") == right.replace("amp;", ""):
            return [Cause("changed", left, right, variant="amp")]
        return named or wording.causes(peel(left), peel(right), "name")

    def _values(self, left: str, right: str) -> list[Cause]:
        named = explained(left, right, self.slight, _SPELLING) or _charsets(left, right, self.modes[0])
        if named:
            return named
        first, second = _decoded(left, self.modes[0]), _decoded(right, self.modes[1])
        if first == second:  # such as `a+b%2Bc` and `a%20b%2bc`
            return [Cause("escaped-delimiter", left, right)]
        if _is_link(peel(first)) and _is_link(peel(second)) and _is_link(first) != _is_link(second):
            inner = (side if _is_link(side) else peel(side) for side in (first, second))
            return [Cause("double-encoded", left, right), *_inside(next(inner), next(inner), self.depth)]
        return _inside(first, second, self.depth)


def _decoded(value: str, mode: str) -> str:
    """Bytes that aren't UTF-8 stay escaped, or two different ones would read the same."""
    decoded = decode(value, mode)
    return peel(value.replace("+", encode(decode("+", mode)))) if "\ufffd" in decoded else decoded


def _is_link(text: str) -> bool:
    return is_absolute(text) or text.startswith("/")


def _inside(left: str, right: str, depth: int) -> list[Cause]:
    """Of two decoded values. Whatever differs in them matters, as they are data to the outer link."""
    if left == right:
        return []
    deeper: Callable[[str, str], list[Cause]] = partial(_inside, depth=depth + 1)
    found = structures.in_json(left, right, deeper) if depth < _DEEPEST else []
    is_padded = left != left.strip() or right != right.strip()
    if not found and depth < _DEEPEST and _is_link(left) and _is_link(right) and not is_padded:
        for row in rows(normal.parts_in(left), normal.parts_in(right), depth + 1):
            turn = Turn("part", row.part) if row.name is None else Turn("param", row.name)
            found += (
                cause.behind(turn)._replace(matters=True, is_in_value=cause.is_in_value or not cause.matters)
                for cause in row.causes
            )
    if not found and left.lower() == right.lower():
        return [Cause("case", left, right)]
    return found or wording.causes(left, right, "value")
