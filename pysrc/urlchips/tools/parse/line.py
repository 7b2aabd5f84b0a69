"""A URL as one coloured line with labelled parts."""

from collections.abc import Sequence

from markupsafe import Markup

from urlchips.messages import say
from urlchips.tools import passwords
from urlchips.tools.parse.state import ParseState
from urlchips.tools.state import State
from urlchips.url.edit.standalone_query import is_standalone
from urlchips.url.hosts import DOTS, host_of, registrable_domain
from urlchips.url.parts import Url, stretches
from urlchips.views.html import join, tag
from urlchips.views.text import SHOWN, Mark, marked


def coloured(url: Url, state: State[ParseState], marks: Sequence[Mark] = ()) -> Markup:
    """Its text is exactly the URL's first `SHOWN` characters."""
    marks = [*marks, *_registrable(url)]
    if not state.tab.shows_password:
        marks += ((start, end, "masked") for start, end in passwords.spans(url.text))
    pieces = []
    for part, start, end in stretches(url):
        if start >= SHOWN:
            break
        if start == end and is_standalone(url):  # Its empty path would take a line of its own.
            continue
        text = marked(url.text, marks, start, min(end, SHOWN))
        if part == "password" and not state.tab.shows_password:
            text = tag("span.masked", text)
        label = bool(part) and end > start and say(f"part.{part}", state.lang)
        pieces.append(tag("span.part", text, data_part=part or None, data_label=label))
    return join(pieces)


def _registrable(url: Url) -> list[Mark]:
    host = host_of(url)
    domain = registrable_domain(host) if host else None
    if not domain:
        return []
    start, end = url.span("host")
    dots = [dot.end() for dot in DOTS.finditer(url.text, start, end - 1)]
    return [([start, *dots][-min(domain.count(".") + 1, len(dots) + 1)], end, "domain")]
