"""The user's own lists of parameters to keep and to remove."""

from markupsafe import Markup

from urlchips.messages import say
from urlchips.views.context import Context
from urlchips.views.controls import field, folded, literal
from urlchips.views.html import tag


def personal_lists(context: Context) -> Markup:
    lang = context.lang
    fields = []
    for kind, names, example in (
        ("keep", context.personal.keep, "utm_source"),
        ("remove", context.personal.remove, "ref, aff_*"),
    ):
        name, label = f"personal:{kind}", say(f"personal.{kind}", lang)
        listed = field(name, literal(context, name, ", ".join(sorted(names))), label, example)
        fields.append(tag("label.labelled", tag("span", label), listed))
    return folded(say("personal", lang), fields, tag("p.hint", say("personal.hint", lang)), style="personal")
