"""The user's own lists of parameters to keep and to remove."""

from markupsafe import Markup

from urlchips.messages import say
from urlchips.views.controls import field, folded, literal
from urlchips.views.html import tag
from urlchips.views.state import State


def personal_lists(state: State) -> Markup:
    lang = state.lang
    fields = []
    for kind, names, example in (
        ("keep", state.personal.keep, "utm_source"),
        ("remove", state.personal.remove, "ref, aff_*"),
    ):
        name, label = f"personal:{kind}", say(f"personal.{kind}", lang)
        listed = field(name, literal(state, name, ", ".join(sorted(names))), label, example)
        fields.append(tag("label.labelled", tag("span", label), listed))
    return folded(say("personal", lang), fields, tag("p.hint", say("personal.hint", lang)), style="personal")
