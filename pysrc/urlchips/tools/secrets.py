"""Secrets in the page: a link without them, and the warning before a view that holds some is passed on."""

from collections.abc import Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

from urlchips.codec.characters import excerpt
from urlchips.messages import say
from urlchips.operations.links import Redact
from urlchips.requests import may_be_one
from urlchips.tools.state import AnyState
from urlchips.views.controls import button, choice, code, copy_button
from urlchips.views.html import Child, tag
from urlchips.views.redaction import lists
from urlchips.views.text import shown_lines

if TYPE_CHECKING:  # They are imported once there is a secret.
    from urlchips.redaction.hiding import Redaction
    from urlchips.redaction.hits import Hit

_MOST_LISTED, _SHOWN = 8, 2000


@lru_cache(maxsize=2)
def without_secrets(redact: Redact, text: str) -> tuple[str, "Redaction"]:
    return redact.redacted(redact.examine(text))


def listed(kinds: Sequence[tuple[str, str]], lang: str, most: int = _MOST_LISTED) -> Child:
    """Secrets by their kind and name."""
    items = [
        tag("li", say(f"secret.{kind}", lang), [": ", tag("code", excerpt(name, 40))] if name else None)
        for kind, name in kinds[:most]
    ]
    return tag("ul.secrets", items, tag("li", "…") if len(kinds) > most else None) if kinds else None


def offer(state: AnyState, redact: Redact, *, is_open: bool) -> Child:
    lang = state.lang
    defang = choice("checkbox", "defang", "on", say("secret.defang", lang), checked=redact.defang)
    opener = None if is_open else button(say("secret.show", lang), "secrets")
    is_link = not may_be_one(state.tab.text)
    return tag(
        "div.options", copy_button(state, "redacted", "secret.copy"), opener, defang if is_link else None
    )


def preview(state: AnyState, redact: Redact, pages: Sequence[int]) -> Child:
    """What the button copies, what that lacks, and what it still has."""
    text, done = without_secrets(redact, state.tab.text)
    copy = code(shown_lines(text[:_SHOWN]), "…" if len(text) > _SHOWN else None)
    return tag("div.redacted", copy, lists(done, pages, state.lang, has_lines="\n" in text))


@lru_cache(maxsize=1)
def _carried(texts: tuple[str, ...]) -> list["Hit"]:
    from urlchips.redaction.search import secrets_in_text

    return [secret for text in texts for secret in secrets_in_text(text)]


def warning(state: AnyState) -> Child:
    found = _carried(tuple((state.tab.link() or {}).values()))
    if not found:
        return None
    lang = state.lang
    message = tag("p", say("secret.carried", lang))
    return tag(
        "div.alert.warning.carried",
        message,
        listed([*dict.fromkeys((each.kind, each.name) for each in found)], lang),
        role="alert",
    )
