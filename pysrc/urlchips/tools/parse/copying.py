"""What each of Parse's copy buttons copies."""

from urlchips.codec.decoding import decode
from urlchips.tools.parse import as_json, destination, parts
from urlchips.tools.parse.state import ParseState, read_trail
from urlchips.tools.state import State
from urlchips.url.edit.cells import follow
from urlchips.url.hosts import spell_host
from urlchips.url.parts import segments
from urlchips.url.placeholders import decoded_around
from urlchips.url.query import decoded_pairs, plus_mode, slots


def text_to_copy(state: State[ParseState], words: list[str]) -> str:
    url = state.tab.url
    match words:
        case ["result"]:
            return url.text
        case ["href"]:
            reading = destination.reading_of(state.tab)
            return reading.href if reading else ""
        case ["host", form, index]:
            name: str = getattr(spell_host(destination.typed_host(url)), form)
            return name.split(".")[int(index)] if index else name
        case ["json" | "nested" as shape, spelled]:
            trail = read_trail(spelled)
            pairs = decoded_pairs(follow(url, trail[:-1]), trail[-1][0])
            return as_json.flat(pairs) if shape == "json" else as_json.nested(pairs)
        case ["value", spelled]:
            trail = read_trail(spelled)
            url, (table, slot) = follow(url, trail[:-1]), trail[-1]
            typed = "".join(param.value or "" for param in slots(url, table) if param.slot == slot)
            return decoded_around(typed, plus_mode(url))
    form, spelled, part = words
    url = follow(url, read_trail(spelled))
    if part.isdigit():
        typed = url.text[slice(*list(segments(url))[int(part)])]
        return typed if form == "typed" else decode(typed)
    return (url.get(part) or "") if form == "typed" else parts.decoded_part(url, part)
