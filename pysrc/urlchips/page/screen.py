"""Bringing a root's DOM up to date with a view, without disturbing whoever is typing in it."""

from _urlchips import patch

from urlchips.page import dom
from urlchips.page.dom import Js
from urlchips.tools.state import AnyState
from urlchips.views.text import SHOWN


class Screen:
    def __init__(self, root: Js) -> None:
        self._root = root
        # What each text area holds. Texts can be huge, so they stay out of the HTML.
        self.held: dict[str, str] = {}

    def show(self, html: str, state: AnyState, *, fills_fields: bool = True) -> None:
        root = self._root
        focused = root.querySelector(":focus")
        name = focused and focused.getAttribute("name")
        value = focused.value if name and focused.type == "button" else ""
        caret = focused.selectionStart if name and name == state.typing[0] else None
        patch(root.firstElementChild, str(html))
        if fills_fields:
            self._fill_fields(state)
        if '<span class="rest"' in html or 'data-name="NUL"' in html:
            self._complete_output(state.tab.copy(state, "result"))
        if state.uncopied and state.focus[0]:
            dom.control(root, "uncopied").select()
        if state.focus[0] and (wanted := dom.control(root, *state.focus)):
            wanted.focus()
        elif state.selection:
            dom.select_range(dom.control(root, "text"), state.tab.text, *state.selection)
        elif name and not _is_still(focused, name, value):
            self._refocus(name, value, caret)
        if state.scrolls_up and (work := root.querySelector(".work")).getBoundingClientRect().top < 0:
            work.scrollIntoView()

    def _fill_fields(self, state: AnyState) -> None:
        texts = state.tab.areas() | ({"uncopied": state.uncopied} if state.uncopied else {})
        self.held = {name: text for name, text in self.held.items() if name in texts or name == "rest"}
        for name, text in texts.items():
            if self.held.get(name) != text:
                area, self.held[name] = dom.control(self._root, name), text
                if area.value != text:
                    area.value = text

    def _complete_output(self, text: str) -> None:
        """Add what HTML can't carry, and what is too long to lay out."""
        output = self._root.querySelector("[data-role=output]")
        if not output:
            return
        for null in output.querySelectorAll("[data-name=NUL]"):
            null.textContent = "\0"
        rest = output.querySelector(".rest")
        if rest and not (rest.firstChild and self.held.get("rest") is text):
            dom.set_long_text(rest, text, SHOWN)
            self.held["rest"] = text

    def _refocus(self, name: str, value: str, caret: int | None) -> None:
        same = dom.control(self._root, name, value)
        if same and not same.disabled:
            same.focus(preventScroll=True)
            if caret is not None:
                same.setSelectionRange(caret, caret)
        else:
            fallback = self._root.querySelector("output.result") or dom.control(self._root, "text")
            fallback.focus(preventScroll=True)


def _is_still(control: Js, name: str, value: str) -> bool:
    """Whether a control came through the patch as what it was. A toggle's value may change."""
    is_there = control.isConnected and not control.disabled and control.getAttribute("name") == name
    return bool(is_there and (name != "fix" or control.value == value))
