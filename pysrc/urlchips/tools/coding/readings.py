"""The offers to read faulty bytes in another charset."""

import re
from functools import lru_cache

from markupsafe import Markup

from urlchips.checks.finding import Finding
from urlchips.codec import charsets
from urlchips.codec.characters import excerpt
from urlchips.messages import say
from urlchips.operations.coding import Decode
from urlchips.views.html import join, tag


def readings(text: str, first: Finding, decode: Decode, lang: str) -> Markup:
    return _readings(_sample(text, first), decode.mode, decode.charset, lang)


def _sample(text: str, first: Finding) -> str:
    """The words around the first fault, cut where no character of any charset is cut."""
    before = re.search(r"(?:[\w+]|%[0-9A-Fa-f]{2}){0,60}\Z", text[max(first.start - 200, 0) : first.start])
    start = first.start - len(before[0] if before else "")
    after = text[first.start : first.start + 300]
    if len(after) == 300:
        whole = re.match(r"(?s).*(?=%20|[ &/+=])", after)
        after = whole[0] if whole else after[: after.rfind("%") // 6 * 6]
    return text[start : first.start] + after


@lru_cache(maxsize=8)
def _readings(sample: str, mode: str, current: str, lang: str) -> Markup:
    from urlchips.codec.readings import likely

    readings = [(charset, text) for charset, text in likely(sample, mode) if charset != current]
    return join(
        tag(
            "button.reading.fix" if rank == 0 else "button.reading",
            tag("code", excerpt(reading, 28)),
            say("fix.read-as", lang, charset=charsets.title(charset)),
            type="button",
            name="charset",
            value=charset,
            data_role="fix",
        )
        for rank, (charset, reading) in enumerate(readings[:3])
    )
