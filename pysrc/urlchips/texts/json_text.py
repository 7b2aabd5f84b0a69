"""Links in JSON's strings, HAR's among them. Keys stay, as two of them could become one."""

import re
from collections.abc import Iterator

from urlchips.texts import plain, strings
from urlchips.texts.escaping import Escaping
from urlchips.texts.link import Link, inside
from urlchips.url.scan import starts

# A string that is never closed is taken to its line's end, so that nothing is read twice.
_STRING = re.compile(rf"({strings.STRING}?)(?P<key>\s*:)?")
_SIGN = re.compile(rf"(?i){starts.SIGN}|\?[\w.-]+=|\\u003a|:\\u002f")
_WHOLE = re.compile(r"(?i)[a-z][a-z0-9+.-]{1,30}://[^\s/]\S*")
_PATH_AND_QUERY = re.compile(r"/[\w/.%~-]*+\?[\w.-]++=\S*")
_FILE_WITH_SPACES = re.compile(
    r"(?i)https?://[^\s/]+/(?:[^\s:]| (?! )){1,500}\.(?:html?|pdf|png|jpe?g|gif|svg|webp|docx?|xlsx?)"
)


def find(text: str) -> Iterator[Link]:
    for string in _STRING.finditer(text):
        if not string["key"] and string[1].endswith('"') and _SIGN.search(string[1]):
            yield from inside(text, string.start() + 1, string.end() - 1, strings.JSON, _in_string)


def _in_string(value: str) -> Iterator[Link]:
    if _WHOLE.fullmatch(value) or _FILE_WITH_SPACES.fullmatch(value):
        yield Link(0, len(value), value, (Escaping(),))
    elif _PATH_AND_QUERY.fullmatch(value):
        yield Link(0, len(value), value, (Escaping(),), is_target=True)
    else:
        yield from plain.find(value)
