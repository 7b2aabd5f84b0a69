"""The whole tool: tabs, options and input, around what the open tab makes of them.

Containers are always there, if empty, so that patching the DOM never moves the focused field.
"""

from collections.abc import Sequence
from functools import cache, partial

from markupsafe import Markup

from urlchips import limits
from urlchips.checks.finding import Finding
from urlchips.messages import say
from urlchips.tools import TOOLS, WIDGET_TOOLS, sharing, tab_class
from urlchips.tools.coding.hints import holds_links
from urlchips.tools.state import AnyState
from urlchips.tools.tab import Answer, Tab
from urlchips.views import alerts
from urlchips.views.changes import before_and_after
from urlchips.views.controls import button, radios, section
from urlchips.views.html import Child, join, tag
from urlchips.views.text import output

# Up to this size the field grows with its text, so marks behind it need no scrolling.
_MIRRORED, _MIRRORED_LINES = 600, 8


def tool(state: AnyState, *, with_text: bool = True) -> Markup:
    """Without `with_text` the text areas are left empty, for a page that fills them itself."""
    try:
        answer = state.tab.answer(state)
        if state.history and state.tab.shares_text:
            from urlchips.tools.signed import with_warning  # The start has no need of it.

            answer = answer._replace(findings=with_warning(state, answer.findings))
    except limits.Refusal as refusal:
        return unanswered(state, refusal.explain(state.lang), sharing.warning(state), with_text=with_text)
    return _frame(state, answer, sharing.warning(state), with_text=with_text)


def unanswered(
    state: AnyState, trouble: str = "", warning: Child = None, *, with_text: bool = True
) -> Markup:
    """The tool with its input but no result: still loading, or else in `trouble`."""
    message = tag("p.trouble", trouble, role="alert") if trouble else None
    empty = section(
        say("result", state.lang), output(None, 0, state.lang), style="" if trouble else "waiting"
    )
    return _frame(state, Answer([message, empty]), warning, with_text=with_text)


def _frame(state: AnyState, answer: Answer, warning: Child = None, *, with_text: bool) -> Markup:
    tab: Tab = state.tab
    lang = state.lang
    is_fixed = tab.fixed and tab.before is not None
    heard = [say(f"title.{code}", lang) for code in alerts.grouped(answer.findings)]
    heard += [say(key, lang) for key, is_so in (("fixed", is_fixed), ("copied", state.copied)) if is_so]
    return tag(
        f"form.urlchips.{tab.name}.{'compact' if state.compact else ''}",
        radios("tool", WIDGET_TOOLS if state.compact else tuple(TOOLS), tab.name, lang, "tabs"),
        tag("div.settings", _back(state), tab.settings(state)),
        tag("div.notice", _notice(state)),
        tag(
            "div.work",
            tag("div.inputs", _inputs(state, answer.findings, with_text=with_text)),
            tag(
                "div.answer",
                tag("div.lead", answer.result),
                tag(
                    "div.alerts",
                    before_and_after(tab.as_shown(tab.before or ""), tab.as_shown(tab.text), lang)
                    if is_fixed
                    else None,
                    alerts.repair_all(answer.repairable, lang),
                    alerts.alerts(tab.text, answer.findings, lang, partial(tab.advice, state)),
                ),
            ),
            tag("div.details", answer.details),
        ),
        None if state.compact else _footer(state, warning),
        tag("p.spoken", ". ".join(heard), role="status"),
        method="dialog",  # Such a form is never submitted. It keeps each tool's radio buttons apart.
        autocomplete="off",
        spellcheck="false",
        autocapitalize="off",
        lang=lang,
    )


def _back(state: AnyState) -> Child:
    return state.origin and tag(
        "p.aside", button(say(f"{state.origin}.back", state.lang), "back", style="back")
    )


def _notice(state: AnyState) -> Child:
    if state.uncopied:
        label = say("copy.by-hand", state.lang)
        return tag("label.trouble", label, tag("textarea.by-hand", name="uncopied", readonly=True, rows=2))
    return tag("p.trouble", state.notice, role="alert") if state.notice else None


def _inputs(state: AnyState, findings: Sequence[Finding], *, with_text: bool) -> Markup:
    tab: Tab = state.tab
    lang = state.lang

    def area(name: str, text: str, label: str, found: Sequence[Finding] = ()) -> Markup:
        is_short = len(text) <= _MIRRORED and text.count("\n") < _MIRRORED_LINES and tab.shares_text
        return tag(
            "div.field" if is_short else "div.field.long",
            tag("div.mirror", _mirrored(text, found) if is_short else None, aria_hidden="true"),
            tag(
                "textarea",
                "\n" + text if with_text else None,  # A parser drops the first line break.
                name=name,
                data_role="input" if name == "text" else name,
                data_example=text == tab.opening["text"] and not state.compact,
                aria_label=label,
                placeholder=say(f"placeholder.{tab.name}", lang),
                rows=1,
                dir="ltr",
            ),
        )

    label = say(f"input.{tab.name}", lang)
    tools = [
        button(say("undo", lang), "undo", disabled=not state.history),
        button(say("redo", lang), "redo", hidden=not state.future),
        button(say("clear", lang), "clear"),
    ]
    others = {name: text for name, text in tab.areas().items() if name != "text"}
    return join(
        section(label, area("text", tab.text, label, findings), tab.below_input(state), tools=tools),
        (
            section(say(f"input.{name}", lang), area(name, others[name], say(f"input.{name}", lang)))
            for name in others
        ),
        _pointer(state),
    )


def _pointer(state: AnyState) -> Child:
    for name, text in state.tab.areas().items():
        if state.tab.shares_text and not state.compact and holds_links(text):
            offer = button(say("pointer.list", state.lang), "to-list", name)
            return tag("p.aside.pointer", tag("span", say("pointer.text", state.lang)), offer)
    return None


def _mirrored(text: str, findings: Sequence[Finding]) -> Child:
    """The text as the field lays it out, with the findings marked. It lies behind the field."""
    pieces: list[Child] = []
    done = 0
    for start, end, severity in alerts.marks(findings):
        if end > done:
            pieces += [text[done:start], tag(f"mark.{severity}", text[max(start, done) : end])]
            done = end
    return [pieces, text[done:], "\n"]


def _footer(state: AnyState, warning: Child) -> Markup:
    return tag(
        "div.footer",
        _examples(state.tab.name, state.lang),
        sharing.buttons(state),
        tag("div.embed", warning, sharing.embed_panel(state)),
    )


@cache
def _examples(tool: str, lang: str) -> Markup:
    offered = (
        button(say(f"example.{name}", lang), "example", name, "pill") for name in tab_class(tool).examples
    )
    return tag("div.examples", tag("span", say("examples", lang)), offered)
