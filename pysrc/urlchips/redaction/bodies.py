"""Bytes that stand in a text as Base64 or as a hex dump: read to be searched, and written anew."""

import re
from base64 import b64decode, b64encode

from urlchips.redaction.hits import Hit

# As curl's `--trace` writes it: an offset, 16 bytes, and the same as text.
_LINE = r"[0-9a-f]{4,8}:[ ] (?= (?: [0-9a-f]{2}[ ] | [ ]{3} ){16} ) (?: [0-9a-f]{2}[ ] ){1,16}"
DUMP = rf"(?<![^\n]) (?=0000:) {_LINE} [^\r\n]*+ (?: \r?\n (?!0000:) {_LINE} [^\r\n]*+ )*+"


def decoded(body: Hit) -> bytes:
    """It raises a `ValueError` for broken Base64."""
    if body.role == "base64":
        return b64decode(body.value)
    return b"".join(bytes.fromhex(line) for line in re.findall(r"(?m)^\w++: (.{48})", body.value))


def encoded(body: Hit, data: bytes) -> str:
    if body.role == "base64":
        return b64encode(data).decode()
    rows = ((at, data[at : at + 16]) for at in range(0, len(data), 16))
    lines = (f"{at:04x}: {row.hex(' '):48}{re.sub(rb'[^ -~]', b'.', row).decode()}" for at, row in rows)
    return ("\r\n" if "\r" in body.value else "\n").join(lines)
