"""What Parse shows for a request: where it goes, its tables, and its headers and cookies."""

from collections.abc import Sequence

from markupsafe import Markup

from urlchips.codec.characters import excerpt
from urlchips.messages import number, say
from urlchips.requests.request import Pair, Request
from urlchips.tools import passwords
from urlchips.tools.parse.line import coloured
from urlchips.tools.parse.params import form_table, tables
from urlchips.tools.parse.parts import parts_table, reveal
from urlchips.tools.parse.state import ParseState
from urlchips.tools.state import State
from urlchips.url.parts import split
from urlchips.views.controls import code, copy_button, folded, pager, pairs, section, select
from urlchips.views.html import Child, join, tag
from urlchips.views.text import SHOWN, clipped, output, shown_lines

_MOST_ROWS, _MOST_ENTRIES = 200, 200


def lead(state: State[ParseState], request: Request) -> Markup:
    lang, text = state.lang, state.tab.text
    line = tag("span.method", excerpt(request.method, 20)), coloured(split(request.url), state)
    tools = [
        reveal(text, state),
        copy_button(state, "url", "request.copy-url"),
        copy_button(state, "result", "request.copy", is_main=True),
    ]
    return section(
        say("request", lang),
        tag("div", _chooser(state)),
        tag("div.result", line, translate="no"),
        (tag("p.remark", note.explain(lang)) for note in request.notes),
        tag("p.remark", say("request.note.signed", lang)) if request.is_signed else None,
        tag("div", output(shown_lines(text[:SHOWN]), len(text), lang), hidden=True),
        tools=tools,
        style="line.request",
    )


def _chooser(state: State[ParseState]) -> Child:
    lang, requests = state.lang, state.tab.requests
    if len(requests) < 2:
        return None
    chosen = min(state.tab.entry, len(requests) - 1)
    first = max(chosen - _MOST_ENTRIES // 2, 0)
    entries = (
        (
            str(index),
            f"{number(index + 1, lang)}. {excerpt(each.method + ' ' + passwords.masked(each.url), 80)}",
        )
        for index, each in enumerate(requests[first : first + _MOST_ENTRIES], first)
    )
    label = say("request.position", lang, number=chosen + 1, total=len(requests))
    turning = pager("entry:turn", chosen, chosen + 1 < len(requests), label, lang)
    return tag("div.entries", select("entry", say("request", lang), entries, str(chosen)), turning)


def details(state: State[ParseState], request: Request) -> Markup:
    lang, url = state.lang, state.tab.url
    forms = (form_table(state, name) for name in request.forms)
    headers = [(name, value) for name, value, _ in request.headers if name.lower() != "cookie"]
    body = None
    if request.sent and not request.has_form:
        text = (
            shown_lines(state.tab.as_shown(request.sent[:SHOWN])),
            "…" if len(request.sent) > SHOWN else None,
        )
        body = folded(say("request.body", lang), tag("pre", text, tabindex=0, translate="no"), is_open=True)
    folds = (
        tag("div", body),
        tag("div", _listed("request.parts", request.parts, lang, is_open=True)),
        tag("div", _listed("request.headers", headers, lang)),
        tag("div", _listed("request.cookies", request.cookies, lang)),
        parts_table(url, state),
    )
    return join(tables(url, state), tag("div.tables", forms), tag("div.folds.request", folds))


def _listed(title: str, listed: Sequence[Pair], lang: str, *, is_open: bool = False) -> Child:
    if not listed:
        return None
    rows = (
        (code(clipped(name, 100)), code(clipped(value or "", 1000))) for name, value in listed[:_MOST_ROWS]
    )
    more = tag("p", "…") if len(listed) > _MOST_ROWS else None
    return folded(f"{say(title, lang)} ({number(len(listed), lang)})", pairs(rows), more, is_open=is_open)
