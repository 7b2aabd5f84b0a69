"""How much a text looks like a link."""

import re
from enum import IntEnum

from urlchips.codec.characters import PADDING

_AROUND = PADDING + "<>()[]'“”„‘’«»"
_SURELY_URL = re.compile(
    r"(?i)[a-z][a-z0-9+.-]*(?:\[?://|\[:\]|:\\/|%(?:25)*3A%(?:25)*2F)|www\.|mailto:|data:[a-z]+/"
)
_PERHAPS_URL = re.compile(
    r"""(?x) /\S*\Z
    | [\w-]+ (?:\[?\.\]?[\w-]+)* \[?\.\]? (?P<ending>[^\W\d]{2,}) (?P<port>:\d+)? (?:[/?\#]|\Z)"""
)
# What tells `example.com` from `john.doe`. A rarer ending counts where nothing else could be meant.
_USUAL_ENDING = re.compile(
    r"(?i)[a-z]{2}|com|org|net|edu|gov|int|info|biz|app|dev|xyz|shop|store|online|site|blog|cloud|example"
)


class Likeness(IntEnum):
    """How much a cell looks like a URL."""

    NONE = 0
    DOTTED = 1  # john.doe
    HOST = 2
    PATH = 3  # with or without a host
    URL = 4


def likeness(cell: str) -> Likeness:
    cell = cell[:300].strip(_AROUND)
    if _SURELY_URL.match(cell):
        return Likeness.URL
    if not (match := _PERHAPS_URL.match(cell)):
        return Likeness.NONE
    if not match[0].endswith(match["ending"] or "\0"):
        return Likeness.PATH
    return Likeness.HOST if _USUAL_ENDING.fullmatch(match["ending"]) else Likeness.DOTTED


def is_url(cell: str, *, surely: bool = False) -> bool:
    return likeness(cell) >= (Likeness.URL if surely else Likeness.DOTTED)
