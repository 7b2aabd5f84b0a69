"""An edited text, told as stretches of the old one and new text between them.

Two texts alone don't say what moved where, nor which of two unreadable bytes went. An edit script
does, so it can be carried from a decoded value to the typed one with every spelling intact.
"""

from collections.abc import Iterable

from urlchips.codec.decoding import LITERAL, decode, origins
from urlchips.codec.encoding import encode
from urlchips.codec.sets import HEX
from urlchips.patterns import regex
from urlchips.url.dialects import as_property
from urlchips.url.parts import Span
from urlchips.url.splice import Splice

EditScript = list[Span | str]

_OPEN_ESCAPE = regex(rf"%(?:{HEX}?|u{HEX}{{0,3}})\Z")


def applied(text: str, script: EditScript) -> str:
    return "".join([patch if isinstance(patch, str) else text[slice(*patch)] for patch in script])


def spliced(text: str, splices: Iterable[Splice]) -> EditScript:
    """The splices come in order, and don't overlap."""
    script: EditScript = []
    done = 0
    for splice in splices:
        script += [(done, splice.start), splice.text]
        done = splice.end
    return [*script, (done, len(text))]


def swapped(text: str, one: Span, other: Span) -> EditScript:
    first, second = sorted((one, other))
    return [(0, first[0]), second, (first[1], second[0]), first, (second[1], len(text))]


def placed(text: str, span: Span, script: EditScript) -> EditScript:
    """An edit script of what stands at `span`, as one of the whole text."""
    start, end = span
    inside = (p if isinstance(p, str) else (start + p[0], start + p[1]) for p in script)
    return [(0, start), *inside, (end, len(text))]


def as_typed(typed: str, mode: str, script: EditScript, encoding: str = "component") -> EditScript:
    """An edit script of what `typed` decodes to, as one of `typed`. Only the new text is encoded."""
    if mode == LITERAL:
        return [as_property(applied(typed, script))]
    offsets = origins(typed, mode)
    carried: EditScript = [
        encode(patch, encoding) if isinstance(patch, str) else (offsets[patch[0]], offsets[patch[1]])
        for patch in script
    ]
    if decode(applied(typed, carried), mode) == applied(decode(typed, mode), script):
        return carried
    return [closed for patch in carried[:-1] for closed in _closed(typed, patch)] + carried[-1:]


def _closed(typed: str, patch: Span | str) -> EditScript:
    """Escape a stray `%` near the end, which would join what follows to form an escape."""
    if isinstance(patch, str) or not (stray := _OPEN_ESCAPE.search(typed, *patch)):
        return [patch]
    return [(patch[0], stray.start() + 1), "25", (stray.start() + 1, patch[1])]
