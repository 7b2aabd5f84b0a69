"""The requests in a text that starts with one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from urlchips.codec.sets import compiled
from urlchips.requests import HAR, STARTS, curl, har, message
from urlchips.requests.request import Request


def find(text: str) -> Iterator[Request]:
    if compiled(HAR).match(text):
        return har.read(text)
    start = compiled(STARTS).match(text)
    return iter(()) if start is None else message.read(text) if start["method"] else curl.read(text)


@lru_cache(maxsize=2)
def requests_in(text: str) -> Sequence[Request]:
    return tuple(find(text))


def by_itself(request: Request) -> tuple[Request | None, int]:
    """Read from a text of its own, with the length of the frame before it. A scrap gives none."""
    own, is_entry = request.text[slice(*request.span)], request.text[request.span[0]] == "{"
    head = '{"log":{"entries":[' if is_entry else ""
    return next(iter(requests_in(head + own)), None), len(head)
