"""A link that was put into another one unencoded, and so loses its parameters from the first `&` on."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from urlchips.checks.check import Spot, Trigger, check, spot
from urlchips.checks.rules.transport import html_escaped, is_disguised
from urlchips.checks.rules.wrappers import wrapped
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.codec.decoding import decode
from urlchips.patterns import regex
from urlchips.url.placeholders import encode_around
from urlchips.url.query import Param, slots

_WITH_A_QUERY = regex(r"(?i)(?:[a-z][a-z0-9+.-]*://|/)[^?\s]*\?[\w.\[\]-]+=")
_LINK = regex(r"(?i)[a-z][a-z0-9+.-]*(?::|%3A)(?:/|%2F){2}")
# Names that travel together. They are the outer link's, unless the inner link starts with one of them.
_FAMILIES = (
    r"client_id|client_secret|response_(?:type|mode)|redirect_uri|scope|state|nonce|prompt|access_type|audience"
    r"|code_challenge(?:_method)?|grant_type|(?:login|id_token)_hint|app_id|relaystate|samlrequest",
    r"utm_\w+|gclid|fbclid|msclkid",
    r"x-(?:amz|goog)-[\w-]+|signature|expires|awsaccesskeyid|key-pair-id|policy|hmac|sig|s[eprtv]|spr",
    r"text|title|via|hashtags|description|summary|media|quote|mini",  # of a button for sharing
    r"subject|body|cc|bcc",
    r"w|h|width|height|fit|quality|output",  # of a service that resizes images
    r"lang|language|locale|hl|ui_locales",
)
_FAMILY = regex("|".join(f"({names})" for names in _FAMILIES), re.IGNORECASE)


@check("cut-inner-link", "note", Trigger({"?": r"[^?]*+\?"}, odd_start=True))
def cut_inner_link(subject: Subject) -> Iterator[Spot]:
    """Nothing says whose a parameter is. But an inner link without a `?` has none to lose."""
    text = subject.text
    params = slots(subject.url, "query") if text.count("?") > 1 else []
    holder = next((param for param in params if _WITH_A_QUERY.match(param.value or "")), None)
    if holder is None or is_disguised(subject):
        return
    # A wrapper has its own fix, and an `&amp;` must be mended first.
    if any(other in subject.checks and subject.found(other) for other in (wrapped, html_escaped)):
        return
    lost, signature = _its_own(holder, params), subject.signature
    # A signature outside the inner link vouches for the outer one as it is.
    if lost and not (signature and not holder.start <= signature.start < lost[-1].end):
        start, end = holder.value_start, lost[-1].end
        names = excerpt(", ".join(decode(param.name) for param in lost), 60)
        yield spot(start, end, encode_around(text[start:end]), names=names)


def _its_own(holder: Param, params: Sequence[Param]) -> list[Param]:
    """The parameters after `holder`, up to the first that seems to be the outer link's."""
    first = (holder.value or "").partition("?")[2].partition("=")[0]
    outer = {param.name for param in params[: holder.slot + 1]}

    def is_its_own(param: Param) -> bool:
        if not param.name or (param.name == first and not first.endswith("[]")):
            return False
        if param.name in outer:  # The outer link wouldn't have it twice.
            return not _LINK.match(param.value or "") or param.name != holder.name
        if family := _family(param.name):
            return family == _family(first)
        return not _LINK.match(param.value or "")

    return list(takewhile(is_its_own, params[holder.slot + 1 :]))


def _family(name: str) -> int | None:
    match = _FAMILY.fullmatch(name)
    return match.lastindex if match else None
