"""Requests as developers pass them on: a cURL command, an HTTP message, the entries of a HAR.

This module only tells whether a text may be one, which is all that a plain link pays for.
"""

from urlchips.codec.sets import compiled

_ARGUMENT = r"[-'\"^]|\$[\w'{]|[\w.-]++(?::[/0-9]|/)|[\w-]++\.\w|localhost|http"  # and no sentence
CURL = rf"curl(?:\.exe)?(?=(?:\s|[\\^`]\s)++(?:{_ARGUMENT}))"
# An editor's `.http` file may leave out the version.
REQUEST_LINE = (
    r"(?P<method>GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|[A-Z][A-Z-]{2,15}(?= [^\r\n]+? HTTP/[0-9])) "
    r"(?P<target>(?:[/*{]|[\w.-]++[:/])(?:\S*+|[^\r\n]*?(?= HTTP/)))(?: HTTP/[0-9.]{1,3})?[ \t]*+(?![^\r\n])"
)
_PREAMBLE = r"[\s\ufeff]*+(?:(?:#|// |@\w++ ?=)[^\n]*+\s++)*+"  # comments, and an `.http` file's variables
_BEFORE_CURL = r"(?:[$>%] ++)?(?:(?:echo|cat|printf) [^\n|]*+\| *+)?"  # a prompt, and what is piped to it
STARTS = rf"\A{_PREAMBLE}(?:{_BEFORE_CURL}{CURL}|{REQUEST_LINE})"
HAR = r'\A[\s\ufeff]*+\{\s*+"log"\s*+:\s*+\{\s*+"(?:version|creator|browser|pages|entries|comment|_\w+)"'


def may_be_one(text: str) -> bool:
    return not text.startswith("http") and bool(compiled(f"{STARTS}|{HAR}").match(text))
