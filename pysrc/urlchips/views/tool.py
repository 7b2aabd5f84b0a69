"""The whole tool: tabs, options and input, around what the active tool makes of them.

Containers are always there, if empty, so that patching the DOM never moves the focused field.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from urlchips import limits
from urlchips.checks.finding import Finding
from urlchips.messages import say
from urlchips.views import alerts, coding, examples, sharing
from urlchips.views.changes import before_and_after
from urlchips.views.controls import button, radios, section
from urlchips.views.html import Child, join, tag
from urlchips.views.options import coding_options
from urlchips.views.outcome import outcome
from urlchips.views.state import TOOLS, WIDGET_TOOLS, State
from urlchips.views.text import output

# Up to this size the field grows with its text, so marks behind it need no scrolling.
_MIRRORED, _MIRRORED_LINES = 600, 8


class Answer(NamedTuple):
    result: Child
    details: Child = None
    findings: Sequence[Finding] = ()


def tool(state: State, *, with_text: bool = True) -> Markup:
    """Without `with_text` the text areas are left empty, for a page that fills them itself."""
    try:
        answer = _answer(state)
    except limits.Refusal as refusal:
        return unanswered(state, refusal.explain(state.lang), with_text=with_text)
    return _frame(state, answer, with_text=with_text)


def unanswered(state: State, trouble: str = "", *, with_text: bool = True) -> Markup:
    """The tool with its input but no result: still loading, or else in `trouble`."""
    message = tag("p.trouble", trouble, role="alert") if trouble else None
    empty = section(
        say("result", state.lang), output(None, 0, state.lang), style="" if trouble else "waiting"
    )
    return _frame(state, Answer([message, empty]), with_text=with_text)


def _answer(state: State) -> Answer:
    if state.ask.tool == "list":
        from urlchips.views import listing

        return Answer(listing.result_section(state), listing.details(state))
    result = outcome(state.ask, state.personal)
    if state.ask.tool == "parse":
        from urlchips.views import parsing

        findings = parsing.with_edit_warning(state, result)
        return Answer(parsing.result_section(state, result), parsing.details(state, result), findings)
    if state.ask.tool == "compare":
        from urlchips.views import comparing

        return Answer(
            comparing.result_section(state, result), comparing.details(state, result), result.findings
        )
    return Answer(coding.result_section(state, result), coding.details(state, result), result.findings)


def _frame(state: State, answer: Answer, *, with_text: bool) -> Markup:
    ask, lang = state.ask, state.lang
    is_fixed = state.fixed and state.before is not None
    heard = [alerts.title(code, state) for code in alerts.grouped(answer.findings)]
    heard += [say("fixed", lang)] * is_fixed + [say("copied", lang)] * bool(state.copied)
    return tag(
        f"form.urlchips.{ask.tool}" + ".compact" * state.compact,
        radios("tool", WIDGET_TOOLS if state.compact else TOOLS, ask.tool, lang, "tabs"),
        tag("div.settings", _options(state)),
        tag("div.notice", _notice(state)),
        tag(
            "div.work",
            tag("div.inputs", _inputs(state, answer.findings, with_text=with_text)),
            tag(
                "div.answer",
                tag(
                    "div.alerts",
                    before_and_after(state.before or "", ask.text, lang) if is_fixed else None,
                    alerts.alerts(state, answer.findings),
                ),
                answer.result,
            ),
            tag("div.details", answer.details),
        ),
        None if state.compact else _footer(state),
        tag("p.spoken", ". ".join(heard), role="status"),
        method="dialog",  # Such a form is never submitted. It keeps each tool's radio buttons apart.
        autocomplete="off",
        spellcheck="false",
        autocapitalize="off",
        lang=lang,
    )


def _options(state: State) -> Child:
    if state.ask.tool == "list":
        from urlchips.views import listing

        return listing.options(state)
    if state.from_list:
        back = tag("p.aside", button(say("list.back", state.lang), "switch", "list", "back"))
        return [back, _options(state._replace(from_list=False))]
    if state.ask.tool in ("encode", "decode"):
        return coding_options(state)
    return None if state.compact else tag("p.hint", say(f"hint.{state.ask.tool}", state.lang))


def _notice(state: State) -> Child:
    if state.uncopied:
        label = say("copy.by-hand", state.lang)
        return tag("label.trouble", label, tag("textarea.by-hand", name="uncopied", readonly=True, rows=2))
    return tag("p.trouble", state.notice, role="alert") if state.notice else None


def _inputs(state: State, findings: Sequence[Finding], *, with_text: bool) -> Markup:
    ask, lang = state.ask, state.lang

    def area(name: str, text: str, label: str, found: Sequence[Finding] = ()) -> Markup:
        is_short = len(text) <= _MIRRORED and text.count("\n") < _MIRRORED_LINES and ask.tool != "list"
        return tag(
            "div.field" + ".long" * (not is_short),
            tag("div.mirror", _mirrored(text, found) if is_short else None, aria_hidden="true"),
            tag(
                "textarea",
                "\n" + text if with_text else None,  # A parser drops the first line break.
                name=name,
                data_role="input" if name == "text" else name,
                data_example=text == examples.OPENING[ask.tool].typed and not state.compact,
                aria_label=label,
                placeholder=say(f"placeholder.{ask.tool}", lang),
                rows=1,
                dir="ltr",
            ),
        )

    label = say(f"input.{ask.tool}", lang)
    tools = [
        button(say("undo", lang), "undo", disabled=not state.history),
        button(say("clear", lang), "clear"),
    ]
    if ask.tool == "list":
        from urlchips.views import listing

        below: Child = listing.source(state)
    else:
        below = (
            None if ask.tool == "compare" else coding.counter(ask.text, lang, is_encoded=ask.tool == "decode")
        )
    second = say("input.other", lang)
    return join(
        section(label, area("text", ask.typed, label, findings), below, tools=tools),
        section(second, area("other", ask.other, second)) if ask.tool == "compare" else None,
    )


def _mirrored(text: str, findings: Sequence[Finding]) -> Child:
    """The text as the field lays it out, with the findings marked. It lies behind the field."""
    pieces: list[Child] = []
    done = 0
    for start, end, severity in alerts.marks(findings):
        if end > done:
            pieces += [text[done:start], tag(f"mark.{severity}", text[max(start, done) : end])]
            done = end
    return [pieces, text[done:], "\n"]


def _footer(state: State) -> Markup:
    return tag(
        "div.footer",
        _examples(state.ask.tool, state.lang),
        sharing.buttons(state),
        tag("div.embed", sharing.embed_panel(state)),
    )


@cache
def _examples(tool: str, lang: str) -> Markup:
    offered = (
        button(say(f"example.{name}", lang), "example", name, "pill") for name in examples.OFFERED[tool]
    )
    return tag("div.examples", tag("span", say("examples", lang)), offered)
