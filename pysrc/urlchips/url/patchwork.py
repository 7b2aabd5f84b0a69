"""An edited text, told as stretches of the old one and new text between them.

Two texts alone don't say what moved where, nor which of two unreadable bytes went. A patchwork
does, so it can be carried from a decoded value to the typed one with every spelling intact.
"""

import re
from collections.abc import Iterable

from urlchips.codec.decoding import LITERAL, decode, origins
from urlchips.codec.encoding import encode
from urlchips.codec.sets import HEX
from urlchips.url.dialects import as_property
from urlchips.url.parts import Span
from urlchips.url.splice import Splice

Patchwork = list[Span | str]

_OPEN_ESCAPE = re.compile(rf"%(?:{HEX}?|u{HEX}{{0,3}})\Z")


def sewn(text: str, patchwork: Patchwork) -> str:
    return "".join([patch if isinstance(patch, str) else text[slice(*patch)] for patch in patchwork])


def spliced(text: str, splices: Iterable[Splice]) -> Patchwork:
    """The splices come in order, and don't overlap."""
    patchwork: Patchwork = []
    done = 0
    for splice in splices:
        patchwork += [(done, splice.start), splice.text]
        done = splice.end
    return [*patchwork, (done, len(text))]


def swapped(text: str, one: Span, other: Span) -> Patchwork:
    first, second = sorted((one, other))
    return [(0, first[0]), second, (first[1], second[0]), first, (second[1], len(text))]


def placed(text: str, span: Span, patchwork: Patchwork) -> Patchwork:
    """A patchwork of what stands at `span`, as one of the whole text."""
    start, end = span
    inside = (p if isinstance(p, str) else (start + p[0], start + p[1]) for p in patchwork)
    return [(0, start), *inside, (end, len(text))]


def as_typed(typed: str, mode: str, patchwork: Patchwork, encoding: str = "component") -> Patchwork:
    """A patchwork of what `typed` decodes to, as one of `typed`. Only the new text is encoded."""
    if mode == LITERAL:
        return [as_property(sewn(typed, patchwork))]
    offsets = origins(typed, mode)
    carried: Patchwork = [
        encode(patch, encoding) if isinstance(patch, str) else (offsets[patch[0]], offsets[patch[1]])
        for patch in patchwork
    ]
    if decode(sewn(typed, carried), mode) == sewn(decode(typed, mode), patchwork):
        return carried
    return [closed for patch in carried[:-1] for closed in _closed(typed, patch)] + carried[-1:]


def _closed(typed: str, patch: Span | str) -> Patchwork:
    """Escape a stray `%` near the end, which would join what follows to form an escape."""
    if isinstance(patch, str) or not (stray := _OPEN_ESCAPE.search(typed, *patch)):
        return [patch]
    return [(patch[0], stray.start() + 1), "25", (stray.start() + 1, patch[1])]
