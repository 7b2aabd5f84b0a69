"""Changes to a URL's parts and parameters. Each returns the new text."""

import re
from collections.abc import Collection, Sequence

from urlchips.codec.decoding import decode
from urlchips.codec.encoding import encode
from urlchips.url.parts import SCHEME, Url, split
from urlchips.url.query import Param, params, plus_mode, slots, table_span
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
    if part == "path" and has_host and typed and not typed.startswith("/"):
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
        at = url.span("path" if table == "query" else table)[1]
        return Splice(at, at, "?" + typed).apply(url.text)
    open_ended = start == end or url.text[end - 1] == "&"
    return Splice(end, end, typed if open_ended else "&" + typed).apply(url.text)


def add_param(url: Url, name: str, value: str | None) -> str:
    return append_slot(url, "query", encode(name) + ("" if value is None else "=" + encode(value)))


def set_param(url: Url, name: str, value: str | None) -> str:
    """Change the first parameter called `name`, or add one."""
    param = next(iter(_named(url, name)), None)
    if param is None:
        return add_param(url, name, value)
    if param.value is not None and value == decode(param.value, plus_mode(url)):
        return url.text
    typed = "" if value is None else "=" + encode(value)
    return Splice(param.start + len(param.name), param.end, typed).apply(url.text)


def delete_params(url: Url, name: str) -> str:
    doomed = {param.slot for param in _named(url, name)}
    return apply_all(url.text, removals(slots(url, "query"), doomed))


def _named(url: Url, name: str) -> list[Param]:
    mode = plus_mode(url)
    return [param for param in params(url, "query") if decode(param.name, mode) == name]


def removals(table: Sequence[Param], doomed: Collection[int]) -> list[Splice]:
    """The splices that take slots out, each with one `&`. The last parameter takes the `?` along."""
    if not doomed:
        return []
    if all(param.slot in doomed or param.start == param.end for param in table):
        return [Splice(table[0].start - 1, table[-1].end, "")]
    last_kept = next(param.slot for param in reversed(table) if param.slot not in doomed)
    return [removal(table, slot, before=slot > last_kept) for slot in sorted(doomed)]


def removal(table: Sequence[Param], slot: int, *, before: bool) -> Splice:
    """Take out one slot with the separator before it, or else the one after it."""
    if before:
        return Splice(table[slot - 1].end, table[slot].end, "")
    return Splice(table[slot].start, table[slot + 1].start, "")


def swap_params(url: Url, one: Param, other: Param) -> str:
    first, second = sorted((one, other))
    return apply_all(
        url.text,
        [
            Splice(first.start, first.end, url.text[second.start : second.end]),
            Splice(second.start, second.end, url.text[first.start : first.end]),
        ],
    )
