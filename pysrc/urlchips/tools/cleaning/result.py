"""The Clean tab's result: the new text with its changes marked, or a mail's targets by domain."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from markupsafe import Markup

from urlchips.messages import say
from urlchips.tools.cleaning.outcome import Outcome
from urlchips.tools.cleaning.targets import Targets
from urlchips.views.controls import pager
from urlchips.views.html import Child, join, tag
from urlchips.views.text import SHOWN, Mark, output, shown, shown_lines

_LONGEST_WINDOW = 2 * SHOWN  # One link may be longer than a window.


def text(outcome: Outcome, window: int, lang: str) -> Markup:
    """A long one is shown a stretch at a time."""
    if outcome.targets:
        return _targets(outcome.targets, outcome.text, lang)
    new, document, windows = outcome.text, outcome.document, outcome.windows
    page = min(window, len(windows) - 1)
    marks = sorted(_marks(outcome, *windows[page]), key=lambda mark: mark[0])
    if len(new) <= SHOWN and len(windows) == 1 and windows[0] == (0, len(document.text)):
        return output(_marked(new, marks, 0, len(new)), len(new), lang)
    start, end = windows[page]
    first, last, total = (
        document.place(at)[0] for at in (start, max(end - 1, start), len(document.text) - 1)
    )
    label = f"{say('text.line', lang)} {say('rows.range', lang, first=first, last=last, total=total)}"
    start = outcome.moved(start)
    end = min(outcome.moved(end), start + _LONGEST_WINDOW)
    stretch = "…\n" if start else None, _marked(new, marks, start, end), "…" if end < len(new) else None
    return join(
        tag("div.result", stretch, role="group", aria_label=say("result", lang), tabindex=0, translate="no"),
        tag("div", output(shown_lines(new[:SHOWN]), len(new), lang), hidden=True),
        pager("turn:text", page, page + 1 < len(windows), label, lang),
    )


def _marks(outcome: Outcome, start: int, end: int) -> Iterator[Mark]:
    """In the new text. A link that has a warning is marked for that, changed or not."""
    if outcome.is_one_link and not outcome.redaction:
        return
    at = bisect_left(outcome.places, start, key=lambda place: place.link.start)
    for place in () if outcome.redaction else outcome.places[at : at + SHOWN]:
        if place.link.start < end and place.severity != "note":
            yield outcome.moved(place.link.start), outcome.moved(place.link.end), place.severity
    at = bisect_left(outcome.splices, start, key=lambda each: each.start)
    for each in outcome.splices[at : at + SHOWN]:
        if each.start < end:
            yield outcome.moved(each.start), outcome.moved(each.start) + len(each.text), "changed"


def _marked(text: str, marks: Iterable[Mark], start: int, end: int) -> Iterator[Child]:
    """The marks are in order."""
    for left, right, tone in marks:
        if start <= left < min(right, end):
            yield _laid_out(text[start:left])
            start = min(right, end)
            yield tag(f"mark.{tone}", _laid_out(text[left:start]))
    yield _laid_out(text[start:end])


def _laid_out(text: str) -> Child:
    """Tabs and line ends are a text's layout, and need no name."""
    pieces = re.split(r"([\t\r\n]+)", text)
    return [piece if index % 2 else shown(piece) for index, piece in enumerate(pieces)]


def _targets(targets: Targets, text: str, lang: str) -> Markup:
    """The style sheet draws each domain above its group, so the element's text stays exactly `text`."""
    groups, start = [], 0
    for domain, links in targets.by_domain.items():
        end = start + sum(len(link) + 1 for link in links)
        label = f"{domain or say('clean.no-domain', lang)} ({len(links)})"
        groups.append(tag("span.targets", shown_lines(text[start:end]), data_label=label))
        start = end
    if len(text) <= SHOWN:
        return output(groups, len(text), lang)
    return join(
        tag("div.result", groups, role="group", aria_label=say("result", lang), tabindex=0, translate="no"),
        tag("div", output(shown_lines(text[:SHOWN]), len(text), lang), hidden=True),
    )
