"""What Parse shows for a URL."""

from markupsafe import Markup

from urlchips.checks.finding import Finding, found
from urlchips.checks.signatures import signature
from urlchips.messages import say
from urlchips.url.parts import split
from urlchips.url.previews import text_fragment
from urlchips.url.splice import between
from urlchips.views import alerts
from urlchips.views.changes import changed
from urlchips.views.controls import copy_button, section
from urlchips.views.destination import browser_section, host_section
from urlchips.views.html import join, tag
from urlchips.views.line import coloured
from urlchips.views.outcome import Outcome, url_of
from urlchips.views.params import preview_note, tables
from urlchips.views.parts import parts_table
from urlchips.views.personal import personal_lists
from urlchips.views.state import State
from urlchips.views.text import Mark, output


def with_edit_warning(state: State, result: Outcome) -> list[Finding]:
    """The findings, with a warning in place of the note if the table has changed a signed URL."""
    findings = list(result.findings)
    if state.before is None or state.fixed or state.before == state.ask.text:
        return findings
    param = signature(split(state.before))
    if param is None:
        return findings
    place = next(((f.start, f.end) for f in findings if f.code == "signed"), (0, len(state.ask.text)))
    warning = found("signed", *place, variant="edited", name=param.name)
    return [warning, *(finding for finding in findings if finding.code != "signed")]


def result_section(state: State, result: Outcome) -> Markup:
    lang, text = state.lang, state.ask.text
    line = coloured(url_of(state.ask), state, [*alerts.marks(result.findings), *_change(state)])
    return section(
        say("address", lang),
        output(line, len(text), lang, "address"),
        tools=copy_button(state, "result", style="primary"),
        style="line",
    )


def _change(state: State) -> list[Mark]:
    if state.before is None or state.before == state.ask.text:
        return []
    if state.fixed:
        return changed(state.before, state.ask.text)[1]
    splice = between(state.before, state.ask.text)
    if splice.text:
        return [(splice.start, splice.start + len(splice.text), "came")]
    return [(splice.start - 1, splice.start, "cut")]


def details(state: State, result: Outcome) -> Markup:
    url = url_of(state.ask)
    if not url.text and not state.typing[0].startswith(("typed", "decoded", "name", "value")):
        return join()
    parts = join(parts_table(url, state), preview_note(text_fragment(url.get("fragment") or ""), state.lang))
    if state.compact:
        return join(tables(url, state), parts)
    return join(
        tables(url, state),
        personal_lists(state),
        tag(
            "div.beside", tag("div", parts), tag("div", browser_section(url, state), host_section(url, state))
        ),
    )
