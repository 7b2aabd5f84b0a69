"""What the List tab carries across a language switch or an update, beyond its link."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, TypeVar

from urlchips.checks.families import every_check
from urlchips.lists import asks
from urlchips.lists.table import Reading
from urlchips.tools.listing import tagging
from urlchips.tools.tab_state import File, Link

if TYPE_CHECKING:
    from urlchips.tools.listing.tab import ListTab

_Tab = TypeVar("_Tab", bound="ListTab")
_LARGEST_HANDED_OVER = 3_000_000  # bytes. A browser stores about five million characters for a tab.


def handed(tab: "ListTab") -> Link | None:
    keys = {f"x-read-{name}": value for name, value in tab.reading._asdict().items() if value}
    keys |= {"x-fixes": ",".join(tab.fixes), "x-campaigns": "keep" if tab.keeps_campaigns else ""}
    keys |= tab.asks.handed()
    keys |= tagging.handed(tab.utm)
    if not isinstance(file := tab.source, File):
        return keys
    if len(file.data) > _LARGEST_HANDED_OVER:
        return None
    return keys | {"text": "", "x-name": file.name, "x-file": urlsafe_b64encode(file.data).decode()}


def taken_over(tab: _Tab, link: Link) -> _Tab:
    with suppress(KeyError, ValueError):
        tab = tab.with_file(File(link["x-name"], urlsafe_b64decode(link["x-file"])))
    known = {check.code for check in every_check()} if link.get("x-fixes") else set()
    return replace(
        tab,
        reading=Reading(*(link.get(f"x-read-{name}", "") for name in Reading._fields)),
        fixes=tuple(code for code in link.get("x-fixes", "").split(",") if code in known),
        keeps_campaigns=link.get("x-campaigns") == "keep",
        asks=asks.taken_over(link),
        utm=tagging.taken_over(link),
    )
