"""The ways in which wrappers hold their target. Each opener gives it back, decoded no more than once."""

import re
from collections.abc import Callable

from urlchips.codec.decoding import peel
from urlchips.patterns import regex
from urlchips.url.parts import Url, is_port
from urlchips.url.previews import base64_text
from urlchips.url.proofpoint import v3_target
from urlchips.url.query import ANY_AMPERSAND, Param, slots

Opener = Callable[[Url], str | None]

# What the AMP viewer adds to a page's query, and names that show a fragment to be the viewer's.
_AMP_PARAMETERS = ("amp_js_v", "amp_gsa", "amp_r", "usqp")
_AMP_FRAGMENT = r"(?:^|&)(?:aoh|ampshare|amp_tf|amp_ct|viewerUrl|visibilityState)="
# Check Point writes `*2F` for `%2F` in the path.
_STAR_ESCAPE = regex(r"\*(?=[2-9A-F][0-9A-F])")
# What Google may write after an advertisement's target.
_AFTER_ADURL = regex(r"&(?:amp;)?(?:ved|nis|rct|ctype)=")
_AFTER_AWIN = regex(r"&(?:amp;)?(?:clickref[2-6]?|awinmid|awinaffid)=[^&#]*")
_IN_BRACKETS = regex(r"(?i)[?&;](?:ued|p)=(?:\[\[|%5B%5B)(http.*)(?:\]\]|%5D%5D)")
# A target with a raw `?`, unless its `=` are escaped, as its `&` then are too.
_UNENCODED = regex(r"https?://[^?]*\?(?!(?=[^=]*+\Z).*?%3[Dd])")


def _from_path(url: Url) -> str:
    """The path and all of the link that follows it."""
    return url.text[url.span("path")[0] : url.extent[1]]


def _first(url: Url, *names: str) -> Param | None:
    filled = {param.name: param for param in reversed(slots(url, "query", ANY_AMPERSAND)) if param.value}
    return next((filled[name] for name in names if name in filled), None)


def _typed(url: Url, *names: str) -> str:
    param = _first(url, *names)
    return (param and param.value) or ""


def _with_both_slashes(target: str) -> str:
    return re.sub(r"(?i)^(https?)(?::|%3A)//?", r"\1://", target)


def _with_fragment(target: str, url: Url) -> str:
    """As in any redirect, the link's fragment goes to a target that has none."""
    fragment = url.get("fragment")
    return target if fragment is None or "#" in target else f"{target}#{fragment}"


def parameter(*names: str) -> Opener:
    """The value of the first of `names` that has one."""
    return lambda url: peel(_typed(url, *names))


def last_parameter(*names: str) -> Opener:
    """For sites that may append the target unencoded, so that its query runs to the end of the link."""

    def open_it(url: Url) -> str:
        param = _first(url, *names)
        if param and _UNENCODED.match(param.value or ""):
            return url.text[param.value_start : url.extent[1]]
        return peel(_typed(url, *names))

    return open_it


def segment(index: int) -> Opener:
    return lambda url: peel("".join(url.path.split("/")[index : index + 1]))


def whole_query(url: Url) -> str:
    return _from_path(url).partition("?")[2]


def google_ads(url: Url) -> str:
    param = _first(url, "adurl")
    if param and _UNENCODED.match(param.value or ""):
        rest = url.text[param.value_start : url.span("query")[1]]
        return _with_fragment(_AFTER_ADURL.split(rest, maxsplit=1)[0], url)
    return _with_fragment(peel(_typed(url, "adurl")), url)


def awin(url: Url) -> str:
    """Its link builder may put the target in `[[…]]`, and its own parameters after an unencoded one."""
    if bracketed := _IN_BRACKETS.search(_from_path(url)):
        return bracketed[1] if "://" in bracketed[1] else peel(bracketed[1])
    target = last_parameter("ued", "p")(url) or ""
    is_open = _UNENCODED.match(_typed(url, "ued", "p"))
    return _AFTER_AWIN.sub("", target) if is_open else target


def cj_deep_link(url: Url) -> str:
    """The target follows CJ's own segments, as it is."""
    target = re.search(r"(?i)/(https?(?::|%3A).*)", _from_path(url))
    return target[1] if target else ""


def google_translate(url: Url) -> str | None:
    """https://developers.google.com/search/docs/appearance/ad-network-and-translation"""
    label = url.hostname.removesuffix(".translate.goog")
    if "." in label:
        return None
    label = peel(_typed(url, "_x_tr_hp")) + label  # the start of a host that is too long for one label
    marks = peel(_typed(url, "_x_tr_enc")).split(",")
    label = label.removeprefix("1-") if "1" in marks else label
    is_international = "0" in marks and label.startswith("0-")
    host = re.sub(r"\b-\b", ".", label[2:] if is_international else label).replace("--", "-")
    # Without its parameter, a mark would pass for a label, and give somebody else's host.
    if not re.fullmatch(r"(?![01]\.)[a-z0-9_-]+(?:\.[a-z0-9_-]+)+", host):
        return None
    scheme = "http" if _typed(url, "_x_tr_sch") == "http" else "https"
    port = f":{typed}" if is_port(typed := _typed(url, "_x_tr_port")) else ""
    target = f"{scheme}://{'xn--' * is_international}{host}{port}{url.path}"
    every = slots(url, "query", ANY_AMPERSAND)
    if kept := [url.text[each.start : each.end] for each in every if not each.name.startswith("_x_tr_")]:
        target += "?" + "&".join(kept)
    return _with_fragment(target, url)


def y2u(url: Url) -> str:
    query = url.get("query")
    video = f"https://www.youtube.com/watch?v={url.path.strip('/')}"
    return _with_fragment(f"{video}&{query}" if query else video, url)


def yahoo(url: Url) -> str:
    """The target runs up to Yahoo's next segment, as a mail program may have decoded its slashes."""
    return peel(re.split("/R[KS]=", _from_path(url).partition("/RU=")[2], maxsplit=1)[0])


def postmark(url: Url) -> str:
    """The target has no scheme. An `s` after the version stands for https."""
    version, target = url.path.split("/")[1:3]
    return f"{'https' if 's' in version else 'http'}://{peel(target)}"


def google(url: Url) -> str:
    """Beside a `url`, even an empty one, `q` holds the search words."""
    has_url = any(param.name == "url" for param in slots(url, "query", ANY_AMPERSAND))
    return peel(_typed(url, "url" if has_url else "q"))


def proofpoint_v1(url: Url) -> str:
    return peel(_typed(url, "u")).replace("&amp;", "&")


def proofpoint_v2(url: Url) -> str:
    return peel(_typed(url, "u").replace("-", "%").replace("_", "/")).replace("&amp;", "&")


def proofpoint_v3(url: Url) -> str | None:
    target = v3_target(_from_path(url).removeprefix("/v3/__"))
    return target and _with_both_slashes(target)


def check_point(url: Url) -> str:
    """Nothing where the closing `___.` is missing, as the target may then be cut short too."""
    target, _, tail = _from_path(url).partition("___")[2].rpartition("___.")
    _, mark, fragment = tail.partition("#")
    page = re.split("[?#]", target, maxsplit=1)[0]
    if "%" not in page.partition("/")[2]:  # Or else its escapes were left alone, and a star is a star.
        target = _STAR_ESCAPE.sub("%", page) + target[len(page) :]
    if "#" not in target + mark:  # It escapes the `#` before an app's route.
        target = target.replace("/%23/", "/#/", 1) if "/%23/" in page else target
    return _with_both_slashes(target if "#" in target else target + mark + fragment)


def bing(url: Url) -> str | None:
    value = peel(_typed(url, "u"))
    return base64_text(value[2:]) if value.startswith("a1") else None


def sophos(url: Url) -> str | None:
    return base64_text(peel(_typed(url, "u")))


def amp_cache(url: Url) -> str:
    return _amp(url, url.path, "")


def amp_viewer(url: Url) -> str:
    """The target's `?` is written `%3f`. Where its `=` is escaped too, the whole query is."""
    path, query = [*re.split("%3[Ff]", url.path, maxsplit=1), ""][:2]
    return _amp(url, path, peel(query) if "=" not in query and "%3d" in query.lower() else query)


def _amp(url: Url, path: str, query: str) -> str:
    rest = path.split("/", 2)[2]
    target = "https://" + rest[2:] if rest.startswith("s/") else "http://" + rest
    pairs = [pair for typed in (query, url.get("query")) if typed for pair in typed.split("&")]
    if kept := [pair for pair in pairs if pair.removeprefix("amp;").partition("=")[0] not in _AMP_PARAMETERS]:
        target += "?" + "&".join(kept)
    fragment = url.get("fragment")
    return target if fragment is None or re.search(_AMP_FRAGMENT, fragment) else f"{target}#{fragment}"
