"""The ways in which links are signed."""

import re
from typing import NamedTuple

from urlchips.codec.decoding import decode
from urlchips.patterns import regex
from urlchips.url.parts import Url, is_on_site
from urlchips.url.query import Param, divided
from urlchips.url.randomness import could_be_random
from urlchips.url.scan import parameters


class Scheme(NamedTuple):
    """A way to sign a link. All that is given must hold."""

    name: str  # of the signature's parameter, in lower case
    beside: str = ""  # names of which one must come with it
    value: str = ""  # a pattern for the start of its decoded value
    site: str = ""


# Longer than a word, and with a digit or a capital inside, unlike the signature under an e-mail.
_DIGEST = r"(?=[^ ]*(?:[0-9]|[a-z][A-Z]))[A-Za-z0-9+/_=.:~-]{20}"
HEX_DIGEST = "[0-9a-f]{32}"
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
    Scheme("sig", "sv se"),  # Azure
    Scheme("sig", "expires key-pair-id keyname sigalg"),
    Scheme("signature", "sv se"),
    Scheme("signature", "key-pair-id keyname awsaccesskeyid googleaccessid ossaccesskeyid expires sigalg"),
    Scheme("signature", value=_DIGEST),  # Laravel and many others
    Scheme("sig", value=_DIGEST),
    Scheme("_hash", value=_DIGEST),  # Symfony
    Scheme("hm", "ex", HEX_DIGEST),  # Discord
    Scheme("oh", "oe", _DIGEST),  # Meta
    Scheme("md5", "expires"),  # nginx's secure_link
    Scheme("token", "expires", _DIGEST),  # Bunny, under any host name
    Scheme("token", "expires", site="b-cdn.net"),
    Scheme("bcdn_token"),
    Scheme("s", value=HEX_DIGEST, site="imgix.net"),
    # imgix under another name. On a forum, such an `s` is a session.
    Scheme("s", "ixlib auto fit crop dpr w h width height", HEX_DIGEST),
)
NAMES = frozenset(scheme.name for scheme in SCHEMES)
_HINT = regex(f"(?:[?&;]|u0026|^)(?:{'|'.join(sorted(NAMES))})=|sig(?:nature)?=")
# A site's own scheme shows only in the last word of a name, as in `api_sig` or `urlSignature`.
_CALLED_SO = regex(r"(?:.*[\W_]|.*[a-z](?=S))?(?i:sig|signature)")
# These sign only a tracker beside them, and go with it.
_OF_A_TRACKER = ("guce_referrer_sig", "midsig")
_SHORTEST_VALUE, _LONGEST_VALUE, _LONGEST_NAME = 6, 300, 80


def is_called_a_signature(name: str) -> bool:
    return bool(_CALLED_SO.fullmatch(name[-_LONGEST_NAME:])) and name.lower() not in _OF_A_TRACKER


def signature(url: Url) -> Param | None:
    start, end = parameters.span(url, "query")
    if not _HINT.search(url.text[start:end].lower()):
        return None
    every = divided(url.text, parameters.spans_in(url.text, start, end))
    named = {param.name.lower(): param for param in every if param.value is not None}
    for name, beside, value, site in SCHEMES:
        if (
            (param := named.get(name))
            and (not beside or any(other in named for other in beside.split()))
            and (not value or re.match(value, decode((param.value or "")[:_LONGEST_VALUE])))
            and (not site or is_on_site(url.hostname, site))
        ):
            return param
    return next((each for each in every if is_called_a_signature(each.name) and _could_sign(each)), None)


def _could_sign(param: Param) -> bool:
    """By the measure with which redacting hides it."""
    value = decode(decode((param.value or "")[:_LONGEST_VALUE]))
    return len(value) >= _SHORTEST_VALUE and " " not in value[:12] and could_be_random(value)
