"""Signed URLs, in which any changed byte may void the signature."""

import re
from collections.abc import Iterator, Sequence
from operator import attrgetter

from urlchips.checks.check import Spot, Trigger, check, spot
from urlchips.checks.finding import Finding
from urlchips.checks.subject import Subject
from urlchips.url.parts import Url, split
from urlchips.url.query import ANY_AMPERSAND, Param, slots
from urlchips.url.splice import Splice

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


@check("signed", "note", Trigger(name=lambda name: name.lower() in SIGNATURES))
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
