"""The requests of a HAR, up to any place where its JSON breaks off."""

from collections.abc import Iterator

from urlchips.quoting.fields import Field, Whole
from urlchips.quoting.json_places import member, members, string
from urlchips.requests.request import Data, Header, Note, Request
from urlchips.url.parts import Span


def read(text: str) -> Iterator[Request]:
    log = member(text, text.find("{"), "log")
    entries = log and member(text, log, "entries")
    listed = members(text, entries) if entries else ()
    return filter(None, (_request(Whole(text), span) for _, span in listed))


def _request(whole: Field, entry: Span) -> Request | None:
    def inside(span: Span | None) -> dict[str, Span]:
        return dict(members(whole.text, span[0])) if span else {}

    def said(span: Span | None) -> str:
        return value.text if (value := string(whole, span)) else ""

    def pairs(span: Span | None) -> Iterator[tuple[str, Field]]:
        for _, each in members(whole.text, span[0]) if span else ():
            pair = inside(each)
            if value := string(whole, pair.get("value")):
                yield said(pair.get("name")), value

    start = member(whole.text, entry[0], "request")
    request = dict(members(whole.text, start)) if start else {}
    if not (url := string(whole, request.get("url"))):
        return None
    posted = inside(request.get("postData"))
    body, kind = string(whole, posted.get("text")), said(posted.get("mimeType"))
    has_body = bool(body and body.text)
    params = pairs(posted.get("params")) if "multipart" in kind or not has_body else ()
    return Request(
        whole.text,
        entry,
        said(request.get("method")),
        url,
        [Header(name, value.text, value) for name, value in pairs(request.get("headers"))],
        [Data(body)] if body and has_body else (),
        parts=[(name, value.text) for name, value in params],
        notes=[Note("har")],
        is_json="json" in kind,
    )
