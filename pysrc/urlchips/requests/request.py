"""What a request sends, with each part's place in the text that describes it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from urlchips.codec.characters import excerpt
from urlchips.codec.decoding import decode
from urlchips.messages import say
from urlchips.patterns import regex
from urlchips.quoting import json_places, strings
from urlchips.quoting.escaping import Escaping
from urlchips.quoting.fields import Field, Part
from urlchips.quoting.words import Word
from urlchips.url.parts import Span
from urlchips.url.splice import Splice

Pair = tuple[str, str | None]
Role = Literal["url", "form", "link"]
# A form is read like a query, but in it a `#` begins no fragment.
_IN_FORM = Escaping(regex("#"), lambda _: "%23")
_PAIRS = regex(r"(?![\s{\[<\"]|--)(?:[^=&]*+=|[\w%+.&\[\]-]*+\Z)")
_LINK = regex(r"https?://\S++\Z")
_SIGNED = regex(r"(?i)AWS4-HMAC|\bsignature=|oauth_signature|\ADigest ")
_SEALS = regex(r"(?i)(?:content-)?digest|content-md5|.*(?:signature|hmac)(?:-.*)?")


class Note(NamedTuple):
    """What we can't know of a request, or what works otherwise than it reads."""

    code: str
    name: str = ""

    def explain(self, lang: str = "en") -> str:
        return say(f"request.note.{self.code}", lang, name=excerpt(self.name, 60))


class Header(NamedTuple):
    name: str
    value: str
    field: Field | None = None  # where the value is written as it is sent


class Option(NamedTuple):
    """In a command."""

    flag: str
    start: int  # of the gap before it
    value: Word


class Data(NamedTuple):
    """A piece of a body. curl joins several with `&`."""

    field: Field
    option: Option | None = None


@dataclass(frozen=True, eq=False)
class Request:
    text: str  # all of it, with anything around this request
    span: Span
    method: str
    target: Field
    headers: Sequence[Header] = ()
    body: Sequence[Data] = ()
    added: Sequence[Data] = ()  # what curl adds to the query
    parts: Sequence[Pair] = ()  # of a multipart form
    notes: Sequence[Note] = ()
    origin: str = ""  # what stands before a target that is only a path
    words: Sequence[Word] = ()  # of a command
    is_json: bool = False  # whatever its headers say

    def header(self, name: str) -> Header | None:
        return self._first_headers.get(name)

    @cached_property
    def _first_headers(self) -> dict[str, Header]:
        return {header.name.lower(): header for header in reversed(self.headers)}

    @property
    def url(self) -> str:
        page, mark, fragment = self.target.text.partition("#")
        added = self.form("added")
        joint = "" if not added or page.endswith("?") else "&" if "?" in page else "?"
        return self.origin + page + joint + added + mark + fragment

    @cached_property
    def sent(self) -> str:
        """The body."""
        return ("" if self.is_json else "&").join(data.field.text for data in self.body)

    @cached_property
    def has_form(self) -> bool:
        kind = self.header("content-type")
        may_be_form = not self.is_json and (kind is None or "urlencoded" in kind.value.lower())
        return bool(self.body and may_be_form and _PAIRS.match(self.sent))

    @cached_property
    def forms(self) -> dict[str, list[Data]]:
        """The parameters that stand outside its URL: those `added` to the query, and those of the `body`."""
        groups = {"added": self.added, "body": self.body if self.has_form else ()}
        return {
            name: [each._replace(field=Part(each.field, 0, len(each.field.text), _IN_FORM)) for each in group]
            for name, group in groups.items()
            if group
        }

    def form(self, name: str) -> str:
        return "&".join(data.field.text for data in self.forms.get(name, ()))

    @property
    def body_params(self) -> list[Pair]:
        return [*pairs(self.form("body")), *self.parts]

    @property
    def cookies(self) -> list[Pair]:
        lines = (header.value for header in self.headers if header.name.lower() == "cookie")
        cookies = (cookie.strip().partition("=") for line in lines for cookie in line.split(";"))
        return [(name, value if equals else None) for name, equals, value in cookies if name or value]

    @cached_property
    def is_signed(self) -> bool:
        return any(
            _SEALS.fullmatch(name) or (name.lower() == "authorization" and _SIGNED.search(value))
            for name, value, _ in self.headers
        )

    @cached_property
    def fields(self) -> list[tuple[Role, Field]]:
        """All that is written like a link or like a query, in text order."""
        found: list[tuple[Role, Field]] = [("url", self.target)]
        found += (("form", data.field) for group in self.forms.values() for data in group)
        values = [header.field for header in self.headers if header.field]
        values += (value for data in self.body if not self.has_form for value in _strings(data.field))
        found += (("link", value) for value in values if _LINK.match(value.text))
        return sorted(found, key=lambda each: each[1].span(0, 0))

    @cached_property
    def expansions(self) -> list[Splice]:
        return [Splice(each.start, each.end, each.text) for word in self.words for each in word.expansions]


def pairs(form: str) -> list[Pair]:
    split = (pair.partition("=") for pair in form.split("&") if pair)
    return [
        (decode(name, "form"), decode(value, "form") if equals else None) for name, equals, value in split
    ]


def _strings(body: Field) -> Iterator[Field]:
    """The values of JSON that start like a link."""
    is_json = body.text.lstrip().startswith(("{", "["))
    for found in re.finditer(rf"({strings.STRING}?)(\s*+:)?", body.text) if is_json else ():
        is_link = found[1].startswith('"http') and found[1].endswith('"') and not found[2]
        if value := is_link and json_places.string(body, found.span(1)):
            yield value
