"""The links of a text as rows, a page at a time. Each opens in Inspect."""

from collections.abc import Sequence

from markupsafe import Markup

from urlchips.messages import number, say
from urlchips.tools.cleaning.outcome import Outcome
from urlchips.tools.cleaning.state import CleanState
from urlchips.tools.state import State
from urlchips.views.controls import button, code, folded, hint, pager
from urlchips.views.html import Child, tag
from urlchips.views.text import clipped

_PAGE = 10


def row(outcome: Outcome, index: int, notes: Child, action: Child, lang: str) -> Markup:
    place = outcome.places[index]
    line = tag("span.hint", f"{say('text.line', lang)} {number(place.line, lang)}")
    label = say("text.open", lang, number=place.line)
    opener = button(say("tool.parse", lang), "open-link", str(index), "quiet", title=label)
    lock = place.hindrance not in ("", "mail") and hint(f"text.locked.{place.hindrance}", lang)
    refusal = tag("p", place.refusal.explain(lang)) if place.refusal else None
    link = tag("p", line, " ", code(clipped(outcome.as_shown(place.output), 160)))
    return tag(
        "li",
        link,
        notes,
        lock or None,
        refusal,
        tag("div.buttons", action, None if place.link.slip else opener),
    )


def turning(name: str, page: int, shown: int, total: int, size: int, lang: str) -> Child:
    label = say("rows.range", lang, first=page * size + 1, last=page * size + shown, total=total)
    return pager(f"turn:{name}", page, (page + 1) * size < total, label, lang) if total > size else None


def fold(state: State[CleanState], outcome: Outcome, name: str, indexes: Sequence[int]) -> Child:
    """Those links, each with what it was, under the title `clean.NAME`."""
    if not indexes:
        return None
    lang, size = state.lang, _PAGE
    page = min(state.tab.page(name), (len(indexes) - 1) // size)
    rows = []
    for index in indexes[page * size : (page + 1) * size]:
        place = outcome.places[index]
        old = code(clipped(outcome.as_shown(place.link.url), 160))
        was = tag("p.hint", say("before", lang), " ", old) if place.output != place.link.url else None
        rows.append(row(outcome, index, was, None, lang))
    listed = tag("ul.links", rows), turning(name, page, len(rows), len(indexes), size, lang)
    return folded(say(f"clean.{name}", lang, count=len(indexes)), listed, style=name)
