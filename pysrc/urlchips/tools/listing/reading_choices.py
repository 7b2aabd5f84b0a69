"""How a table is read. Each choice shows what was found until the user makes it, and stays if refused."""

import re
from collections.abc import Iterator

from urlchips.codec.characters import excerpt
from urlchips.messages import say
from urlchips.tools import source_controls
from urlchips.tools.listing.state import ListState
from urlchips.tools.state import State
from urlchips.views.controls import choice, select
from urlchips.views.html import Child, join, tag

_DELIMITERS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar", " ": "space", "none": "none"}
_HEADER_ROWS = 10
_SECOND_ADDRESS = re.compile(r"\S[,;| ] *(?:https?://|/)")


def source(state: State[ListState]) -> Child:
    lang, tab, table = state.lang, state.tab, state.tab.on_show(state).table
    remarks = [remark for remark in table.remarks if remark.code != "table"] if table else []
    picked = source_controls.file_name(tab) or tag("span.hint", say("file.hint", lang))
    keeping = choice(
        "checkbox", "keep-columns", "on", say("list.keep-columns", lang), checked=tab.keeps_columns
    )
    return join(
        tag("div.source", source_controls.picker(say("file.pick", lang)), picked, _choices(state)),
        tag("div", source_controls.file_in_use(tab, lang)),
        tag(
            "div.remarks",
            (
                tag("p.remark.warning" if each.is_warning else "p.remark", each.explain(lang))
                for each in remarks
            ),
        ),
        tag("div", keeping if table and table.own_columns else None),
    )


def _choices(state: State[ListState]) -> Iterator[Child]:
    lang, chosen, table = state.lang, state.tab.reading, state.tab.on_show(state).table
    if table and len(table.sources) > 1:
        names = [(name, excerpt(name, 40)) for name in table.sources]
        yield select("read:sheet", say("file.sheet", lang), names, table.source)
    elif chosen.sheet:
        names = [("", say("file.automatic", lang)), (chosen.sheet, excerpt(chosen.sheet, 40))]
        yield select("read:sheet", say("file.sheet", lang), names, chosen.sheet)
    is_text = table is None or table.kind == "text"
    if is_text or chosen.encoding:
        yield source_controls.encoding_choice(
            state.tab, chosen.encoding, table.encoding if table else "", lang
        )
    is_table = table is not None and bool(table.width > 1 or table.header or not table.has_urls)
    is_doubtful = table is not None and any(remark.flag == "delimiter" for remark in table.remarks)
    is_doubtful |= bool(_SECOND_ADDRESS.search(state.tab.text, 0, 20_000))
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
