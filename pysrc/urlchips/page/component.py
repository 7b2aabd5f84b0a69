"""One tool on one root: action -> state -> HTML -> DOM. Any number of them share the runtime."""

import asyncio
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

from _urlchips import fetch_bundle
from pyodide.ffi import JsException
from pyscript import window

from urlchips import limits
from urlchips.messages import say
from urlchips.page import bundles, dom
from urlchips.page.actions import act
from urlchips.page.copying import text_to_copy
from urlchips.page.dom import Js
from urlchips.page.screen import Screen
from urlchips.views import tool
from urlchips.views.state import File, Listing, State

if TYPE_CHECKING:
    from urlchips.page.list_work import Progress

_SLICE_SECONDS = 0.04
_REPAINT_SECONDS = 0.2


class Component:
    def __init__(
        self, root: Js, state: State, on_change: Callable[[State, State], State] | None = None
    ) -> None:
        """`on_change` gets the state before and after each action, and returns the one to go on with."""
        self.root, self.state, self.screen = root, state, Screen(root)
        self._on_change = on_change
        self._pending: deque[tuple[str, str]] = deque()
        self._loading: set[str] = set()
        self._work: Iterator[Progress] | None = None
        self._worked_on: object = None
        self._is_working = False

    def send(self, *actions: tuple[str, str]) -> None:
        self._pending += actions
        self._guarded(self._update)

    def _update(self) -> None:
        while self._pending:
            self._take_action()
        self._start_list_work()
        self._show()

    def _take_action(self) -> None:
        before = self.state
        try:
            self._perform(*self._pending[0])
        except limits.Refusal as refusal:
            self.state = before._replace(notice=refusal.explain(before.lang))
        except Exception as error:
            self.state = before._replace(notice=self._explain(error))
        self._pending.popleft()  # not reached while a bundle is missing, so the action is tried again
        if self._on_change:
            self.state = self._on_change(before, self.state)

    def _perform(self, name: str, value: str) -> None:
        state = self.state
        if name == "copy":
            self._copy(value)
        elif name == "place":
            dom.select_range(dom.control(self.root, "text"), state.ask.text, *map(int, value.split(":")))
        elif name == "download":
            from urlchips.page.list_work import saving

            if value == "xlsx":
                import urlchips.lists.workbook  # noqa: F401 - fetches its bundle before the work starts
            self._work = saving(state, value, dom.download)
        elif name == "cancel":
            status = "done" if state.listing.status == "saving" else "cancelled"
            self._work, self.state = None, state._replace(listing=state.listing._replace(status=status))
        elif name == "restart":
            self._worked_on = None
        else:
            self.state = act(state, name, value)

    def _show(self) -> None:
        self.screen.show(tool.tool(self.state, with_text=False), self.state)
        self.state = self.state._replace(focus=("", ""))
        self._mark_ready()

    def _mark_ready(self) -> None:
        if not self.root.hasAttribute("data-ready"):
            self.root.removeAttribute("data-stale")
            host: Js = getattr(self.root.parentNode, "host", self.root)
            for element in (self.root, host):
                element.setAttribute("data-ready", "")

    def _show_unanswered(self, trouble: str = "") -> None:
        html = tool.unanswered(self.state, trouble, with_text=False)
        self.screen.show(html, self.state, fills_fields=not self._pending)
        if trouble:
            self._mark_ready()

    def _guarded(self, step: Callable[[], None]) -> None:
        """Whatever goes wrong, the input stays and the tool goes on working."""
        try:
            step()
        except bundles.BundleNeeded as needed:
            if needed.args[0] not in self._loading:
                self._loading.add(needed.args[0])
                dom.spawn(self._load(needed.args[0]))
            self._show_unanswered()
        except Exception as error:
            self._work = None
            self._show_unanswered(self._explain(error))

    def _explain(self, error: Exception) -> str:
        window.console.error(f"urlchips: {error!r}")
        return say("trouble.unexpected", self.state.lang, error=type(error).__name__)

    async def _load(self, name: str) -> None:
        try:
            bundles.store(name, (await fetch_bundle(name)).to_bytes())
        except JsException:
            self._loading.discard(name)
            if self._pending:
                self._pending.popleft()
            self._show_unanswered(say("trouble.bundle", self.state.lang))
        else:
            self._loading.discard(name)
            self.send()

    def _copy(self, what: str) -> None:
        text, clipboard = text_to_copy(self.state, what), getattr(window.navigator, "clipboard", None)
        writing: Js = clipboard and clipboard.writeText(text)  # at once, while the click still counts

        async def confirm() -> None:
            try:
                is_copied = bool(writing) and await writing is None
            except JsException:
                is_copied = False
            if is_copied:
                self.state = self.state._replace(copied=what, uncopied="")
            else:
                self.state = self.state._replace(copied="", uncopied=text, focus=("uncopied", ""))
            self.send()

        dom.spawn(confirm())

    async def open_file(self, file: Js) -> None:
        state = self.state.asking(self.state.ask._replace(tool="list"))
        try:
            limits.check_size(file.size)
            chosen = File(file.name, (await file.arrayBuffer()).to_bytes())
        except limits.Refusal as refusal:
            self.state = state._replace(notice=refusal.explain(state.lang))
        except JsException:
            self.state = state._replace(notice=say("trouble.file", state.lang))
        else:
            ask = self.state.ask._replace(tool="list", lines="")
            self.state = self.state.asking(ask)._replace(listing=Listing(chosen), notice="", from_list=False)
        self.send()

    def _start_list_work(self) -> None:
        ask, listing = self.state.ask, self.state.listing
        question = ask._replace(text="", other="", base=""), listing[:3], self.state.personal
        if ask.tool == "list" and question != self._worked_on:
            from urlchips.page.list_work import working

            self._work, self._worked_on = working(self.state), question
            self.state = self.state._replace(listing=listing._replace(tag="", page=0))
        if self._work:
            self._work_a_slice()
        if self._work and not self._is_working:
            self._is_working = True
            dom.spawn(self._keep_working())

    def _work_a_slice(self) -> None:
        until, listing = time.monotonic() + _SLICE_SECONDS, self.state.listing
        try:
            for progress in self._work or ():
                listing = listing._replace(
                    report=progress.report, status=progress.status, refusal=progress.refusal
                )
                if progress.status == "reading" or (progress.status != "done" and time.monotonic() > until):
                    break
            else:
                self._work = None
        except bundles.BundleNeeded:  # That ends the generator, so the work has to start over.
            self._work = self._worked_on = None
            raise
        except limits.Refusal as refusal:  # a download that doesn't fit its format
            self._work, listing = None, listing._replace(status="done")
            self.state = self.state._replace(notice=refusal.explain(self.state.lang))
        self.state = self.state._replace(listing=listing)

    async def _keep_working(self) -> None:
        shown = time.monotonic()
        while self._work:
            await asyncio.sleep(0.03 if self.state.listing.status == "reading" else 0)
            self._guarded(self._work_a_slice)
            if not self._work or time.monotonic() > shown + _REPAINT_SECONDS:
                if not self._loading:
                    self._guarded(self._show)
                shown = time.monotonic()
        self._is_working = False
