"""Faults in how a link stands in a text. They need more than the link, so `texts/` calls these itself."""

import re
from collections.abc import Iterator

from urlchips.checks.check import Spot, Use, check, spot
from urlchips.checks.rules import wrappers
from urlchips.codec.characters import excerpt
from urlchips.limits import Refusal
from urlchips.url.hosts import Host, host_of, registrable_domain
from urlchips.url.parts import split
from urlchips.url.scan.likeness import Likeness, has_usual_ending, likeness
from urlchips.url.scan.pasted import link_in
from urlchips.url.scan.starts import starts

_ALSO_FILES = frozenset("ac am cc el ex hs in kt ml mk pl pm po ps rs so tf".split())


@check("markdown-link", "warning", uses=Use.TEXT)
def markdown_link(typed: str, meant: str | None, variant: str) -> Iterator[Spot]:
    """A space has an error of its own, `raw-space`, which is the one to report unasked."""
    yield spot(0, len(typed), meant, variant, severity="note" if variant == "raw-space" else None)


@check("misleading-label", "note", uses=Use.TEXT)
def misleading_label(url: str, label: str, *, is_in_mail: bool) -> Iterator[Spot]:
    """A wrapper is no other site: what counts is where it leads."""
    shown = _shown_link(label)
    if not shown or shown == url or not re.match("(?i)https?://", url):
        return
    seems, real = _final_host(shown), _final_host(url)
    if seems and real and seems != real and _site(seems) != _site(real):
        names = {"shown": excerpt(seems.unicode), "real": excerpt(real.unicode)}
        yield Spot(0, len(url), None, "", names, severity="warning" if is_in_mail else None)


def _shown_link(label: str) -> str:
    """`ASP.NET`, `Node.js` and `main.rs` are names, and a mail address shows no site."""
    if next(starts(label), None) is not None:
        url = link_in(label)
        link = label[url.extent[0] : url.extent[1]]
        return link if url.is_web and url.scheme else "" if url.scheme else f"https://{link}"
    host = label.partition("/")[0]
    ending = host.rpartition(".")[2]
    is_host = likeness(host) == Likeness.HOST and has_usual_ending(host) and ending.islower()
    return f"https://{label}" if is_host and ending not in _ALSO_FILES else ""


def _final_host(link: str) -> Host | None:
    url = split(link)
    try:
        hops = wrappers.hops(url)
    except Refusal:
        return None
    return host_of(split(hops[-1].target) if hops else url)


def _site(host: Host) -> str:
    return registrable_domain(host) or host.unicode
