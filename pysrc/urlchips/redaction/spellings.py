"""A text with the escapes of links, JSON, HTML and shells undone, so that a value reads the same in all."""

import html
import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from urlchips.codec.decoding import decode
from urlchips.patterns import regex
from urlchips.quoting import strings
from urlchips.quoting.escaping import Escaping, Freed
from urlchips.url.parts import Span

_PERCENT = r"%\^?(?:25)*"
_BACKSLASHES = rf"(?:\\|{_PERCENT}5[Cc])++"
_ESCAPE = regex(
    rf"""(?=[%\\&^'"])(?:
      '\\'' | \\ \r?\n [ ]++
    | {_BACKSLASHES} (?: u[dD][89abAB][0-9A-Fa-f]{{2}} \\++ u[0-9A-Fa-f]{{4}} | u[0-9A-Fa-f]{{4}}
                       | x[0-9A-Fa-f]{{2}} | [bfnrt"'/] )?
    | {_PERCENT} [C-Fc-f][0-9A-Fa-f] (?: \^? {_PERCENT} [89ABab][0-9A-Fa-f] ){{1,3}}
    | {_PERCENT} [0-9A-Fa-f]{{2}}
    | & (?: amp; )* (?: amp | quot | apos | lt | gt | [A-Za-z]uml | szlig
                      | \#[0-9]{{1,6}} | \#[xX][0-9A-Fa-f]{{1,5}} ) ;
    | \^
    )""",
    re.VERBOSE,
)
_CUT = regex(r'\n|",')
_CHUNK = 30_000


@lru_cache(maxsize=4096)
def _meaning(escape: str) -> str:
    """A backslash and a caret stand for nothing, in the text and in the value alike."""
    if "\n" in escape:  # where YAML folds a string
        return ""
    if escape[0] == "&":
        return html.unescape(re.sub("(?:amp;)+(?=.)", "", escape))
    text = re.sub(r"\\+", r"\\", decode(re.sub(_PERCENT, "%", escape).replace("^", "")))
    if re.match(r"\\[uxbfnrt]", text):
        text = strings.JSON.free(text.replace("\\x", "\\u00"))
    return "'" if escape[0] == "'" else text.strip("\\^")


_ANY = Escaping(_ESCAPE, _meaning)


def plain(value: str) -> str:
    return _ANY.free(value)


def stretches(text: str, skipped: Iterable[Span] = ()) -> Iterator[tuple[int, Freed]]:
    """Each with its start. They end where hardly a value goes on."""
    start = 0
    for stop, following in [*sorted(skipped), (len(text), 0)]:
        while start < stop:
            end = text.find("\n", start + _CHUNK, min(start + 2 * _CHUNK, stop)) + 1
            if not end:
                cut = _CUT.search(text, start + _CHUNK, stop)
                end = cut.end() if cut else stop
            yield start, Freed(text[start:end], _ANY)
            start = end
        start = following
