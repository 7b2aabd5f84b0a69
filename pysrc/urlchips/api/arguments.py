"""Checks of the API's arguments. A wrong type raises a `TypeError` that names the argument."""

import json
import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any, Literal, TypeVar, cast

from urlchips.checks.personal import Personal
from urlchips.operations.coding import read_layers
from urlchips.url.edit.editing import Change

Scalar = str | int | float | Decimal | None
Pairs = Mapping[str, Scalar | Sequence[Scalar]] | Iterable[tuple[str, Scalar | Sequence[Scalar]]]
_T = TypeVar("_T")


def expect(argument: str, value: _T, kind: object, wanted: str) -> _T:
    if not isinstance(value, kind):  # type: ignore[arg-type]
        raise TypeError(f"{argument} must be {wanted}, not {type(value).__name__}")
    return value


def texts(**arguments: str) -> None:
    for argument, value in arguments.items():
        expect(argument, value, str, "a str")


def jobs(value: int) -> int:
    if type(expect("jobs", value, int, "an int")) is bool or value < 1:
        raise ValueError(f"jobs must be a number from 1, not {value!r}")
    return value


def optional_texts(**arguments: str | None) -> None:
    for argument, value in arguments.items():
        expect(argument, value, str | None, "a str or None")


def path(argument: str, value: str | os.PathLike[str]) -> str:
    return os.fspath(expect(argument, value, str | os.PathLike, "a str or a path"))


def flag(argument: str, value: bool) -> bool:
    return bool(expect(argument, value, int | None, "a bool"))


def layers(value: int | str) -> int | Literal["all"]:
    return read_layers(expect("layers", value, int | str, 'an int or "all"'))


def number_or_name(argument: str, value: int | str | None) -> str:
    """As the command's flag would have it."""
    expect(argument, value, int | str | None, "an int, a str or None")
    return "" if value is None else str(value)


def names(argument: str, given: Iterable[str]) -> list[str]:
    listed = [given] if isinstance(given, str) else expect(argument, given, Iterable, "a str or several")
    return [expect(f"each name in {argument}", name, str, "a str") for name in listed]


def personal(keep: Iterable[str], remove: Iterable[str]) -> Personal:
    return Personal.of(names("keep", keep), names("remove", remove))


def changes(verb: Literal["set", "add", "part"], pairs: Pairs) -> Iterator[Change]:
    expect(verb, pairs, Iterable, "a dict or a list of (name, value) pairs")
    for pair in pairs.items() if isinstance(pairs, Mapping) else pairs:
        items = () if isinstance(pair, str | bytes) or not isinstance(pair, Iterable) else tuple(pair)
        if len(items) != 2:
            raise TypeError(f'{verb} must be a dict or a list of (name, value) pairs, such as {{"id": "42"}}')
        name = cast(str, expect(f"each name in {verb}", items[0], str, "a str"))
        argument, value = f"each value in {verb}", items[1]
        if isinstance(value, list | tuple) and verb != "part":
            yield Change(verb, name, tuple(_scalar(argument, each) for each in value))
        else:
            yield Change(verb, name, _scalar(argument, value))


def _scalar(argument: str, value: object) -> str | None:
    """As `query` writes it: `true`, not `True`."""
    expect(argument, value, Scalar, "a str, a number, a bool or None")
    if value is None or isinstance(value, str):
        return value
    return str(value) if isinstance(value, Decimal) else json.dumps(value)


def json_text(data: object) -> str:
    """Of Python's own values, unless it is JSON already."""

    def plain(value: object) -> object:
        expect(
            "each value in data", value, Decimal | Mapping, "a str, a number, a bool, None, a list or a dict"
        )
        return dict(value) if isinstance(value, Mapping) else str(value)

    expect(
        "data", data, str | Mapping | list | tuple, "JSON in a str, a dict or a list of (name, value) pairs"
    )
    return data if isinstance(data, str) else json.dumps(data, ensure_ascii=False, default=plain)


def choices(hide: Iterable[str], restore: Iterable[str]) -> dict[str, Any]:
    return {"hide": tuple(names("hide", hide)), "restore": tuple(names("restore", restore))}
