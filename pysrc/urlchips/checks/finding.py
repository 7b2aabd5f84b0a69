"""The one type in which every check reports."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from urlchips.checks.check import Severity
from urlchips.checks.families import check_for
from urlchips.messages import language, say
from urlchips.url.splice import Splice, apply_all


@dataclass(frozen=True, slots=True)
class Fix(Splice):
    """Replace the input from `start` up to `end` with `text`. `repair` applies only a `sure` one."""

    sure: bool = False


@dataclass(frozen=True, slots=True)
class Finding:
    """Something that was noticed about the input.

    Attributes:
        code: A stable name, such as `double-encoded`.
        start: Where it starts in the input, in code points from 0.
        end: Where it ends. That position is not included.
        fix: The change that mends it, if there is one.
        severity: `error`, `warning` or `note`.
        message: The explanation in English.
    """

    code: str
    start: int
    end: int
    fix: Fix | None = None
    _variant: str = field(default="", repr=False)
    _details: Mapping[str, object] = field(default_factory=dict, repr=False, compare=False)
    _severity: Severity | None = field(default=None, repr=False, compare=False)
    _by_hand: bool = field(default=False, repr=False, compare=False)

    @property
    def severity(self) -> Severity:
        return self._severity or check_for(self.code).severity

    @property
    def message(self) -> str:
        return self.explain()

    def explain(self, lang: str = "en") -> str:
        """What was found and its usual cause, in English or German: `en`, `de`, `de-DE`."""
        key, details = f"finding.{self.code}.{self._variant}".removesuffix("."), self._details
        if isinstance(details, Shared):
            return _said_once(key, language(lang), details)
        return say(key, language(lang), **details)


class Shared(dict[str, object]):
    """The details of many findings, as a tracker's are in a list. Their message is put together only once."""

    __hash__ = object.__hash__  # type: ignore[assignment]


@lru_cache(maxsize=1024)
def _said_once(key: str, lang: str, details: Shared) -> str:
    return say(key, lang, **details)


def apply_fixes(text: str, findings: Iterable[Finding]) -> str:
    """`text` with the fixes of any of its findings."""
    return apply_all(text, [finding.fix for finding in findings if finding.fix])


def for_steps(findings: Iterable[Finding]) -> list[Finding]:
    """Those with a fix that a step may apply, with nobody looking at the place."""
    return [finding for finding in findings if finding.fix and not finding._by_hand]


def by_hand(findings: Iterable[Finding]) -> list[Finding]:
    """Those that every step leaves, as their fix could take words along."""
    return [finding for finding in findings if finding._by_hand]


def detail(finding: Finding, name: str) -> str:
    """One of the values in its message."""
    return str(finding._details[name])


def variant(finding: Finding) -> str:
    """Which of its code's messages it has. Nothing, for the usual one."""
    return finding._variant
