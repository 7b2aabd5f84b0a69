"""What was hidden in a text, and what is left that looks random. A click moves a value to the other list."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from markupsafe import Markup

from urlchips.codec.characters import excerpt
from urlchips.messages import say
from urlchips.views.controls import button, code, hint, pager
from urlchips.views.html import Child, tag

if TYPE_CHECKING:
    from urlchips.redaction.hiding import Redaction, Value

_PAGE = 8


def lists(redaction: "Redaction", pages: Sequence[int], lang: str, *, has_lines: bool = True) -> Markup:
    sides = (("hidden", redaction.hidden), ("left", redaction.left))
    shown = (_side(*side, page, lang, has_lines) for side, page in zip(sides, pages, strict=True))
    return tag("div.redaction", tag("div.sides", shown), hint("secret.hint", lang))


def _side(name: str, values: Sequence["Value"], page: int, lang: str, has_lines: bool) -> Child:
    if not values and name == "left":
        return None
    page = min(page, max(len(values) - 1, 0) // _PAGE)
    first, total = page * _PAGE, len(values)
    rows = [_row(each, name, lang, has_lines) for each in values[first : first + _PAGE]]
    label = say("rows.range", lang, first=first + 1, last=first + len(rows), total=total)
    pages = pager(f"secret-page:{name}", page, first + _PAGE < total, label, lang) if total > _PAGE else None
    return tag(
        f"div.{name}", tag("h3", say(f"secret.count.{name}", lang, count=total)), tag("ul", rows), pages
    )


def _row(value: "Value", side: str, lang: str, has_lines: bool) -> Markup:
    kind = None if value.kind == "random" and side == "left" else say(f"secret.{value.kind}", lang)
    shows_value = side == "left" or value.kind == "random"
    where = [say("secret.line", lang, number=value.line)] * has_lines + [f"{value.count}×"] * (
        value.count > 1
    )
    what = (
        kind and tag("span.badge", kind),
        value.name and tag("strong", excerpt(value.name, 40), translate="no"),
        code(excerpt(value.value, 48)) if shows_value else None,
        tag("span.hint", " · ".join(where)) if where else None,
    )
    label = say(f"secret.flip.{side}", lang)
    called = excerpt(value.name or (value.value if shows_value else kind or ""), 40)
    return tag("li", tag("span.what", what), button(label, "flip", value.id, aria_label=f"{label}: {called}"))
