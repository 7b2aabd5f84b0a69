"""The campaign form, for one link or for a list."""

from collections.abc import Mapping

from markupsafe import Markup

from urlchips.messages import say
from urlchips.views.context import Context
from urlchips.views.controls import field, folded, literal
from urlchips.views.html import tag


def campaign_form(context: Context, title: str, values: Mapping[str, str], *, is_open: bool) -> Markup:
    """A field for each of `values`, which sends `utm:NAME`. `title` is a message that has a `.hint`."""
    lang, fields = context.lang, []
    for name, value in values.items():
        control, label = f"utm:{name}", say(f"campaign.{name}", lang)
        cell = field(control, literal(context, control, value), f"{label} {name}")
        fields.append(tag("label", tag("span", label, " ", tag("code", name, translate="no")), cell))
    hint = tag("p.hint", say(f"{title}.hint", lang))
    return folded(say(title, lang), tag("div.utm", fields), hint, is_open=is_open, style="campaign")
