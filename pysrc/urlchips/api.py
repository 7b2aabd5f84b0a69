"""The Python face. Each function checks the types of its arguments and runs one operation."""

import os
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, TypeVar

from urlchips import operations
from urlchips.checks.personal import Personal
from urlchips.codec.sets import DecodeMode, EncodeMode
from urlchips.operations import links
from urlchips.operations.base import Result
from urlchips.operations.coding import Decode, Encode, read_layers
from urlchips.operations.links import Change, Compared, Pair, Parsed, Unwrapped

Pairs = Mapping[str, str | None] | Iterable[Pair]
Step = Literal["encode", "decode", "clean", "repair", "unwrap", "check"]
_T = TypeVar("_T")


def encode(
    text: str,
    *,
    mode: EncodeMode = "component",
    charset: str = "utf-8",
    keep_escapes: bool = False,
    crlf: bool = False,
) -> Result:
    """Percent-encode `text` as a `component`, `uri`, `form`, by `rfc3986`, or `all` of it."""
    _texts(text=text, mode=mode, charset=charset)
    return Encode(charset, mode, _flag("keep_escapes", keep_escapes), _flag("crlf", crlf)).run(text)


def decode(
    text: str, *, mode: DecodeMode = "component", charset: str = "utf-8", layers: int | str = 1
) -> Result:
    """Decode all that is valid in `text`, through a number of `layers` or "all" of them."""
    _texts(text=text, mode=mode, charset=charset)
    return Decode(charset, mode, _layers(layers)).run(text)


def parse(url: str, *, base: str | None = None) -> Parsed:
    """Take `url` apart as typed, and say what a browser would open, relative to `base` if given."""
    _texts(url=url)
    _optional_texts(base=base)
    return links.Parse(base=base).run(url)


def edit(
    url: str,
    *,
    set: Pairs = (),  # noqa: A002 - named after the command's flag
    add: Pairs = (),
    delete: Iterable[str] = (),
    keep_placeholders: bool = False,
) -> Result:
    """Delete, then set, then add query parameters. Every other byte stays."""
    _texts(url=url)
    deleted = (Change("delete", name) for name in _names("delete", delete))
    changes = (*deleted, *_changes("set", set), *_changes("add", add))
    keeps = _flag("keep_placeholders", keep_placeholders)
    return links.Edit(changes=changes, keep_placeholders=keeps).run(url)


def host(name_or_url: str, *, unicode: bool = False) -> Result:
    """Write a host name, alone or in a URL, in ASCII (Punycode) or in Unicode."""
    _texts(name_or_url=name_or_url)
    return links.Host(unicode=_flag("unicode", unicode)).run(name_or_url)


def clean(url: str, *, keep: Iterable[str] = (), remove: Iterable[str] = ()) -> Result:
    """Remove tracking parameters, and those named in `remove`, except those named in `keep`."""
    _texts(url=url)
    return links.Clean(_personal(keep, remove)).run(url)


def repair(url: str) -> Result:
    """Apply the sure fixes of a link's damage, and change nothing else."""
    _texts(url=url)
    return links.Repair().run(url)


def unwrap(url: str) -> Unwrapped:
    """Take a link out of Safe Links, Proofpoint, Google redirects and their kin, offline."""
    _texts(url=url)
    return links.Unwrap().run(url)


def compare(url: str, other: str) -> Compared:
    """Say whether two URLs are `identical`, `equivalent` or `different`, and how."""
    _texts(url=url, other=other)
    return links.Compare(other=other).run(url)


def batch(
    file: str | os.PathLike[str],
    do: Step | str | Iterable[Step | str],
    *,
    column: str | None = None,
    encoding: str | None = None,
    mode: EncodeMode = "component",
    charset: str = "utf-8",
) -> Iterator[Result]:
    """One result for each row of a list, table, sitemap or workbook that isn't empty.

    `do` is a step, or several in their order. A row that can't be done has an empty output and,
    as `refusal`, the `Refusal` that says why.
    """
    from urlchips.lists.files import read_path
    from urlchips.lists.table import Reading
    from urlchips.lists.work import work

    _expect("file", file, str | os.PathLike, "a str or a path")
    _texts(mode=mode, charset=charset)
    _optional_texts(column=column, encoding=encoding)
    steps = operations.steps(_names("do", do), {"mode": mode, "charset": charset})
    table = read_path(file, Reading(encoding=encoding or "", column=column or ""))
    return (result for _, result in work(table, steps) if result)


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

    _texts(text=text, tool=tool, mode=mode, lang=lang)
    _optional_texts(site=site)
    return render_widget(text, {"tool": tool, "mode": mode, "lang": lang}, site)


def _expect(argument: str, value: _T, kind: object, wanted: str) -> _T:
    if not isinstance(value, kind):  # type: ignore[arg-type]
        raise TypeError(f"{argument} must be {wanted}, not {type(value).__name__}")
    return value


def _texts(**arguments: str) -> None:
    for argument, value in arguments.items():
        _expect(argument, value, str, "a str")


def _optional_texts(**arguments: str | None) -> None:
    for argument, value in arguments.items():
        _expect(argument, value, str | None, "a str or None")


def _flag(argument: str, value: bool) -> bool:
    return bool(_expect(argument, value, int | None, "a bool"))


def _layers(layers: int | str) -> int | Literal["all"]:
    return read_layers(_expect("layers", layers, int | str, 'an int or "all"'))


def _names(argument: str, names: Iterable[str]) -> list[str]:
    listed = [names] if isinstance(names, str) else _expect(argument, names, Iterable, "a str or several")
    return [_expect(f"each name in {argument}", name, str, "a str") for name in listed]


def _personal(keep: Iterable[str], remove: Iterable[str]) -> Personal:
    return Personal.of(_names("keep", keep), _names("remove", remove))


def _changes(verb: Literal["set", "add"], pairs: Pairs) -> Iterator[Change]:
    _expect(verb, pairs, Iterable, "a dict or a list of (name, value) pairs")
    for pair in pairs.items() if isinstance(pairs, Mapping) else pairs:
        items = () if isinstance(pair, str | bytes) or not isinstance(pair, Iterable) else tuple(pair)
        if len(items) != 2:
            raise TypeError(f'{verb} must be a dict or a list of (name, value) pairs, such as {{"id": "42"}}')
        _texts(**{f"each name in {verb}": items[0]})  # type: ignore[arg-type]
        _optional_texts(**{f"each value in {verb}": items[1]})
        yield Change(verb, *items)  # type: ignore[arg-type]
