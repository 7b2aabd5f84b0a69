"""The Python face. Each function checks the types of its arguments and runs one operation."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Literal, cast

from urlchips.api import arguments
from urlchips.api.arguments import Pairs
from urlchips.codec.sets import DecodeMode, EncodeMode
from urlchips.operations import links
from urlchips.operations.base import Result
from urlchips.operations.building import Query
from urlchips.operations.coding import Decode, Encode
from urlchips.operations.comparing import Compare, Compared
from urlchips.operations.editing import Edit, Normalize
from urlchips.operations.encoders import Encoded, through_encoders
from urlchips.operations.links import Redacted, Unwrapped
from urlchips.operations.parsing import Parse, Parsed
from urlchips.url.edit.editing import Change
from urlchips.url.query_building import Arrays, QueryMode

_url = partial(arguments.expect, "url", kind=str, wanted="a str")


def encode(
    text: str,
    *,
    mode: EncodeMode = "component",
    charset: str = "utf-8",
    keep_escapes: bool = False,
    crlf: bool = False,
) -> Result:
    """Percent-encode `text` as a `component`, `uri`, `form`, by `rfc3986`, as a `path`, or `all` of it."""
    arguments.texts(text=text, mode=mode, charset=charset)
    flags = arguments.flag("keep_escapes", keep_escapes), arguments.flag("crlf", crlf)
    return Encode(charset, mode, *flags).run(text)


def encoders(text: str) -> list[Encoded]:
    """What each usual function of JavaScript, Python, Java, C#, Go, PHP, Ruby and curl makes of `text`."""
    arguments.texts(text=text)
    return through_encoders(text)


def decode(
    text: str, *, mode: DecodeMode = "component", charset: str = "utf-8", layers: int | str = 1
) -> Result:
    """Decode all that is valid in `text`, through a number of `layers` or "all" of them."""
    arguments.texts(text=text, mode=mode, charset=charset)
    return Decode(charset, mode, arguments.layers(layers)).run(text)


def parse(url: str, *, base: str | None = None, get: Iterable[str] = ()) -> Parsed:
    """Take `url` apart as typed, and say what a browser would open, relative to `base` if given.

    It may be a cURL command or an HTTP request. With `get`, such as "host" or "param:q", the output is
    that part as typed, or that parameter's decoded values, one a line.
    """
    arguments.optional_texts(base=base)
    return cast(Parsed, Parse(base=base, get=tuple(arguments.names("get", get))).run(_url(url)))


def edit(
    url: str,
    *,
    set: Pairs = (),  # noqa: A002 - named after the command's flag
    add: Pairs = (),
    delete: Iterable[str] = (),
    part: Pairs = (),
    keep_placeholders: bool = False,
) -> Result:
    """Replace each `part`, and then delete, set and add query parameters. Every other byte stays.

    A value may be a number or a bool too. A list stands for all the parameters of its name.
    """
    deleted = (Change("delete", name) for name in arguments.names("delete", delete))
    changes = (
        *arguments.changes("part", part),
        *deleted,
        *arguments.changes("set", set),
        *arguments.changes("add", add),
    )
    keeps = arguments.flag("keep_placeholders", keep_placeholders)
    return Edit(changes=changes, keep_placeholders=keeps).run(_url(url))


def query(
    data: str | Mapping[str, object] | Sequence[tuple[str, object]],
    *,
    arrays: Arrays = "repeat",
    mode: QueryMode = "component",
) -> Result:
    """Build a query from JSON or a dict. Arrays `repeat` their name, or take one of the other styles."""
    arguments.texts(arrays=arrays, mode=mode)
    return Query(arrays, mode).run(arguments.json_text(data))


def host(name_or_url: str, *, unicode: bool = False) -> Result:
    """Write a host name, alone or in a URL, in ASCII (Punycode) or in Unicode."""
    arguments.texts(name_or_url=name_or_url)
    return links.Host(unicode=arguments.flag("unicode", unicode)).run(name_or_url)


def clean(url: str, *, keep: Iterable[str] = (), remove: Iterable[str] = ()) -> Result:
    """Remove tracking parameters, and those named in `remove`, except those named in `keep`."""
    return links.Clean(arguments.personal(keep, remove)).run(_url(url))


def repair(url: str) -> Result:
    """Apply the sure fixes of a link's damage, and change nothing else."""
    return links.Repair().run(_url(url))


def unwrap(url: str) -> Unwrapped:
    """Take a link out of Safe Links, Proofpoint, Google redirects and their kin, offline."""
    return cast(Unwrapped, links.Unwrap().run(_url(url)))


def redact(
    url: str, *, defang: bool = False, hide: Iterable[str] = (), restore: Iterable[str] = ()
) -> Redacted:
    """Write `REDACTED` for the secrets that are found in a link or any other text. Others may remain.

    The values in `hide` go too, and the secrets whose name or value is in `restore` stay.
    """
    step = links.Redact(defang=arguments.flag("defang", defang), **arguments.choices(hide, restore))
    return cast(Redacted, step.run(_url(url)))


def normalize(url: str) -> Result:
    """The one spelling that `url` shares with every URL that `compare` calls equivalent."""
    return Normalize().run(_url(url))


def compare(url: str, other: str) -> Compared:
    """Say whether two URLs are `identical`, `equivalent` or `different`, and how."""
    arguments.texts(url=url, other=other)
    return Compare(other=other).run(url)


def render(
    text: str,
    *,
    tool: Literal["encode", "decode", "parse"] = "encode",
    mode: EncodeMode = "component",
    lang: str = "en",
    site: str | None = None,
) -> str:
    """The HTML of a `<url-chips>` widget with its chips already rendered.

    With `site`, the address of a copy of the site, it links its styles and script from there.
    """
    from urlchips.site.widget import render_widget

    arguments.texts(text=text, tool=tool, mode=mode, lang=lang)
    arguments.optional_texts(site=site)
    return render_widget(text, {"tool": tool, "mode": mode, "lang": lang}, site)
