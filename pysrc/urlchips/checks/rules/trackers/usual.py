"""The trackers of a usual link, in fewer steps. Most links of a list take this way.

It answers only where the names alone decide. `test_usual.py` holds that it says what `in_any_link` says.
"""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple

from urlchips.checks.check import Spot
from urlchips.checks.finding import Fix
from urlchips.checks.rules.trackers.hosts import listed
from urlchips.checks.rules.trackers.matching import LONGEST_NAME, SITES, about, known_name
from urlchips.patterns import regex
from urlchips.url.parts import Url

# Parameters in whose values no words can begin.
PLAIN_PAIRS = regex(r"(?:[a-z_]++=[A-Za-z0-9_%+=-]*+(?<!_)(?:&|#[A-Za-z0-9]*+\Z|\Z))++")


class _Verdict(NamedTuple):
    """On a name, wherever nothing else has a say."""

    details: Mapping[str, object] | None  # for the message, if it is a tracker
    sites: frozenset[str]  # that have a say
    has_a_say: Callable[[str], object]  # the rest of this link


@lru_cache(maxsize=4096)
def _verdict(typed: str) -> _Verdict | None:
    name = known_name(typed)
    if not name.rules:
        return None
    sites = name.sparing_sites | listed(" ".join(rule.sites for rule in name.rules))
    rule = next((rule for rule in name.rules if not rule.sites), None)
    if rule is None:
        return _Verdict(None, sites, lambda _: False)
    is_conditional = rule.path or rule.beside or rule.value
    return _Verdict(about(typed, rule), sites, (lambda _: True) if is_conditional else name.may_be_needed)


def in_usual_link(url: Url) -> list[Spot] | None:
    """For a link from `split_usual`. Nothing, if that takes a closer look."""
    text, here, (first, _) = url.text, SITES.of(url.hostname), url.span("query")
    found, start, kept_end = [], first, 0
    for pair in text[first:].split("&"):
        end, verdict = start + len(pair), _verdict(pair.partition("=")[0][:LONGEST_NAME])
        if not pair or (verdict and (not here.isdisjoint(verdict.sites) or verdict.has_a_say(text))):
            return None
        if verdict and verdict.details:
            found.append((start, end, verdict.details))
        else:
            kept_end = end
        start = end + 1
    if found and not PLAIN_PAIRS.fullmatch(text, found[0][0]):
        return None
    if not kept_end:  # The `?` goes too.
        whole = Fix(first - 1, len(text), "")
        return [Spot(start, end, whole, "", details) for start, end, details in found]
    # Each takes the `&` after it, or else the one before.
    return [
        Spot(
            start,
            end,
            Fix(start, end + 1, "") if end < kept_end else Fix(start - 1, end, ""),
            "",
            details,
        )
        for start, end, details in found
    ]
