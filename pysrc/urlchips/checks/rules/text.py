"""Surprises in plain text: what the eye misses, and what encoding will make of it."""

import re
import unicodedata
from collections.abc import Iterator

from urlchips.checks.check import Shown, Spot, Stage, Trigger, Use, check, spot
from urlchips.checks.subject import Subject
from urlchips.codec import charsets
from urlchips.codec.characters import UNSEEN, code_point, describe, excerpt, unseen
from urlchips.codec.decoding import origins
from urlchips.codec.encoding import encode, utf8
from urlchips.codec.sets import ESCAPE_RUN, HEX, PERCENT_BEFORE_WORD, SURROGATE
from urlchips.patterns import regex
from urlchips.url import placeholders

SAFE_LENGTH = 2000
_OTHER_SPACES = "[\t-\r\x1c-\x1f\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"
# Systems write `9.41 AM` with a narrow no-break space, as macOS does in a screenshot's name.
_SPACE_IN_A_TIME = regex(r"(?i)(?<=[0-9]{2})\u202f[ap]\.?m(?![a-z])")
_BOTH = Use.ENCODE | Use.URL
# Every character that can be the second of a composed pair lies in these ranges.
_MAY_ATTACH = (
    "[\u0300-\u036f\u0653-\u0655\u093c\u09be-\u0ddf\u0f71-\u0f81\u102e\u1161-\u11c2\u1b35\u3099\u309a"
    "\U00011000-\U00016fff]"
)
_NON_ASCII = regex(r"[^\x00-\x7f]")
# Runs are bounded because normalising takes quadratic time in the marks on one letter.
_MAY_COMPOSE = regex(r"(?s).?[^\x00-\u02ff]{1,256}")


@check("already-encoded", "warning", uses=Use.ENCODE, shown=Shown.MARKED)
def already_encoded(subject: Subject) -> Iterator[Spot]:
    if subject.setting.keep_escapes:
        return
    for run in ESCAPE_RUN.finditer(subject.text):
        if len(run[0]) > 3 or not _is_percent_sign(subject, run):
            yield spot(*run.span(), escape=run[0][:3], twice="%25" + run[0][1:3])


@check("encodes-syntax", "note", uses=Use.ENCODE, shown=Shown.USUAL | Shown.VARIED)
def encodes_syntax(subject: Subject) -> Iterator[Spot]:
    """Mode `uri` is meant to leave a link working, but like `encodeURI` it escapes brackets and braces."""
    if subject.setting.mode != "uri":
        return
    text = subject.text
    if "[" in text and (address := re.search(r"//(?:[^/?#\s]*@)?(\[[0-9A-Fa-f.]*:[^\]/]*\])", text[:2000])):
        yield spot(*address.span(1), variant="address", typed=excerpt(address[1]))
    for match in placeholders.find(text):
        if encode(match[0], "uri") != match[0]:
            yield spot(*match.span(), typed=excerpt(match[0]), encoded=excerpt(encode(match[0], "uri")))


def _is_percent_sign(subject: Subject, run: re.Match[str]) -> bool:
    """`100%Baumwolle`, `%daniel%` and `%DATE%`, or the Turkish `%20 indirim`."""
    text, (start, end) = subject.text, run.span()
    is_word = run[0][1:].isalpha() and re.compile(rf"\w{{0,80}}%(?!{HEX}{{2}})").match(text, end)
    is_apart = text[end : end + 1] in (" ", "'", "’") and not text[max(start - 1, 0) : start].strip()
    is_number = run[0][1:].isdigit() and is_apart
    return bool(is_word or is_number or PERCENT_BEFORE_WORD.match(text, start))


@check("too-long", "warning", Trigger(longer_than=SAFE_LENGTH), uses=_BOTH, shown=Shown.PLAIN)
def too_long(subject: Subject) -> Iterator[Spot]:
    if subject.setting.use is Use.ENCODE:
        length = len(subject.results[0])
    else:
        # On the wire, each byte of a non-ASCII character takes three characters.
        data = utf8(subject.text)
        length = 3 * len(data) - 2 * len(data.decode("ascii", "ignore"))
    if length > SAFE_LENGTH and (subject.setting.use is Use.ENCODE or subject.url.scheme != "data"):
        yield spot(0, len(subject.text), length=length, limit=SAFE_LENGTH)


@check(
    "edge-whitespace",
    "warning",
    Trigger({" ": ""}, _OTHER_SPACES),
    uses=_BOTH,
    sure=Stage.PASTING,
    whole_text=True,
)
def edge_whitespace(subject: Subject) -> Iterator[Spot]:
    text = subject.text
    start, end = _inside(text)
    if subject.setting.use is Use.URL and subject.extent.around in ("text", "perhaps"):
        return
    if start:
        yield spot(0, start, "", variant="start", character=describe(text[0]))
    if end < len(text):
        variant = "line-break" if text[-1] in "\r\n" else ""
        yield spot(end, len(text), "", variant, character=describe(text[-1]))


def _inside(text: str) -> tuple[int, int]:
    end = len(text.rstrip())
    return end - len(text.strip()), end


@check(
    "invisible", "warning", Trigger(unusual=f"[{UNSEEN}]"), uses=_BOTH, sure=Stage.PASTING, shown=Shown.EACH
)
def invisible(subject: Subject) -> Iterator[Spot]:
    """Tabs and line breaks belong in a text. In a URL they come from wrapping, indent and all."""
    text, in_url = subject.text, subject.setting.use is Use.URL
    start, end = _inside(text)
    done = start
    for at in unseen(text):
        char = text[at]
        if not done <= at < end or SURROGATE.match(char) or (char in "\t\r\n" and not in_url):
            continue
        done = at + 1
        while char in "\r\n" and text[done] in " \t\r\n":
            done += 1
        if unicodedata.category(char) != "Zs":
            yield spot(at, done, "", character=describe(char))
        elif in_url:
            yield _space_in_a_link(text, at)
        else:
            yield spot(at, done, " ", "space", character=describe(char))


def _space_in_a_link(text: str, at: int) -> Spot:
    """Files have such spaces in their names, and to a server `%20` makes another name."""
    char = text[at]
    if _SPACE_IN_A_TIME.match(text, at):
        return spot(at, at + 1, encode(char), "time", offered=True, severity="note", character=describe(char))
    return spot(at, at + 1, "%20", "space", offered=True, character=describe(char))


@check("decomposed", "note", Trigger(decoded=_MAY_ATTACH), uses=_BOTH)
def decomposed(subject: Subject) -> Iterator[Spot]:
    """In a URL, the letters may be escaped."""
    text = subject.text
    if subject.setting.use is Use.ENCODE:
        for start, end, composed in _compositions(text):
            yield spot(start, end, composed, letter=composed)
        return
    offsets: list[int] = []
    for start, end, composed in _compositions(subject.decoded):
        offsets = offsets or origins(text)
        start, end = offsets[start], offsets[end]
        yield spot(start, end, encode(composed) if "%" in text[start:end] else composed, letter=composed)


def _compositions(text: str) -> Iterator[tuple[int, int, str]]:
    """Each letter that is written as several code points and could be one."""
    if text.isascii():
        return
    for run in _MAY_COMPOSE.finditer(text):
        if unicodedata.is_normalized("NFC", run[0]):
            continue
        edges = [at for at in range(run.start() + 1, run.end()) if not _attaches(text[at])]
        for start, end in zip([run.start(), *edges], [*edges, run.end()], strict=True):
            composed = unicodedata.normalize("NFC", text[start:end])
            if len(composed) < end - start:
                yield start, end, composed


def _attaches(char: str) -> bool:
    """Whether `char` is a mark, or a Hangul vowel or final consonant."""
    return unicodedata.category(char)[0] == "M" or "\u1161" <= char <= "\u11c2"


@check("lone-surrogate", "error", uses=Use.ENCODE)
def lone_surrogates(subject: Subject) -> Iterator[Spot]:
    text = subject.text
    for match in SURROGATE.finditer(text):
        yield spot(*match.span(), "", character=code_point(match[0]))


@check("unmappable", "error", uses=Use.ENCODE)
def unmappable(subject: Subject) -> Iterator[Spot]:
    text, charset = subject.text, subject.setting.charset
    if charset == charsets.UTF_8:
        return
    for match in _NON_ASCII.finditer(text):
        char = match[0]
        if not SURROGATE.match(char) and charsets.write(char, charset) is None:
            name, entity = charsets.title(charset), f"&#{ord(char)};"
            yield spot(*match.span(), character=excerpt(char), charset=name, entity=entity)
