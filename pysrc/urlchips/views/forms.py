"""The forms for one link or for a list: campaign tags, and the user's own names to keep and to remove."""

from collections.abc import Mapping

from markupsafe import Markup

from urlchips.messages import say
from urlchips.views.context import Context
from urlchips.views.controls import code, field, folded, hint, literal
from urlchips.views.html import tag


def campaign_form(context: Context, title: str, values: Mapping[str, str], *, is_open: bool) -> Markup:
    """A field for each of `values`, which sends `utm:NAME`. `title` is a message that has a `.hint`."""
    lang, fields = context.lang, []
    for name, value in values.items():
        control, label = f"utm:{name}", say(f"campaign.{name}", lang)
        cell = field(control, literal(context, control, value), f"{label} {name}")
        fields.append(tag("label", tag("span", label, " ", code(name)), cell))
    body = tag("div.utm", fields), hint(f"{title}.hint", lang)
    return folded(say(title, lang), body, is_open=is_open, style="campaign")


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
    return folded(say("personal", lang), fields, hint("personal.hint", lang), style="personal")
