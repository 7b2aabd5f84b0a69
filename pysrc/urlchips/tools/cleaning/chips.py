"""What the steps took out or mended, as chips. A tap puts one back, and another takes it out again."""

from collections.abc import Mapping

from markupsafe import Markup

from urlchips.codec.characters import excerpt
from urlchips.messages import number, say, say_or
from urlchips.operations.changes import Change
from urlchips.views.controls import button, code, folded, hint
from urlchips.views.html import Child, join, tag

_UNFOLDED, _MOST = 16, 300


def chips(changes: Mapping[Change, int], put_back: frozenset[str], lang: str) -> Child:
    """`changes` counts the links of each."""
    if not changes:
        return None
    drawn = [_chip(each, count, each.key in put_back, lang) for each, count in [*changes.items()][:_MOST]]
    rest = drawn[_UNFOLDED:]
    more = folded(say("clean.more", lang, count=len(rest)), tag("div.taken", rest)) if rest else None
    return join(hint("clean.chips", lang), tag("div.taken", drawn[:_UNFOLDED]), more)


def _chip(change: Change, count: int, is_back: bool, lang: str) -> Markup:
    purpose = change.purpose and say(f"purpose.{change.purpose}", lang)
    if change.kind == "tracker":
        what, who = code(excerpt(change.name, 28)), change.owner or say("clean.own-list", lang)
    elif change.kind == "wrapper":
        what, who = tag("strong", say("clean.wrapper", lang)), change.name
    elif change.kind == "edit":
        what, who = tag("strong", say("clean.edit", lang)), f"{say('text.line', lang)} {change.name}"
    else:
        done = say_or(f"done.{change.name}", lang) or say(f"fix.{change.name}", lang)
        what, who = tag("strong", say(f"title.{change.name}", lang)), done
    who = say("clean.put-back", lang) if is_back else who
    label = join(what, " ", tag("span", who, f" · {number(count, lang)}×" if count > 1 else None))
    looks = {"data_role": "chip", "data_category": change.kind, "aria_pressed": str(is_back).lower()}
    return button(label, "put-back", change.key, title=purpose or None, **looks)
