"""Placeholders in a link, and those that were encoded by mistake."""

import re
from collections.abc import Iterator

from urlchips.checks.check import Spot, Trigger, Use, as_pattern, check, spot
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.codec.decoding import origins
from urlchips.codec.sets import compiled
from urlchips.url import placeholders

_ENCODED = {"%": "7[BbCc]|25%25|3[Cc]%(?:25|3[Ff])|5[Bb]%25"}
_ENCODED_SIGN = as_pattern(_ENCODED)


@check("placeholder", "note", Trigger(placeholders.SIGNS), uses=Use.READING, in_placeholders=Use.READING)
def placeholder(subject: Subject) -> Iterator[Spot]:
    for match in placeholders.find(subject.text):
        yield spot(*match.span(), name=excerpt(match[0]))


@check("encoded-placeholder", "warning", Trigger(_ENCODED))
def encoded_placeholder(subject: Subject) -> Iterator[Spot]:
    text, decoded = subject.text, subject.decoded
    if not re.search(_ENCODED_SIGN, text):
        return
    offsets: list[int] = []
    for match in compiled("|".join(placeholders.DISTINCT)).finditer(decoded):
        # Braces within braces, or around a quoted name, are JSON or a query language.
        before, after = decoded[max(match.start() - 1, 0) : match.start()], decoded[match.end() :][:1]
        is_code = match[0][:2] not in ("{{", "{%") and ('"' in match[0] or {before, after} & set('{}":'))
        is_data = match[0][0] == "{" and match[0][1].isalpha() and re.search("[:,]", match[0])
        if is_code or (is_data and not _is_ads(match[0])):
            continue
        offsets = offsets or origins(text)
        start, end = offsets[match.start()], offsets[match.end()]
        if re.search(_ENCODED_SIGN, text[start:end]):
            meant = match[0].replace("{+", "{ ").replace("+}", " }") if "{{+" in match[0] else match[0]
            yield spot(start, end, meant, typed=excerpt(text[start:end]), meant=excerpt(meant))


def _is_ads(name: str) -> bool:
    """Google Ads' forms with a colon, such as `{ifmobile:m}`. Others are more often `{key:value}` data."""
    return name.lower().startswith(("{if", "{keyword:", "{copy:", "{param"))
