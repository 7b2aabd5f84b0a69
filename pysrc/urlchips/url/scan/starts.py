"""Where a link starts in a text: at `scheme://`, `www.` or `mailto:`, escaped or defanged."""

import re
from collections.abc import Iterator

from urlchips.codec.sets import compiled

_SLASHES = r":(?:\\?/){2}|\[:\]//|\[://\]"
# Each alternative starts with a plain character, which is quick to find.
SIGN = rf"{_SLASHES}|www\[?\.|WWW\.|mailto:|MAILTO:"
_WEB = r"(?i)(?<![+-])h(?:tt|xx|\*\*|\[tt\])ps?\Z"
_SCHEME = r"(?i)[a-z][a-z0-9]{1,20}(?:[+-][a-z0-9]{1,12})?\Z"
_HOST = r"(?:/|:(?=\S{1,300}@)){0,2}+\]?[^\s/.,;:?#)\]}'\"*<>`’”“»«）」』】，。]|<\w"


def start_of(text: str, sign: re.Match[str], first: int = 0) -> int | None:
    """Where the link starts that has this `SIGN`, if there is one. It doesn't start before `first`."""
    at = sign.start()
    if not compiled(_HOST).match(text, sign.end()):
        return None
    if sign[0][0].isalpha():
        return None if at > first and compiled(r"[A-Za-z0-9.@/]|(?<=[^\W_])[_-]").match(text, at - 1) else at
    scheme = compiled(_WEB).search(text, max(first, at - 7), at)
    scheme = scheme or compiled(_SCHEME).search(text, max(first, at - 31), at)
    return scheme.start() if scheme else None


def starts(text: str, at: int = 0) -> Iterator[int]:
    """Of every link from `at` on, those within another too."""
    found = (start_of(text, sign, at) for sign in compiled(SIGN).finditer(text, at))
    return (start for start in found if start is not None)
