"""How much a text looks like a link."""

import re
from enum import IntEnum

from urlchips.codec.characters import PADDING
from urlchips.codec.sets import compiled
from urlchips.url.parts import SCHEME

# What tells `example.com` from `john.doe`. A rarer ending counts only where nothing else could be meant.
USUAL_ENDING = (
    "[a-z]{2}|com|org|net|edu|gov|int|info|biz|app|dev|xyz|shop|store|online|site|blog|cloud|example"
)
_SOURCE_FILE_ENDING = "js|ts|md|py|sh|rb|go|cs|gz"  # Some are countries too, but far less often.
FILE_ENDING = r"\.[A-Za-z][A-Za-z0-9]{1,4}"
_HEAD = 300  # characters, enough to tell
_AROUND = PADDING + "<>()[]'“”„‘’«»"

_START = rf"(?i:{SCHEME}://|www\.|mailto:|magnet:\?)"
_SPACED_START = r"h+t+ps?(?:[ ]:[ ]?//|:[ ]/[ ]?/|:/[ ]/)[ ]?\S"
_DISGUISED_START = rf"(?i:{SCHEME}(?:\[:(?://)?\]|:\\/|%(?:25)*3A%(?:25)*2F)|data:[a-z]+/|{_SPACED_START})"
_HOST = r"[\w-]+ (?: \[?\.\]? [\w-]+ )* \[?\.\]? [^\W\d]{2,}"
_FORMS = rf"""
      (?P<url> {_START} | {_DISGUISED_START} )
    | (?P<path> \.{{0,2}} / \S* \Z | {_HOST} (?: :\d+ (?: [/?\#] | \Z ) | [/?\#] ) )
    | (?P<dotted> {_HOST} \Z )
    | (?! \{{? \s* " [^"]* " \s* [:,] )                     # JSON
      (?P<scrap>
          \S* (?: [/?%=:] \S | \.\w | \[\.\] ) \S* \Z       # one word with a mark of a link in it
        | / | [a-z][a-z0-9+.-]* : \S                        # With more words, the first must tell.
        | [^\s"]* (?: // | %[0-9A-Fa-f]{{2}} | \?[\w.-]+= )
        | [?\#]? [\w.%$\[\]-]+ =
        | (?: [^\s"]+ / [^\s"]+ (?: \s+ \S+ )*? | \S+ ) \s+ \S* (?: {FILE_ENDING} \Z | \?[\w.-]+= )
      )
"""


class Likeness(IntEnum):
    NONE = 0
    SCRAP = 1  # `a=1&b=2`, `img/my logo.png`
    DOTTED = 2  # `john.doe`
    HOST = 3
    PATH = 4  # with or without a host
    URL = 5


def likeness(text: str) -> Likeness:
    match = compiled(_FORMS, re.VERBOSE).match(text[:_HEAD].strip(_AROUND))
    if match is None:
        return Likeness.NONE
    if match["dotted"] and has_usual_ending(match["dotted"]):
        return Likeness.HOST
    return Likeness[(match.lastgroup or "").upper()]


def is_url(text: str, *, surely: bool = False) -> bool:
    return likeness(text) >= (Likeness.URL if surely else Likeness.DOTTED)


def is_absolute(text: str) -> bool:
    """Whether it starts as a link does, with nothing before that and nothing of it escaped."""
    return bool(compiled(_START).match(text))


def has_usual_ending(host: str) -> bool:
    _, dot, ending = host.lower().replace("[.]", ".").rpartition(".")
    return bool(dot and compiled(f"(?!(?:{_SOURCE_FILE_ENDING})$)(?:{USUAL_ENDING})").fullmatch(ending))
