"""The List tab's job and source: the file, and how it was read."""

from markupsafe import Markup

from urlchips.codec import charsets
from urlchips.codec.characters import excerpt
from urlchips.messages import say, say_or
from urlchips.operations import OPERATIONS
from urlchips.texts.formats import FORMATS
from urlchips.tools.bulk.format_detection import LIST
from urlchips.tools.bulk.state import BOXES, JOBS, BulkState
from urlchips.tools.state import State
from urlchips.tools.tab_state import File
from urlchips.views.controls import aside, button, choice, radios, select
from urlchips.views.html import Child, join, tag
from urlchips.views.options import coding_options

_ENCODINGS = dict.fromkeys(("utf-8", "utf-16le", "utf-16be", *charsets.OFFERED, "macintosh"))


def options(state: State[BulkState]) -> Markup:
    tab, lang = state.tab, state.lang
    job = next((step for step in tab.steps if step not in BOXES), "tidy")
    steps = (
        choice("checkbox", f"step:{step}", "on", say_or(f"job.{step}", lang, step), checked=step in tab.steps)
        for step in BOXES
        if OPERATIONS[step].step != "unlisted" or step in tab.steps
    )
    jobs = radios("job", ("tidy", *JOBS), job, lang)
    return join(
        tag("div.options", jobs, None if set(tab.steps).isdisjoint(BOXES) else steps),
        (tag("p.hint", words) for step in tab.steps if (words := say_or(f"job.{step}.hint", lang))),
        coding_options(tab.coding, lang, compact=state.compact, with_layers=True) if tab.coding else None,
    )


def source(state: State[BulkState], choices: Child) -> Markup:
    lang, tab, table = state.lang, state.tab, state.tab.current(state).table
    file = tab.file if tab.source is tab.file else None
    remarks = [remark for remark in table.remarks if remark.code != "table"] if table else []
    picker = tag("label.picker", tag("input", type="file", name="file"), say("file.pick", lang))
    name = tag("span.badge", excerpt(file.name, 80), translate="no") if file else None
    picked, leave = (
        name or tag("span.hint", say("file.hint", lang)),
        button(say("file.leave", lang), "use-text"),
    )
    return join(
        tag("div.source", picker, picked, _read_as(state) if file or tab.text.strip() else None, choices),
        aside("file.in-use", lang, leave) if file and tab.text.strip() else None,
        (tag("p.remark.warning" if each.is_warning else "p.remark", each.explain(lang)) for each in remarks),
    )


def _read_as(state: State[BulkState]) -> Markup:
    lang, tab = state.lang, state.tab
    titles = {LIST: say("as.list", lang)} | {kind: each.title for kind, each in FORMATS.items()}
    found = "" if tab.read_as else f" ({titles[tab.kind]})"
    kinds = [("", say("file.automatic", lang) + found), *titles.items()]
    return select("as", say("as", lang), kinds, tab.read_as)


def encoding_choice(state: State[BulkState]) -> Child:
    lang, chosen, table = state.lang, state.tab.reading.encoding, state.tab.current(state).table
    if not isinstance(state.tab.source, File):
        return None
    found = f" ({table.encoding})" if table and table.encoding and not chosen else ""
    labels = [("", say("file.automatic", lang) + found), *zip(_ENCODINGS, _ENCODINGS, strict=True)]
    return select("file-encoding", say("file.encoding", lang), labels, chosen)
