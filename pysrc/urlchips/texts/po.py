"""Links in gettext's PO files. A message may be cut into several quoted lines, in mid-link too."""

import re
from collections.abc import Iterator

from urlchips.texts import plain, strings
from urlchips.texts.escaping import Escaping
from urlchips.texts.link import Link, inside

_MESSAGE = re.compile(
    rf"(?m)^\ufeff?[ \t]*+(?P<keyword>msg\w++)(?:\[[0-9]+\])?[ \t]*+"
    rf"(?P<text>{strings.STRING}(?:\s*+{strings.STRING})*+)"
)
_QUOTED = Escaping(
    re.compile(r'"\s*"|\\.'),
    lambda escape: "" if escape[0] == '"' else strings.meaning(escape),
    strings.spell,
    re.compile(r"[\x00-\x1f]"),
)


def find(text: str) -> Iterator[Link]:
    for message in _MESSAGE.finditer(text):
        links = inside(text, message.start("text") + 1, message.end() - 1, _QUOTED, plain.find)
        # The program looks a translation up by its source text, and wouldn't find it under another.
        is_translation = message["keyword"] == "msgstr"
        yield from (link if is_translation else link._replace(locked="msgid") for link in links)
