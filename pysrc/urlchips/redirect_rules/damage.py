"""The checks' findings in a cell, and how much each matters to a redirect."""

from collections.abc import Iterable
from typing import NamedTuple

from urlchips.checks.finding import Finding, apply_fixes
from urlchips.checks.subject import Setting, Subject
from urlchips.patterns import regex
from urlchips.url.scan.likeness import FILE_ENDING

_IN_A_CELL = Setting(has_sure_end=True)
_PATH = regex(r"/(?!/)\S*")
_MOST_OF_A_CODE = 20
# The rules deal with these, and have remarks of their own where one is due.
_DEALT_WITH = ("stray-percent", "browser-differs", "too-long")
# These happen to an address on its way into a table. Whatever else is odd about an old address, such as
# `%FC` or a second `?`, is most likely just how the old site had it.
_FROM_COPYING = (
    "mojibake", "invisible", "html-escaped", "json-escaped", "backslash-escaped", "quoted-printable",
    "entity-swallowed", "surrounding-text", "enclosed", "scheme-typo", "lookalike",
)  # fmt: skip
_FILE = regex(rf"{FILE_ENDING}(?:[?#]\S*)?\Z")


class Damage(NamedTuple):
    text: str
    finding: Finding
    is_warning: bool

    @property
    def is_fatal(self) -> bool:
        """`https://https://e.com` would count as a host named `https`, and change the other rows' rules."""
        return self.finding.code == "scheme-typo"


def find(text: str, *, is_target: bool) -> list[Damage]:
    """One of each kind."""
    first = {finding.code: finding for finding in reversed(_findings(_as_link(text)))}
    return [Damage(text, each, _is_warning(each.code, text, is_target)) for each in first.values()]


def mended(text: str, codes: Iterable[str]) -> str:
    """What was probably meant, with one kind of damage undone after the other. A path may gain a host."""
    text = _as_link(text)
    for code in codes:
        text = apply_fixes(text, [finding for finding in _findings(text) if finding.code == code])
    return text


def _as_link(text: str) -> str:
    """A path alone would trigger every check that looks at a link's start, at seven times the cost."""
    return f"https://example.com{text}" if _PATH.fullmatch(text) else text


def _findings(text: str) -> list[Finding]:
    findings = Subject(text, _IN_A_CELL).findings(_MOST_OF_A_CODE)
    return [each for each in findings if each.severity != "note" and each.code not in _DEALT_WITH]


def _is_warning(code: str, text: str, is_target: bool) -> bool:
    if not is_target:
        return code in _FROM_COPYING
    # `/Price list.pdf` works once it is encoded, but `/prices TODO` is an address and a note.
    return not (code == "raw-space" and _FILE.search(text))
