"""Signed URLs, in which any changed byte may void the signature."""

import re
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import NamedTuple

from urlchips.checks.check import Spot, Trigger, check, spot
from urlchips.checks.finding import Finding
from urlchips.checks.subject import Subject
from urlchips.codec.decoding import decode
from urlchips.url.parts import Url, is_on_site, split
from urlchips.url.query import Param
from urlchips.url.scan import parameters
from urlchips.url.splice import Splice


class Scheme(NamedTuple):
    """A way to sign a link. All that is given must hold."""

    name: str  # of the signature's parameter, in lower case
    beside: str = ""  # names of which one must come with it
    value: str = ""  # a pattern for the start of its decoded value
    site: str = ""


# Longer than a word, and with a digit or a capital inside, unlike the signature under an e-mail.
_DIGEST = r"(?=[^ ]*(?:[0-9]|[a-z][A-Z]))[A-Za-z0-9+/_=.:~-]{20}"
_HEX_DIGEST = "[0-9a-f]{32}"
SCHEMES = (
    Scheme("x-amz-signature"),
    Scheme("x-goog-signature"),
    Scheme("x-oss-signature"),
    Scheme("q-signature"),  # Tencent Cloud
    Scheme("oauth_signature"),
    Scheme("hmac"),
    Scheme("hdnts"),  # Akamai, as are the next two
    Scheme("hdnea"),
    Scheme("__token__"),
    Scheme("temp_url_sig"),  # OpenStack Swift
    Scheme("sig", "sv"),  # Azure
    Scheme("signature", "key-pair-id keyname awsaccesskeyid googleaccessid ossaccesskeyid expires sigalg"),
    Scheme("signature", value=_DIGEST),  # Laravel and many others
    Scheme("sig", value=_DIGEST),
    Scheme("_hash", value=_DIGEST),  # Symfony
    Scheme("hm", "ex", _HEX_DIGEST),  # Discord
    Scheme("oh", "oe", _DIGEST),  # Meta
    Scheme("md5", "expires"),  # nginx's secure_link
    Scheme("s", value=_HEX_DIGEST, site="imgix.net"),
    # imgix under another name. On a forum, such an `s` is a session.
    Scheme("s", "ixlib auto fit crop dpr w h width height", _HEX_DIGEST),
)
_NAMES = frozenset(scheme.name for scheme in SCHEMES)
_HINT = re.compile(f"(?:[?&;]|u0026|^)(?:{'|'.join(sorted(_NAMES))})=")
_LONGEST_VALUE = 300


def signature(url: Url) -> Param | None:
    start, end = parameters.span(url, "query")
    if not _HINT.search(url.text[start:end].lower()):
        return None
    named = {p.name.lower(): p for p in parameters.divide(url.text, start, end) if p.value is not None}
    for name, beside, value, site in SCHEMES:
        if (
            (param := named.get(name))
            and (not beside or any(other in named for other in beside.split()))
            and (not value or re.match(value, decode((param.value or "")[:_LONGEST_VALUE])))
            and (not site or is_on_site(url.hostname, site))
        ):
            return param
    return None


@check(
    "signed", "note", Trigger(rf"\\u0026|={_HEX_DIGEST}", name=lambda name: name.lower() in _NAMES - {"s"})
)
def signed(subject: Subject) -> Iterator[Spot]:
    if param := subject.signature:
        yield spot(param.start, param.end, name=param.name)


def after_edit(findings: Sequence[Finding], subject: Subject, original: str) -> tuple[Finding, ...]:
    """`subject`'s findings, with a warning in place of the note if a signed `original` was changed."""
    param = signature(split(original))
    if param is None:
        return tuple(findings)
    place = subject.signature or Splice(0, len(subject.text), "")
    warning = spot(place.start, place.end, variant="edited", severity="warning", name=param.name)
    others = (finding for finding in findings if finding.code != signed.code)
    return tuple(sorted([*subject.as_findings(signed, [warning]), *others], key=attrgetter("start")))
