"""The warning that a signed link was changed. It follows from Undo's history, so it lasts."""

from collections.abc import Sequence
from functools import lru_cache

from urlchips.checks.finding import Finding
from urlchips.checks.repair import repair
from urlchips.checks.rules.signatures import after_edit
from urlchips.checks.subject import Subject
from urlchips.codec.decoding import decode
from urlchips.tools.state import AnyState
from urlchips.url.scan.pasted import link_in
from urlchips.url.signatures import signature

_LONGEST = 50_000  # No server takes a longer link.


def with_warning(state: AnyState, findings: Sequence[Finding]) -> Sequence[Finding]:
    text, original = state.tab.text, _original(state)
    if not original or _as_sent(original) == _as_sent(text):
        return findings
    return after_edit(findings, Subject(text), _as_sent(original))


def _original(state: AnyState) -> str:
    """The signed link that the open tab's text was made from, if any."""
    original, text = "", state.tab.text
    for earlier in reversed(state.history):
        if not earlier.shares_text or max(len(text), len(earlier.text)) > _LONGEST:
            break
        (page, seal), (page_now, seal_now) = _identity(earlier.text), _identity(text)
        is_edit = earlier.text == state.tab.before and not state.tab.fixed
        if not (is_edit or (seal and seal == seal_now) or (page and page == page_now and not seal_now)):
            break
        text = earlier.text
        original = text if seal else original
    return original


@lru_cache(maxsize=128)
def _identity(text: str) -> tuple[str, str]:
    """The page, and the signature's letters and digits, which outlast a change of its escapes."""
    url = link_in(text)
    param = signature(url)
    return url.hostname + url.path, "".join(filter(str.isalnum, decode(param.value or ""))) if param else ""


@lru_cache(maxsize=4)
def _as_sent(text: str) -> str:
    """Undoing damage from copying doesn't count as a change."""
    return repair(Subject(Subject(text).link)).text.partition("#")[0]
