"""Links in prose and in commands. The scanner finds them, and their surroundings say how each is written."""

import re
from collections.abc import Iterator
from functools import partial

from urlchips.patterns import regex
from urlchips.quoting import entities, strings
from urlchips.quoting.escaping import Escaping
from urlchips.texts.link import Link
from urlchips.url.parts import trimmed
from urlchips.url.scan import marks
from urlchips.url.scan.ends import Found, Frame, closed_in, link_at
from urlchips.url.scan.marks import PAUSES, STOPS
from urlchips.url.scan.pasted import is_one_link
from urlchips.url.scan.starts import starts

_PATTERN = regex(r"\\[.(\[]")  # a regular expression
_JOINED = regex(r"""["'] ?[+.&]""")  # A program adds the value.
_LONGEST_COMMENT = 2000
_BEFORE_A_BAR = regex(r"(?:www\.[\w.-]++|\w+://)\|[\w.+-]++@")  # as in `www.e.com|kim@e.org`
_STAND_IN = regex(r"(?i)\w+://(?:[\w.-]+:port\b|\[[a-z][\w-]*[g-z][\w-]*\]|(?:<\w[\w-]*)?\Z)")

UNWRITABLE = regex(marks.UNWRITABLE)
ENCLOSED = Escaping(unwritable=UNWRITABLE)
_IN_LINES = Escaping(regex(r"\r?\n"), lambda _: "", unwritable=UNWRITABLE)
_BACKSLASHED = regex(r"\\[^\w\s]|\\_")
_LATEX = Escaping(_BACKSLASHED, strings.meaning, unwritable=regex(rf"[{STOPS}{PAUSES}\\{{}}]"))
_SHELL_STRING = Escaping(regex(r"'\\''|\\'|[\\`]\$"), lambda escape: escape[-1], unwritable=UNWRITABLE)
_CARETS = Escaping(
    regex(r"\^."),
    lambda escape: escape[1],
    lambda char: char if char.isalnum() or char in "/:?=.-_" else "^" + char,
    UNWRITABLE,
    trusts_raw=False,
)
_SHELL_WORD = Escaping(
    _BACKSLASHED,
    strings.meaning,
    lambda char: "\\" + char if char in "&;()!*?[]{}" else char,
    UNWRITABLE,
    trusts_raw=False,
)
_FRAMED: dict[Frame, Escaping] = {
    "angles": ENCLOSED,
    "lines": _IN_LINES,
    "attribute": entities.QUOTED,
    "element": entities.QUOTED,
    "shell-string": _SHELL_STRING,
    "carets": _CARETS,
}


def find(text: str) -> Iterator[Link]:
    done = 0
    while (start := next(starts(text, done), None)) is not None:
        found = link_at(text, start)
        if text.endswith("*/", start, found.end) and "/*" in text[max(start - _LONGEST_COMMENT, 0) : start]:
            found = link_at(text, start, found.end - len("*/"))
        escaping, done = _escaping(text, found), max(found.end, start + len("www."))
        url = escaping.free(text[start : found.end])
        is_pattern = "\\" in url and (_PATTERN.search(url) or text[start - 1 : start] in ("/", "^"))
        if not is_pattern:
            is_stem = url.endswith("=") and _JOINED.match(text, found.end)
            yield as_link(found, url, escaping)._replace(locked="stem" if is_stem else "")


def whole(text: str) -> Link | None:
    """The text as one link, if it is no more than that. It may then lack its scheme, or be encoded."""
    start, end = trimmed(text)
    return Link(start, end, text[start:end], (Escaping(),), has_sure_end=None) if is_one_link(text) else None


def as_link(found: Found, url: str, escaping: Escaping) -> Link:
    guessed = ("raw-space",) if " " in url and not found.frame else ()  # It may be the text's after all.
    return Link(
        *found[:2], url, (escaping,), forgiven=_forgiven(url) + guessed, has_sure_end=found.doubt is None
    )


def _forgiven(url: str) -> tuple[str, ...]:
    """People write `www.example.com` and `http://host:port`, and a format string has `%%` for `%`."""
    return (
        "no-scheme",
        *(("stray-percent", "invalid-bytes") if "%%" in url else ()),
        *(("credentials",) if _BEFORE_A_BAR.match(url) else ()),
        *(("browser-rejects", "unescaped-password") if _STAND_IN.match(url) else ()),
    )


def _escaping(text: str, found: Found) -> Escaping:
    """Scraps of other formats turn up in any text, and what is right in them is no damage."""
    start, end, _, frame = found
    if frame in _FRAMED:
        return _FRAMED[frame]
    if text.endswith('"', 0, start) and re.search(r"\\[/u]", text[start:end]):
        return strings.JSON
    if text.endswith(("\\url{", "\\href{"), 0, start):
        return _LATEX
    in_prose = Escaping(unwritable=UNWRITABLE, close=partial(closed_in, text, start, end))
    return _SHELL_WORD if frame else in_prose
