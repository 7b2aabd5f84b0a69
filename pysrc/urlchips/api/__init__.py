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
    """Percent-encode a text.

    Args:
        mode: `component` for one value inside a link, `uri` for a whole link, `form` to write a space
            as `+`, `rfc3986` for signatures, `path` for a file's path, or `all` for every character.
        charset: Any label of the Encoding Standard, such as `latin1`.
        keep_escapes: Leave an existing `%XX` as it is, instead of encoding it again.
        crlf: Encode every line break as CRLF.

    Examples:
        >>> urlchips.encode("Tom & Jörg").output
        'Tom%20%26%20J%C3%B6rg'
    """
    arguments.texts(text=text, mode=mode, charset=charset)
    flags = arguments.flag("keep_escapes", keep_escapes), arguments.flag("crlf", crlf)
    return Encode(charset, mode, *flags).run(text)


def encoders(text: str) -> list[Encoded]:
    """Encode a text as each usual function of JavaScript, Python, Java, C#, Go, PHP, Ruby and curl would.

    Each result also has the function's `language` and `name`, and a whole `program` that prints its output.

    Examples:
        >>> [each.output for each in urlchips.encoders("a b") if each.language == "php"]
        ['a+b', 'a%20b']
    """
    arguments.texts(text=text)
    return through_encoders(text)


def decode(
    text: str, *, mode: DecodeMode = "component", charset: str = "utf-8", layers: int | str = 1
) -> Result:
    """Decode a percent-encoded text. A faulty escape gives a finding, not an exception.

    Args:
        mode: `component` decodes every escape, `uri` keeps those of `/`, `?`, `&` and the other
            delimiters, and `form` also reads `+` as a space.
        charset: Any label of the Encoding Standard, such as `latin1`.
        layers: How often to decode: a number, or "all".

    Examples:
        >>> urlchips.decode("caf%25C3%25A9", layers="all").output
        'café'
    """
    arguments.texts(text=text, mode=mode, charset=charset)
    return Decode(charset, mode, arguments.layers(layers)).run(text)


def parse(url: str, *, base: str | None = None, get: Iterable[str] = ()) -> Parsed:
    """Take a URL apart as typed, and say what a browser would open.

    Args:
        url: A URL, a cURL command or an HTTP request.
        base: The address that a relative URL is resolved against.
        get: Parts such as "host", or parameters such as "param:q". The output is then each part as
            typed, and each parameter's decoded values, one on each line.

    Examples:
        >>> parsed = urlchips.parse("https://example.com/a?q=caf%C3%A9")
        >>> parsed.parts["host"], parsed.params
        ('example.com', [('q', 'café')])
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
    """Change a URL's parameters or parts, and leave every other byte as it is.

    Parts are replaced first. Then parameters are deleted, set and added, in that order. Give values as
    plain text, numbers or bools. A list of values stands for all the parameters of that name.

    Args:
        set: Parameters to change, or to add if they are missing, as a dict or as pairs.
        add: Parameters to add at the end.
        delete: The names of parameters to remove.
        part: New values for parts such as "host", "port" or "path". An empty value removes the part.
        keep_placeholders: Don't encode `{keyword}` and the like in new values.

    Examples:
        >>> url = "https://example.com/?t=1"
        >>> urlchips.edit(url, set={"t": [2, 3], "new": True}, part={"port": 8443}).output
        'https://example.com:8443/?t=2&t=3&new=true'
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
    """Build a query from a dict, a list of pairs or a JSON text.

    Args:
        arrays: `repeat` for `t=1&t=2`, `brackets` for `t[]=1`, `indices` for `t[0]=1`, or `comma`
            for `t=1,2`.
        mode: How names and values are encoded. `form` writes a space as `+`.

    Examples:
        >>> urlchips.query({"price": {"min": 5}, "debug": None}).output
        'price%5Bmin%5D=5&debug'
    """
    arguments.texts(arrays=arrays, mode=mode)
    return Query(arrays, mode).run(arguments.json_text(data))


def host(name_or_url: str, *, unicode: bool = False) -> Result:
    """Write a host name, alone or in a URL, in ASCII (Punycode), or with `unicode` in Unicode.

    Examples:
        >>> urlchips.host("münchen.de").output
        'xn--mnchen-3ya.de'
    """
    arguments.texts(name_or_url=name_or_url)
    return links.Host(unicode=arguments.flag("unicode", unicode)).run(name_or_url)


def clean(url: str, *, keep: Iterable[str] = (), remove: Iterable[str] = ()) -> Result:
    """Remove a link's tracking parameters. This doesn't unwrap or repair it.

    Args:
        keep: Names to keep even if they are trackers. A final `*` stands for any ending.
        remove: More names to remove. If a name is in both, it is kept.

    Examples:
        >>> urlchips.clean("https://example.com/?id=7&gclid=1&utm_source=x", keep=["utm_*"]).output
        'https://example.com/?id=7&utm_source=x'
    """
    return links.Clean(arguments.personal(keep, remove)).run(_url(url))


def repair(url: str) -> Result:
    """Apply the sure fixes for a link's damage, and change nothing else.

    Examples:
        >>> urlchips.repair("hxxps://example[.]com/a%2520b?x=1&amp;y=2").output
        'https://example.com/a%20b?x=1&y=2'
    """
    return links.Repair().run(_url(url))


def unwrap(url: str) -> Unwrapped:
    """Take a link out of wrappers such as Safe Links, Proofpoint or a Google redirect, offline.

    Examples:
        >>> urlchips.unwrap("https://www.google.com/url?q=https%3A%2F%2Fexample.com%2F").output
        'https://example.com/'
    """
    return cast(Unwrapped, links.Unwrap().run(_url(url)))


def redact(
    url: str, *, defang: bool = False, hide: Iterable[str] = (), restore: Iterable[str] = ()
) -> Redacted:
    """Write `REDACTED` for the secrets that are found in a link or any other text. Others may remain.

    The result also lists what was `hidden`, and what is `left` and looks random. Those lists and the
    `input` contain the secrets, so share only the `output`.

    Args:
        defang: Also make links unclickable, as in `hxxps://example[.]com`.
        hide: More values to hide, wherever they stand.
        restore: The names or values of secrets to leave.

    Examples:
        >>> urlchips.redact("https://example.com/?access_token=Vq7mK2xPz9Lw").output
        'https://example.com/?access_token=REDACTED'
    """
    step = links.Redact(defang=arguments.flag("defang", defang), **arguments.choices(hide, restore))
    return cast(Redacted, step.run(_url(url)))


def normalize(url: str) -> Result:
    """Give the one spelling that a URL shares with every URL that `compare` calls equivalent.

    Examples:
        >>> urlchips.normalize("HTTPS://Example.com:443/k%c3%bcche").output
        'https://example.com/k%C3%BCche'
    """
    return Normalize().run(_url(url))


def compare(url: str, other: str) -> Compared:
    """Say whether two URLs are `identical`, `equivalent` or `different`, and list their differences.

    Examples:
        >>> compared = urlchips.compare("https://example.com/a", "https://example.com/a/")
        >>> compared.output, [each.kind for each in compared.differences]
        ('different', ['trailing-slash'])
    """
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
    """Give the HTML of a `<url-chips>` widget, with its result already rendered.

    Args:
        tool: The tab that the widget shows. `parse` is Inspect & fix.
        lang: The language of its labels, `en` or `de`.
        site: The address of a hosted copy, from which the widget loads its styles and script. Without
            it, the styles are inline and there is no script.
    """
    from urlchips.site.widget import render_widget

    arguments.texts(text=text, tool=tool, mode=mode, lang=lang)
    arguments.optional_texts(site=site)
    return render_widget(text, {"tool": tool, "mode": mode, "lang": lang}, site)
