"""One spelling for all the URLs that name the same thing (RFC 3986, sections 6.2.2 and 6.2.3)."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial

from urlchips import limits
from urlchips.codec.decoding import decode
from urlchips.codec.encoding import encode
from urlchips.codec.sets import ESCAPE, HEX, UNRESERVED
from urlchips.patterns import regex
from urlchips.url import browser, dialects, placeholders
from urlchips.url.hosts import spell_host
from urlchips.url.parts import DEFAULT_PORTS, PARTS, SPECIAL_SCHEMES, Url, is_windows_path, stretches, trimmed
from urlchips.url.scan.pasted import Extent, parts_of

Step = Callable[[str], str]

# An escape after a stray `%` is taken along with it: unescaped, the two could make a new one.
_ESCAPE_OR_STRAY = regex(f"%{HEX}?%{HEX}{{2}}|%{HEX}{{2}}")
# Most of a crawl's rows are like this.
_NORMAL_ALREADY = regex(
    r"""https?:// (?:[a-z0-9-]{1,63}\.){1,8} [a-z]{2,63} (?=/)
    (?: [A-Za-z0-9_.~!$&()*+,;=:@?\#-]++ | /(?!\.) | %(?:[89A-F][0-9A-F]|2[0-9A-CF]|3[A-F]|40) )*+""",
    re.VERBOSE,
)
_ON_WHOLE_PART = ("dot-segments", "empty-path")
_OBJECT_STORES = ("s3", "s3a", "s3n", "gs", "oss")  # Their tools take the path as the key, letter for letter.
_MAIL_DOMAIN = regex(r"(?<=@)[^@,]+(?=,|\Z)")
_RECIPIENTS = regex(r"(?i)(?<![^&])(?:to|cc|bcc)=[^&]*")


def normal_form(text: str) -> str:
    """Two URLs are equivalent if they have the same one. Padding and placeholders stay as they are."""
    return text if _NORMAL_ALREADY.fullmatch(text) else worked_out(text)


def worked_out(text: str) -> str:
    url = parts_in(text)
    parts = {part: normal_part(url, part) for part in PARTS}
    pieces: list[str] = []
    for part, start, end in stretches(url):
        if part == "port" and parts[part] is None:
            pieces.pop()  # its colon
        pieces.append((parts[part] or "") if part else text[start:end])
    normal = parts_in("".join(pieces))
    # Else an escape held the structure together, as in the relative link `%61:b`, or set off a placeholder.
    is_intact = all(normal.get(part) == parts[part] for part in PARTS) and _held(text) <= _held(normal.text)
    return normal.text if is_intact else text


def parts_in(text: str) -> Url:
    """Of all the text. A `?` or `#` in a placeholder delimits nothing."""
    return parts_of(text, Extent(*trimmed(text)))


def _held(text: str) -> Counter[str]:
    return Counter(match[0] for match in placeholders.find(text))


def normal_part(url: Url, part: str) -> str | None:
    typed = url.get(part)
    if typed is None:
        return None
    if part == "port":
        port = effective_port(url)
        return None if port == default_port(url) else port
    for step in steps(url, part).values():
        typed = step(typed)
    return typed


def steps(url: Url, part: str) -> dict[str, Step]:
    """What makes a part normal, in order, by the kind of difference that each step takes away."""
    found = _steps(url, part)
    if not any(placeholders.find("/" + (url.get(part) or ""))):
        return found
    if "host-spelling" in found:
        found["host-spelling"] = str  # Punycode needs the whole label.
    return {
        kind: step if kind in _ON_WHOLE_PART else partial(placeholders.around, step, after="/")
        for kind, step in found.items()
    }


def _steps(url: Url, part: str) -> dict[str, Step]:
    if part == "scheme":
        return {"ignored-case": str.lower}
    if part == "host":
        if "%2f" in url.hostname:  # a socket's path
            return {"hex-case": upper_hex}
        return {"ignored-case": _lower, "host-spelling": _ascii_host}
    if url.scheme in _OBJECT_STORES or dialects.is_literal(url) or is_windows_path(url.text):
        return {}
    found: dict[str, Step] = {
        "needless-escape": _unescape_unreserved,
        "hex-case": upper_hex,
        "raw-or-escaped": partial(escape, also=_escaped_by_browsers(url, part)),
    }
    if url.scheme == "mailto" and part in ("path", "query"):
        found["mail-domain"] = _mail_domains if part == "path" else _recipients
    elif part == "path":
        found["dot-segments"] = remove_dot_segments
        if url.get("host") is not None:
            found["empty-path"] = lambda path: path or "/"
    return found


def default_port(url: Url) -> str:
    return str(DEFAULT_PORTS.get(url.scheme, ""))


def effective_port(url: Url) -> str:
    port = url.get("port")
    return (port.lstrip("0") or "0") if port else default_port(url)


def _unescape_unreserved(text: str) -> str:
    return _ESCAPE_OR_STRAY.sub(
        lambda m: char if len(m[0]) == 3 and (char := decode(m[0])) in UNRESERVED else m[0], text
    )


def upper_hex(text: str) -> str:
    return ESCAPE.sub(lambda match: match[0].upper(), text)


def escape(text: str, also: str = "") -> str:
    """Escape what isn't visible ASCII (RFC 3987, section 3.1), but for what a browser drops."""
    return re.sub(rf"(?:[^\t\n\r -~]|[\0{re.escape(also)}])+", lambda match: encode(match[0], "all"), text)


def _escaped_by_browsers(url: Url, part: str) -> str:
    if part in ("username", "password"):
        part = "userinfo"
    elif part == "query" and (url.is_web or url.scheme in SPECIAL_SCHEMES):
        part = "special-query"
    elif part == "path" and url.scheme and not url.path.startswith("/"):
        part = "opaque"
    return browser.ENCODE_SETS[part]


def remove_dot_segments(path: str) -> str:
    """RFC 3986, section 5.2.4, for a path that starts with a slash."""
    if not path.startswith("/"):
        return path
    given = path[1:].split("/")
    kept: list[str] = []
    for segment in given:
        if segment == "..":
            del kept[-1:]
        elif segment != ".":
            kept.append(segment)
    if given[-1] in (".", ".."):
        kept.append("")  # they name a directory, so the path ends with a slash
    return "/" + "/".join(kept)


def _lower(host: str) -> str:
    """Letter by letter: `str.lower` makes a final sigma of the last Σ, which is another host."""
    return "".join(map(str.lower, host))


def _ascii_host(typed: str) -> str:
    if re.fullmatch(r"\[[0-9a-f:.]{2,45}\]", typed):
        reading = browser.read(f"http://{typed}")
        return reading.hostname if reading else typed
    try:
        return spell_host(typed).ascii
    except limits.Refusal:
        return typed


def _mail_domains(addresses: str) -> str:
    """What stands before the `@` is its server's to interpret (RFC 5321, section 2.4)."""
    return _MAIL_DOMAIN.sub(lambda domain: upper_hex(_ascii_host(domain[0].lower())), addresses)


def _recipients(query: str) -> str:
    return _RECIPIENTS.sub(lambda field: _mail_domains(field[0]), query)
