"""What looks random in a text, and so may be a secret that no rule knows."""

import re
from collections.abc import Iterator
from functools import lru_cache

from urlchips.patterns import regex
from urlchips.url.randomness import could_be_random, is_like_an_id, looks_random

_WORD = regex(r"(?<![A-Za-z0-9_+/-])[A-Za-z0-9_+/-]{12,}+(?:={1,2}(?![\w=]))?")
_SEGMENT = regex(r"[\w-]{12,}+=*+")
# After one of these words, a short value is suspect too, in whatever way the two are joined.
_AFTER_A_HINT = regex(r"(?:passw|kennwort|secret|token|api.?key|credential)[a-z_]*+(?=(?P<rest>[^\n]{1,60}))")
_SHORT = regex(r"""(?<=[\s"'`(=:|])(?=[A-Za-z!$*_-]*+[0-9])[\w!$*@#-]{6,24}+(?=[\s"'`),;|]|\.?\Z|\.\s)""")
_NAME = regex(
    r"""(?: "name": \s* "(?P<label> [^"]{1,60} )", \s* "value": \s* "
          | (?P<name> [\w.\[\]-]{1,60}+ ) ["']? [ ]? [=:] [ ]? ["']? ) \Z""",
    re.VERBOSE,
)


def search(text: str) -> Iterator[tuple[int, int]]:
    """In a text without escapes."""
    for word in _WORD.finditer(text):
        start = word.start()
        if not text.endswith("base64,", 0, start):  # a picture or a font
            is_in_link = text[start - 1 : start] == "." or text.startswith("//", start)
            yield from ((start + left, start + right) for left, right in _random(word[0], is_in_link))
    for hint in _AFTER_A_HINT.finditer(lower if len(lower := text.lower()) == len(text) else text):
        for word in _SHORT.finditer(text, hint.start("rest"), hint.end("rest") + 25):
            is_near = word.start() < hint.end("rest")
            if is_near and could_be_random(word[0]) and not is_like_an_id(word[0]):
                yield word.span()


@lru_cache(maxsize=16384)
def _random(word: str, is_in_link: bool) -> list[tuple[int, int]]:
    """A slash is part of a key in Base64, but ends a path's segment."""
    if "Boundary" in word:  # of a multipart form
        return []
    pieces = re.split("[/+]", word)
    wordy = sum(len(each) for each in pieces[:50] if len(each) > 4 and not could_be_random(each))
    if len(pieces) > 1 and not is_in_link and 10 * wordy < len(word):
        return [(0, len(word))] if looks_random(word) else []
    return [each.span() for each in _SEGMENT.finditer(word) if looks_random(each[0])]


def name_before(text: str, at: int) -> str:
    before = _NAME.search(text[max(at - 120, 0) : at])
    return (before["label"] or before["name"]) if before and before["name"] != "name" else ""
