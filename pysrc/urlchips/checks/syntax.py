"""Where what was typed and what a browser makes of it part ways."""

import re
from collections.abc import Iterator

from urlchips import limits
from urlchips.checks.finding import Finding, found
from urlchips.codec.characters import excerpt
from urlchips.url import browser
from urlchips.url.hosts import host_of, spell_host, to_unicode, unregistrable_labels
from urlchips.url.parts import SPECIAL_SCHEMES, Url, trimmed
from urlchips.url.splice import Splice

_SCHEMES = re.compile(r"(?i)\s*((?:(https?):?//)+)")
_DOT_SEGMENT = re.compile(r"(?i)(?<=[/\\])(?:\.|%2e){1,2}(?=[/\\]|\Z)")


def raw_spaces(url: Url) -> Iterator[Finding]:
    if " " not in url.text:
        return
    for part in ("username", "password", "path", "query", "fragment"):
        if url.get(part):
            for run in re.compile(" +").finditer(url.text, *url.span(part)):
                yield found("raw-space", *run.span(), "%20" * len(run[0]))


def scheme_typo(text: str) -> Iterator[Finding]:
    """`https//e.com`, and the `http://https://e.com` that a form makes of a pasted link."""
    start = _SCHEMES.match(text)
    if start and start[1] != (meant := start[2] + "://"):
        yield found("scheme-typo", *start.span(1), meant, typed=excerpt(start[1]), meant=meant)


def no_scheme(url: Url) -> Iterator[Finding]:
    start, end = trimmed(url.text)
    if url.scheme or start == end:
        return
    if url.get("host") is None:
        yield found("no-scheme", start, end, variant="relative")
    else:
        prefix = "https:" if url.text.startswith("//", start) else "https://"
        yield found("no-scheme", start, url.span("path")[0], Splice(start, start, prefix))


def head(url: Url) -> str:
    """Enough of a URL to tell whether a browser takes it, and for which host."""
    return url.text[: url.span("path")[0] + browser.LONG_PART]


def browser_reading(url: Url, base: str | None = None) -> Iterator[Finding]:
    if not url.scheme and base is None:
        return
    reading = browser.read(head(url), base)
    if reading is None:
        yield _rejection(url)
    elif url.scheme in SPECIAL_SCHEMES or (not url.scheme and reading.protocol[:-1] in SPECIAL_SCHEMES):
        yield from _differences(url, reading, has_base=base is not None)


def _rejection(url: Url) -> Finding:
    host, port = url.get("host"), url.get("port")
    span = url.span("host") if host else trimmed(url.text)

    def rejected(variant: str, **details: object) -> Finding:
        return found("browser-rejects", *span, None, variant, **details)

    if browser.has_overlong_host(url.text):
        return rejected("host-length", limit=limits.HOST_LENGTH)
    if url.span("scheme")[0] > len(url.text) - len(url.text.lstrip(" \t\r\n")):
        return found("browser-rejects", 0, url.span("scheme")[0], variant="padding")
    if host and "," in host and ":" in host:
        return rejected("hosts")
    if host and host.startswith("["):
        return rejected("zone" if "%" in host else "ipv6")
    if port and not (re.fullmatch("0*[0-9]{1,5}", port) and int(port[-5:]) <= 65535):
        return found("browser-rejects", *url.span("port"), variant="port", port=excerpt(port))
    if not host:
        return rejected("no-host" if url.scheme else "")
    try:
        return rejected("ipv4" if spell_host(host).is_address else "")
    except limits.Refusal as refusal:
        return rejected("label", reason=refusal)


def _differences(url: Url, reading: browser.Reading, *, has_base: bool) -> Iterator[Finding]:
    typed, opened = url.get("host"), excerpt(reading.hostname)
    backslash = url.text.find("\\", 0, url.span("path")[1])
    host = host_of(url)
    if backslash >= 0:
        variant = "backslash-host" if backslash < url.span("path")[0] else "backslash"
        yield found("browser-differs", backslash, backslash + 1, None, variant, host=opened)
    elif not typed:
        if url.scheme and url.scheme != "file" and not has_base:
            start = url.span("scheme")[1] + 1
            rest = url.text[start:]
            end = start + len(rest) - len(rest.lstrip("/"))
            yield found("browser-differs", start - 1, end, "://", variant="slashes", host=opened)
    elif host and host.ascii != reading.hostname and url.scheme != "file" and typed[0] != "[":
        yield found("browser-differs", *url.span("host"), reading.hostname, "ipv4", host=opened)
    elif host and _is_remapped(typed, host.unicode):
        yield found("browser-differs", *url.span("host"), host.unicode, "host", host=excerpt(host.unicode))
    dots = _DOT_SEGMENT.search(url.text, *url.span("path"))
    if dots and url.scheme:
        yield found("browser-differs", *dots.span(), variant="dots", path=excerpt(reading.pathname))


def _is_remapped(typed: str, unicode: str) -> bool:
    """Whether the host changes by more than its case and its Punycode, as `ｅxample` does."""
    if typed.isascii():
        return "%" in typed
    return ".".join(to_unicode(label) or label for label in typed.lower().split(".")) != unicode


def idna2008(url: Url) -> Iterator[Finding]:
    host = host_of(url)
    if host is None:
        return
    for label in unregistrable_labels(host):
        yield found("not-idna2008", *url.span("host"), label=excerpt(label))
    for label in host.ascii.split("."):
        if to_unicode(label) is None:
            yield found("not-idna2008", *url.span("host"), variant="punycode", label=excerpt(label))
