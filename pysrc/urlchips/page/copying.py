"""What each copy button copies. It comes from the state, so it is whole where the display is cut."""

import json

from urlchips.codec.decoding import decode
from urlchips.url.cells import follow
from urlchips.url.parts import segments
from urlchips.url.query import decoded_pairs, plus_mode, slots
from urlchips.views import sharing
from urlchips.views.addresses import read_trail
from urlchips.views.outcome import outcome, url_of
from urlchips.views.snippets import snippets
from urlchips.views.state import State


def result_text(state: State) -> str:
    if state.ask.tool == "list":
        return state.listing.report.text if state.listing.report else ""
    return outcome(state.ask, state.personal).output


def text_to_copy(state: State, what: str) -> str:
    match what.split(":"):
        case ["result"]:
            return result_text(state)
        case ["link"]:
            return sharing.link(state)
        case ["embed", kind]:
            return sharing.embed_snippets(state)[kind]
        case ["code", language]:
            return snippets(state.ask, outcome(state.ask, state.personal)).get(language, "")
        case words:
            return _from_url(state, words)


def _from_url(state: State, words: list[str]) -> str:
    from urlchips.url.hosts import spell_host
    from urlchips.views import destination, parts

    url = url_of(state.ask)
    match words:
        case ["href"]:
            reading = destination.reading_of(state.ask)
            return reading.href if reading else ""
        case ["host", form, index]:
            name: str = getattr(spell_host(destination.typed_host(url)), form)
            return name.split(".")[int(index)] if index else name
        case ["json", spelled]:
            trail = read_trail(spelled)
            return _as_json(decoded_pairs(follow(url, trail[:-1]), trail[-1][0]))
        case ["value", spelled]:
            trail = read_trail(spelled)
            url, (table, slot) = follow(url, trail[:-1]), trail[-1]
            return "".join(decode(p.value or "", plus_mode(url)) for p in slots(url, table) if p.slot == slot)
    form, spelled, part = words
    url = follow(url, read_trail(spelled))
    if part.isdigit():
        typed = url.text[slice(*list(segments(url))[int(part)])]
        return typed if form == "typed" else decode(typed)
    return (url.get(part) or "") if form == "typed" else parts.decoded_part(url, part)


def _as_json(pairs: list[tuple[str, str | None]]) -> str:
    """An object in the parameters' order. A name that occurs more than once has a list."""
    values: dict[str, list[str | None]] = {}
    for name, value in pairs:
        values.setdefault(name, []).append(value)
    flat = {name: listed[0] if len(listed) == 1 else listed for name, listed in values.items()}
    return json.dumps(flat, indent=2, ensure_ascii=False)
