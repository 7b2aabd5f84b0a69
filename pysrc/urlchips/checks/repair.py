"""Applying fixes: those of one finding code, or all that mend damage."""

from collections import Counter
from collections.abc import Iterable

from urlchips import limits
from urlchips.checks import suites
from urlchips.checks.finding import Finding
from urlchips.checks.layers import double_encoded
from urlchips.checks.signatures import signature
from urlchips.url.parts import split
from urlchips.url.splice import apply_all

# The codes of the findings whose fixes `repair` applies.
DAMAGE = (
    "json-escaped", "html-escaped", "defanged", "enclosed", "scheme-typo", "mojibake",
    "edge-whitespace", "invisible", "unescaped-password", "double-encoded", "stray-percent", "raw-space",
)  # fmt: skip


def apply_fixes(text: str, findings: Iterable[Finding]) -> str:
    return apply_all(text, (finding.fix for finding in findings if finding.fix))


def repair(text: str) -> str:
    """Mend one kind of damage at a time until none is left, so that a second repair finds none."""
    if suites.TIDY.fullmatch(text):
        return text
    rounds: Counter[str] = Counter()
    while True:
        url = split(text)
        findings = next(filter(None, ([f for f in check if f.fix] for check in suites.damage(url))), [])
        if not findings:
            break
        rounds[findings[0].code] += 1
        if max(rounds.values()) > limits.DEPTH:
            raise limits.Refusal("layers", limit=limits.DEPTH)
        text = apply_fixes(text, findings)
    # Outside a signed URL, double encoding is left without a fix only when it is too deep.
    if any(double_encoded(url)) and not signature(url):
        raise limits.Refusal("layers", limit=limits.DEPTH)
    return text
