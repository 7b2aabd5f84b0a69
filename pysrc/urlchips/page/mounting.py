"""Putting the tool on a root: as a widget, or as the site's own page with its address and settings."""

from pyodide.ffi import JsException, create_proxy
from pyscript import window

from urlchips.checks.personal import DEFAULTS, Personal
from urlchips.messages import say
from urlchips.page import address, dom, events, settings
from urlchips.page.component import Component
from urlchips.page.dom import Js
from urlchips.tools import links
from urlchips.tools.actions import starting
from urlchips.tools.state import AnyState


def mount_widget(root: Js, start: Js) -> None:
    """`start` has the `lang`, the opening `link`, and the actions that came before Python: `early`."""
    _begin(Component(root, starting(start.link, start.lang, compact=True)), start)


def mount_page(root: Js, start: Js) -> None:
    """`start` also has the `site`. It gets `current`, which gives the state for a hand-over."""
    state = starting(start.link, start.lang)._replace(site=start.site, personal=_stored() or DEFAULTS)
    history = address.History()

    def on_change(before: AnyState, after: AnyState, action: str) -> AnyState:
        history.note(before, after, action)
        if after.personal != before.personal and not _store(after.personal):
            return after._replace(notice=say("trouble.settings", after.lang))
        return after

    component = Component(root, state, on_change)

    def on_window(event: Js) -> None:
        if event.type == "storage":
            component.state = component.state._replace(personal=_stored() or component.state.personal)
            component.send()
        elif event.type == "popstate" and history.leaves_example(component.state):
            component.send(("undo", ""))
        elif (
            path := address.path_of(getattr(event, "detail", window.location.href), start.site)
        ) is not None:
            component.send(("page", path))

    listener = create_proxy(on_window)
    for kind in ("storage", "popstate", "urlchips-page"):
        window.addEventListener(kind, listener)
    start.current = create_proxy(lambda: links.hand_over(component.state))
    _begin(component, start)


def _begin(component: Component, start: Js) -> None:
    def leave_state() -> None:
        """For a widget that is put back into its page later."""
        start.link = links.hand_over(component.state)

    events.listen(component, leave_state)
    component.replay([(name, value) for name, value in start.early])
    dom.spawn(component.load_ahead())


def _stored() -> Personal | None:
    try:
        return settings.read(window.localStorage.getItem(settings.KEY) or None)
    except (JsException, AttributeError):  # Storage is blocked or switched off.
        return None


def _store(personal: Personal) -> bool:
    if _stored() is None:
        return False
    try:
        window.localStorage.setItem(settings.KEY, settings.write(personal))
    except JsException:
        return False
    return True
