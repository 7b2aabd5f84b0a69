"""Parameters that are joined by something other than `&`."""

from collections.abc import Iterator
from itertools import pairwise

from urlchips.checks.check import Spot, Trigger, check, spot
from urlchips.checks.subject import Subject
from urlchips.url.scan.parameters import parameters_of


@check("semicolon-separator", "note", Trigger({";": ""}))
def semicolon_separator(subject: Subject) -> Iterator[Spot]:
    """The fix is only offered: the link's own server may be one of those that want `;`."""
    url = subject.url
    for param, following in pairwise(parameters_of(url, "query") if url.is_web else ()):
        if url.text[param.end] == ";" and following.end > following.start:
            yield spot(param.end, following.start, None if subject.signature else "&")
