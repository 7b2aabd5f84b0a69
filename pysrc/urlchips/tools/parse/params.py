"""The parameter tables. A value that is a URL opens in place, as a table of its own."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from urlchips import limits
from urlchips.checks.rules import trackers
from urlchips.checks.rules.layers import is_openable
from urlchips.checks.rules.secrets.search import names_a_password
from urlchips.checks.rules.trackers import matching
from urlchips.checks.rules.trackers.rule import Rule
from urlchips.codec.characters import excerpt, spelled_out
from urlchips.codec.decoding import decode
from urlchips.messages import say
from urlchips.tools import passwords
from urlchips.tools.parse.as_json import can_nest
from urlchips.tools.parse.line import coloured
from urlchips.tools.parse.parts import parts_table
from urlchips.tools.parse.state import ParseState, spell_trail
from urlchips.tools.state import State
from urlchips.url import placeholders
from urlchips.url.edit.cells import Trail, inner_url
from urlchips.url.parts import Url
from urlchips.url.previews import Preview, preview
from urlchips.url.query import IN_FRAGMENT, Param, plus_mode, slots, table_span
from urlchips.views.controls import (
    LONGEST_CELL,
    button,
    choice,
    copy_button,
    copy_icon,
    field,
    hint,
    in_full,
    pager,
    section,
)
from urlchips.views.html import Child, tag
from urlchips.views.text import shown_lines

ROW_WINDOW = 50  # rows of a table that are shown at a time


class _Tracking(NamedTuple):
    rule: Rule
    is_kept: bool
    has_wildcard: bool  # A rule such as `utm_*` keeps it, which no click on one row may delete.
    is_first: bool  # of its rule, which is explained once


def tables(url: Url, state: State[ParseState], trail: Trail = ()) -> Markup:
    names = ("query", IN_FRAGMENT) if table_span(url, IN_FRAGMENT)[0] >= 0 else ("query",)
    return tag("div.tables", (_table(url, state, trail, table) for table in names))


def form_table(state: State[ParseState], name: str) -> Markup:
    """For one of a request's forms."""
    trail = ((name, 0),)
    return _table(state.tab.follow(trail), state, trail, "query", f"params.{name}")


def _table(url: Url, state: State[ParseState], trail: Trail, table: str, title: str = "") -> Markup:
    lang, key = state.lang, spell_trail((*trail, (table, 0)))
    every = slots(url, table)
    drafted = state.tab.draft
    draft = drafted[-1][1] if drafted and drafted[:-1] == trail and drafted[-1][0] == table else -1
    if draft >= len(every):
        every.append(Param(len(every), 0, 0, "", None))
    listed = [param for param in every if param.end > param.start or param.slot == draft]
    page = min(dict(state.tab.row_pages).get(key, 0), max(len(listed) - 1, 0) // ROW_WINDOW)
    window = listed[page * ROW_WINDOW : (page + 1) * ROW_WINDOW]
    is_cleaned = not trail and (table == "query" or table_span(url, "fragment")[0] >= 0)
    notes = dict(_trackers(url, state, window)) if is_cleaned and window else {}
    rows = [_param(url, state, (*trail, (table, p.slot)), p, listed, notes.get(p.slot)) for p in window]
    first, total = page * ROW_WINDOW, len(listed)
    label = say("rows.range", lang, first=first + 1, last=first + len(window), total=total)
    adding = button(say("params.add", lang), "add", key, "quiet")
    return section(
        say(title or ("params.query" if table == "query" else "params.fragment"), lang),
        tag("ul.params", rows),
        pager(f"row-page:{key}", page, window[-1] != listed[-1], label, lang) if total > ROW_WINDOW else None,
        tag("div.options", adding, _placeholder_choice(state) if table == "query" and not trail else None),
        tools=_json_buttons(listed, state, key) if listed else None,
    )


def _trackers(url: Url, state: State[ParseState], window: list[Param]) -> Iterator[tuple[int, _Tracking]]:
    if trackers.is_untouchable(state.tab.operation(state.personal).examine(url.text)):
        return
    rules, explained = state.tab.rules(state.personal), set()
    for param in window:
        if rule := matching.rule_for(url, param, rules):
            wildcards = state.personal._replace(keep=state.personal.keep - {decode(param.name).lower()})
            is_kept, has_wildcard = matching.is_kept(param, rules), matching.is_kept(param, wildcards)
            yield param.slot, _Tracking(rule, is_kept, has_wildcard, rule not in explained)
            explained.add(rule)


def _placeholder_choice(state: State[ParseState]) -> Child:
    tab = state.tab
    codes = {finding.code for finding in tab.result(state.personal).findings}
    if tab.placeholders is None and codes.isdisjoint(("placeholder", "encoded-placeholder")):
        return None
    label = say("params.placeholders", state.lang)
    return choice("checkbox", "placeholders", "on", label, checked=tab.keeps_placeholders)


def _json_buttons(listed: list[Param], state: State[ParseState], key: str) -> Child:
    nests = any(can_nest(decode(param.name)) for param in listed if param.name.endswith(("]", "D", "d")))
    return [
        copy_button(state, f"json:{key}", "params.json"),
        copy_button(state, f"nested:{key}", "params.json.nested") if nests else None,
    ]


def _param(
    url: Url,
    state: State[ParseState],
    trail: Trail,
    param: Param,
    listed: list[Param],
    note: _Tracking | None,
) -> Markup:
    key, is_open = spell_trail(trail), trail in state.tab.opened and param.end > param.start
    name, value = param.name[: LONGEST_CELL * 12], param.value and param.value[: LONGEST_CELL * 12]
    typing = state.typing if state.typing[0].endswith(f":{key}") else ("", "")
    copied = state.copied if state.copied.endswith(f":{key}") else ""
    at_ends = param is listed[0], param is listed[-1]
    is_spilled = passwords.touches(url.text, param.start, param.start + len(param.name))
    masked = (
        ()
        if state.tab.shows_password
        else ("name", "value")
        if is_spilled
        else ("value",) * names_a_password(name[-80:])
    )
    row = _row(key, name, value, plus_mode(url), state.lang, typing, copied, at_ends, note, is_open, masked)
    # It stays open while a half-typed part makes it no link.
    return tag("li", row, _nested(inner_url(url, param), state, trail) if is_open else None)


@lru_cache(maxsize=2 * ROW_WINDOW)
def _row(
    key: str,
    typed_name: str,
    typed_value: str | None,
    mode: str,
    lang: str,
    typing: tuple[str, str],
    copied: str,
    at_ends: tuple[bool, bool],
    tracking: "_Tracking | None",
    is_open: bool,
    masked: tuple[str, ...],
) -> Markup:
    """Takes only what it shows, so that the rows which a keystroke leaves alone come from the cache."""
    name, value = decode(typed_name, mode), placeholders.decoded_around(typed_value or "", mode)
    cells = {f"name:{key}": spelled_out(name), f"value:{key}": spelled_out(value), typing[0]: typing[1]}
    called = excerpt(name, 30)

    def icon(action: str, *, disabled: bool = False) -> Markup:
        label = say(f"params.{action}", lang, name=called)
        return button("", action, key, f"icon.{action}", aria_label=label, title=label, disabled=disabled)

    moves = icon("up", disabled=at_ends[0]), icon("down", disabled=at_ends[1])
    opener = button(say("params.open", lang), "open", key, "quiet.opener", aria_expanded=str(is_open).lower())
    absent = say("params.no-value" if typed_value is None else "empty", lang)
    kinds, value = (
        ["password" if cell in masked else "text" for cell in ("name", "value")],
        "" if masked else value,
    )
    return tag(
        "div.param.tracker" if tracking and not tracking.is_kept else "div.param",
        field(
            f"name:{key}", cells[f"name:{key}"], say("params.name", lang), say("params.name", lang), kinds[0]
        ),
        field(
            f"value:{key}", cells[f"value:{key}"], say("params.value", lang, name=called), absent, kinds[1]
        ),
        tag("span.buttons", copy_icon(f"value:{key}", called, lang, copied), moves, icon("delete")),
        None if is_open else in_full(value),
        _tracker_note(tracking, name, lang) if tracking else None,
        tag("p.aside", opener) if is_open or is_openable(value) else preview_note(preview(value, name), lang),
        data_role="param",
    )


def _tracker_note(tracking: _Tracking, name: str, lang: str) -> Markup:
    rule, is_kept, has_wildcard, is_first = tracking
    purpose = say(f"purpose.{rule.purpose}", lang)
    label = say("tracker.release" if is_kept else "tracker.keep", lang)
    return tag(
        "p.aside",
        tag("span.badge", say("tracker.kept" if is_kept else "tracker", lang)),
        tag("span", f"{rule.owner}: {purpose}" if rule.owner else purpose) if is_first else None,
        button(label, "release" if has_wildcard else "keep", name.lower(), "quiet"),
    )


def preview_note(found: Preview | None, lang: str) -> Child:
    if found is None:
        return None
    scrolls = found.text.count("\n") >= 8 or len(found.text) > 300
    badge = tag("span.badge", say(f"preview.{found.kind}", lang))
    text = tag("pre", shown_lines(found.text), tabindex=0 if scrolls else None, translate="no")
    return tag("div.aside.preview", badge, text, hint("preview.cut", lang) if found.is_cut else None)


def _nested(url: Url, state: State[ParseState], trail: Trail) -> Markup:
    if len(trail) > limits.DEPTH:
        return tag("p.trouble", limits.Refusal("nesting", limit=limits.DEPTH).explain(state.lang))
    line = tag("div.result.line", coloured(url, state), translate="no")
    return tag("div.nested", line, tables(url, state, trail), parts_table(url, state, trail))
