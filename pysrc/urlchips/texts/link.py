"""A link as it stands in a text."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from urlchips.quoting import fields
from urlchips.quoting.escaping import Escaping, Freed
from urlchips.quoting.fields import Field
from urlchips.url.splice import Splice, apply_all


class Gap(NamedTuple):
    """A part of a text that wasn't read."""

    kind: Literal["attachment", "broken-mail", "unclosed", "quote", "too-deep", "script"]
    start: int
    name: str = ""


class Slip(NamedTuple):
    """What is wrong with the marks that were meant to make a link."""

    variant: str  # of the finding's message
    splices: tuple[Splice, ...]  # in the text, if it is clear what was meant


class Link(NamedTuple):
    start: int
    end: int
    url: str  # free of the text's escaping
    escapings: tuple[Escaping, ...]  # from the outside in, as for HTML inside JSON
    is_target: bool = False  # The format makes a link of whatever stands here, so it may be relative.
    forgiven: tuple[str, ...] = ()  # finding codes that are no fault in this place
    locked: Literal["", "msgid", "mail", "stem", "signed", "length"] = ""  # why it can't be changed
    has_sure_end: bool | None = True  # or else words may be glued to it. None if it is the whole input.
    doubt: Literal["", "embedded", "code", "key"] = ""  # as far as its format knows. See `caution`.
    label: str = ""  # what a reader sees in its place
    is_spoiled: bool = False  # A space keeps it from being a link.
    slip: Slip | None = None  # With one, this is no link, and `url` is all that was typed for it.
    field: Field | None = None  # In a request, this takes the place of the `escapings`.
    is_form: bool = False  # It is a request's form, which is only ever repaired.

    def written(self, text: str, url: str) -> str:
        """What takes this link's place in `text` for it to become `url`."""
        raw = text[self.start : self.end]
        if self.field:
            return apply_all(raw, [each.moved(-self.start) for each in fields.written(self.field, url)])
        return _written(raw, url, self.escapings)

    def spans(self, text: str, spans: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        """Places in the link, as places in `text`."""
        if self.field:
            return [self.field.span(*span) for span in spans]
        if self.locked == "mail":
            return [(self.start, self.end)] * len(spans)
        raw, layers = text[self.start : self.end], []
        for escaping in self.escapings if raw != self.url else ():
            layers.append(Freed(raw, escaping))
            raw = layers[-1].text
        for layer in reversed(layers):
            spans = [(layer.start(start), max(layer.start(start), layer.end(end))) for start, end in spans]
        return [(self.start + start, self.start + end) for start, end in spans]


def _written(raw: str, url: str, escapings: Sequence[Escaping]) -> str:
    outer, *inner = escapings
    return outer.write(raw, _written(outer.free(raw), url, inner) if inner else url)


def target(text: str, start: int, end: int, escaping: Escaping, forgiven: tuple[str, ...] = ()) -> Link:
    return Link(start, end, escaping.free(text[start:end]), (escaping,), True, forgiven)


def inside(
    text: str, start: int, end: int, escaping: Escaping, find: Callable[[str], Iterable[Link]]
) -> Iterator[Link]:
    """The links in an escaped stretch of `text`, such as a string."""
    freed = Freed(text[start:end], escaping)
    for link in find(freed.text):
        first, last = start + freed.start(link.start), start + freed.end(link.end)
        yield link._replace(start=first, end=last, escapings=(escaping, *link.escapings))
