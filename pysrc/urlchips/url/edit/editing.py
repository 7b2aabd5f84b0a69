"""Changes to a URL's parts and parameters. Each returns the new text."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import chain, count, pairwise
from typing import Literal, NamedTuple

from urlchips.codec.decoding import LITERAL, decode
from urlchips.codec.encoding import encode
from urlchips.patterns import regex
from urlchips.url.dialects import as_property, takes_properties
from urlchips.url.parts import SCHEME, Span, Url, split
from urlchips.url.query import Param, plus_mode, slots, table_span
from urlchips.url.scan.ends import endings
from urlchips.url.scan.parameters import STAND_INS, parameters_of
from urlchips.url.splice import Splice, apply_all

# What would end each part early, and so is escaped when typed into it.
_ENDS_PART = {
    "username": "[:/?#@]", "password": "[/?#@]", "host": "[/?#@]", "port": "[/?#@]",
    "path": "[?#]", "query": "#",
}  # fmt: skip
_ORIGIN = regex(rf"(?:(?P<scheme>{SCHEME})://)?(?P<host>\[[^\]]*\]|[^:/,]+)(?::(?P<port>[0-9]*))?/?")

Verb = Literal["set", "add", "delete", "part"]


class Change(NamedTuple):
    verb: Verb
    name: str
    value: str | tuple[str | None, ...] | None = None  # Several stand for as many parameters of that name.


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
    opener, separator = (";", ";") if takes_properties(url) else ("?", "&")
    if start < 0:
        at = url.span("path" if table == "query" else "fragment")[1]
        return Splice(at, at, opener + typed).apply(url.text)
    open_ended = start == end or url.text[end - 1] == separator
    return Splice(end, end, typed if open_ended else separator + typed).apply(url.text)


def edited(url: Url, changes: Iterable[Change], spell: Callable[[str], str] = encode) -> str:
    """Make the changes in order. To set is to change the first parameter of that name, or else to add one.

    Setting several values replaces all of that name.
    The link is read only once: a value that ends in `)` would look like a bracket around it the next time.
    """
    table, mode = parameters_of(url, "query"), plus_mode(url)
    names = {param.slot: decode(param.name, mode) for param in table if param.end > param.start}
    filled, values = set(names), {}
    fold = str.lower if mode == LITERAL else str  # A driver ignores the case of a property's name.
    new_slots = count(len(table))
    for verb, name, given in changes:
        same = sorted(slot for slot, other in names.items() if verb != "add" and fold(other) == fold(name))
        wanted = () if verb == "delete" else given if isinstance(given, tuple) else (given,)
        for value, slot in zip(wanted, chain(same, new_slots), strict=False):
            names[slot], values[slot] = name, value
        for slot in same[len(wanted) :] if verb == "delete" or isinstance(given, tuple) else ():
            del names[slot]
    spell = as_property if mode == LITERAL else spell
    splices, added = [*removals(url.text, table, filled - set(names)).values()], []
    for slot in sorted(values.keys() & names.keys()):
        value = values[slot]
        typed = "" if value is None else "=" + spell(value)
        if slot >= len(table):
            added.append(spell(names[slot]) + typed)
        elif not _reads(table[slot], value, mode) or (mode != LITERAL and typed[1:] != encode(value or "")):
            splices.append(Splice(table[slot].start + len(table[slot].name), table[slot].end, typed))
    if added:
        splices.append(_appended(url, table, added, is_emptied=bool(filled) and filled.isdisjoint(names)))
    return apply_all(url.text, splices)


def _reads(param: Param, value: str | None, mode: str) -> bool:
    return param.value is not None and value == decode(param.value, mode)


def _appended(url: Url, table: Sequence[Param], added: Sequence[str], *, is_emptied: bool) -> Splice:
    """New parameters where the link stops, with an `&` that is escaped as the link's others are."""
    text = url.text
    joints = (text[one.end : other.start] for one, other in pairwise(table))
    joint = next((each for each in joints if each not in STAND_INS), "&")
    opener, joint = (";", ";") if takes_properties(url) else ("?", joint)
    if not table:
        start, end = url.span("path")
        closers = (at for at, ending in endings(text, start - 1, start, end) if ending == "closer")
        at, first = next(closers, end), opener
    else:
        at = table[-1].end
        first = opener if is_emptied else joint if at > table[-1].start else ""
    return Splice(at, at, first + joint.join(added))


def row_span(url: Url, table: str, row: Param) -> Span:
    """A row of the table without what belongs to its separators, such as the `amp;` of `&amp;`."""
    meant = [each for each in parameters_of(url, table) if row.start <= each.start < each.end <= row.end]
    return (meant[0].start, meant[-1].end) if meant else (row.start, row.end)


def slot_removals(url: Url, table: str, slot: int) -> list[Splice]:
    """The splices, in order, that take out a row of the table with any parameters that hide in it."""
    rows, meant = slots(url, table), parameters_of(url, table)
    if slot >= len(rows):
        return []
    doomed = {param.slot for param in meant if rows[slot].start <= param.start <= rows[slot].end}
    splices = removals(url.text, meant, doomed) or removals(url.text, rows, {slot})
    return sorted(set(splices.values()), key=lambda splice: splice.start)


def removals(text: str, table: Sequence[Param], doomed: Collection[int]) -> dict[int, Splice]:
    """For each doomed slot, the splice that takes it out with one separator. Any of them apply together.

    Where nothing else is left they share one, which takes the `?` along. Slots that are joined by
    `;` or `?` form a group, whose `&` goes only with the whole of it: `a?b&c` never becomes `a?c`.
    """
    if not doomed:
        return {}
    others = [param for param in table if param.slot not in doomed]
    if not any([param.end - param.start for param in others]):  # noqa: C419 - a list is quicker
        opener = table[0].start - (2 if text.endswith("\\?", 0, table[0].start) else 1)
        return dict.fromkeys(doomed, Splice(max(opener, 0), table[-1].end, ""))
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
