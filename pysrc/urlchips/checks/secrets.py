"""Passwords, tokens and addresses that shouldn't travel with a link, and the link without them."""

import re
from collections.abc import Iterator

from urlchips.checks.check import Shown, Spot, Trigger, check, spot
from urlchips.checks.finding import Phrase
from urlchips.checks.secret_rules import IN_PATHS, REDACTED
from urlchips.checks.secret_search import SHAPE_PREFIXES, Secret, rules_for, secrets_in
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.url.splice import Splice, apply_all

_SHAPE = re.compile(SHAPE_PREFIXES)
_SIGNS = (
    r'@|#.{4}|\\|":|&#|=[\r\n]|=https?-3A',
    r"%(?:[4-7]|3[ADad]|2[5FfDd])",  # an `@`, an inner link or pair, or another layer
    rf"=(?:{SHAPE_PREFIXES}|3D|[\w.-]++[=/:])",
    rf"%20(?:{SHAPE_PREFIXES})|J(?<=eyJ)",
)
_IN_PATH = "|".join([*(rule.before[1:] for rule in IN_PATHS), SHAPE_PREFIXES, "v3/__"])


def _is_suspect(name: str) -> bool:
    return bool(rules_for(name[-80:]) or _SHAPE.match(name))


def secrets_of(subject: Subject) -> list[Secret]:
    return secrets_in(subject.text, amid_words=bool(subject.extent.around))


@check(
    "secret",
    "note",
    Trigger("|".join([*_SIGNS, f"/(?:{_IN_PATH})"]), unusual=r"\s", odd_start=True, name=_is_suspect),
    shown=Shown.MARKED | Shown.LISTED | Shown.VARIED,
    whole_text=True,
)
def secret(subject: Subject) -> Iterator[Spot]:
    for start, end, kind, name in secrets_of(subject):
        yield spot(start, end, variant="named" if name else "", what=Phrase(f"secret.{kind}"), name=excerpt(name))


def redacted(subject: Subject) -> str:
    """Hiding a raw password can change how the rest of a link reads, so the result is searched again."""
    while found := secrets_of(subject):
        text = apply_all(subject.text, [Splice(each.start, each.end, REDACTED) for each in found])
        if text == subject.text:
            break
        subject = Subject(text, subject.setting)
    return subject.text
