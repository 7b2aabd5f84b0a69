"""Where what was typed and what a browser makes of it part ways."""

from collections.abc import Iterator
from functools import partial

from urlchips import limits
from urlchips.checks.check import Shown, Spot, Trigger, check, spot
from urlchips.checks.rules.transport import is_disguised
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.patterns import regex
from urlchips.url import browser
from urlchips.url.dialects import is_for_programs
from urlchips.url.edit.standalone_query import is_only_parameters
from urlchips.url.hosts import host_of, spell_host, to_unicode, unregistrable_labels
from urlchips.url.parts import SPECIAL_SCHEMES, Url, is_port, is_windows_path, trimmed
from urlchips.url.splice import Splice

_DOTS = r"(?:\.|%2[Ee]){1,2}"
_DOT_SEGMENT = regex(rf"(?<=[/\\]){_DOTS}(?=[/\\]|\Z)")
_DRIVE = regex(r"[/\\]{2}(?P<letter>[A-Za-z])[:|](?=[/\\]|\Z)")


@check("no-scheme", "note", Trigger(odd_start=True), shown=Shown.PLAIN)
def no_scheme(subject: Subject) -> Iterator[Spot]:
    url = subject.url
    start, end = url.extent
    if url.scheme or start == end or subject.setting.base is not None or is_disguised(subject):
        return
    if _is_no_web_address(url):
        return
    if url.get("host") is None:
        if not is_only_parameters(url):
            yield spot(start, end, variant="relative")
    else:
        prefix = "https:" if url.text.startswith("//", start) else "https://"
        yield spot(start, url.span("path")[0], Splice(start, start, prefix))


def _head(url: Url) -> str:
    """Enough of a URL to tell whether a browser takes it, and for which host."""
    if url.text.startswith("#"):  # A page's anchors come by the hundred, and none changes the answer.
        return "#"
    return url.text[_start(url) : min(url.span("path")[0] + browser.LONG_PART, url.extent[1])]


def _start(url: Url) -> int:
    """Where a browser would start to read. Invisible characters before a link count, and words don't."""
    return 0 if url.extent[0] == trimmed(url.text)[0] else url.extent[0]


def _is_no_web_address(url: Url) -> bool:
    return is_for_programs(url) or is_windows_path(url.text)


def _is_for_browsers(subject: Subject) -> bool:
    is_absolute = bool(subject.url.scheme or subject.setting.base is not None)
    return is_absolute and not _is_no_web_address(subject.url) and not is_disguised(subject)


@check("browser-rejects", "error", Trigger(odd_start=True))
def browser_rejects(subject: Subject) -> Iterator[Spot]:
    url, port = subject.url, subject.url.get("port") or ""
    if _is_for_browsers(subject):
        if browser.read(_head(url), subject.setting.base) is None:
            yield _rejection(url)
    elif is_for_programs(url) and port.isdigit() and not is_port(port):  # No program can use that one.
        yield spot(*url.span("port"), variant="port", port=excerpt(port))


@check(
    "browser-differs",
    "warning",
    Trigger({"\\": "", "/": rf"{_DOTS}(?![\w%.-])"}, odd_start=True),
    shown=Shown.EACH,
)
def browser_differs(subject: Subject) -> Iterator[Spot]:
    url, base = subject.url, subject.setting.base
    reading = browser.read(_head(url), base) if _is_for_browsers(subject) else None
    if reading and (url.scheme or reading.protocol[:-1]) in SPECIAL_SCHEMES:
        yield from _differences(url, reading, has_base=base is not None)


def _rejection(url: Url) -> Spot:
    host, port = url.get("host"), url.get("port")
    rejected = partial(spot, *(url.span("host") if host else url.extent), None)

    if browser.has_overlong_host(url.text):
        return rejected("host-length", limit=limits.HOST_LENGTH)
    if not _start(url) and url.span("scheme")[0] > len(url.text) - len(url.text.lstrip(" \t\r\n")):
        return spot(0, url.span("scheme")[0], variant="padding")
    if host and "," in host and ":" in host:
        return rejected("hosts")
    if host and host.startswith("["):
        return rejected("zone" if "%" in host else "ipv6")
    if port and not is_port(port):
        return spot(*url.span("port"), variant="port", port=excerpt(port))
    if not host:
        return rejected("no-host" if url.scheme else "")
    try:
        return rejected("ipv4" if spell_host(host).is_address else "")
    except limits.Refusal as refusal:
        return rejected("label", reason=refusal)


def _differences(url: Url, reading: browser.Reading, *, has_base: bool) -> Iterator[Spot]:
    typed, opened = url.get("host"), excerpt(reading.hostname)
    backslash = url.text.find("\\", url.extent[0], url.span("path")[1])
    host = host_of(url)
    if url.scheme == "file" and (drive := _drive(url)):
        yield drive
    elif backslash >= 0:
        variant = "backslash-host" if backslash < url.span("path")[0] else "backslash"
        yield spot(backslash, backslash + 1, _with_slashes(url), variant, host=opened)
    elif not typed:
        if url.scheme and url.scheme != "file" and not has_base:
            start = url.span("scheme")[1] + 1
            rest = url.text[start:]
            end = start + len(rest) - len(rest.lstrip("/"))
            yield spot(start - 1, end, "://", variant="slashes", host=opened)
    elif host and host.ascii != reading.hostname and url.scheme != "file" and typed[0] != "[":
        yield spot(*url.span("host"), reading.hostname, "ipv4", host=opened)
    elif host and _is_remapped(typed, host.unicode):
        yield spot(*url.span("host"), host.unicode, "host", host=excerpt(host.unicode))
    dots = _DOT_SEGMENT.search(url.text, *url.span("path"))
    if dots and url.scheme:
        yield spot(*dots.span(), variant="dots", path=excerpt(reading.pathname))


def _with_slashes(url: Url) -> Splice | None:
    """Only a file's path is plain enough: on the web, a backslash may hide which host is meant."""
    start, end = url.span("path")
    is_local = url.scheme == "file" and not url.get("host")
    return Splice(start, end, url.path.replace("\\", "/")) if is_local else None


def _drive(url: Url) -> Spot | None:
    """RFC 8089, appendix E.2: a drive starts the path. After two slashes, it stands where the host does."""
    start, end = url.span("scheme")[1] + 1, url.span("path")[1]
    match = _DRIVE.match(url.text, start, end)
    if not match:
        return None
    path = f"///{match['letter']}:" + url.text[match.end() : end].replace("\\", "/").replace(" ", "%20")
    return spot(start, match.end(), Splice(start, end, path), "drive", drive=match["letter"])


def _is_remapped(typed: str, unicode: str) -> bool:
    """Whether the host changes by more than its case and its Punycode, as `ｅxample` does."""
    if typed.isascii():
        return "%" in typed
    return ".".join(to_unicode(label) or label for label in typed.lower().split(".")) != unicode


@check("not-idna2008", "note", Trigger(odd_start=True))
def idna2008(subject: Subject) -> Iterator[Spot]:
    url = subject.url
    host = host_of(url)
    if host is None or is_for_programs(url) or is_disguised(subject):
        return
    for label in unregistrable_labels(host):
        yield spot(*url.span("host"), label=excerpt(label))
    for label in host.ascii.split("."):
        if to_unicode(label) is None:
            yield spot(*url.span("host"), variant="punycode", label=excerpt(label))
