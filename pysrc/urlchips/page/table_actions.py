"""What the fields and buttons of Parse's tables do to the state."""

from collections.abc import Callable

from urlchips.url import cells, editing
from urlchips.url.cells import Trail
from urlchips.url.parts import Url, segments
from urlchips.url.query import params, slots
from urlchips.url.splice import Splice, apply_all
from urlchips.views.addresses import read_trail, spell_trail
from urlchips.views.outcome import url_of
from urlchips.views.state import ROW_WINDOW, State

TYPED = ("name", "value", "typed", "decoded")


def typed(state: State, name: str, value: str) -> State:
    """All the typing in one field is one step for Undo, and is highlighted as one change."""
    form, spelled, *place = name.split(":")
    trail = read_trail(spelled)
    continues = state.typing[0] == name and state.before is not None and bool(state.history)
    anchor = state.history[-1] if continues else state.ask
    draft: Trail = ()
    if place:
        # A half-typed part can change how the URL splits, so it replaces the part as it first was.
        text = cells.edit_inside(url_of(anchor), trail, lambda url: _part(url, form, place[0], value))
    else:
        draft, (table, slot) = trail, trail[-1]
        text = cells.edit_inside(
            url_of(state.ask),
            trail[:-1],
            lambda url: cells.retype_param(url, table, slot, form, value, state.after_caret),
        )
    ask = state.ask._replace(text=text)
    if not continues and ask == state.ask:
        return state._replace(typing=(name, value), before=None)
    state = state.amended(ask) if continues else state.asking(ask)
    return state._replace(typing=(name, value), before=anchor.text, draft=draft)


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


def _edited(state: State, trail: Trail, change: Callable[[Url], str]) -> State:
    text = cells.edit_inside(url_of(state.ask), trail, change)
    edited = state.asking(state.ask._replace(text=text))
    # Slots have moved, so what was open at this level and below no longer is.
    opened = frozenset(
        other for other in state.opened if len(other) <= len(trail) or other[: len(trail)] != trail
    )
    return edited._replace(before=state.ask.text, opened=opened, draft=(), typing=("", ""))


def _delete(state: State, spelled: str) -> State:
    trail = read_trail(spelled)
    table, slot = trail[-1]

    def without(url: Url) -> str:
        every = list(slots(url, table))
        return apply_all(url.text, editing.removals(every, [slot])) if slot < len(every) else url.text

    edited = _edited(state, trail[:-1], without)
    following = [
        p.slot for p in params(cells.follow(url_of(edited.ask), trail[:-1]), table) if p.slot >= slot
    ]
    button, at = ("delete", following[0]) if following else ("add", 0)
    return edited._replace(focus=(button, spell_trail((*trail[:-1], (table, at)))))


def _move(state: State, spelled: str, button: str) -> State:
    trail = read_trail(spelled)
    table, slot = trail[-1]
    listed = params(cells.follow(url_of(state.ask), trail[:-1]), table)
    here = next((index for index, param in enumerate(listed) if param.slot == slot), -2)
    there = here + (1 if button == "down" else -1)
    if not 0 <= there < len(listed):
        return state
    moved = _edited(state, trail[:-1], lambda url: editing.swap_params(url, listed[here], listed[there]))
    if there in (0, len(listed) - 1):  # That way is now disabled.
        button = "down" if there == 0 else "up"
    moved = turn_page(moved, spell_trail((*trail[:-1], (table, 0))), str(there // ROW_WINDOW))
    return moved._replace(focus=(button, spell_trail((*trail[:-1], (table, listed[there].slot)))))


def _add(state: State, spelled: str) -> State:
    trail = read_trail(spelled)
    table = trail[-1][0]
    every = list(slots(cells.follow(url_of(state.ask), trail[:-1]), table))
    is_open_ended = bool(every) and every[-1].start == every[-1].end
    draft = (*trail[:-1], (table, len(every) - is_open_ended))
    state = turn_page(state, spelled, str(len(every) // ROW_WINDOW))
    return state._replace(draft=draft, typing=("", ""), focus=(f"name:{spell_trail(draft)}", ""))


def turn_page(state: State, table: str, page: str) -> State:
    return state._replace(row_pages=tuple((dict(state.row_pages) | {table: max(int(page), 0)}).items()))


BUTTONS: dict[str, Callable[[State, str], State]] = {
    "delete": _delete,
    "up": lambda state, spelled: _move(state, spelled, "up"),
    "down": lambda state, spelled: _move(state, spelled, "down"),
    "add": _add,
    "open": lambda state, spelled: state._replace(opened=state.opened ^ {read_trail(spelled)}),
}
