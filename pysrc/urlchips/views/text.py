"""Users' text on display: exact to the character, with the unseen ones named and contained."""

from collections.abc import Iterable
from itertools import pairwise

from markupsafe import Markup

from urlchips.checks.rules.text import SAFE_LENGTH
from urlchips.codec.characters import abbreviation, unseen
from urlchips.codec.encoding import utf8
from urlchips.messages import say
from urlchips.views.html import Child, join, tag

SHOWN = 3000  # characters of one text. Laying out more costs more than a frame.
Mark = tuple[int, int, str]  # start, end, class


def shown(text: str) -> Markup:
    """The style sheet draws each name, so the element's text stays exactly `text`."""
    if text.isascii() and text.isprintable():
        return join(text)
    pieces: list[Child] = []
    done = 0
    for at in unseen(text):
        char = text[at]
        inside, after = ("", char) if char == "\n" else (char.strip("\0"), "")
        pieces += [text[done:at], tag("span.named", inside, data_name=abbreviation(char)), after]
        done = at + 1
    return join(pieces, text[done:])


def shown_lines(text: str) -> Markup:
    """For a text whose line breaks are expected, and so need no name."""
    return Markup("\n").join(map(shown, text.split("\n")))


def clipped(text: str, length: int = 300) -> Markup:
    return join(shown(text[:length]), "…" if len(text) > length else None)


def marked(text: str, marks: Iterable[Mark], start: int = 0, end: int | None = None) -> Markup:
    """`text[start:end]`, with each stretch in the classes of the marks that cover it."""
    end = len(text) if end is None else end
    inside = [(max(a, start), min(b, end), name) for a, b, name in marks if a < end and b > start]
    if not inside:
        return shown(text[start:end])
    edges = sorted({start, end, *(edge for mark in inside for edge in mark[:2])})
    pieces = []
    for left, right in pairwise(edges):
        classes = sorted({name for a, b, name in inside if a <= left and right <= b})
        piece = shown(text[left:right])
        pieces.append(tag(f"mark.{'.'.join(classes)}", piece) if classes else piece)
    return join(pieces)


def output(visible: Child, length: int, lang: str, label: str = "result") -> Markup:
    """The result's element. `visible` has its first `SHOWN` characters; the page fills in the rest."""
    rest = length - SHOWN
    return tag(
        "output.result",
        visible,
        tag("span.rest", hidden=True) if rest > 0 else None,
        data_role="output",
        data_more=rest > 0 and say("result.more", lang, count=rest),
        aria_label=say(label, lang),
        tabindex=0,
        translate="no",
    )


def counter(text: str, lang: str, *, is_encoded: bool = False) -> Markup:
    size = len(text) if text.isascii() else len(utf8(text))
    counts = f"{say('characters', lang, count=len(text))} · {say('bytes', lang, count=size)}"
    if is_encoded and len(text) > SAFE_LENGTH:
        return tag("p.counter.over", f"{counts} · {say('characters.over', lang, limit=SAFE_LENGTH)}")
    return tag("p.counter", counts)
