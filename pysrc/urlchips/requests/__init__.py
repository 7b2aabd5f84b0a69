"""Requests as developers pass them on: a cURL command, an HTTP message, the entries of a HAR.

This module only tells whether a text may be one, which is all that a plain link pays for.
"""

from urlchips.codec.sets import compiled

_ARGUMENT = r"[-'\"^]|\$[\w'{]|[\w.-]++(?::[/0-9]|/)|[\w-]++\.\w|localhost|http"  # and no sentence
CURL = rf"curl(?:\.exe)?(?=(?:\s|[\\^`]\s)++(?:{_ARGUMENT}))"
REQUEST_LINE = (
    r"(?P<method>[A-Z][A-Z-]{2,15}) (?P<target>(?:/|\*|https?://)[^\r\n]*?)"
    r" HTTP/[0-9.]{1,3}[ \t]*+(?![^\r\n])"
)
# A script's comments and a prompt may come first.
STARTS = rf"\A[\s\ufeff]*+(?:#[^\n]*+\s++)*+(?:(?:[$>%] ++)?{CURL}|{REQUEST_LINE})"
HAR = r'\A[\s\ufeff]*+\{\s*+"log"\s*+:\s*+\{\s*+"(?:version|creator|browser|pages|entries|comment|_\w+)"'


def may_be_one(text: str) -> bool:
    return not text.startswith("http") and bool(compiled(f"{STARTS}|{HAR}").match(text))
