"""Editing a query that stands alone, such as a form body."""

from collections.abc import Callable
from dataclasses import replace

from urlchips.url.parts import ABSENT, Url, split
from urlchips.url.query import IN_FRAGMENT, table_span
from urlchips.url.splice import Splice


def is_standalone(url: Url) -> bool:
    """Whether the text starts with its query, without even a `?`."""
    return url.span("query")[0] == url.span("path")[1]


def is_only_parameters(url: Url) -> bool:
    """Whether the text is parameters and no link: `a=1`, `?a=1` or `#a=1`."""
    if url.scheme or url.get("host") is not None or url.path:
        return False
    return url.get("query") is not None or table_span(url, IN_FRAGMENT) == url.span("fragment") != ABSENT


def keeping_standalone(url: Url, change: Callable[[Url], str]) -> str:
    """Apply `change`. A bare query borrows a `?` for it, and keeps that only if a link grew in front."""
    if not is_standalone(url):
        return change(url)
    at = url.span("query")[0]
    padding = url.text[:at]
    changed = change(split(f"{padding}?{url.text[at:]}"))
    return padding + changed[at + 1 :] if changed.startswith(padding + "?") else changed


def sparing_padding(url: Url, removal: Splice) -> Splice:
    """The last parameter takes the `?` along. A bare query has none, so nothing before it goes."""
    return replace(removal, start=max(removal.start, url.span("query")[0])) if is_standalone(url) else removal
