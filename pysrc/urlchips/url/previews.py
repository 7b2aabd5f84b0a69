"""Readable forms of parameter values: JSON, JWTs, SAML, Base64 text, Unix times and text fragments."""

import base64
import codecs
import re
import time
import zlib
from typing import NamedTuple

from urlchips.codec.decoding import decode
from urlchips.patterns import regex
from urlchips.url.json_layout import indented

LONGEST = 20_000
# https://docs.oasis-open.org/security/saml/v2.0/saml-bindings-2.0-os.pdf, sections 3.4.4.1 and 3.5.4
_SAML_NAMES = ("samlrequest", "samlresponse")
_BASE64 = regex(r"[A-Za-z0-9+/_-]{6,}={0,2}")
JWT = regex(r"(eyJ[\w-]+)\.([\w-]+)\.([\w-]*)", re.ASCII)
# Seconds or milliseconds from 2001 to 2039. Wider bounds would catch ordinary ids.
_UNIX_TIME = regex(r"((?:1[0-9]|2[01])[0-9]{8})(?:[0-9]{3})?")
# https://wicg.github.io/scroll-to-text-fragment/#syntax
_TEXT_DIRECTIVE = regex(r"text=(?:[^,]*-,)?([^,]+)(?:,(?!-)([^,]+))?(?:,-[^,]*)?")


class Preview(NamedTuple):
    kind: str  # json, jwt, saml, base64, time or text-fragment
    text: str
    is_cut: bool = False


def preview(value: str, name: str = "") -> Preview | None:
    """What a parameter's decoded value holds, if that is more than it shows."""
    found = (_saml(value) if name.lower() in _SAML_NAMES else None) or _by_content(value)
    if found and len(found.text) > LONGEST:
        return Preview(found.kind, found.text[:LONGEST], is_cut=True)
    return found


def _saml(value: str) -> Preview | None:
    """Base64 in a form, and deflated first in a link. A few bytes can inflate to gigabytes."""
    encoded = "".join(value.replace(" ", "+").split()).rstrip("=")
    head = encoded[: 2 * LONGEST]
    data = _base64(head[:-1] if len(head) % 4 == 1 else head) or b""  # a log may have cut it anywhere
    is_cut = len(encoded) > 2 * LONGEST
    text = _beginning(data)
    if not text or not text.lstrip().startswith("<"):
        inflater = zlib.decompressobj(-zlib.MAX_WBITS)
        try:
            text, is_cut = _beginning(inflater.decompress(data, LONGEST)), not inflater.eof
        except zlib.error:
            return None
    return Preview("saml", text.replace("\r\n", "\n"), is_cut) if text else None


def _beginning(data: bytes) -> str | None:
    """UTF-8 that may end in the middle of a character."""
    try:
        return codecs.utf_8_decode(data)[0].removeprefix("\ufeff")
    except UnicodeDecodeError:
        return None


def _by_content(value: str) -> Preview | None:
    if len(value) > LONGEST:
        return None
    if pretty := _json(value):
        return Preview("json", pretty)
    if token := JWT.fullmatch(value):
        header, claims = (_json(base64_text(part) or "") for part in token.groups()[:2])
        return Preview("jwt", f"{header}\n{claims}") if header and claims else None
    if moment := _UNIX_TIME.fullmatch(value):
        return Preview("time", time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime(int(moment[1]))))
    text = base64_text(value.replace(" ", "+")) if _BASE64.fullmatch(value.replace(" ", "+")) else None
    # A short word can be Base64 by chance, so it needs padding to count.
    if text and (len(value) >= 12 or value.endswith("=")):
        shown = _json(text) or text
        return Preview("base64", shown) if shown != text or text.replace("\n", "").isprintable() else None
    return None


def text_fragment(fragment: str) -> Preview | None:
    """The passages that `#:~:text=` asks a browser to highlight."""
    directives = fragment[:LONGEST].partition(":~:")[2].split("&")
    matches = filter(None, map(_TEXT_DIRECTIVE.fullmatch, directives))
    passages = [" … ".join(decode(end) for end in match.groups() if end) for match in matches]
    return Preview("text-fragment", "\n".join(passages)) if passages else None


def base64_text(encoded: str) -> str | None:
    """Base64 or Base64url, padded or not, as UTF-8 text."""
    data = _base64(encoded)
    try:
        return None if data is None else data.decode()
    except UnicodeDecodeError:
        return None


def _base64(encoded: str) -> bytes | None:
    bare = encoded.rstrip("=")
    try:
        return base64.b64decode(bare + "=" * (-len(bare) % 4), b"-_", validate=True)
    except ValueError:
        return None


def _json(text: str) -> str | None:
    return indented(text, LONGEST)
