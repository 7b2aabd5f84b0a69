"""What the fields and buttons of Parse's tables do to the state."""

from dataclasses import replace

from urlchips.tools.parse.addresses import read_trail, spell_trail
from urlchips.tools.parse.params import ROW_WINDOW
from urlchips.tools.parse.state import ParseState
from urlchips.tools.state import State
from urlchips.url.edit import cells, editing
from urlchips.url.edit.cells import Change, Trail
from urlchips.url.edit.edit_script import EditScript, spliced, swapped
from urlchips.url.edit.standalone_query import is_standalone
from urlchips.url.parts import Url, segments
from urlchips.url.query import params, slots
from urlchips.url.splice import Splice


def typed(state: State[ParseState], value: str, form: str, spelled: str, part: str = "") -> State[ParseState]:
    """All the typing in one field is one step for Undo, and is highlighted as one change."""
    name, trail, tab = (
        ":".join([form, spelled, part] if part else [form, spelled]),
        read_trail(spelled),
        state.tab,
    )
    continues = state.typing[0] == name and tab.before is not None
    first = replace(tab, text=tab.before or "") if continues else tab
    draft: Trail = ()
    if part:
        # A half-typed part can change how the URL splits, so it replaces the part as it first was.
        text = cells.edit_inside(first.url, trail, lambda url: _part(url, form, part, value))
    else:
        draft, (table, slot) = trail, trail[-1]
        keeps = len(trail) == 1 and first.keeps_placeholders
        text = cells.edit_inside(
            tab.url,
            trail[:-1],
            lambda url: cells.retype_param(url, table, slot, form, value, state.after_caret, keeps),
        )
        if not value:
            text = _without_leftovers(first, replace(tab, text=text), trail, form)
    if not continues and text == tab.text:
        return state.showing(replace(tab, before=None))._replace(typing=(name, value))
    edited = (state.amended if continues else state.asking)(_with_text(tab, text, of_pairs=not part))
    return edited.showing(replace(edited.tab, before=first.text, draft=draft))._replace(typing=(name, value))


def _without_leftovers(first: ParseState, erased: ParseState, trail: Trail, form: str) -> str:
    """Erasing a cell takes back the `=`, `&` or `?` that typing in it had brought."""
    table, slot = trail[-1]
    was = slots(cells.follow(first.url, trail[:-1]), table)[slot : slot + 1]
    if not was or not (was[0].name if form == "name" else was[0].value):
        return first.text
    left = slots(cells.follow(erased.url, trail[:-1]), table)[slot:]
    if len(left) != 1 or left[0].name or left[0].value:
        return erased.text
    # The last row can go altogether, and stay on show as a draft.
    return cells.edit_inside(
        erased.url, trail[:-1], lambda url: spliced(url.text, editing.slot_removals(url, table, slot))
    )


def _with_text(tab: ParseState, text: str, *, of_pairs: bool = True) -> ParseState:
    """A bare query stays one while its rows are edited, even where what is left is a single word."""
    return replace(tab, text=text, bare_query=text if of_pairs and is_standalone(tab.url) else None)


def _part(url: Url, form: str, part: str, value: str) -> str:
    if part.isdigit():
        if form == "decoded":
            return cells.retype_segment(url, int(part), value)
        start, end = url.span("path")
        splice = Splice(*list(segments(url))[int(part)], value)
        return editing.set_part(url, "path", splice.apply(url.text[:end])[start:])
    if part == "host":
        return editing.set_host(url, value)
    if form == "typed":
        return editing.set_part(url, part, value)
    return cells.retype_part(url, part, value)


def _edited(state: State[ParseState], trail: Trail, change: Change) -> State[ParseState]:
    text = cells.edit_inside(state.tab.url, trail, change)
    edited = state.asking(_with_text(state.tab, text))
    # Slots have moved, so what was open at this level and below no longer is.
    opened = frozenset(
        other for other in state.tab.opened if len(other) <= len(trail) or other[: len(trail)] != trail
    )
    return edited.showing(replace(edited.tab, before=state.tab.text, opened=opened, draft=()))._replace(
        typing=("", "")
    )


def delete(state: State[ParseState], spelled: str) -> State[ParseState]:
    trail = read_trail(spelled)
    table, slot = trail[-1]
    edited = _edited(
        state, trail[:-1], lambda url: spliced(url.text, editing.slot_removals(url, table, slot))
    )
    following = [p.slot for p in params(cells.follow(edited.tab.url, trail[:-1]), table) if p.slot >= slot]
    button, at = ("delete", following[0]) if following else ("add", 0)
    return edited._replace(focus=(button, spell_trail((*trail[:-1], (table, at)))))


def move(state: State[ParseState], spelled: str, button: str) -> State[ParseState]:
    trail = read_trail(spelled)
    table, slot = trail[-1]
    listed = params(cells.follow(state.tab.url, trail[:-1]), table)
    here = next((index for index, param in enumerate(listed) if param.slot == slot), -2)
    there = here + (1 if button == "down" else -1)
    if not 0 <= there < len(listed):
        return state

    def exchanged(url: Url) -> EditScript:
        spans = [(param.start, param.end) for param in params(url, table)]
        return swapped(url.text, spans[here], spans[there])

    moved = _edited(state, trail[:-1], exchanged)
    if there in (0, len(listed) - 1):  # That way is now disabled.
        button = "down" if there == 0 else "up"
    moved = turn_page(moved, spell_trail((*trail[:-1], (table, 0))), there // ROW_WINDOW)
    return moved._replace(focus=(button, spell_trail((*trail[:-1], (table, listed[there].slot)))))


def add(state: State[ParseState], spelled: str) -> State[ParseState]:
    trail = read_trail(spelled)
    table = trail[-1][0]
    every = slots(cells.follow(state.tab.url, trail[:-1]), table)
    is_open_ended = bool(every) and every[-1].start == every[-1].end
    draft = (*trail[:-1], (table, len(every) - is_open_ended))
    state = turn_page(state, spelled, len(every) // ROW_WINDOW)
    return state.showing(replace(state.tab, draft=draft))._replace(
        typing=("", ""), focus=(f"name:{spell_trail(draft)}", "")
    )


def turn_page(state: State[ParseState], table: str, page: int) -> State[ParseState]:
    pages = dict(state.tab.row_pages) | {table: max(page, 0)}
    return state.showing(replace(state.tab, row_pages=tuple(pages.items())))
