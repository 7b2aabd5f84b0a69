"""The warning that a signed link was changed. It follows from Undo's history, so it lasts."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from urlchips.checks.finding import Finding
from urlchips.checks.repair import repair
from urlchips.checks.rules.signatures import after_edit
from urlchips.checks.subject import Subject
from urlchips.codec.decoding import decode
from urlchips.tools.state import AnyState
from urlchips.url.edit.cells import inner_url
from urlchips.url.parts import Url
from urlchips.url.query import params
from urlchips.url.scan.pasted import link_in
from urlchips.url.signatures import signature
from urlchips.url.splice import between

_LONGEST = 50_000  # No server takes a longer link.
_DEEPEST, _KEY = 3, 3  # links within links; characters that one key may change


class _Signed(NamedTuple):
    link: str  # as it is sent. Undoing damage from copying doesn't count as a change.
    seal: str  # the signature's letters and digits, which outlast a change of its escapes
    trace: str  # what shows that it is still there without that: its host, or for an inner link, its page


def with_warning(state: AnyState, findings: Sequence[Finding]) -> Sequence[Finding]:
    text, original = state.tab.text, _original(state)
    if not original:
        return findings
    now = _signed_in(text)
    for was in _signed_in(original):
        is_intact = any(was.link == each.link for each in now) or f"{was.link}http" in text
        # Deleting a whole inner link, or keeping only that, changes no signed one.
        if not is_intact and (was.seal in _letters(text) or was.trace in _decoded(text)):
            return after_edit(findings, Subject(text), was.link)
    return findings


def _original(state: AnyState) -> str:
    """The earliest text with a signed link from which the open tab's was made, if any."""
    original, later = "", state.tab
    for earlier in reversed(state.history):
        if not earlier.shares_text or max(len(later.text), len(earlier.text)) > _LONGEST:
            break
        is_by_a_control = later.before == earlier.text
        if not is_by_a_control and not _is_by_hand(earlier.text, later.text):
            break
        original, later = earlier.text if _signed_in(earlier.text) else original, earlier
    return original


def _is_by_hand(old: str, new: str) -> bool:
    """Whether a change in the input left the same link. Another has its own signature, or none at all."""
    seals, seals_now = ({each.seal for each in _signed_in(text)} for text in (old, new))
    if old == new or seals & seals_now:
        return True
    change = between(old, new)
    removed = change.end - change.start
    is_cut = not change.text and any(mark in new for mark in "?&%")  # A pasted page has no query left.
    is_typed = max(len(change.text), removed) <= _KEY or (not removed and "://" not in change.text)
    return bool(new) and (is_cut or is_typed or not (seals or seals_now))


@lru_cache(maxsize=128)
def _signed_in(text: str) -> list[_Signed]:
    """The link itself, and those in its parameters."""
    return [*_signed(link_in(text), _DEEPEST)] if "=" in text and len(text) <= _LONGEST else []


def _signed(url: Url, depth: int) -> Iterator[_Signed]:
    if param := signature(url):
        sent = repair(Subject(url.text[slice(*url.extent)])).text.partition("#")[0]
        yield _Signed(
            sent, _letters(param.value or ""), url.hostname + (url.path if depth < _DEEPEST else "")
        )
    elif depth:
        for each in params(url, "query"):
            if each.value and ("%3" in each.value or "?" in each.value):
                yield from _signed(inner_url(url, each), depth - 1)


def _decoded(text: str) -> str:
    """Each layer, one after the other."""
    layers = [text]
    for _ in range(_DEEPEST):
        layers.append(decode(layers[-1]))
    return "\n".join(layers)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, _decoded(text).rpartition("\n")[2]))
