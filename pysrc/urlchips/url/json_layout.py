"""JSON, indented but otherwise as written.

Loading and dumping won't do: it turns `1.10` into `1.1`, and drops all but one of a repeated key.
"""

import json
import re
from collections.abc import Iterator

from urlchips.patterns import regex

_TOKEN = regex(
    r"""
      (?P<string> " (?: [^"\\] | \\. )* " )
    | (?P<empty> \{ \s* \} | \[ \s* \] )
    | [{}\[\],:]
    | [^\s{}\[\],:]+
    """,
    re.VERBOSE,
)


def indented(text: str, longest: int) -> str | None:
    """None unless `text` is an object or an array. It stops once it is past `longest` characters."""
    if not text.lstrip().startswith(("{", "[")):
        return None
    try:
        json.loads(text, parse_int=str)  # `int` refuses thousands of digits
    except (ValueError, RecursionError):
        return None
    pieces, length = [], 0
    for piece in _laid_out(text):
        pieces.append(piece)
        length += len(piece)
        if length > longest:
            break
    return "".join(pieces)


def _laid_out(text: str) -> Iterator[str]:
    depth = 0
    for match in _TOKEN.finditer(text):
        token = match[0]
        if match["empty"]:
            yield token[0] + token[-1]
        elif token in ("{", "[", ","):
            depth += token != ","
            yield token + "\n" + "  " * depth
        elif token in ("}", "]"):
            depth -= 1
            yield "\n" + "  " * depth + token
        else:
            yield ": " if token == ":" else token
