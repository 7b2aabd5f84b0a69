"""Character references, as HTML reads them in an attribute."""

import html
from html.entities import html5

from urlchips.patterns import regex
from urlchips.quoting.escaping import Escaping

REFERENCE = r"&(?:\#[0-9]{1,7}|\#[xX][0-9A-Fa-f]{1,6}|[A-Za-z][A-Za-z0-9]{1,31})"
_SPELLINGS = {"&": "&amp;", '"': "&quot;", "'": "&#39;", "<": "&lt;", ">": "&gt;"}


def meaning(reference: str) -> str:
    """`html.unescape` alone would make `®ion` of `&region`."""
    return (html.unescape(reference) if reference[1] == "#" else html5.get(reference[1:])) or reference


def _spell(char: str) -> str:
    return _SPELLINGS.get(char, char)


# Old names such as `&copy` count without their `;`, but not before `=`.
_ESCAPE = regex(rf"{REFERENCE}(?:;|(?![=A-Za-z0-9]))")
QUOTED = Escaping(_ESCAPE, meaning, _spell, regex(r"[\x00-\x1f]"))
UNQUOTED = Escaping(_ESCAPE, meaning, _spell, regex(r"[\x00-\x20`]"))
