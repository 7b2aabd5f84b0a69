"""Every link inside a link, wrapped or nested, for the checks that judge where it leads."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from urlchips import limits
from urlchips.checks.check import Trigger, as_pattern
from urlchips.checks.rules.layers import units
from urlchips.checks.rules.nested import MAY_NEST, held_link
from urlchips.checks.rules.wrappers import WRAPPING, next_hop
from urlchips.patterns import regex
from urlchips.url.parts import Span, Url, split

# For a check of hosts: the link's own is unusual, or it may hold another link.
ANY_HOST = Trigger(MAY_NEST, odd_start=True, sites=WRAPPING)
_MAY_NEST = regex(as_pattern(MAY_NEST))
MOST_LINKS = 100  # An international host takes long to convert.


class Inner(NamedTuple):
    span: Span  # the stretch of the outermost link that holds it
    url: Url


@lru_cache(maxsize=1)  # Two checks ask in turn.
def inner_links(url: Url) -> tuple[Inner, ...]:
    """From the outside in, up to `MOST_LINKS` and as deep as wrappers are opened."""
    return tuple(islice(_by_depth(url), MOST_LINKS))


def _by_depth(url: Url) -> Iterator[Inner]:
    waiting: deque[tuple[Url, Span | None, int]] = deque([(url, None, 1)])
    while waiting:
        outer, place, depth = waiting.popleft()
        for target, span in _held(outer).items():
            inner = Inner(place or span, split(target))
            yield inner
            if depth < limits.DEPTH:
                waiting.append((inner.url, inner.span, depth + 1))


def _held(url: Url) -> dict[str, Span]:
    """A wrapper leads to its target alone. Any other link may lead to each link among its values."""
    held: dict[str, Span] = {}
    for unit in units(url) if _MAY_NEST.search(url.text) else ():
        if target := held_link(unit):
            held.setdefault(target, (unit.start, unit.start + len(unit.text)))
    if hop := next_hop(url):
        return {hop.target: held.get(hop.target, (url.span("path")[0], url.extent[1]))}
    return held
