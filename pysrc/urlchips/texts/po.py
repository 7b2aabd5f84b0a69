"""Links in gettext's PO files. A message may be cut into several quoted lines, in mid-link too."""

import re
from collections.abc import Iterator

from urlchips.patterns import regex
from urlchips.quoting import strings
from urlchips.quoting.escaping import Escaping
from urlchips.texts import plain
from urlchips.texts.link import Link, inside
from urlchips.texts.read_back import Malformed

_MESSAGE = regex(
    rf"(?m)^\ufeff?[ \t]*+(?P<keyword>msg\w++)(?:\[[0-9]+\])?[ \t]*+"
    rf"(?P<text>{strings.STRING}(?:\s*+{strings.STRING})*+)"
)
_BETWEEN_MESSAGES = regex(r"(?:[\s\ufeff]++|#[^\r\n]*+)*+")
_FORMAT_FLAG = regex(r"(?m)^#,.*(?<!no)[ ,]\w[\w-]*-format")
_BYTE = r"\\(?:[0-7]{1,3}|x[0-9A-Fa-f]{1,2})"
_CHARACTER = rf"{_BYTE}(?:\\(?:2[0-7]{{2}}|x[89ABab][0-9A-Fa-f])){{0,3}}"  # in UTF-8


def _meaning(escape: str) -> str:
    if escape[0] == '"':
        return ""
    if not re.match(_BYTE, escape):
        return strings.meaning(escape)
    numbers = escape.split("\\")[1:]
    data = bytes(int(number[1:], 16) if number[0] == "x" else int(number, 8) % 256 for number in numbers)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return "".join(f"%{byte:02X}" for byte in data)


_QUOTED = Escaping(regex(rf'"\s*"|{_CHARACTER}|\\.'), _meaning, strings.spell, regex(r"[\x00-\x1f]"))


def find(text: str) -> Iterator[Link]:
    done, is_format, sources = 0, False, set[str]()
    for message in _MESSAGE.finditer(text):
        if message["keyword"] == "msgid":
            is_format, sources = bool(_FORMAT_FLAG.search(text, done, message.start())), set()
        for link in inside(text, message.start("text") + 1, message.end() - 1, _QUOTED, plain.find):
            if message["keyword"] != "msgstr":
                sources.add(link.url)
            # The program may read escapes in a link that it wrote itself, and a `%` in a format string.
            link = link._replace(doubt="embedded") if is_format or link.url in sources else link
            # It looks a translation up by its source text, and wouldn't find it under another.
            yield link if message["keyword"] == "msgstr" else link._replace(locked="msgid")
        done = message.end() if message["keyword"] == "msgstr" else done


def structure(text: str) -> Iterator[str]:
    """Python has no parser for PO, so this is its grammar: comments, and keywords with their strings."""
    at = 0
    while (between := _BETWEEN_MESSAGES.match(text, at)) and between.end() < len(text):
        line_start = max(text.rfind("\n", at, between.end()) + 1, at)
        if not (message := _MESSAGE.match(text, line_start)):
            raise Malformed(text.count("\n", 0, between.end()) + 1)
        yield from (between[0], message["keyword"], _QUOTED.free(message["text"][1:-1]))
        at = message.end()
