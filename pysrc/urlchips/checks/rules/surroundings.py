"""What came along with a link from where it was copied: brackets, punctuation, a sentence, a command."""

from collections.abc import Iterator

from urlchips.checks.check import Shown, Spot, Stage, Trigger, check, spot
from urlchips.checks.rules.trackers import extent_of
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.patterns import regex
from urlchips.url import placeholders
from urlchips.url.parts import trimmed
from urlchips.url.scan.ends import without_tail
from urlchips.url.scan.marks import CLOSERS, SENTENCE
from urlchips.url.scan.starts import starts
from urlchips.url.splice import Splice

_AFTER_A_FILE = regex(r"(?:/|/[^/?#]*\.[a-z]{2,4})[.,;:!]\Z")
_AT_THE_END = "(?![!->@-~])"  # of the link, or of its path
_NOT_PLAINLY_CLOSED = r"(?![^(){<*=\[]*\))"  # A placeholder's `)` doesn't count.
_LOOSE_END = dict.fromkeys(")]}>\"'`.,;:!", _AT_THE_END) | {"(": _NOT_PLAINLY_CLOSED}
_OTHER_ENDS = f"[{''.join(mark for mark in CLOSERS + SENTENCE if not mark.isascii())}]"


# A text with anything around its link gets every check, so its trigger has nothing to add.
@check("enclosed", "warning", Trigger(odd_start=True), sure=Stage.TRANSPORT, whole_text=True)
def enclosed(subject: Subject) -> Iterator[Spot]:
    text, link = subject.text, subject.extent
    if link.around == "marks":
        start, end = trimmed(text)
        opening, closing = text[start : link.start], text[link.end : end]
        variant = "markdown" if "](" in opening else "slack" if closing[0] == "|" else ""
        yield spot(start, end, text[link.start : link.end], variant, opening=opening[:1], closing=closing[-1])


@check("surrounding-text", "warning", Trigger({" ": ""}), shown=Shown.MARKED, whole_text=True)
def surrounding_text(subject: Subject) -> Iterator[Spot]:
    text, link = subject.text, extent_of(subject)
    if link.around not in ("text", "perhaps"):
        return
    start, end = trimmed(text)
    only = text[link.start : link.end]
    variant = "perhaps" if link.around == "perhaps" else ""
    if not variant and any(starts(text, link.end)):
        variant = "links"
    for first, last in ((start, link.start), (link.end, end)):
        if first < last:
            yield spot(first, last, Splice(0, len(text), only), variant, link=excerpt(only, 60))


@check("unbalanced", "warning", Trigger(_LOOSE_END, _OTHER_ENDS))
def unbalanced(subject: Subject) -> Iterator[Spot]:
    url = subject.url
    start, end = url.extent
    if not url.scheme and url.get("host") is None:
        return
    link = placeholders.masked(url.text)[start:end]
    kept = without_tail(link)
    tail = link[len(kept) :]
    # An apostrophe or a quotation mark may end a word, and a dot a title such as `Apple_Inc.`
    is_text = link.endswith((":)", ";)", ":-)")) or kept.endswith(("+", "%20", "="))
    if tail.strip(".,;:!?…。，、！？'’") and not is_text:
        yield spot(end - len(tail), end, "", tail=excerpt(tail))
    elif len(tail) == 1 and url.span("path")[1] == end and _AFTER_A_FILE.search(url.path[-200:]):
        yield spot(end - 1, end, "", "punctuation", tail=tail)
    else:
        decoded = subject.decoded if subject.extent.around == "" else link
        opened = link.rfind("(")
        if opened > link.rfind(")") and decoded.count("(") > decoded.count(")") and opened > link.rfind("?"):
            yield spot(start + opened, end, Splice(end, end, ")"), "open")
