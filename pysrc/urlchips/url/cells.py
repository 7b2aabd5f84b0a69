"""Editing a URL through its decoded text: table cells, at any depth of nested URLs.

A cell shows decoded text, but the typed text is the truth. So an edit is compared with what the
cell showed, and only the characters that differ are encoded. Hex case, `+` and bytes that aren't
UTF-8 survive in the rest of the same value.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence

from urlchips.codec.characters import abbreviation, spelled_out, unseen
from urlchips.codec.decoding import decode, origins
from urlchips.codec.encoding import encode
from urlchips.codec.sets import STRAY_PERCENT
from urlchips.url.editing import append_slot, set_part
from urlchips.url.parts import Url, segments, split
from urlchips.url.query import Param, plus_mode, slots
from urlchips.url.splice import Splice, between

# The way down to a nested URL: at each level, a table and a slot in it.
Trail = tuple[tuple[str, int], ...]


def cell_text(typed: str, mode: str) -> str:
    return spelled_out(decode(typed, mode))


def retype(
    typed: str,
    mode: str,
    wanted: str,
    after_caret: int = 0,
    *,
    spelled: bool = True,
    encoding: str = "component",
) -> str:
    """`typed`, changed as little as possible so that its cell reads `wanted`.

    The cell is decoded by `mode`, and new characters are encoded by `encoding`.
    """
    decoded = decode(typed, mode)
    change = between(spelled_out(decoded) if spelled else decoded, wanted, after_caret)
    start, end = _decoded_span(decoded, change) if spelled else (change.start, change.end)
    offsets = origins(typed, mode)
    before, after = typed[: offsets[start]], typed[offsets[end] :]
    result = before + encode(change.text, encoding) + after
    if decode(result, mode) == decoded[:start] + change.text + decoded[end:]:
        return result
    # A stray "%" would have joined the new characters to form an escape.
    return STRAY_PERCENT.sub("%25", before) + encode(change.text, encoding) + after


def _decoded_span(decoded: str, change: Splice) -> tuple[int, int]:
    """Where a change to the spelled-out text lies in `decoded`. A damaged ⟨name⟩ goes whole."""
    widths = {at: len(abbreviation(decoded[at])) + 2 for at in unseen(decoded)}
    if not widths:
        return change.start, change.end
    edges = [0]
    for at in range(len(decoded)):
        edges.append(edges[-1] + widths.get(at, 1))
    return bisect_right(edges, change.start) - 1, bisect_left(edges, change.end)


def retype_param(url: Url, table: str, slot: int, field: str, wanted: str, after_caret: int = 0) -> str:
    """Edit the `name` or `value` cell of a slot. The slot after the last is a new parameter."""
    existing = slots(url, table)
    if slot >= len(existing):
        return append_slot(url, table, ("=" if field == "value" else "") + encode(wanted))
    param, mode = existing[slot], plus_mode(url)
    name_end = param.start + len(param.name)
    if field == "name":
        return Splice(param.start, name_end, retype(param.name, mode, wanted, after_caret)).apply(url.text)
    value = retype(param.value or "", mode, wanted, after_caret)
    return Splice(name_end, param.end, "=" + value).apply(url.text)


def retype_part(url: Url, part: str, wanted: str) -> str:
    """Edit a whole part's decoded text. Delimiters typed into a path or query keep their meaning."""
    encoding = "component" if part in ("username", "password") else "uri"
    return set_part(url, part, retype(url.get(part) or "", "component", wanted, encoding=encoding))


def retype_segment(url: Url, index: int, wanted: str) -> str:
    spans = list(segments(url)) or [url.span("path")]
    start, end = spans[min(index, len(spans) - 1)]
    return Splice(start, end, retype(url.text[start:end], "component", wanted)).apply(url.text)


def inner_url(url: Url, param: Param) -> Url:
    return split(decode(param.value or "", plus_mode(url)))


def follow(url: Url, trail: Trail) -> Url:
    for table, slot in trail:
        url = inner_url(url, slots(url, table)[slot])
    return url


def edit_inside(url: Url, trail: Sequence[tuple[str, int]], change: Callable[[Url], str]) -> str:
    """Apply `change` to the URL at the end of `trail`, and encode it back up through the layers."""
    if not trail:
        return change(url)
    table, slot = trail[0]
    param = slots(url, table)[slot]
    inner = edit_inside(inner_url(url, param), trail[1:], change)
    value = retype(param.value or "", plus_mode(url), inner, spelled=False)
    return Splice(param.value_start, param.end, value).apply(url.text)
