"""Links that mail filters and big sites put around a link, and that can be opened offline."""

import re
import string
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from urlchips import limits
from urlchips.checks.check import Shown, Spot, Trigger, check, spot
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.codec.decoding import peel
from urlchips.url.parts import Url, is_on_site, split, trimmed
from urlchips.url.previews import base64_text
from urlchips.url.query import ANY_AMPERSAND, slots
from urlchips.url.splice import Splice

Opener = Callable[[Url], str | None]


class Wrapper(NamedTuple):
    name: str
    sites: str  # as in the tracker rules
    path: str  # a pattern for the start of the path
    open: Opener


class Hop(NamedTuple):
    wrapper: str
    target: str


def _typed(url: Url, *names: str) -> str:
    values = {p.name: p.value for p in reversed(slots(url, "query", ANY_AMPERSAND))}
    return next(filter(None, map(values.get, names)), "")


def _parameter(*names: str) -> Opener:
    return lambda url: peel(_typed(url, *names))


def _from_path(url: Url) -> str:
    """The path and all that follows it."""
    return url.text[url.span("path")[0] : trimmed(url.text)[1]]


def _segment(index: int) -> Opener:
    return lambda url: peel("".join(url.path.split("/")[index : index + 1]))


def _proofpoint_v1(url: Url) -> str:
    return peel(_typed(url, "u")).replace("&amp;", "&")


def _proofpoint_v2(url: Url) -> str:
    return peel(_typed(url, "u").replace("-", "%").replace("_", "/")).replace("&amp;", "&")


_RUN_LENGTHS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"


def _proofpoint_v3(url: Url) -> str | None:
    """`*` stands for one replaced character, `**X` for a run of 2 to 65 UTF-8 bytes."""
    target, end, tail = _from_path(url).removeprefix("/v3/__").rpartition("__;")
    replaced = base64_text(tail.partition("!")[0])
    if not end or replaced is None:
        return None
    characters, spare = iter(replaced), 0

    def restore(token: re.Match[str]) -> str:
        nonlocal spare
        if not token[1]:
            return next(characters, "*")
        # A character that doesn't fit into one run is carried over into the next.
        spare += _RUN_LENGTHS.index(token[1]) + 2
        run = ""
        while spare > 0 and (char := next(characters, "")):
            run += char
            spare -= len(char.encode())
        return run

    target = re.sub(r"\*(?:\*([A-Za-z0-9_-]))?", restore, target)
    return re.sub(r"^(https?:/)(?!/)", r"\1/", target)  # it drops one of the two slashes at times


def _bing(url: Url) -> str | None:
    value = peel(_typed(url, "u"))
    return base64_text(value[2:]) if value.startswith("a1") else None


def _amp(url: Url) -> str:
    rest = _from_path(url).split("/", 2)[2]
    return "https://" + rest[2:] if rest.startswith("s/") else "http://" + rest


WRAPPERS = (
    Wrapper(
        "Outlook Safe Links",
        "safelinks.protection.outlook.com safelinks.protection.office365.us",
        "",
        _parameter("url"),
    ),
    Wrapper("Proofpoint v1", "urldefense.proofpoint.com", "/v1/url", _proofpoint_v1),
    Wrapper("Proofpoint v2", "urldefense.proofpoint.com", "/v2/url", _proofpoint_v2),
    Wrapper(
        "Proofpoint v3",
        "urldefense.com urldefense.us urldefense.proofpoint.com",
        "/v3/__",
        _proofpoint_v3,
    ),
    Wrapper("Google", "google.*", "/url/?$", _parameter("q", "url")),
    Wrapper("Facebook", "l.facebook.com lm.facebook.com", r"/l\.php$", _parameter("u")),
    Wrapper("Instagram", "l.instagram.com", "/?$", _parameter("u")),
    Wrapper("YouTube", "youtube.com", "/redirect/?$", _parameter("q")),
    Wrapper("LinkedIn", "linkedin.com", "/(?:redir/redirect|safety/go)/?$", _parameter("url")),
    Wrapper("Slack", "slack-redir.net", "/link/?$", _parameter("url")),
    Wrapper("Bing", "bing.com", "/ck/a$", _bing),
    Wrapper("DuckDuckGo", "duckduckgo.com", "/l/?$", _parameter("uddg")),
    Wrapper("Barracuda", "linkprotect.cudasvc.com", "", _parameter("a")),
    Wrapper("Cisco", "secure-web.cisco.com", "/[^/]+/", _segment(2)),
    Wrapper("AMP", "google.*", "/amp/", _amp),
    Wrapper("AMP", "cdn.ampproject.org", "/[cv]/", _amp),
    Wrapper("Amazon SES", "awstrack.me", "/L0/", _segment(2)),
)
# Only their own servers know where these lead: site, and a pattern for the start of the path.
SHORTENERS = dict.fromkeys(
    "bit.ly t.co tinyurl.com goo.gl ow.ly is.gd buff.ly rebrand.ly cutt.ly t.ly rb.gy lnkd.in"
    " amzn.to amzn.eu a.co fb.me t1p.de shorturl.at tiny.cc aka.ms".split(),
    "/.",
) | {"mimecast.com": "/s/", "mimecastprotect.com": "/s/"}


def _on_any(pages: Iterable[tuple[str, str]]) -> str:
    """One pattern for a `Trigger.page`, from sites and the patterns for their paths."""
    hosts = ((re.escape(site).replace(r"\*", "[a-z.]+"), path) for site, path in pages)
    return r"\.(?:" + "|".join(f"{host}(?=/|$){path}" for host, path in hosts) + ")"


_WRAPPING = _on_any((site, wrapper.path) for wrapper in WRAPPERS for site in wrapper.sites.split())
_MAY_WRAP = re.compile(_WRAPPING)


def _candidates(url: Url) -> Iterator[Wrapper]:
    if url.is_web and _MAY_WRAP.search(f".{url.hostname}{url.path}"):
        for wrapper in WRAPPERS:
            on_site = any(is_on_site(url.hostname, site) for site in wrapper.sites.split())
            if on_site and re.match(wrapper.path, url.path):
                yield wrapper


def carries_query_openly(url: Url) -> bool:
    """Whether the wrapper's own tail hangs on the last parameter, so that cleaning would cut it."""
    return url.path.startswith("/v3/__") and any(w.open is _proofpoint_v3 for w in _candidates(url))


def _hop(url: Url) -> Hop | None:
    for wrapper in _candidates(url):
        target = split(wrapper.open(url) or "")
        if target.get("host") or target.scheme in ("mailto", "tel"):
            return Hop(wrapper.name, target.text)
    return None


def hops(url: Url) -> list[Hop]:
    """Each wrapper from the outside in, with the link that it holds."""
    chain: list[Hop] = []
    while hop := _hop(split(chain[-1].target) if chain else url):
        if len(chain) == limits.DEPTH:
            raise limits.Refusal("wrappers", limit=limits.DEPTH)
        chain.append(hop)
    return chain


@check("wrapped", "note", Trigger(page=_WRAPPING), shown=Shown.PLAIN)
def wrapped(subject: Subject) -> Iterator[Spot]:
    url = subject.url
    try:
        chain = hops(url)
    except limits.Refusal:
        yield spot(*url.span("host"), variant="deep", limit=limits.DEPTH)
        return
    if chain:
        names, target = " → ".join(hop.wrapper for hop in chain), chain[-1].target
        variant = "recipient" if "Safe Links" in names else ""
        fix = Splice(0, len(url.text), target)
        yield spot(*url.span("host"), fix, variant, wrapper=names, target=excerpt(target))


@check("short-link", "note", Trigger(page=f"{_WRAPPING}|{_on_any(SHORTENERS.items())}"), shown=Shown.PLAIN)
def short_link(subject: Subject) -> Iterator[Spot]:
    inner = [finding.fix.text for finding in subject.found(wrapped) if finding.fix]
    last = split(inner[0]) if inner else subject.url
    site = ".".join(last.hostname.split(".")[-2:])
    if site in SHORTENERS and re.match(SHORTENERS[site], last.path):
        yield spot(*subject.url.span("host"), host=excerpt(last.hostname))
