"""Signed URLs, in which any changed byte may void the signature."""

import re
from collections.abc import Iterator

from urlchips.checks.finding import Finding, found
from urlchips.url.parts import Url
from urlchips.url.query import ANY_AMPERSAND, Param, slots

# The signature's parameter, and those of which one must come with it.
SIGNATURES = {
    "x-amz-signature": (),
    "x-goog-signature": (),
    "x-oss-signature": (),
    "q-signature": (),
    "oauth_signature": (),
    "hmac": (),
    "hdnts": (),
    "__token__": (),
    "sig": ("sv",),
    "signature": (
        "key-pair-id", "keyname", "awsaccesskeyid", "googleaccessid", "ossaccesskeyid",
        "expires", "sigalg",
    ),
}  # fmt: skip
_HINT = re.compile(f"(?:{'|'.join(SIGNATURES)})=")


def signature(url: Url) -> Param | None:
    if not _HINT.search((url.get("query") or "").lower()):
        return None
    named = {param.name.lower(): param for param in slots(url, "query", ANY_AMPERSAND)}
    for name, companions in SIGNATURES.items():
        if name in named and (not companions or any(other in named for other in companions)):
            return named[name]
    return None


def signed(url: Url) -> Iterator[Finding]:
    if param := signature(url):
        yield found("signed", param.start, param.end, name=param.name)
