"""Finding one's way in valid JSON, with the places that `json` doesn't give."""

import json
from collections.abc import Iterator

from urlchips.patterns import regex
from urlchips.quoting import strings
from urlchips.quoting.fields import Field, Part
from urlchips.url.parts import Span

_BEFORE_VALUE = regex(rf"\s*+,?\s*+(?:(?P<key>{strings.STRING})\s*+:\s*+)?")
_DECODER = json.JSONDecoder(parse_int=str)


def members(text: str, at: int) -> Iterator[tuple[str, Span]]:
    """Those of the object or the array that starts there, up to any fault. An array's have no name."""
    if not text.startswith(("{", "["), at):
        return
    at += 1
    while (before := _BEFORE_VALUE.match(text, at)) and not text.startswith(("}", "]"), before.end()):
        try:
            at = _DECODER.raw_decode(text, before.end())[1]
        except (ValueError, RecursionError):
            return
        yield (before["key"] or "")[1:-1], (before.end(), at)


def member(text: str, at: int, name: str) -> int | None:
    """Where its value starts. That may be cut off, as it isn't read."""
    after = [at + 1]
    for key, (start, end) in members(text, at):
        if key == name:
            return start
        after = [end]
    last = _BEFORE_VALUE.match(text, after[0])
    return last.end() if last and last["key"] == f'"{name}"' else None


def string(outer: Field, span: Span | None) -> Field | None:
    """None where there is no value, or another kind."""
    if span is None or not outer.text.startswith('"', span[0]):
        return None
    return Part(outer, span[0] + 1, span[1] - 1, strings.JSON)
