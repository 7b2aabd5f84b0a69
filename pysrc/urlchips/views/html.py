"""An HTML builder. Text is escaped unless it is `Markup`, which only this module makes."""

from collections.abc import Iterable
from functools import cache, lru_cache
from typing import TypeAlias

from markupsafe import Markup, escape

Child: TypeAlias = "str | Iterable[Child] | None"
Value: TypeAlias = str | int | bool | None
_VOID = ("br", "input", "link", "meta")


def tag(selector: str, /, *children: Child, **attributes: Value) -> Markup:
    """`tag("a.button", "Go", aria_label="…")`. An attribute that is None or False is left out."""
    start, end = _edges(selector)
    written = "".join([_attribute(name, value) for name, value in attributes.items()])
    return Markup(f"{start}{written}>{_flat(children)}{end}")


def join(*children: Child) -> Markup:
    return Markup(_flat(children))


def _flat(children: Iterable[Child]) -> str:
    return "".join(
        [
            child if type(child) is Markup else _escaped(child) if isinstance(child, str) else _flat(child)
            for child in children
            if child
        ]
    )


def _escaped(text: str) -> str:
    # An HTML parser would turn a raw carriage return into a line feed.
    return text if text.isalnum() else str(escape(text)).replace("\r", "&#13;")


@cache
def _edges(selector: str) -> tuple[str, str]:
    name, *classes = selector.split(".")
    listed = " ".join(filter(None, classes))
    return f'<{name} class="{listed}"' if listed else f"<{name}", "" if name in _VOID else f"</{name}>"


@lru_cache(maxsize=1024, typed=True)
def _attribute(name: str, value: Value) -> str:
    if value is None or value is False:
        return ""
    name = name.replace("_", "-")
    return f" {name}" if value is True else f' {name}="{_escaped(str(value))}"'
