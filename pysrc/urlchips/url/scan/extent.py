"""Which part of a pasted text is the link: it may come in brackets, in a sentence or in a command."""

import re
from functools import cache
from typing import Literal, NamedTuple

from urlchips.url import placeholders
from urlchips.url.parts import Url, split, trimmed

# "perhaps" is for words after a link that could also be the end of a file name or of a search.
Around = Literal["", "marks", "text", "perhaps"]

PAIRS = dict(zip("<\"'([{`“„‘«»（「『【", ">\"')]}`”“’»«）」』】", strict=True))
START = r"(?<![A-Za-z0-9+.@/-])(?:[A-Za-z][A-Za-z0-9+.-]{1,30}:(?:\\?/){2}|www\.(?=\w)|mailto:)"
# Angle brackets keep a link together across lines (RFC 3986, appendix C).
WRAPPED = re.compile(r"[^\s<>]+(?:\r?\n[^\s<>]+)+(?=>)")
_OPENER = {closer: opener for opener, closer in PAIRS.items() if opener in "([{<（「『【"}
_SENTENCE_MARKS = ".,;:!?…。，、！？"
_BLANKS = " \xa0\u3000"
_SPACE = re.compile(r"\s")
_ENDS_A_LINK = re.compile(r'[\s<>"`“”„«»。，、！？（）「」『』【】]|\Z')
_ASCII_RUN = re.compile(r"[!-~]+")
_WIDE_MARK_OR_KANA = re.compile("[。，！？、：；」』】）…—をでにはがとへも]")
_CJK_LETTER = re.compile("[ぁ-ヿ一-鿿가-힣]")
_CLICK_IDS = ("clid", "clkid")
_FILE_ENDING = r"\.[A-Za-z][A-Za-z0-9]{1,4}"
# Words that join a link to the rest of its sentence.
_SMALL_WORDS = frozenset(
    "a an and are as at be because before but by can doesn't for from has have here i if in is isn't it not "
    "of on or please see should so thanks that the then there this to was we when where which will with you "
    "aber an auf aus bei bitte da danke dann das dass dem den der die dort du ein eine es für geht hat hier "
    "ich im ist kann mit nach nicht oder sie sind steht um und von war weil wenn wie wir wird zu zum "
    "zur avec con dans del el en est et het il las le les los niet não para pero per por pour que sur una "
    "une van voor".split()
)
FREE_TEXT = frozenset(
    "q s k p query search search_query searchterm keyword keywords term text title subject body message msg "
    "description comment note status quote suche wd word".split()
)


class Extent(NamedTuple):
    start: int
    end: int
    around: Around = ""


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    sources = {
        "start": START,
        # What starts like this is a link itself, whatever other link it may hold.
        "own": r"(?i)(?:data|javascript|mailto|sms|tel|magnet):|[^\s\"'<(\[]*(?:/|[?&][\w.-]*=)",
        "markdown": r"""(?x)
            !? \[ [^\n]*? \] \( \s* <?
            (?P<link> (?: [^\s<>] | (?<=\S) [ ] (?![ "']) )+? )
            >? (?: \s+ ["'] [^\n]* ["'] )? \)
        """,
        "slack": r"<(?:URL:\s*)?(?P<link>[^<>|\s]+)(?:\|[^<>]*)?>",
        # A request line, a line of robots.txt, a rule for a redirect.
        "path": r"(?:[A-Z][A-Za-z-]+:|[A-Z]{3,7})\s+(?P<link>/\S*)|(?P<first>/\S*)\s+(?:/|HTTP/)",
        # These values hold no space, so what follows one is likely no part of it.
        "token": r"[?&](?:[a-z]*cl(?:k?id)=[^&]*|utm_(?:source|medium)=[^&]*(?P<rarely>))\Z",
        "command": r"""\s+(?:--?[A-Za-z]|[|>\\]\s|&&|HTTP/[0-9]|->|=>|→|\#\s)""",
        "complete": rf"[^/]*//[^/?#]*|.*/|[^?#]*{_FILE_ENDING}|[^?#]*[?#].*(?:=|/)[\w-]*[0-9][\w-]*",
        "goes on": rf"%[0-9A-Fa-f]{{2}}|[?&][\w.\[\]-]+=|\S[/#]|{_FILE_ENDING}\Z",
    }
    return {name: re.compile(source) for name, source in sources.items()}


def link_in(text: str, *, relative: bool = False) -> Url:
    """The parts of the first link in `text`, which is mostly all of it."""
    return parts_of(text, extent(text), relative=relative)


def parts_of(text: str, where: Extent, *, relative: bool = False) -> Url:
    masked = placeholders.masked(text)
    url = split(masked, relative=relative, within=where[:2])
    return url if masked is text else url._replace(text=text)


def extent(text: str) -> Extent:
    start, end = trimmed(text)
    if text.startswith(("https://", "http://"), start) and not _SPACE.search(text, start, end):
        glued = not text.isascii() and _sentence_glued_on(text, start, end)
        return glued or Extent(start, end)
    text, patterns = placeholders.masked(text), _patterns()
    link = patterns["start"].search(text, start, end)
    if link is None:
        path = patterns["path"].match(text, start, end)
        return Extent(*path.span(path.lastgroup or 0), "text") if path else Extent(start, end)
    if link.start() == start:
        return _with_words_after(text, start, end)
    if enclosed := _enclosed(text, start, end):
        return enclosed
    before = text[link.start() - 1]
    is_apart = before.isspace() or before in PAIRS or not before.isascii()
    if patterns["own"].match(text, start, link.start()) or not (
        is_apart or _SPACE.search(text, start, link.start())
    ):
        return Extent(start, end)
    if not before.isprintable() and link.start() - start < len("https:"):  # a scheme cut in two
        return Extent(start, end)
    return Extent(link.start(), link_end(text, link.start()), "text")


def _sentence_glued_on(text: str, start: int, end: int) -> Extent | None:
    """Chinese and Japanese go on after a link with a mark or a particle of their own, and no space."""
    link = _ASCII_RUN.match(text, start, end)
    if not link or "=" not in link[0] or link[0].endswith("="):
        return None
    name, stop = _last_name(link[0]), link.end()
    if name in FREE_TEXT or not _is_end_of_value(name, text[stop : min(end, stop + 2)]):
        return None
    patterns = _patterns()
    following = patterns["start"].search(text, stop, end)
    if patterns["goes on"].search(text, stop, following.start() if following else end):
        return None
    return Extent(start, stop, "perhaps")


def _is_end_of_value(name: str, after: str) -> bool:
    """Whether `after` starts a sentence's rest. A click id holds no words, as other values may."""
    if name.endswith(_CLICK_IDS):
        return bool(_WIDE_MARK_OR_KANA.match(after) or _CJK_LETTER.match(after))
    if name in ("utm_source", "utm_medium"):
        return bool(_WIDE_MARK_OR_KANA.match(after))
    return after[:1] in "。，！？」』】）" and len(after) > 1


def _enclosed(text: str, start: int, end: int) -> Extent | None:
    patterns = _patterns()
    if end - start < 20_000 and text.count("](", start, end) <= 1:
        for form in ("markdown", "slack"):
            match = patterns[form].fullmatch(text, start, end)
            if match and patterns["start"].match(match["link"]):
                return Extent(*match.span("link"), "marks")
    opener, inside = text[start], text[start + 1 : end - 1]
    if PAIRS.get(opener) != text[end - 1] or not patterns["start"].match(inside):
        return None
    is_one = opener not in inside and text[end - 1] not in inside
    if (is_one or (opener == "(" and without_tail(inside) == inside)) and not extent(inside).around:
        return Extent(start + 1, end - 1, "marks")
    return None


def link_end(text: str, start: int) -> int:
    """Where a link ends that starts inside a text: at its closing quote, or else with its word."""
    quote = text[start - 1 : start]
    if quote and quote in "\"'":
        closed = re.compile(rf"[^{quote}\n]*(?={quote}(?![\w/]))").match(text, start)
        if closed and not _with_words_after(text, start, closed.end()).around:
            return closed.end() - (text[start - 2 : start - 1] == "\\" and closed[0].endswith("\\"))
    if quote == "<" and (wrapped := WRAPPED.match(text, start)):
        return wrapped.end()
    stop = _ENDS_A_LINK.search(text, start)
    assert stop, "the pattern matches at the end"
    return start + len(without_tail(text[start : stop.start()]))


def without_tail(link: str) -> str:
    """Without a sentence's punctuation, and without closing marks that nothing in the link opened."""
    spare = {closer: link.count(closer) - link.count(opener) for closer, opener in _OPENER.items()}
    spare |= {quote: link.count(quote) % 2 for quote in "\"'’”“»«`"}
    end = len(link)
    while end and (link[end - 1] in _SENTENCE_MARKS or spare.get(link[end - 1], 0) > 0):
        end -= 1
        spare[link[end]] = spare.get(link[end], 0) - 1
    return link[:end]


def _with_words_after(text: str, start: int, end: int) -> Extent:
    space, patterns = _SPACE.search(text, start, end), _patterns()
    if space is None or not text[start : space.start()].partition("//")[2]:
        return Extent(start, end)
    first, rest = text[start : space.start()], text[space.start() : end]
    link_only = Extent(start, start + len(without_tail(first)), "text")
    if first.endswith("="):
        return Extent(start, end)
    if re.search(rf"[\s<(\"']{START}", rest):
        return link_only._replace(around="perhaps") if _ends_in_free_text(first) else link_only
    if patterns["command"].match(rest) and not _ends_in_free_text(first):
        return link_only
    token = patterns["token"].search(first[-2000:])
    is_name = token and token.lastgroup and re.fullmatch(r"\s+[A-Za-z]+|(?:\s+[A-Z][a-z]+)+", rest)
    is_small = rest.strip().lower() in _SMALL_WORDS
    is_apart = (token and (is_small or not is_name) and rest[0] in _BLANKS) or (
        rest[0] == "\t" and "=" in first
    )
    if is_apart and not patterns["goes on"].search(rest):
        return link_only._replace(around="perhaps")
    # A line break with one word after it comes from wrapping.
    if patterns["goes on"].search(rest) or " " not in rest or _ends_in_free_text(first):
        return Extent(start, end)
    words = rest.split()
    if patterns["complete"].fullmatch(without_tail(first)) and _is_prose(words, least=1):
        return link_only._replace(around="perhaps")
    is_title = re.search(r"[/=#][A-ZÄÖÜ][^/=#]*\Z", first) and words[-1][0].isupper() and words[-1].isalpha()
    if _is_prose(words, least=2) and not is_title:
        return link_only._replace(around="perhaps")
    return Extent(start, end)


def _is_prose(words: list[str], least: int) -> bool:
    if words[0][0] in "-–—(|" and len(words) > 1:
        return least == 1
    small = [word for word in words[:8] if word.lower().strip(_SENTENCE_MARKS) in _SMALL_WORDS]
    return len(words) >= least and (bool(small) or (len(words) > 1 and words[-1][-1] in ".!?"))


def _last_name(link: str) -> str:
    name, equals, _ = link[max(link.rfind("?"), link.rfind("&")) + 1 :].partition("=")
    return name.lower() if equals else ""


def _ends_in_free_text(link: str) -> bool:
    return _last_name(link) in FREE_TEXT
