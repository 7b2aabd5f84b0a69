"""The tabs. Each is one module or folder with its own state, link keys, actions, view and examples.

All of it is pure, so the same code renders the live page, its first paint and widgets for documentation.
"""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from urlchips.tools.tab import Tab


class Entry(NamedTuple):
    module: str  # whose `TAB` is the class. It is imported when the tab is first opened.
    in_widgets: bool = False
    takes_files: bool = False


TOOLS = {
    "encode": Entry("coding.encode", in_widgets=True),
    "decode": Entry("coding.decode", in_widgets=True),
    "parse": Entry("parse.tab", in_widgets=True),
    "compare": Entry("compare"),
    "list": Entry("listing.tab", takes_files=True),
}
FIRST = next(iter(TOOLS))
WIDGET_TOOLS = tuple(name for name, entry in TOOLS.items() if entry.in_widgets)


@cache
def tab_class(name: str) -> "type[Tab]":
    kind: type[Tab] = import_module(f"{__name__}.{TOOLS[name].module}").TAB
    return kind
