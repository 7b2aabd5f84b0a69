"""The few things that the tool does to the browser besides showing HTML."""

import asyncio
import json
from collections.abc import Coroutine
from typing import Any, TypeAlias

from pyodide.ffi import to_js
from pyscript import document, window

Js: TypeAlias = Any  # a JavaScript object

_PIECE = 1 << 20  # characters
_tasks: set[asyncio.Future[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.ensure_future(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


def control(root: Js, name: str, value: str = "") -> Js:
    escape = window.CSS.escape
    return root.querySelector(f"[name={escape(name)}]" + (f"[value={escape(value)}]" if value else ""))


def select_range(area: Js, text: str, start: int, end: int) -> None:
    """A text area counts UTF-16 units, and holds CRLF as one character."""
    first, last = (
        len(text[:offset].replace("\r\n", "\n").encode("utf-16-le", "surrogatepass")) // 2
        for offset in (start, end)
    )
    # Browsers scroll to the caret when a field gains the focus, but not to a selection.
    area.blur()
    area.setSelectionRange(first, first)
    area.focus()
    area.setSelectionRange(first, last)


def length_after_caret(field: Js) -> int:
    """In code points."""
    units = field.value.encode("utf-16-le", "surrogatepass")[2 * field.selectionEnd :]
    return len(units.decode("utf-16-le", "surrogatepass"))


def selected_text(field: Js) -> str:
    units = field.value.encode("utf-16-le", "surrogatepass")
    return str(units[2 * field.selectionStart : 2 * field.selectionEnd].decode("utf-16-le", "surrogatepass"))


def download(name: str, content: bytes) -> None:
    anchor = document.createElement("a")
    blob = window.Blob.new(to_js([content]), type="application/octet-stream")  # or else a name gains `.txt`
    anchor.href, anchor.download = window.URL.createObjectURL(blob), name
    anchor.click()
    asyncio.get_event_loop().call_later(60, window.URL.revokeObjectURL, anchor.href)


def set_long_text(element: Js, text: str, start: int) -> None:
    """Piece by piece, and as JSON: Pyodide takes seconds to hand over a long list with one emoji in it."""
    element.replaceChildren()
    for at in range(start, len(text), _PIECE):
        element.append.apply(element, window.JSON.parse(json.dumps([text[at : at + _PIECE]])))
