"""Links in cURL commands, HTTP messages and HAR files: a request's URL and forms, and those in headers."""

from collections.abc import Iterator
from heapq import merge

from urlchips.operations.requests import not_for_forms
from urlchips.quoting.escaping import Escaping
from urlchips.quoting.fields import Field
from urlchips.requests import har, reading
from urlchips.requests.request import Request, Role
from urlchips.texts import json_text, plain
from urlchips.texts.link import Link, inside


def find(text: str) -> Iterator[Link]:
    done = 0
    for request in reading.find(text):
        yield from _elsewhere(text, done, request.span[0])
        yield from (_link(request, role, field) for role, field in request.fields if field.text)
        done = request.span[1]
    yield from _elsewhere(text, done, len(text))


def _elsewhere(text: str, start: int, end: int) -> Iterator[Link]:
    """A script may stand there."""
    return (link._replace(doubt="code") for link in inside(text, start, end, Escaping(), plain.find))


def find_in_har(text: str) -> Iterator[Link]:
    """As in any JSON, and the forms that were sent."""
    requests = har.read(text)
    forms = (_link(each, role, field) for each in requests for role, field in each.fields if role == "form")
    done = 0
    for link in merge(forms, json_text.find(text), key=lambda link: link.start):
        if link.start >= done:
            yield link
            done = link.end


def _link(request: Request, role: Role, field: Field) -> Link:
    start, end = field.span(0, len(field.text))
    is_form = role == "form"
    is_in_body = any(data.field.span(0, 0)[0] <= start < request.span[1] for data in request.body[:1])
    is_counted = is_in_body and request.header("content-length") is not None
    is_filled_in = any(start <= each.start < end for each in request.expansions)
    return Link(
        start,
        end,
        field.text,
        (),
        is_target=field.text.startswith("/"),
        forgiven=not_for_forms() if is_form else ("no-scheme",),
        locked="signed" if request.is_signed else "length" if is_counted else "",
        doubt="code" if is_filled_in else "",
        field=field,
        is_form=is_form,
    )
