"""The Clean tab's folded choices: its steps, how the input is read, and the bookmarklet."""

import json

from markupsafe import Markup

from urlchips.codec.encoding import encode
from urlchips.messages import say, say_or
from urlchips.texts.formats import FORMATS
from urlchips.tools import page_path
from urlchips.tools.cleaning.state import CleanState
from urlchips.tools.source_controls import encoding_choice, step_boxes
from urlchips.tools.state import State
from urlchips.views.controls import choice, folded, hint, select
from urlchips.views.forms import personal_lists
from urlchips.views.html import tag
from urlchips.views.options import coding_options


def steps(state: State[CleanState]) -> Markup:
    """The title says what was chosen, so that it needn't be unfolded to know."""
    tab, lang, outcome = state.tab, state.lang, state.tab.current(state).outcome
    campaigns = choice(
        "checkbox", "campaigns", "on", say("list.campaigns.keep", lang), checked=tab.keeps_campaigns
    )
    titles = {kind: each.title for kind, each in FORMATS.items()}
    kinds = [
        ("", say("file.automatic", lang) + ("" if tab.read_as else f" ({titles[tab.kind]})")),
        *titles.items(),
    ]
    encoding = encoding_choice(tab, tab.encoding, outcome.document.codec if outcome else "", lang)
    names = ", ".join(say_or(f"job.{step}", lang, step) for step in tab.steps)
    return folded(
        say(
            "clean.steps",
            lang,
            kind="Link" if outcome and outcome.is_one_link else titles[tab.kind],
            steps=names,
        ),
        tag("div.options", step_boxes(tab, lang), campaigns if "clean" in tab.steps else None),
        tag("div", coding_options(tab.coding, lang, compact=False, with_layers=True) if tab.coding else None),
        tag("div.options", select("as", say("as", lang), kinds, tab.read_as), encoding),
        personal_lists(state),
        style="steps-chosen",
    )


def bookmarklet(site: str, lang: str) -> str:
    """It opens Clean with what is selected, or else the page's address. Both go in the fragment."""
    start = json.dumps(f"{site}{page_path('clean', lang)}#tool=clean&text=")
    script = (
        f"void open({start}+encodeURIComponent(String(getSelection())||location.href),'_blank','noreferrer')"
    )
    return "javascript:" + encode(script, "uri").replace("#", "%23")


def shortcuts(state: State[CleanState]) -> Markup:
    lang = state.lang
    link = tag("a.bookmarklet", say("clean.bookmarklet", lang), href=bookmarklet(state.site, lang))
    desktop = tag("p.hint", say("clean.bookmarklet.hint", lang), " ", link if state.site else None)
    return folded(say("clean.shortcuts", lang), hint("clean.share.hint", lang), desktop, style="shortcuts")
