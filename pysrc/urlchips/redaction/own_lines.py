"""Values with a line to themselves, as in a header, an `.env` file and YAML. Any mark may be theirs."""

import re
from collections.abc import Iterator

from urlchips.patterns import regex
from urlchips.redaction import value_ends
from urlchips.url.parts import Span

# What may stand before the name: a list's dash, curl's arrows, a comment's sign.
START = regex(r"(?:\A|\n)(?P<indent>[ \t]*+(?:(?:[<>*|#-]|export|ENV|set)[ \t]*+)?)\Z")
_PROPERTIES = regex(r"(?:(?:&\w++|!!?\w++)[ ]++)*+")  # YAML's anchors and tags
_BLOCK = regex(r"(?:[|>][0-9+-]{0,2})?[ \t]*+(?![^\r\n])")
_NEXT_LINE = regex(r"[ \t]*+\r?\n(?P<indent>[ ]*+)(?P<dash>-[ ]++)?(?=\S)")
_KEY = regex(r"""["']?[\w.$-]++["']?:(?!\S)|#|[\[{]""")
_NEXT = r"</|;[ ]?[A-Za-z][\w-]{2,}+="  # a closing tag, or what follows a cookie or a driver's property
_WORD = regex(rf"(?:(?!{_NEXT}|;(?:\s|\Z|Secure|HttpOnly))\S)*+")
_REST = regex(rf"(?:(?!{_NEXT}|[ \t]++(?:#|\\|[\w.-]{{1,60}}+=)|[ \t]*+(?![^\r\n])).)*+")
_COMMAND = regex(r" (?:--?[A-Za-z]|[./]{1,2}\w|&&|\|)")  # as after `PGPASSWORD=x`


def after_properties(text: str, start: int) -> int:
    return next(_PROPERTIES.finditer(text, start)).end()


def spans(
    text: str, start: int, stop: int, indent: int, *, is_header: bool, has_spaces: bool
) -> Iterator[Span]:
    """The value after a `Name: `. In YAML it may go on below, or stand there as a block or a list."""
    block = _BLOCK.match(text, start, stop)
    if block is None and not is_header:
        yield start, start + len(_on_its_line(text, start, stop, has_spaces=has_spaces))
        return
    at = block.end() if block else start + len(value_ends.line_from(text, start, stop))
    items = [] if block else [(start, at)]
    while line := _NEXT_LINE.match(text, at, stop):
        is_literal = bool(block and block[0].strip())
        is_inside = len(line["indent"]) + bool(line["dash"] and block) > indent
        if not is_inside or (not is_literal and _KEY.match(text, line.end())):
            break
        at = line.end() + len(value_ends.line_from(text, line.end(), stop).rstrip())
        items.append((line.end() if line["dash"] or not items else items.pop()[0], at))
    for first, last in items:
        is_quoted = last - first > 1 and text[first] in "'\"" and text[last - 1] == text[first]
        yield first + is_quoted, last - is_quoted


def assigned(text: str, start: int, stop: int, *, has_spaces: bool) -> str:
    """After `NAME=` or `name = `."""
    value = _on_its_line(text, start, stop, has_spaces=has_spaces)
    return value.partition(" ")[0] if _COMMAND.search(value) else value


def _on_its_line(text: str, start: int, stop: int, *, has_spaces: bool) -> str:
    skipped = len("Bearer ") if text.startswith("Bearer ", start) else 0
    end = next(
        (_REST if has_spaces else _WORD).finditer(text, start + skipped, max(stop, start + skipped))
    ).end()
    value = text[start:end]
    return "" if re.fullmatch(r"\*[a-z_]+", value) else value.removesuffix(",")  # an alias
