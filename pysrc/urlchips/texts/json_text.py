"""Links in JSON's strings, HAR's among them. Keys stay, as two of them could become one."""

import json
import re
from collections.abc import Iterator

from urlchips.patterns import regex
from urlchips.quoting import strings
from urlchips.quoting.escaping import Escaping
from urlchips.texts import values
from urlchips.texts.link import Link, inside
from urlchips.texts.read_back import Malformed
from urlchips.url.scan import starts

# A string that is never closed is taken to its line's end, so that nothing is read twice.
_STRING = regex(rf"({strings.STRING}?)(?P<key>\s*:)?")
_SIGN = regex(rf"(?i){starts.SIGN}|\?[\w.-]+=|\\u003a|:\\u002f")
_PATH_AND_QUERY = regex(r"/[\w/.%~-]*+\?[\w.-]++=\S*")
# What settings files add to JSON.
_COMMENT = regex(rf"(?s)({strings.STRING}?)|//[^\r\n]*+|/\*.*?(?:\*/|\Z)")
_LAST_COMMA = regex(rf"({strings.STRING}?)|,(?=\s*+[\]}}])")
_SPACE = regex(r"[\s\ufeff]*+")


def find(text: str) -> Iterator[Link]:
    for string in _STRING.finditer(text):
        if not string["key"] and string[1].endswith('"') and _SIGN.search(string[1]):
            yield from inside(text, string.start() + 1, string.end() - 1, strings.JSON, _in_string)


def _in_string(value: str) -> Iterator[Link]:
    if _PATH_AND_QUERY.fullmatch(value):
        yield Link(0, len(value), value, (Escaping(),), is_target=True)
    else:
        yield from values.find_whole(value)


def structure(text: str) -> Iterator[str]:
    """Of any number of values in a row, as JSON Lines has them."""
    for addition in (_COMMENT, _LAST_COMMA):
        text = addition.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    decoder = json.JSONDecoder(object_pairs_hook=lambda pairs: {"": pairs}, parse_int=str, parse_float=str)
    at = 0
    while (space := _SPACE.match(text, at)) and space.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, space.end())
            yield from (piece[0] for piece in re.finditer(rf'{strings.STRING}|[^"]+', json.dumps(value)))
        except json.JSONDecodeError as error:
            raise Malformed(error.lineno) from None
        except RecursionError:
            raise Malformed(text.count("\n", 0, space.end()) + 1) from None
