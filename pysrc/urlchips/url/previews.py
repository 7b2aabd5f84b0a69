"""Readable forms of parameter values: JSON, JWTs, Base64 text, Unix times and text fragments."""

import base64
import json
import re
import time
from typing import NamedTuple

from urlchips.codec.decoding import decode

LONGEST = 20_000
_BASE64 = re.compile(r"[A-Za-z0-9+/_-]{6,}={0,2}")
_JWT = re.compile(r"(eyJ[\w-]+)\.([\w-]+)\.[\w-]*", re.ASCII)
# Seconds or milliseconds from 2001 to 2039. Wider bounds would catch ordinary ids.
_UNIX_TIME = re.compile(r"((?:1[0-9]|2[01])[0-9]{8})(?:[0-9]{3})?")
# https://wicg.github.io/scroll-to-text-fragment/#syntax
_TEXT_DIRECTIVE = re.compile(r"text=(?:[^,]*-,)?([^,]+)(?:,(?!-)([^,]+))?(?:,-[^,]*)?")


class Preview(NamedTuple):
    kind: str  # json, jwt, base64, time or text-fragment
    text: str


def preview(value: str) -> Preview | None:
    """What a decoded value holds, if that is more than it shows."""
    if len(value) > LONGEST:
        return None
    if pretty := _json(value):
        return Preview("json", pretty)
    if token := _JWT.fullmatch(value):
        header, claims = (_json(base64_text(part) or "") for part in token.groups())
        return Preview("jwt", f"{header}\n{claims}") if header and claims else None
    if moment := _UNIX_TIME.fullmatch(value):
        return Preview("time", time.strftime("%Y-%m-%d %H:%M:%S UTC", time.gmtime(int(moment[1]))))
    text = base64_text(value.replace(" ", "+")) if _BASE64.fullmatch(value.replace(" ", "+")) else None
    # A short word can be Base64 by chance, so it needs padding to count.
    if text and text.replace("\n", "").isprintable() and (len(value) >= 12 or value.endswith("=")):
        return Preview("base64", _json(text) or text)
    return None


def text_fragment(fragment: str) -> Preview | None:
    """The passages that `#:~:text=` asks a browser to highlight."""
    directives = fragment[:LONGEST].partition(":~:")[2].split("&")
    matches = filter(None, map(_TEXT_DIRECTIVE.fullmatch, directives))
    passages = [" … ".join(decode(end) for end in match.groups() if end) for match in matches]
    return Preview("text-fragment", "\n".join(passages)) if passages else None


def base64_text(encoded: str) -> str | None:
    """Base64 or Base64url, padded or not, as UTF-8 text."""
    bare = encoded.rstrip("=")
    try:
        return base64.b64decode(bare + "=" * (-len(bare) % 4), b"-_", validate=True).decode()
    except ValueError:
        return None


def _json(text: str) -> str | None:
    if not text.startswith(("{", "[")):
        return None
    try:
        pretty = json.dumps(json.loads(text), indent=2, ensure_ascii=False)
    except (ValueError, RecursionError):
        return None
    return pretty[:LONGEST]
