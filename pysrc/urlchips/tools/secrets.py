"""Secrets in the page: a link without them, and the warning before a view that holds some is passed on."""

from collections.abc import Iterable
from functools import lru_cache

from markupsafe import Markup

from urlchips.checks.rules.secrets import secrets_of
from urlchips.checks.rules.secrets.search import Secret, secrets_in
from urlchips.codec.characters import excerpt
from urlchips.messages import say
from urlchips.operations.links import Redact
from urlchips.tools.state import AnyState
from urlchips.views.controls import choice, code, copy_button, hint
from urlchips.views.html import Child, tag
from urlchips.views.text import clipped

_MOST_LISTED = 8


@lru_cache(maxsize=2)
def without_secrets(redact: Redact, text: str) -> tuple[str, list[Secret]]:
    subject = redact.examine(text)
    return redact.apply(subject).text, secrets_of(subject)


def _listed(found: Iterable[Secret], lang: str) -> Markup:
    kinds = list(dict.fromkeys((secret.kind, secret.name) for secret in found))
    items = (
        tag("li", say(f"secret.{kind}", lang), [": ", tag("code", excerpt(name))] if name else None)
        for kind, name in kinds[:_MOST_LISTED]
    )
    return tag("ul.secrets", items, tag("li", "…") if len(kinds) > _MOST_LISTED else None)


def offer(state: AnyState, redact: Redact) -> Child:
    defang = choice("checkbox", "defang", "on", say("secret.defang", state.lang), checked=redact.defang)
    return tag("div.options", copy_button(state, "redacted", "secret.copy"), defang)


def preview(state: AnyState, redact: Redact) -> Child:
    """What the button copies, and what that lacks."""
    lang, (link, found) = state.lang, without_secrets(redact, state.tab.text)
    hidden = tag("p", say("secret.hidden", lang)), _listed(found, lang)
    return tag("div.redacted", hidden, code(clipped(link, 2000)), hint("secret.hint", lang))


@lru_cache(maxsize=1)
def _carried(texts: tuple[str, ...]) -> list[Secret]:
    lines = dict.fromkeys(line for text in texts for line in text.splitlines())
    return [secret for line in lines for secret in secrets_in(line, amid_words=True)]


def warning(state: AnyState) -> Child:
    found = _carried(tuple((state.tab.link() or {}).values()))
    if not found:
        return None
    lang = state.lang
    message = tag("p", say("secret.carried", lang))
    return tag("div.alert.warning.carried", message, _listed(found, lang), role="alert")
