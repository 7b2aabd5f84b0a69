"""The one type in which every check reports."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from urlchips.limits import Refusal
from urlchips.messages import say
from urlchips.url.splice import Splice

_CODES = {
    "error": "lone-surrogate unmappable stray-percent invalid-bytes browser-rejects"
    " unescaped-password raw-space",
    "warning": "already-encoded too-long edge-whitespace invisible double-encoded mojibake"
    " html-escaped json-escaped enclosed scheme-typo browser-differs lookalike credentials",
    "note": "decomposed percent-u nested-url no-scheme defanged tracker signed wrapped"
    " short-link not-idna2008",
}
SEVERITIES = tuple(_CODES)
SEVERITY = {code: severity for severity, codes in _CODES.items() for code in codes.split()}


class Phrase(str):
    """A message key among a finding's details, translated along with the finding."""

    __slots__ = ()

    def explain(self, lang: str) -> str:
        return say(self, lang)


@dataclass(frozen=True, slots=True)
class Finding:
    """Something about the input from `start` up to `end`, counted in code points."""

    code: str
    start: int
    end: int
    fix: Splice | None = None
    _wording: str = field(default="", repr=False)
    _details: Mapping[str, object] = field(default_factory=dict, repr=False, compare=False)

    @property
    def severity(self) -> str:
        """`error`, `warning` or `note`."""
        return SEVERITY[self.code]

    @property
    def message(self) -> str:
        return self.explain()

    def explain(self, lang: str = "en") -> str:
        """What was found and its usual cause, in `en` or `de`."""
        details = {
            name: value.explain(lang) if isinstance(value, Refusal | Phrase) else value
            for name, value in self._details.items()
        }
        return say(f"finding.{self.code}{self._wording}", lang, **details)


def found(
    code: str, start: int, end: int, fix: str | Splice | None = None, /, variant: str = "", **details: object
) -> Finding:
    """A finding. A `fix` given as text replaces the finding's own span."""
    splice = Splice(start, end, fix) if isinstance(fix, str) else fix
    return Finding(code, start, end, splice, variant and f".{variant}", details)
