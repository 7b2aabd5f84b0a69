"""What redacting hid, and what it left that looks random."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from urlchips.codec.characters import excerpt
from urlchips.messages import say

if TYPE_CHECKING:
    from urlchips.redaction.hiding import Value

_MOST_LISTED = 20


def lines(hidden: Sequence["Value"], left: Sequence["Value"]) -> Iterator[str]:
    """A hidden value isn't quoted, as these lines may end up beside the result."""
    yield say("secret.count.hidden", count=len(hidden))
    yield from _listed(hidden, quotes=False)
    if left:
        yield say("secret.count.left", count=len(left))
        yield from _listed(left, quotes=True)
    yield say("secret.hint")


def _listed(values: Sequence["Value"], *, quotes: bool) -> Iterator[str]:
    for each in values[:_MOST_LISTED]:
        what = "" if quotes and each.kind == "random" else say(f"secret.{each.kind}")
        words = what, excerpt(each.name, 40), excerpt(each.value) if quotes else ""
        times = f" ({each.count}×)" if each.count > 1 else ""
        yield f"  {say('secret.line', number=each.line)}: {' '.join(filter(None, words))}{times}"
    if len(values) > _MOST_LISTED:
        yield "  " + say("secret.more", count=len(values) - _MOST_LISTED)
