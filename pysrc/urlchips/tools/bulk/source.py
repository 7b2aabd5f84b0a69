"""The List tab's job and source: the file, and how it was read."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from markupsafe import Markup

from urlchips.codec import charsets
from urlchips.codec.characters import excerpt
from urlchips.messages import say
from urlchips.tools.bulk.format_detection import KINDS, LIST
from urlchips.tools.bulk.question import BOXES
from urlchips.tools.listing import tagging
from urlchips.tools.state import State
from urlchips.views.controls import button, choice, radios, select
from urlchips.views.html import Child, join, tag
from urlchips.views.options import coding_options

if TYPE_CHECKING:
    from urlchips.lists.table import Table
    from urlchips.tools.listing.tab import ListTab

_ENCODINGS = dict.fromkeys(("utf-8", "utf-16le", "utf-16be", *charsets.OFFERED, "macintosh"))
_DELIMITERS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", "none": "none"}
_HEADER_ROWS = 10


def options(state: "State[ListTab]") -> Markup:
    tab, lang = state.tab, state.lang
    job = next((step for step in tab.steps if step not in BOXES), "tidy")
    steps = (
        choice("checkbox", f"step:{step}", "on", say(f"job.{step}", lang), checked=step in tab.steps)
        for step in BOXES
        if step != "normalize" or step in tab.steps  # It is offered beside the duplicates.
    )
    return join(
        tag(
            "div.options",
            radios("job", ("tidy", "check", "encode", "decode"), job, lang),
            None if set(tab.steps).isdisjoint(BOXES) else steps,
        ),
        tag("p.hint", say("job.redact.hint", lang)) if "redact" in tab.steps else None,
        coding_options(tab.coding, lang, compact=state.compact, with_layers=True) if tab.coding else None,
    )


def source(state: "State[ListTab]") -> Markup:
    lang, tab, table = state.lang, state.tab, state.tab.current(state).table
    file = tab.file if tab.source is tab.file else None
    remarks = [remark for remark in table.remarks if remark.code != "table"] if table else []
    return join(
        tag(
            "div.source",
            tag("label.picker", tag("input", type="file", name="file"), say("file.pick", lang)),
            tag("span.badge", excerpt(file.name, 80), translate="no")
            if file
            else tag("span.hint", say("file.hint", lang)),
            _read_as(state) if file or tab.text.strip() else None,
            _choices(state, table, is_file=bool(file)),
        ),
        tag("p.aside", tag("span", say("file.in-use", lang)), button(say("file.leave", lang), "use-text"))
        if file and tab.text.strip()
        else None,
        (tag("p.remark.warning" if each.is_warning else "p.remark", each.explain(lang)) for each in remarks),
        tagging.form(state),
    )


def _read_as(state: "State[ListTab]") -> Markup:
    lang, tab = state.lang, state.tab
    found = "" if tab.read_as else f" ({say(f'as.{tab.kind}', lang)})"
    kinds = [("", say("file.automatic", lang) + found), *((kind, say(f"as.{kind}", lang)) for kind in KINDS)]
    return select("as", say("as", lang), kinds, tab.read_as)


def _choices(state: "State[ListTab]", table: "Table | None", *, is_file: bool) -> Iterator[Child]:
    """Each shows what was found until the user chooses, and stays while their choice is refused."""
    lang, chosen = state.lang, state.tab.reading
    if table and len(table.sources) > 1:
        names = [(name, excerpt(name, 40)) for name in table.sources]
        yield select("read:sheet", say("file.sheet", lang), names, table.source)
    elif chosen.sheet:
        names = [("", say("file.automatic", lang)), (chosen.sheet, excerpt(chosen.sheet, 40))]
        yield select("read:sheet", say("file.sheet", lang), names, chosen.sheet)
    is_text = table is None or table.kind == "text"
    if is_file and (is_text or chosen.encoding):
        found = f"{say('file.automatic', lang)}{f' ({table.encoding})' if table and table.encoding else ''}"
        labels = [
            ("", say("file.automatic", lang) if chosen.encoding else found),
            *zip(_ENCODINGS, _ENCODINGS, strict=True),
        ]
        yield select("file-encoding", say("file.encoding", lang), labels, chosen.encoding)
    if state.tab.kind != LIST:
        return
    is_table = table is not None and bool(table.width > 1 or table.header or not table.has_urls)
    is_doubtful = table is not None and any(remark.flag == "delimiter" for remark in table.remarks)
    if chosen.delimiter or (is_text and (is_table or is_doubtful)):
        used = chosen.delimiter or (table.delimiter if table and table.width > 1 else "none")
        marks = {used: used} | {mark: say(f"delimiter.{name}", lang) for mark, name in _DELIMITERS.items()}
        yield select("read:delimiter", say("file.delimiter", lang), marks.items(), used)
    if chosen.header or (table and is_table and table.kind != "sitemap"):
        used = chosen.header or (str(len(table.above) + 1) if table and table.header else "none")
        numbers = dict.fromkeys([*map(str, range(1, _HEADER_ROWS + 1)), used])
        rows = {"none": say("delimiter.none", lang)} | {row: row for row in numbers if row != "none"}
        yield select("read:header", say("file.header", lang), rows.items(), used)
    if table and is_table:
        columns = [(str(index), excerpt(name, 40)) for index, name in enumerate(table.names[:500], 1)]
        unchosen = [] if table.has_urls else [("", "…")]
        used = str(table.column + 1) if table.has_urls else ""
        yield select("column", say("file.column", lang), unchosen + columns, used)
