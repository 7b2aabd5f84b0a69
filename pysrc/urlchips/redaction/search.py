"""Finds the secrets in a whole text, by structure, by name and by shape.

The text is read from left to right. What has a quoting of its own (JSON, a cURL command, a string with
escapes) is read by that, and each value in it is searched as a text again. All between is plain.
"""

import re
from collections.abc import Generator, Iterator, Sequence
from functools import lru_cache, partial

from urlchips import limits
from urlchips.checks.rules.secrets import search as in_links
from urlchips.checks.rules.secrets.shapes import SHAPES, WITH_INFIX
from urlchips.checks.rules.secrets.tables import REDACTED
from urlchips.patterns import regex
from urlchips.quoting.escaping import Escaping
from urlchips.quoting.fields import Part, Whole
from urlchips.redaction import commands, idioms, pairs, structures
from urlchips.redaction.bodies import DUMP
from urlchips.redaction.hits import PAUSE, Hit, hit, lifted, moved, of_secrets, outermost
from urlchips.requests import CURL

_OPENING = regex(
    rf"""(?=[0c"'\[{{(-])(?:
      (?P<command> (?<![\w.-]) (?-x:{CURL}) )
    | (?P<structure> (?! \[ ["'] [\w.-]++ ["'] \] [ ]? = )        # a subscript that is given a value
                     [\[{{(] (?: \s*+ [\[{{(] ){{0,4}}+ \s*+ [bu]? ["']
                   | (?<![\w\\]) (?: "[^"\\\r\n]{{1,80}}+" | '[^'\\\r\n]{{1,80}}+' ) \s*+ (?: : | => ) )
    | (?P<string> (?<![^\s=:(\[,{{]) " (?: [^"\\\r\n]*+ \\. )++ [^"\\\r\n]*+ " (?!\w)
                | (?: (?<![^\s=:(\[,{{]) | (?<=\Wb) ) ' (?: [^'\\\r\n]*+ \\. )++ [^'\\\r\n]*+ ' (?!\w)
                | (?<=:[ ]) " (?= [^"\\\r\n]*+ \\ )                        # folded, in YAML
                  (?: [^"\\\r\n]++ | \\?\r?\n[ ] | \\. )*+ " (?! [^\r\n] ) )
    | (?P<dump> {DUMP} )
    | (?P<trace> (?<![^\n]) 0000:[ ] .*+ (?: \n [0-9a-f]{{4}}:[ ] .*+ )*+ )
    | -----BEGIN [A-Z0-9 ]{{0,40}} PRIVATE [ ] KEY (?: [ ] BLOCK )? ----- (?: \s | \\[rn] )*+
      (?P<key> (?: (?: \s | \\[rn] )*+ (?: [\w+/=:,.] | -(?!-) )++ )*+ )
    )""",
    re.VERBOSE,
)
_NAME_BEFORE = regex(pairs.NAMED + r"\Z", re.VERBOSE)
_CALLED = regex(r"(?P<name>Cookie|Auth)\Z")  # with a name and a value, or a user and a password
# curl's `--trace-ascii` numbers its lines, and folds them after 64 characters.
_TRACED = Escaping(regex(r"(?m)(?<=: [^\r\n]{64})\r?\n[0-9a-f]{4}: |^[0-9a-f]{4}: "), lambda _: "")
_ALL_SHAPES = (*SHAPES, *WITH_INFIX)
_SHAPE = regex(r"(?<![A-Za-z0-9])(?=[\w.~:+/-]{12})" + in_links.any_shape(_ALL_SHAPES), re.ASCII)
# What needs the search for links: a sign-in, escapes, Base64, and parameters that explain each other.
_LINK_SIGN = regex(r"[@?&;%#](?:(?<=@)|(?<=%)[2-7]|[\w.\[\]-]{1,80}+=)|aHR0c|eyJ|/v3/__")
_WORD_BEFORE = regex(r"""[^\s"'<>`]*+""")  # in the text reversed
_WORD = regex(r"""(?:[^\s"'<>`\\]|\\(?![nr"'])|["'](?=[^\s/@"]{0,60}@[\w.-]++[:/]))*+""")
_SCRIPT = regex(r"&&|\|\||\)\{|\};|=>|==[^&#]|function\(")
_LINE_END = regex(r"[^\r\n]\r?\n(?=[^\s-])")
_CHUNK, _CACHED, _LONGEST_WORD = 20_000, 2000, 4000


def secrets_in_text(text: str) -> list[Hit]:
    """Without their echoes. In text order, and none within another."""
    return outermost(each for each in search(text) if each.role == "secret")


def search(text: str, depth: int = 0) -> Iterator[Hit]:
    """In any order. They may overlap."""
    inside, done, at = partial(_inside, depth=depth + 1), 0, 0
    while depth < limits.DEPTH and (opening := _OPENING.search(text, at)):
        start, end = opening.span()
        before = _NAME_BEFORE.search(text, max(start - 100, done), start) if start > done else None
        before = before or _CALLED.search(text, max(start - 20, done), start)
        name = before["name"] if before else ""
        if opening["command"]:
            end = yield from commands.search(text, opening, inside)
        elif opening["string"]:
            yield from structures.in_string(text, start, end, name, inside)
        elif opening["dump"] and not depth:  # Within a string, its new lines would need that one's escapes.
            yield hit(text, start, end, "random")._replace(role="dump")
        elif opening["trace"] or opening["dump"]:
            traced = Part(Whole(text), start, end, _TRACED)
            yield from lifted(inside(traced.text), traced, text)
        elif opening["structure"]:
            end = yield from _structure(text, opening, name, depth)
        elif opening["key"] and opening["key"] != REDACTED:
            yield hit(text, *opening.span("key"), "key", "PRIVATE KEY")
        # An attribute's value may be named by another, so its tag stays in one piece.
        if end > start and not (opening["string"] and name.lower() in ("value", "content")):
            yield from _plain(text, done, start + (text[start] in "(["))  # which shows `a[` to be a program's
            done = end
        at = max(end, start + 1)
    yield from _plain(text, done, len(text))


def _structure(text: str, opening: re.Match[str], name: str, depth: int) -> Generator[Hit, None, int]:
    """Brackets with nothing that can be read after them are plain text."""
    end = yield from structures.search(text, opening.start(), name, partial(_inside, depth=depth + 1))
    return end if end >= opening.end() else opening.start()


def _inside(text: str, depth: int) -> Sequence[Hit]:
    if len(text) < 5 or (len(text) < 12 and text.isalnum()):
        return ()
    return (_remembered if len(text) <= _CACHED else _remembered.__wrapped__)(text, depth)


@lru_cache(maxsize=4096)
def _remembered(text: str, depth: int) -> Sequence[Hit]:
    """A HAR has the same headers again and again."""
    return [each for each in search(text, depth) if each.role != "pause"]


def _plain(text: str, start: int, stop: int) -> Iterator[Hit]:
    while stop - start > 4:
        cut = _LINE_END.search(text, start + _CHUNK, stop) if stop - start > _CHUNK else None
        end = cut.end() if cut else stop
        yield from moved(_in_lines(text[start:end], is_all=end - start == len(text)), start)
        start = end


def _in_lines(text: str, *, is_all: bool) -> Iterator[Hit]:
    yield from pairs.search(text)
    yield from idioms.search(text)
    yield from of_secrets(text, in_links.by_shape(text, _SHAPE, _ALL_SHAPES))
    yield from of_secrets(text, in_links.by_path(text))
    done = 0
    while sign := _LINK_SIGN.search(text, done):
        before = text[max(sign.start() - _LONGEST_WORD, done) : sign.start()]
        start = sign.start() - next(_WORD_BEFORE.finditer(before[::-1])).end()
        if quoted := re.search(r"""\w+://[^\s/:"']*+:(?![0-9]++[/"'])\S{0,60}\Z""", before[-120:]):
            start = min(start, sign.start() - len(quoted[0]))  # A password may hold a quote.
        done = next(_WORD.finditer(text, sign.end())).end()
        word = text[start:done].removesuffix("*/")  # the end of a comment
        if not _SCRIPT.search(word) or re.match(r"[\w+:]+://|[/?]", word):
            found = in_links.secrets_in(word, amid_words=not is_all or word != text)
            yield from moved(of_secrets(word, found), start)
    yield PAUSE
