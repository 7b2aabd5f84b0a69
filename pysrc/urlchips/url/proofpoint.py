"""Proofpoint v3 moves some characters of a link into its tail. Unwrapping and redacting both read them."""

import re
import string

from urlchips.url.previews import base64_text

_RUN_LENGTHS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"


def v3_target(wrapped: str) -> str | None:
    """`*` stands for one replaced character, `**X` for a run of 2 to 65 UTF-8 bytes."""
    target, end, tail = wrapped.rpartition("__;")
    replaced = base64_text(tail.partition("!")[0])
    if not end or replaced is None:
        return None
    characters, spare = iter(replaced), 0

    def restore(token: re.Match[str]) -> str:
        nonlocal spare
        if not token[1]:
            return next(characters, "*")
        # A character that doesn't fit into one run is carried over into the next.
        spare += _RUN_LENGTHS.index(token[1]) + 2
        run = ""
        while spare > 0 and (char := next(characters, "")):
            run += char
            spare -= len(char.encode())
        return run

    return re.sub(r"\*(?:\*([A-Za-z0-9_-]))?", restore, target)
