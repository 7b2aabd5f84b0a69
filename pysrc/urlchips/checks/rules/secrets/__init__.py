"""Passwords, tokens and addresses that shouldn't travel with a link."""

from collections.abc import Iterator

from urlchips.checks.check import Shown, Spot, Trigger, check, spot
from urlchips.checks.rules.secrets.search import SHAPE_PREFIXES, Secret, rules_for, secrets_in
from urlchips.checks.rules.secrets.tables import IN_PATHS, REDACTED
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.messages import Phrase
from urlchips.patterns import regex
from urlchips.url.splice import Splice, apply_all

_SHAPE = regex(SHAPE_PREFIXES)
_IN_PATH = "|".join([*(rule.before[1:] for rule in IN_PATHS), "v3/__"])
_LONG = r"(?=[\w=.~+/-]{11})"  # Few stretches are, which spares the others the list of prefixes.
_ESCAPED_SIGNS = (
    "40|22(?::|%3[Aa])",  # an address, or a pair in JSON
    r"3[Dd]|3[Ff][\w.-]++=|3[Aa]%2[Ff]|25(?:25)*+(?:40|3[ADad]|2F|2f)",  # an inner layer
    r"2[Ff][\w-]++%2[Ff][\w-]{16}(?![\w-]*+%2[Ff])",  # the last two segments of an inner path
    r"[G-Zg-z][\w.-]*+=",  # a pair after a stray one
    f"20{_LONG}(?:{SHAPE_PREFIXES})",
)
_SIGNS = {
    **dict.fromkeys("@\\ ", ""),
    '"': ":",
    "&": "#",
    "+": "eyJ",
    **dict.fromkeys(",(:", r"[\w.%\[\]$-]++="),
    "%": "|".join(_ESCAPED_SIGNS),
    # `Trigger.name` misses the first name of a fragment.
    "#": rf"(?![qs]=|query=|search=)[\w.%\[\]$-]++=|{SHAPE_PREFIXES}",
    "=": rf"3D|[\r\n]|https?-3A|{_LONG}(?:{SHAPE_PREFIXES}|[\w.-]++=[^&]|(?<=s=)[0-9a-f]{{32}})",
    "/": rf"(?!/|www\.)(?=[\w/:-]{{11}}|\w{{2,6}}[.~])(?:{SHAPE_PREFIXES}|{_IN_PATH})",
}


class Quotation(Phrase):
    """An inner link as a message quotes it. Its secrets are looked for only once that is read."""

    __slots__ = ()

    def explain(self, lang: str) -> str:
        return excerpt(_quoted(self[:400]))


def _is_suspect(name: str) -> bool:
    """So many sites search with `s` that its value has to give the sign."""
    return name != "s" and bool(rules_for(name[-80:]) or _SHAPE.match(name))


def secrets_of(subject: Subject) -> list[Secret]:
    return secrets_in(subject.text, amid_words=bool(subject.extent.around))


@check(
    "secret",
    "note",
    Trigger(_SIGNS, unusual=r"\s", odd_start=True, name=_is_suspect),
    shown=Shown.MARKED | Shown.LISTED | Shown.VARIED,
    whole_text=True,
)
def secret(subject: Subject) -> Iterator[Spot]:
    return (secret_spot(*each) for each in secrets_of(subject))


def secret_spot(start: int, end: int, kind: str, name: str, holder: str = "") -> Spot:
    """The `holder` is what the message says that it is in, if that is no link."""
    variant = ".".join(filter(None, [holder, name and "named"]))
    return spot(start, end, None, variant, what=Phrase(f"secret.{kind}"), name=excerpt(name))


def _quoted(link: str) -> str:
    return apply_all(link, [Splice(each.start, each.end, REDACTED) for each in secrets_of(Subject(link))])
