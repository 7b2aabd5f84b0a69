"""Links that mail filters and big sites put around a link, and that can be opened offline."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from urlchips import limits
from urlchips.checks.check import Shown, Spot, Trigger, check, on_sites, spot
from urlchips.checks.rules.secrets import Quotation
from urlchips.checks.rules.wrappers.table import SHORTENERS, WRAPPERS, Wrapper
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.codec.decoding import peel
from urlchips.codec.sets import compiled
from urlchips.patterns import regex
from urlchips.url.parts import Url, is_on_site, split, trimmed
from urlchips.url.scan.ends import written_in
from urlchips.url.scan.starts import starts
from urlchips.url.splice import Splice


class Hop(NamedTuple):
    wrapper: str
    target: str


_PAGES = [(site, wrapper.path) for wrapper in WRAPPERS for site in wrapper.sites.split()]
WRAPPING = on_sites(_PAGES)
_STILL_ENCODED = regex("(?i)https?%3A%2F%2F")
_ALIASES = {wrapper.name for wrapper in WRAPPERS if wrapper.is_alias}


def _may_wrap(hostname: str, path: str) -> bool:
    labels = WRAPPING.keys() & hostname.split(".")
    return any(compiled(WRAPPING[label]).search(f".{hostname}{path}") for label in labels)


def _candidates(url: Url) -> Iterator[Wrapper]:
    if url.is_web and _may_wrap(url.hostname, url.path):
        for wrapper in WRAPPERS:
            on_site = any(is_on_site(url.hostname, site) for site in wrapper.sites.split())
            if on_site and re.match(wrapper.path, url.path):
                yield wrapper


def carries_query_openly(url: Url) -> bool:
    """Whether the wrapper's own tail hangs on the last parameter, so that cleaning would cut it."""
    return any(wrapper.is_open for wrapper in _candidates(url))


def next_hop(url: Url) -> Hop | None:
    for wrapper in _candidates(url):
        opened = wrapper.open(url) or ""
        # What is still encoded as a whole was encoded twice. That layer is none of the target's own.
        target = split(peel(opened) if _STILL_ENCODED.match(opened) else opened)
        has_host = target.get("host") and "%2f" not in target.hostname
        if (has_host and target.scheme != "javascript") or target.scheme in ("mailto", "tel"):
            return Hop(wrapper.name, target.text)
    return None


def hops(url: Url) -> list[Hop]:
    """Each wrapper from the outside in, with the link that it holds."""
    chain: list[Hop] = []
    while hop := next_hop(split(chain[-1].target) if chain else url):
        if len(chain) == limits.DEPTH:
            raise limits.Refusal("wrappers", limit=limits.DEPTH)
        chain.append(hop)
    return chain


def in_place_of(url: Url, target: str) -> Splice:
    """Replaces the link, along with the white space around it if there is no other text."""
    if url.extent == trimmed(url.text):
        return Splice(0, len(url.text), target)
    return Splice(*url.extent, written_in(url.text, *url.extent, target))


def wrapper_in(subject: Subject) -> Url:
    """The link up to where it would end in a text, unless what follows there goes into its target."""
    url, last = subject.url, subject.url.extent[1]
    end = subject.reach(0).end
    if end < last and (hop := next_hop(first := subject.up_to(end))):
        is_other_text = any(starts(url.text, end)) or (url.text[end] == " " and hop == next_hop(url))
        if is_other_text:
            return first
    end = subject.reach(max(url.text.rfind(mark, 0, last) for mark in "=/") + 1).end
    if end >= last or ((hop := next_hop(url)) and _ends_with(hop.target, url.text[end:last])):
        return url
    return subject.up_to(end)


def _ends_with(target: str, typed: str) -> bool:
    return target.endswith((typed, peel(typed)))


@check("wrapped", "note", Trigger(sites=WRAPPING), shown=Shown.PLAIN)
def wrapped(subject: Subject) -> Iterator[Spot]:
    url = wrapper_in(subject)
    try:
        chain = hops(url)
    except limits.Refusal:
        yield spot(*url.span("host"), variant="deep", limit=limits.DEPTH)
        return
    if chain:
        names, target = " → ".join(hop.wrapper for hop in chain), chain[-1].target
        variant = "recipient" if "Safe Links" in names else "alias" if names in _ALIASES else ""
        details = {"wrapper": names, "target": Quotation(target)}
        doubt = subject.reach(url.extent[1]).doubt
        words = "" if doubt is None else url.text[doubt : url.extent[1]]
        if _ends_with(target, words) or _ends_with(chain[0].target, words):
            yield Spot(*url.span("host"), in_place_of(url, target), variant, details)
        else:  # They would be lost with the wrapper, and if they stay, they stick to the target.
            fix, details = in_place_of(url, target + words), {**details, "words": excerpt(words)}
            yield Spot(*url.span("host"), fix, "unsure", details, by_hand=True)


@check(
    "short-link",
    "note",
    Trigger(sites=on_sites([*_PAGES, *SHORTENERS.items()])),
    shown=Shown.PLAIN,
)
def short_link(subject: Subject) -> Iterator[Spot]:
    inner = [finding.fix.text for finding in subject.found(wrapped) if finding.fix]
    last = split(inner[0]) if inner else subject.url
    site = ".".join(last.hostname.split(".")[-2:])
    if site in SHORTENERS and re.match(SHORTENERS[site], last.path):
        yield spot(*subject.url.span("host"), host=excerpt(last.hostname))
