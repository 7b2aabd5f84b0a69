"""Using the page's logic without a browser."""

from urlchips.page.jobs import Runner
from urlchips.tools import TOOLS, links, tab_class
from urlchips.tools.actions import act
from urlchips.tools.state import State

EXAMPLES = {name: link for tool in TOOLS for name, link in tab_class(tool).examples.items()}


def opened(tool, text, **keys):
    tab, refusals = links.read({"tool": tool, "text": text, **keys})
    assert not refusals
    return worked(State(tab))


def worked(state):
    runner = Runner()
    runner.follow(state)
    while runner.is_busy:
        state = runner.work(state)
    return state


def after(state, *actions):
    """Each action is written `name=value`."""
    for action in actions:
        name, _, value = action.partition("=")
        state = worked(act(state, name, value))
    return state


def output(state):
    return state.tab.copy(state, "result")
