"""Changes to a URL's parts and parameters. Each returns the new text."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise

from urlchips.codec.decoding import decode
from urlchips.codec.encoding import encode
from urlchips.url.dialects import has_properties
from urlchips.url.endings import enclosed_end
from urlchips.url.meant import STAND_INS, meant_slots
from urlchips.url.parts import SCHEME, Url, split
from urlchips.url.query import Param, plus_mode, slots, table_span
from urlchips.url.splice import Splice, apply_all

# What would end each part early, and so is escaped when typed into it.
_ENDS_PART = {
    "username": "[:/?#@]", "password": "[/?#@]", "host": "[/?#@]", "port": "[/?#@]",
    "path": "[?#]", "query": "#",
}  # fmt: skip
_ORIGIN = re.compile(rf"(?:(?P<scheme>{SCHEME})://)?(?P<host>\[[^\]]*\]|[^:/,]+)(?::(?P<port>[0-9]*))?/?")


def set_part(url: Url, part: str, typed: str) -> str:
    """Put `typed` in place of a part. Its delimiter comes and goes with it."""
    if part in _ENDS_PART:
        typed = re.sub(_ENDS_PART[part], lambda match: encode(match[0]), typed)
    start, end = url.span(part)
    has_host = url.get("host") is not None
    follows_colon = url.get("port") != "" and url.text[start - 1 : start] == ":"  # `git@host:org/repo`
    if part == "path" and has_host and typed and not typed.startswith("/") and not follows_colon:
        typed = "/" + typed
    if part == "scheme":
        typed = typed.rstrip(":/")
    if start < 0:
        return _inserted(url, part, typed).apply(url.text) if typed else url.text
    if not typed:
        if part in ("password", "port", "query", "fragment"):
            start -= 1
        elif part == "scheme":
            end += 3 if has_host else 1
        elif part == "username" and url.get("password") is None:
            end += 1
    return Splice(start, end, typed).apply(url.text)


def set_host(url: Url, typed: str) -> str:
    """Set the host. A scheme or port that was pasted along with it replaces the URL's own."""
    origin = _ORIGIN.fullmatch(typed)
    if not origin:
        return set_part(url, "host", typed)
    text = set_part(url, "host", origin["host"])
    for part in ("port", "scheme"):
        if origin[part]:
            text = set_part(split(text), part, origin[part])
    return text


def _inserted(url: Url, part: str, typed: str) -> Splice:
    first, last = url.extent
    host_start, host_end = url.span("host")
    path_start, path_end = url.span("path")
    if part == "scheme":
        bare = host_start >= 0 and not url.text.startswith("//", first)
        at, text = first, typed + ("://" if bare else ":")
    elif part == "query":
        at, text = path_end, "?" + typed
    elif part == "fragment":
        at, text = last, "#" + typed
    elif host_start < 0:
        authority = {"username": "{}@", "password": ":{}@", "host": "{}", "port": ":{}"}[part]
        slash = "/" if url.path and not url.path.startswith("/") else ""
        at, text = path_start, "//" + authority.format(typed) + slash
    elif part == "port":
        at, text = host_end, ":" + typed
    elif part == "password" and url.get("username") is not None:
        at, text = host_start - 1, ":" + typed
    else:
        at, text = host_start, (":" if part == "password" else "") + typed + "@"
    return Splice(at, at, text)


def append_slot(url: Url, table: str, typed: str) -> str:
    start, end = table_span(url, table)
    if start < 0:
        at = url.span("path" if table == "query" else "fragment")[1]
        return Splice(at, at, "?" + typed).apply(url.text)
    separator = ";" if has_properties(url) else "&"
    open_ended = start == end or url.text[end - 1] == separator
    return Splice(end, end, typed if open_ended else separator + typed).apply(url.text)


def add_param(url: Url, name: str, value: str | None, spell: Callable[[str], str] = encode) -> str:
    typed = spell(name) + ("" if value is None else "=" + spell(value))
    return append_slot(url, "query", typed) if has_properties(url) else _append_param(url, typed)


def _append_param(url: Url, typed: str) -> str:
    """Add a parameter where the link stops, with an `&` that is escaped as the link's others are."""
    text, table = url.text, meant_slots(url, "query")
    if not table:
        start, end = url.span("path")  # A bracket before the scheme makes all of the link a path.
        at, joint = enclosed_end(text, max(start, text.find("://", start, end)), end), "?"
    elif table[-1].start == table[-1].end:
        at, joint = table[-1].end, ""
    else:
        joints = (text[one.end : other.start] for one, other in pairwise(table))
        at, joint = table[-1].end, next((each for each in joints if each not in STAND_INS), "&")
    return Splice(at, at, joint + typed).apply(text)


def set_param(url: Url, name: str, value: str | None, spell: Callable[[str], str] = encode) -> str:
    """Change the first parameter called `name`, or add one."""
    param = next(iter(_named(url, name)), None)
    if param is None:
        return add_param(url, name, value, spell)
    typed = "" if value is None else "=" + spell(value)
    is_same = param.value is not None and value == decode(param.value, plus_mode(url))
    if is_same and spell(value or "") == encode(value or ""):
        return url.text
    return Splice(param.start + len(param.name), param.end, typed).apply(url.text)


def delete_params(url: Url, name: str) -> str:
    doomed = {param.slot for param in _named(url, name)}
    return apply_all(url.text, removals(url.text, meant_slots(url, "query"), doomed).values())


def slot_removals(url: Url, table: str, slot: int) -> list[Splice]:
    """The splices, in order, that take out a row of the table with any parameters that hide in it."""
    rows, meant = slots(url, table), meant_slots(url, table)
    if slot >= len(rows):
        return []
    doomed = {param.slot for param in meant if rows[slot].start <= param.start <= rows[slot].end}
    splices = removals(url.text, meant, doomed) or removals(url.text, rows, {slot})
    return sorted(set(splices.values()), key=lambda splice: splice.start)


def _named(url: Url, name: str) -> list[Param]:
    mode = plus_mode(url)
    return [p for p in meant_slots(url, "query") if p.end > p.start and decode(p.name, mode) == name]


def removals(text: str, table: Sequence[Param], doomed: Collection[int]) -> dict[int, Splice]:
    """For each doomed slot, the splice that takes it out with one separator. Any of them apply together.

    Where nothing else is left they share one, which takes the `?` along. Slots that are joined by
    `;` or `?` form a group, whose `&` goes only with the whole of it: `a?b&c` never becomes `a?c`.
    """
    if not doomed:
        return {}
    others = [param for param in table if param.slot not in doomed]
    if not any([param.end - param.start for param in others]):  # noqa: C419 - a list is quicker
        return dict.fromkeys(doomed, Splice(max(table[0].start - 1, 0), table[-1].end, ""))
    last_kept = others[-1].slot
    if ";" not in text and text.find("?", table[0].start) < 0:
        return {slot: _removal(table, slot, slot, slot > last_kept) for slot in doomed}
    groups = [[table[0]]]
    for previous, param in pairwise(table):
        if text[previous.end] in STAND_INS:
            groups[-1].append(param)
        else:
            groups.append([param])
    splices = {}
    for group in groups:
        first, last = group[0].slot, group[-1].slot
        kept = [param.slot for param in group if param.slot not in doomed]
        for slot in range(first, last + 1):
            if not kept:
                splices[slot] = _removal(table, first, last, before=first > last_kept)
            elif slot in doomed:
                splices[slot] = _removal(table, slot, slot, before=slot > kept[-1])
    return splices


def _removal(table: Sequence[Param], first: int, last: int, before: bool) -> Splice:
    """Take out a run of slots with the separator before it, or else the one after it."""
    if before:
        return Splice(table[first - 1].end, table[last].end, "")
    return Splice(table[first].start, table[last + 1].start, "")
