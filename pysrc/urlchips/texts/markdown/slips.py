"""Markdown that was meant to be a link, and that a bracket or a space keeps from being one.

A slip has a label and a target, and other marks around them than `[`, `](` and `)`. Only a target that can be
nothing else counts, as prose has brackets too. All that the parser understands is blanked out beforehand.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from urlchips.codec.sets import compiled
from urlchips.patterns import regex
from urlchips.quoting.escaping import Escaping
from urlchips.texts.link import Link, Slip
from urlchips.texts.markdown.spelling import BARE_DESTINATION
from urlchips.texts.unfinished import is_marked_up
from urlchips.url.scan.marks import CJK, SENTENCE
from urlchips.url.scan.pasted import extent
from urlchips.url.splice import Splice

# What stands for code, a tag or an image, for a link, and for an escape.
WORDS, LINK, ESCAPE = "\ue000", "\ue001", "\ue002"
_ABSOLUTE = (
    r"(?: [A-Za-z]{2,6} :// | (?: https? | mailto ) : [ ]? | www\. | [\w.-]{1,80} \. (?:com|org|net|io) / )"
    r"[^\s\])]"
)
_ANCHOR = r"\# (?! [0-9A-Fa-f]{3,8} \b ) [^\W\d]"  # unlike an issue's number or a colour
_FILE_ENDING = r"\. (?: mdx? | html? | pdf | png | jpe?g | gif | svg ) \b"
_FILE = rf"[\w./%-]{{1,200}} {_FILE_ENDING}"
_PATH = r"/ \w | \.\.? [ ]? / | [\w-]{1,80} / [\w./-]{1,200} \. [a-z]{2,4} [)\]]"
_SPACED_PATH = r"(?: [\w-]{2,80} / [^\W\d] | [\w -]{1,200} \.md \# ) [\w /-]{1,200} \)"
_TARGET = f"{_ABSOLUTE} | {_ANCHOR} | {_FILE} | {_PATH}"
_OPENS = r"(?<! [A-Za-z0-9_\]\[] )"  # unlike `a[i]` and `f(x)`
_TITLE = r"""(?: [ ]+ (?: "[^"\n]*" | '[^'\n]*' ) )?"""
_TARGET_AND_CLOSER = rf"""(?x)
    (?P<target> (?: [^\s()\[\]{{}}<>"（）{LINK}{WORDS}]++ | \( [^\s()]*+ \) | \[ \w*+ \] | \{{ \w++ \}} )++ )
    {_TITLE} (?P<closer> [ ]? [)\]}}）]{{1,2}} )?
"""
_SPACED_DEFINITION = rf"""(?xm) ^ \[ [^\[\]\n^]{{1,100}} \]: [ ]
    (?P<target> (?: https?:// | [\w.]{{0,80}} / ) [\w ./%-]{{1,300}} {_FILE_ENDING} ) (?= \r? $ )"""
_WORDS_FOLLOW = rf"(?x) \A \w+ :// [^/]* [ ] | / [ ] | [ ] / | {_FILE_ENDING} [ ]"  # what is complete
_LOOK_BACK = 500
_NO_LABEL = rf"(?i)(?:(?!{WORDS})[\W\d_])*|[ x]|[!^]\S*"  # a footnote, a citation, a task's box, an alert


class _Form(NamedTuple):
    """How a slip starts, up to its target."""

    variant: str
    joint: str  # in place of `](`
    target: str = _TARGET
    needs_closer: bool = True  # or else the link ends with its last word
    opener: str = rf"{_OPENS} \["
    label: str = rf"[^\[\]\n{LINK}]{{1,300}}+"

    @property
    def pattern(self) -> str:
        return f"(?x) {self.opener} (?P<label> {self.label} ) (?P<joint> {self.joint} ) (?= {self.target} )"


_FORMS = (
    _Form("unclosed", r"\] \(+ [ ]?", needs_closer=False, opener=r"\["),
    _Form("unclosed", r"\] \(", _SPACED_PATH, needs_closer=False),
    _Form("gap", r"\] [ \t]{0,12} \r?\n? [ \t]{0,12} \(+ [ ]?", label=rf"[^\[\]{LINK}]{{1,300}}+"),
    _Form("brackets", r"\] [\])._ -]{0,12} [(（{] [ ]?", f"{_ABSOLUTE} | {_ANCHOR}"),
    _Form("brackets", r"\] （"),
    _Form("brackets", r"\] \[", f"{_ABSOLUTE} | {_ANCHOR} | {_PATH}"),
    _Form("brackets", r"\] (?: [ )]{1,2} | [ ] \[ )", _ABSOLUTE),
    _Form("brackets", r"\]", _ABSOLUTE, needs_closer=False),
    _Form("reversed", r"\) [\[(] | \] \(", opener=rf"{_OPENS} \(", label=rf"[^()\[\]\n{LINK}]{{1,300}}+"),
    _Form("label", r"[}\[]? [ ]? \( | \) \[", label=rf"[^\[\]\n{LINK}]{{1,300}}?"),
)
_BARE_LINK = regex(r"https?://[^\s()]+")


class Taken(NamedTuple):
    start: int
    end: int
    filler: str


class _Found(NamedTuple):
    start: int
    end: int
    variant: str
    splices: Sequence[Splice] = ()


def find(text: str, start: int, end: int, taken: Sequence[Taken]) -> Iterator[Link]:
    """In one block."""
    rest = _blanked(text, start, end, taken)
    # A partner may be escaped, as in `\[[a](b)]`, or stand in an earlier block, as a list's `(see:` does.
    before = text[max(start - _LOOK_BACK, 0) : start]
    with_escapes = _blanked(text, start, end, [each for each in taken if each.filler != ESCAPE])
    widely = (before + with_escapes).replace("（", "(").replace("）", ")")
    lonely = {at - len(before) for at in _without_partner(widely)}
    spare, done = _without_partner(rest), 0
    found = [*_misspelt(rest, spare), *_definitions(rest), *_spare_marks(rest, spare, spare & lonely)]
    for first, last, variant, splices in sorted(found, key=lambda each: each.start):
        if first >= done:
            moved = [each.moved(start) for each in splices if rest[each.start : each.end] != each.text]
            yield _as_link(text, start + first, start + last, variant, moved)
            done = last


def in_a_link(text: str, start: int, end: int, link: Link) -> Iterator[Link]:
    """For what stands between `start` and `end`, with its marks in order."""
    typed = text[link.start : link.end]
    if is_marked_up(link.url):
        return
    if link.is_spoiled:
        has_fix = not extent(link.url).around and not compiled(_WORDS_FOLLOW).search(link.url)
        spelled = [Splice(link.start, link.end, typed.replace(" ", "%20"))] if has_fix else []
        yield _as_link(text, start, end, "space" if "raw-space" in link.forgiven else "raw-space", spelled)
    elif typed[0] in '("' and compiled(f"(?x) {_ABSOLUTE} | {_ANCHOR}").match(typed, 1):
        closer = {"(": ")", '"': '"'}[typed[0]]
        marks = [
            Splice(link.start, link.start + 1, ""),
            Splice(link.end - typed.endswith(closer), link.end, ""),
        ]
        yield _as_link(text, start, end, "brackets", marks)
    elif _BARE_LINK.fullmatch(link.label) and re.fullmatch(r"[^\W\d_]+", typed):
        yield _as_link(text, start, end, "swapped", [Splice(start, end, f"[{typed}]({link.label})")])


def _as_link(text: str, start: int, end: int, variant: str, splices: Sequence[Splice]) -> Link:
    return Link(start, end, text[start:end], (Escaping(),), slip=Slip(variant, tuple(splices)))


def _blanked(text: str, start: int, end: int, taken: Sequence[Taken]) -> str:
    pieces, done = [], start
    for first, last, filler in taken:
        pieces += [text[done:first], filler * (last - max(first, done))]
        done = last
    return "".join(pieces) + text[done:end]


def _without_partner(rest: str) -> set[int]:
    spare: set[int] = set()
    for opener, closer in ("[]", "()"):
        opened = []
        for mark in re.finditer(rf"[\{opener}\{closer}]", rest):
            if mark[0] == opener:
                opened.append(mark.start())
            elif opened:
                opened.pop()
            else:
                spare.add(mark.start())
        spare.update(opened)
    return spare


def _misspelt(rest: str, spare: set[int]) -> Iterator[_Found]:
    for form in _FORMS:
        for head in compiled(form.pattern).finditer(rest):
            tail = compiled(_TARGET_AND_CLOSER).match(rest, head.end())
            is_label = form.variant == "unclosed" or not compiled(_NO_LABEL).fullmatch(head["label"])
            if tail and is_label and (found := _with_its_end(rest, spare, form, head, tail)):
                yield found


def _with_its_end(
    rest: str, spare: set[int], form: _Form, head: re.Match[str], tail: re.Match[str]
) -> _Found | None:
    start, joint, closer = head.start(), head["joint"], tail["closer"]
    if form.variant == "label" and start not in spare:
        return None
    if rest.startswith("[/", tail.end()):  # BBCode
        return None
    splices = [Splice(start, start + 1, "["), Splice(_label_end(head), head.end(), "](")]
    if closer:
        end = _closer_end(tail, joint, spare)
        is_its_own = any(mark in joint for mark in "([{（") or tail.start("closer") in spare
        if is_its_own:
            return _Found(start, end, form.variant, [*splices, Splice(tail.start("closer"), end, ")")])
    is_open = "(" in joint and head.start("joint") + joint.index("(") in spare
    if form.variant == "gap" and not is_open:  # Words after a whole link are an aside.
        words = None if re.match(r"\w+:|www", tail["target"]) else _with_more_words(rest, head)
        return words and words._replace(variant="gap", splices=())
    if form.needs_closer and form.variant != "gap":
        return None
    if form.variant == "unclosed" and not is_open:
        return _with_more_words(rest, head)
    end = tail.start() + len(tail["target"].rstrip(SENTENCE + "*_"))
    has_plain_end = tail.end() == tail.end("target") and not rest.startswith(("(", "[", '"'), tail.end())
    has_plain_end &= not compiled(f"[A-Za-z0-9][{CJK}]").search(tail["target"])  # Words may be glued on.
    return _Found(start, end, form.variant, [*splices, Splice(end, end, ")")] if has_plain_end else ())


def _label_end(head: re.Match[str]) -> int:
    """In `[Label)(…)` the `)` was meant as the `]`, unless the label has opened it."""
    label = head["label"]
    return head.end("label") - (label.endswith(")") and label.count(")") > label.count("("))


def _closer_end(tail: re.Match[str], joint: str, spare: set[int]) -> int:
    """Of two marks, the second may be the sentence's."""
    last = tail.end() - 1
    is_one = len(tail["closer"].strip()) == 1
    return tail.end() if is_one or last in spare or joint.count("(") > 1 else last


def _with_more_words(rest: str, head: re.Match[str]) -> _Found | None:
    """The brackets are right, and what is between them is not."""
    inside = compiled(rf"(?P<target>[^()\n{LINK}]{{1,500}})\)").match(rest, head.end())
    if not inside:
        return None
    first, last = inside.span("target")
    words, meant = inside["target"], None
    if title := compiled(r"""(\S+) +["'“„‘«]([^"“”]+?)["'“”’»]? *""").fullmatch(words):
        variant, meant = "title", f'{title[1]} "{title[2]}"'
    elif compiled(r"#[\w /.-]+").fullmatch(words):
        # GitHub and most site generators make this of a heading.
        variant, meant = "anchor", "#" + re.sub(r"[^\w -]", "", words.strip().lower()).replace(" ", "-")
    elif compiled(r"[\w./-]+(?: [\w./-]+)+").fullmatch(words) and not compiled(_WORDS_FOLLOW).search(words):
        variant, meant = "space", words.replace(" ", "%20")
    else:
        variant = "space"
    is_sound = (
        meant and {WORDS, ESCAPE}.isdisjoint(meant) and re.fullmatch(BARE_DESTINATION, meant.split()[0])
    )
    return _Found(
        head.start(), inside.end(), variant, [Splice(first, last, meant)] if meant and is_sound else ()
    )


def _definitions(rest: str) -> Iterator[_Found]:
    """With a space in its file's name, a definition is a paragraph."""
    for line in compiled(_SPACED_DEFINITION).finditer(rest):
        if " " in line["target"]:
            yield _Found(
                *line.span(), "space", [Splice(*line.span("target"), line["target"].replace(" ", "%20"))]
            )


def _spare_marks(rest: str, spare: set[int], surely_spare: set[int]) -> Iterator[_Found]:
    """A link with a bracket too many, or the second half of one without its first."""
    for link in re.finditer(f"{LINK}++", rest):
        start, end = link.span()
        if rest[start - 1 : start] == "[" and start - 1 in surely_spare:
            yield _Found(start - 1, end, "spare", [Splice(start - 1, start, "")])
        elif rest[end : end + 1] in (")", "]") and end in surely_spare and not rest.startswith("](", end):
            yield _Found(start, end + 1, "spare", [Splice(end, end + 1, "")])
    for half in compiled(rf"\] \( (?= {_TARGET} ) [^\s()]++ \)", re.VERBOSE).finditer(rest):
        if half.start() in spare:
            yield _Found(*half.span(), "no-start")
