"""What curl makes of its arguments. Nothing is run: tests compare this with what the real one sends."""

import re
from base64 import b64encode
from collections.abc import Iterator
from itertools import islice, takewhile

from urlchips.codec.encoding import utf8
from urlchips.patterns import regex
from urlchips.quoting.escaping import Escaping
from urlchips.quoting.fields import Encoded, Field, Part
from urlchips.requests.curl_options import Argument, Command, commands
from urlchips.requests.request import Data, Header, Note, Pair, Request

_DATA = ("data", "data-ascii", "data-binary", "data-raw", "data-urlencode", "json")
_HEADER = regex(r"(?s)(?P<name>[^:;]*+)(?::[ \t]*+(?P<value>.*?)\s*|;\s*)")
# Unless `-g` is given, brackets and braces in a URL stand for several URLs.
_GLOBBED = Escaping(
    regex(r"\\[\[\]{}]"), lambda escape: escape[1], lambda char: "\\" + char if char in "[]{}" else char
)
_GLOB = regex(r"(?<![\\$])(?:\{|(?<!//)(?<!@)\[(?!\]))")
_LIKE_A_URL = regex(r"\S*?(?:://|\w\.\w|localhost|:[0-9]|\$|\{\{)")
_QUOTED_PART = regex(r'(?s)"((?:[^"\\]|\\.)*+)"')


def read(text: str) -> Iterator[Request]:
    return filter(None, (_request(text, command) for command in commands(text)))


def _up_to_next(command: Command) -> Command:
    """`--next` begins another request, with options of its own."""
    own = takewhile(lambda each: each.name not in ("next", ":"), command.arguments)
    return command._replace(arguments=list(own))


def _request(text: str, whole: Command) -> Request | None:
    command = _up_to_next(whole)

    def given(*names: str) -> list[Argument]:
        return [each for each in command.arguments if each.name in names]

    urls = sorted((each.value for each in given("url")), key=lambda url: not _LIKE_A_URL.match(url.text))
    if not urls:
        return None
    target = urls[0] if given("globoff") else Part(urls[0], 0, len(urls[0].text), _GLOBBED)
    data = [Data(_sent(each), each.option) for each in given(*_DATA) if not _file(each)]
    added = [Data(_sent(each), each.option) for each in given("url-query") if not _file(each)]
    is_query = bool(given("get") and given(*_DATA))
    posts = given("form", "form-string") or (given(*_DATA) and not is_query)
    usual = "HEAD" if given("head") else "PUT" if given("upload-file") else "POST" if posts else "GET"
    others = (each.value for each in whole.arguments if each.name == "url" and each.value is not urls[0])
    notes = [*_notes(command), *(Note("urls", url.text) for url in islice(others, 1))]
    if _GLOB.search(urls[0].text) and not given("globoff"):
        notes.append(Note("glob"))
    return Request(
        text,
        (command.words[0].start, command.words[-1].end),
        next((each.value.text for each in reversed(given("request"))), usual),
        target,
        list(_headers(command)),
        body=() if is_query else data,
        added=data if is_query else added,
        parts=[_part(each) for each in given("form", "form-string")],
        notes=list(dict.fromkeys(notes)),
        words=command.words,
        is_json=bool(given("json")),
    )


def _sent(argument: Argument) -> Field:
    value = argument.value
    if argument.name == "url-query" and value.text.startswith("+"):
        return Part(value, 1, len(value.text))
    return Encoded(value) if argument.name in ("data-urlencode", "url-query") else value


def _file(argument: Argument) -> str:
    """The file from which curl takes this value, if it does."""
    name, value = argument.name, argument.value.text
    if name in ("data-urlencode", "url-query"):
        return "" if "=" in value else value.partition("@")[2]
    if name in ("config", "upload-file") or (name == "cookie" and "=" not in value):
        return value
    return value[1:] if value.startswith("@") and name in (*_DATA, "header") and name != "data-raw" else ""


def _notes(command: Command) -> Iterator[Note]:
    if not command.words[-1].is_closed:
        yield Note("unclosed")
    if any(word.has_bare_ampersand for word in command.words):
        yield Note("ampersand")
    if expansions := dict.fromkeys(each.text for word in command.words for each in word.expansions):
        yield Note("expansion", ", ".join(expansions))
    yield from (Note("file", name) for name in map(_file, command.arguments) if name)


def _headers(command: Command) -> Iterator[Header]:
    """Those that the command names. `-H` overrules the option for the same header."""
    written = [each.value for each in command.arguments if each.name == "header"]
    lines = [(field, line) for field in written if (line := _HEADER.fullmatch(field.text))]
    for field, line in lines:
        if line["value"] is None:
            yield Header(line["name"], "")
        elif line["value"]:  # `Name:` takes away one of curl's own.
            yield Header(line["name"], line["value"], Part(field, *line.span("value")))
    named = {line["name"].lower() for _, line in lines}
    yield from (header for header in _by_options(command) if header.name.lower() not in named)


def _by_options(command: Command) -> Iterator[Header]:
    last = {each.name: each.value for each in command.arguments}
    cookies = [each.value.text for each in command.arguments if each.name == "cookie" and not _file(each)]
    if "user" in last and last.keys().isdisjoint(("digest", "ntlm", "negotiate", "anyauth", "aws-sigv4")):
        yield Header("Authorization", "Basic " + b64encode(utf8(last["user"].text)).decode())
    elif "oauth2-bearer" in last:
        yield Header("Authorization", "Bearer " + last["oauth2-bearer"].text)
    for option, name in (("user-agent", "User-Agent"), ("referer", "Referer")):
        if option in last and (value := last[option].text.removesuffix(";auto")):
            yield Header(name, value, Part(last[option], 0, len(value)))
    if cookies:
        yield Header("Cookie", ";".join(cookies))


def _part(argument: Argument) -> Pair:
    """A file stays `@name`."""
    name, _, value = argument.value.text.partition("=")
    if argument.name == "form-string":
        return name, value
    quoted = _QUOTED_PART.match(value)
    return name, re.sub(r'\\(["\\])', r"\1", quoted[1]) if quoted else value.partition(";")[0].strip()
