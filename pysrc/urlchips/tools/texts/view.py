"""A text in the List tab: how it was read, its totals, and the text before and after the steps."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup

from urlchips.messages import say
from urlchips.tools.bulk import rows, summary
from urlchips.tools.bulk.state import BulkState
from urlchips.tools.state import State
from urlchips.tools.tab import Answer
from urlchips.tools.texts.outcome import Outcome
from urlchips.views.controls import button, copy_button, pager, section
from urlchips.views.html import Child, tag
from urlchips.views.redaction import lists
from urlchips.views.text import SHOWN, Mark, output, shown, shown_lines

if TYPE_CHECKING:
    from urlchips.lists.results import Report

_LONGEST_WINDOW = 2 * SHOWN  # One link may be longer than a window.


def answer(
    state: State[BulkState], report: "Report", outcome: Outcome, window: int, secret_pages: Sequence[int]
) -> Answer:
    secrets = (
        lists(outcome.redaction, secret_pages, state.lang) if outcome.redaction else _offer(state, outcome)
    )
    summed_up = _summary(state, report, outcome, window, secrets)
    return Answer(summed_up, rows.details(state) if outcome.places else None)


def _offer(state: State[BulkState], outcome: Outcome) -> Child:
    if outcome.document.format not in ("request", "har"):
        return None
    hiding = button(say("job.redact", state.lang), "job", "redact")
    return tag("p.remark.warning", tag("span", say("text.has-secrets", state.lang)), hiding)


def _summary(
    state: State[BulkState], report: "Report", outcome: Outcome, window: int, secrets: Child
) -> Markup:
    lang = state.lang
    changed = report.counts.get("changed", 0) if outcome.document.is_read_only else outcome.changed
    links = sum(not place.is_slip for place in outcome.places)
    counts = {"text.links": links, "list.changed": changed}
    totals = summary.totals(counts, lang) if links or not outcome.redaction else None
    download = button(say("text.download", lang), "download-text", style="primary")
    tools = [copy_button(state, "result", "text.copy"), download]
    if outcome.document.is_read_only:
        tools = [copy_button(state, "result", "text.copy-links", "primary")]
    body = _remarks(outcome, lang), secrets, _texts(state, outcome, window), summary.filters(state, report)
    return section(say("list.summary", lang), totals, body, tools=tools)


def _remarks(outcome: Outcome, lang: str) -> Iterator[Markup]:
    for remark in outcome.remarks:
        yield tag("p.remark.warning", remark.explain(lang), role="alert")
    if outcome.document.is_read_only:
        yield tag("p.remark", say("text.read-only", lang))
    elif held := sum(bool(place.hindrance) for place in outcome.places):
        yield tag("p.remark.warning", say("text.stay", lang, count=held))


def _texts(state: State[BulkState], outcome: Outcome, window: int) -> Markup:
    lang, document, windows = state.lang, outcome.document, outcome.windows
    page = min(window, len(windows) - 1)
    start, end = windows[page]
    first, last = document.place(start)[0], document.place(max(end - 1, start))[0]
    label = say("rows.range", lang, first=first, last=last, total=document.place(len(document.text) - 1)[0])
    at = bisect_left(outcome.places, start, key=lambda place: place.start)
    marks = ((p.start, p.end, p.tone) for p in outcome.places[at : at + SHOWN] if p.start < end)
    title, is_whole = say("text.before", lang), end - start == len(document.text)
    before = section(title, _window(document.text, marks, start, end, title))
    after = None if document.is_read_only else _after(state, outcome, start, end)
    pages = pager("text-page", page, page + 1 < len(windows), f"{say('text.line', lang)} {label}", lang)
    return tag("div.texts", before, after, None if is_whole else pages)


def _after(state: State[BulkState], outcome: Outcome, start: int, end: int) -> Markup:
    lang, text = state.lang, outcome.text
    at = bisect_left(outcome.changes, start, key=lambda each: each.start)
    inside = [each for each in outcome.changes[at : at + SHOWN] if each.start < end]
    marks = ((outcome.moved(each.start), outcome.moved(each.end), "changed") for each in inside)
    start, end, title = outcome.moved(start), outcome.moved(end), say("text.after", lang)
    if end - start == len(text) <= SHOWN:
        return section(title, output(_marked(text, marks, start, end), len(text), lang))
    whole = tag("div", output(shown_lines(text[:SHOWN]), len(text), lang), hidden=True)
    return section(title, _window(text, marks, start, end, title), whole)


def _window(text: str, marks: Iterable[Mark], start: int, end: int, label: str) -> Markup:
    end = min(end, start + _LONGEST_WINDOW)
    stretch = "…\n" if start else None, _marked(text, marks, start, end), "…" if end < len(text) else None
    return tag("div.result", stretch, role="group", aria_label=label, tabindex=0, translate="no")


def _marked(text: str, marks: Iterable[Mark], start: int, end: int) -> Iterator[Child]:
    """The marks are in order. Those of a mail's Base64 part have no extent."""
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
