"""Surprises in plain text: what the eye misses, and what encoding will make of it."""

import re
import unicodedata
from collections.abc import Iterator

from urlchips.checks.finding import Finding, found
from urlchips.codec import charsets
from urlchips.codec.characters import code_point, describe, excerpt, unseen
from urlchips.codec.sets import ESCAPE_RUN, SURROGATE

SAFE_LENGTH = 2000
_NON_ASCII = re.compile(r"[^\x00-\x7f]")
# Runs are bounded because normalising takes quadratic time in the marks on one letter.
_MAY_COMPOSE = re.compile(r"(?s).?[^\x00-\u02ff]{1,256}")


def already_encoded(text: str) -> Iterator[Finding]:
    for run in ESCAPE_RUN.finditer(text):
        yield found("already-encoded", *run.span(), escape=run[0][:3], twice="%25" + run[0][1:3])


def too_long(text: str, length: int) -> Iterator[Finding]:
    if length > SAFE_LENGTH:
        yield found("too-long", 0, len(text), length=length, limit=SAFE_LENGTH)


def edge_whitespace(text: str) -> Iterator[Finding]:
    start, end = _inside(text)
    if start:
        yield found("edge-whitespace", 0, start, "", variant="start", character=describe(text[0]))
    if end < len(text):
        variant = "line-break" if text[-1] in "\r\n" else ""
        yield found("edge-whitespace", end, len(text), "", variant, character=describe(text[-1]))


def _inside(text: str) -> tuple[int, int]:
    end = len(text.rstrip())
    return end - len(text.strip()), end


def invisible(text: str, *, in_url: bool = False) -> Iterator[Finding]:
    """Tabs and line breaks belong in a text. In a URL they come from wrapping, indent and all."""
    start, end = _inside(text)
    done = start
    for at in unseen(text):
        char = text[at]
        if not done <= at < end or SURROGATE.match(char) or (char in "\t\r\n" and not in_url):
            continue
        done = at + 1
        while char in "\r\n" and text[done] in " \t\r\n":
            done += 1
        is_space = unicodedata.category(char) == "Zs"
        variant, fix = ("space", "%20" if in_url else " ") if is_space else ("", "")
        yield found("invisible", at, done, fix, variant, character=describe(char))


def decomposed(text: str) -> Iterator[Finding]:
    for start, end, composed in compositions(text):
        yield found("decomposed", start, end, composed, letter=composed)


def compositions(text: str) -> Iterator[tuple[int, int, str]]:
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


def lone_surrogates(text: str) -> Iterator[Finding]:
    for match in SURROGATE.finditer(text):
        yield found("lone-surrogate", *match.span(), "", character=code_point(match[0]))


def unmappable(text: str, charset: str) -> Iterator[Finding]:
    if charset == charsets.UTF_8:
        return
    for match in _NON_ASCII.finditer(text):
        char = match[0]
        if not SURROGATE.match(char) and charsets.write(char, charset) is None:
            yield found(
                "unmappable",
                *match.span(),
                character=excerpt(char),
                charset=charsets.title(charset),
                entity=f"&#{ord(char)};",
            )
