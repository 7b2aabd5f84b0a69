"""The one type in which every check reports."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from urlchips.limits import Refusal
from urlchips.messages import Phrase, language, say
from urlchips.url.splice import Splice, apply_all

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")


@dataclass(frozen=True, slots=True)
class Fix(Splice):
    """Replace the input from `start` up to `end` with `text`. `repair` applies only a `sure` one."""

    sure: bool = False


@dataclass(frozen=True, slots=True)
class Finding:
    """Something about the input from `start` up to `end`, counted in code points."""

    code: str
    start: int
    end: int
    fix: Fix | None = None
    _variant: str = field(default="", repr=False)
    _details: Mapping[str, object] = field(default_factory=dict, repr=False, compare=False)
    _severity: Severity | None = field(default=None, repr=False, compare=False)

    @property
    def severity(self) -> Severity:
        if self._severity:
            return self._severity
        from urlchips.checks.suites import check_for

        return check_for(self.code).severity

    @property
    def message(self) -> str:
        return self.explain()

    def explain(self, lang: str = "en") -> str:
        """What was found and its usual cause, in English or German: `en`, `de`, `de-DE`."""
        lang = language(lang)
        details = {
            name: value.explain(lang) if isinstance(value, Refusal | Phrase) else value
            for name, value in self._details.items()
        }
        return say(f"finding.{self.code}.{self._variant}".removesuffix("."), lang, **details)


def apply_fixes(text: str, findings: Iterable[Finding]) -> str:
    """`text` with the fixes of any of its findings."""
    return apply_all(text, [finding.fix for finding in findings if finding.fix])
