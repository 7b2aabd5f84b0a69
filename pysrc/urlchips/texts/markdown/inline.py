"""The links within one block of Markdown. markdown-it-py gives no places there, so they are found here."""

import re
from bisect import bisect_right
from collections.abc import Container, Iterator
from dataclasses import replace
from operator import attrgetter

from markdown_it.common.utils import normalizeReference

from urlchips.codec.encoding import encode
from urlchips.patterns import regex
from urlchips.texts import markup, plain
from urlchips.texts.link import Link, target
from urlchips.texts.markdown import slips, spelling
from urlchips.texts.markdown.spelling import BARE_DESTINATION, PUNCTUATION, TITLE
from urlchips.url.scan import ends, starts
from urlchips.url.scan.likeness import FILE_ENDING
from urlchips.url.scan.marks import EMPHASIS, SEARCHES

_SIGN = regex(rf"{starts.SIGN}|\\{PUNCTUATION}|`+|<|\[|\]")
_SIGN_IN_MDX = regex(rf"{_SIGN.pattern}|\{{|\}}")
_GAP = r"[ \t]*+(?:(?:\r\n?|\n)[ \t>]*+)?+"  # The next line may start with a quote's marks.
_DESTINATION = rf"{_GAP}(?:<(?P<enclosed>(?:[^<>\n\\]|\\.)*+)>|(?!<)(?P<bare>{BARE_DESTINATION}))"
_SIZE = r"(?: [ ]++ = [0-9]*+ (?:%|px)? (?: [xX*] [0-9]*+ (?:%|px)? )? )?"  # of an image, in several dialects
_INLINE = regex(rf"(?xs) \( {_DESTINATION} {_SIZE} (?: (?=\s) {_GAP} (?:{TITLE}) )? {_SIZE} {_GAP} \)")
_DEFINITION = regex(rf"(?s)[^\[]*+\[(?!\^)(?:[^\]\\]|\\.)*+\]:{_DESTINATION}")
_REFERENCE = regex(r"(?s)\[((?:[^\[\]\\]|\\.){1,999}+)\]")
# A space keeps it from being a link at all, which is the commonest fault in Markdown.
_SPOILED = regex(
    rf"""(?x) \( [ ]*+
    (?P<bare> [^\s()<>"{{] (?: [^\s()<>"]++ | (?<!\]) \( [^\r\n()<>"]*+ \) | [ ]++ (?= [^\s)"'=] ) )*+ )
    {_SIZE} (?: [ ]++ (?:{TITLE}) )? [ ]*+ \)"""
)
_WAS_MEANT = regex(
    r"""(?ix) https?:// [^\s']*+
        (?: [ ]++ (?! [\w-]+ = | [-:.\#{] ) [^\s'“”„‘’«»|()]++ )++ \Z      # words, but no title or option
    | (?! (?: see | siehe | cf\. | e\.g\. | i\.e\. | z\.[ ]?B\. | link[ ]to | @\w+ ) [ ] )   # an aside
      (?: https?: )? [^'{:,]* \. (?: mdx? | html? | pdf | png | jpe?g | gif | svg | webp | txt )
        (?: \#[\w-]+ )? \Z"""
)
_ENDS_AS_A_FILE = regex(  # and not as a name, such as `Node.js` or `Socket.IO`
    r"(?i)\.(?:mdx?|html?|pdf|png|jpe?g|gif|svg|webp|txt|docx?|xlsx?|pptx?|csv|zip|mp[34]|ipynb)(?:#\S*)?\Z"
)
_AFTER_A_FILE = regex(rf"{FILE_ENDING} ")
_AUTOLINK = regex(r"<([A-Za-z][A-Za-z0-9+.-]{1,31}:[^\x00-\x20<>]*+)>")
_TAG = regex(
    r"""(?x) <(?P<name>[A-Za-z][A-Za-z0-9-]*+)
    (?: \s++ [A-Za-z_:][\w.:-]*+ (?: \s*+=\s*+ (?: "[^"]*+" | '[^']*+' | [^\s"'=<>`]++ ) )? )*+ \s*+ /?>"""
)
_JSX_TAG = regex(
    rf"""(?x) <(?P<name>[A-Za-z][\w.:-]*+)
    (?: \s++ (?: [A-Za-z_:][\w.:-]*+ (?: \s*+=\s*+ (?: "[^"]*+" | '[^']*+' | {markup.EXPRESSION} ) )?
               | {markup.EXPRESSION} ) )*+ \s*+ /?>"""
)
_SAMPLE_TAG = regex(r"(?i)<(?P<closes>/)?(?:code|samp|tt|kbd)[\s>]")
_LONGEST_LABEL = 300  # that is compared with its target


class Scanner:
    def __init__(self, text: str, labels: Container[str], *, is_mdx: bool) -> None:
        self.text, self._labels, self._is_mdx = text, labels, is_mdx
        self._sign, self._tag = (_SIGN_IN_MDX, _JSX_TAG) if is_mdx else (_SIGN, _TAG)
        self._braces = 0  # that are open in MDX. JavaScript goes on past an empty line.
        self._comment_end = 0

    def definition(self, start: int, end: int) -> list[Link]:
        definition = _DEFINITION.match(self.text, start, end)
        return [*_destination(self.text, definition)] if definition else self.inline(start, end)

    def inline(self, start: int, end: int) -> list[Link]:
        """In text order, slips among them."""
        if not self._sign.search(self.text, start, end):
            return []
        self._end, self._done = end, start
        self._links: list[Link] = []
        self._opened: list[int] = []
        self._taken: list[slips.Taken] = []  # all that is understood, and can't be a part of a slip's marks
        self._ticks = _runs_of_ticks(self.text, start, end)
        self._last_comment_end = self.text.rfind("-->", start, end)
        self._is_suspect = self._is_sample = False
        at, was_in_code = max(start, self._comment_end), self._braces > 0
        while sign := self._sign.search(self.text, at, end):
            found = len(self._links)
            at = self._after(sign)
            if self._braces:
                self._links[found:] = [link._replace(doubt="code") for link in self._links[found:]]
        if (self._is_suspect or self._opened) and not was_in_code:
            self._links += slips.find(self.text, start, end, self._taken)
            self._links.sort(key=attrgetter("start"))
        return self._links

    def _after(self, sign: re.Match[str]) -> int:
        """Takes what starts with this sign, and gives where to go on."""
        mark, (start, at) = sign[0], sign.span()
        if mark == "[":
            self._opened.append(start)
        elif mark == "]":
            return self._closing(at)
        elif mark[0] == "`":
            same = self._ticks.get(len(mark), [])
            if (closing := bisect_right(same, start)) < len(same):
                return self._take(start, same[closing] + len(mark))
        elif mark == "<":
            return self._angle(start)
        elif mark in "{}":
            return self._brace(start)
        elif mark[0] == "\\":
            self._taken.append(slips.Taken(start, at, slips.ESCAPE))
        elif (first := starts.start_of(self.text, sign, self._done)) is not None:
            return max(at, self._bare(first))
        return at

    def _take(self, start: int, end: int, filler: str = slips.WORDS) -> int:
        while self._taken and self._taken[-1].start >= start:
            self._taken.pop()
        self._taken.append(slips.Taken(start, end, filler))
        self._done = end
        return end

    def _closing(self, at: int) -> int:
        text = self.text
        if not self._opened:
            self._is_suspect = True
            return at
        start = self._opened.pop()
        is_image = text.endswith("!", 0, start)
        is_index = (
            text[start - 1 : start].isalnum() and text[start - 1].isascii()
        )  # as in `Option[T](a b.txt)`
        if inline := _INLINE.match(text, at, self._end) or (not is_index and _spoiled(text, at, self._end)):
            label = "" if is_image or at - start > _LONGEST_LABEL else text[start + 1 : at - 1]
            links = [link._replace(label=label.strip("*_` ")) for link in _destination(text, inline)]
            end = inline.end()
            if inline.re.pattern == _SPOILED.pattern:
                links = list(map(_as_spoiled, links))
            odd = [slip for link in links for slip in slips.in_a_link(text, start, end, link)]
            self._links += odd + links
            self._is_suspect |= bool(odd) or text.startswith((")", "]"), end)
        elif not (end := self._reference(start, at)):
            self._is_suspect = True
            return at
        return self._take(start - is_image, end, slips.WORDS if is_image else slips.LINK)

    def _reference(self, start: int, at: int) -> int:
        """Its end, if it is one. A link in the label by which it is looked up is a key, and no link."""
        second = _REFERENCE.match(self.text, at, self._end) if self._labels else None
        if second and normalizeReference(second[1]) in self._labels:
            return second.end()
        own = _REFERENCE.fullmatch(self.text, start, at) if self._labels else None
        if not own or normalizeReference(own[1]) not in self._labels:
            return 0
        while self._links and self._links[-1].start > start:
            self._links.pop()
        return at + 2 * self.text.startswith("[]", at)

    def _angle(self, start: int) -> int:
        text, end = self.text, self._end
        if autolink := _AUTOLINK.match(text, start, end):
            self._links.append(Link(*autolink.span(1), autolink[1], (plain.ENCLOSED,)))
            return self._take(start, autolink.end(), slips.LINK)
        if sample := _SAMPLE_TAG.match(text, start, end):
            self._is_sample = not sample["closes"]
        if tag := self._tag.match(text, start, end):
            self._links += markup.tag(text, tag.end("name"), end, tag["name"]).links
            return self._take(start, tag.end())
        if text.startswith("<!--", start) and start < self._last_comment_end:
            return self._take(start, text.find("-->", start) + 3)
        return start + 1

    def _brace(self, start: int) -> int:
        self._braces = max(self._braces + (1 if self.text[start] == "{" else -1), 0)
        if self.text.startswith("{/*", start):
            closing = self.text.find("*/", start + 3)
            self._comment_end = len(self.text) if closing < 0 else closing + 2
            return self._take(start, min(self._comment_end, self._end))
        return start + 1

    def _bare(self, start: int) -> int:
        link = _bare(self.text, start, self._end)
        is_label = self._opened and self.text.startswith(("](", "]["), link.end)
        if not is_label and not self._is_sample:
            self._links.append(link)
        self._is_suspect |= self.text.endswith(")(", 0, start)
        self._done = link.end
        return link.end


def _destination(text: str, match: re.Match[str]) -> Iterator[Link]:
    if match.lastgroup == "enclosed" and match["enclosed"]:
        # The renderer encodes a space.
        yield target(text, *match.span("enclosed"), spelling.ENCLOSED, ("raw-space",))
    elif match["bare"] and not match["bare"].startswith(("data:", "javascript:")):
        yield target(text, *match.span("bare"), spelling.IN_BRACKETS)


def _spoiled(text: str, at: int, end: int) -> re.Match[str] | None:
    spoiled = _SPOILED.match(text, at, end)
    return spoiled if spoiled and _WAS_MEANT.match(spoiled["bare"]) else None


def _as_spoiled(link: Link) -> Link:
    """In one file's name or a search, a space is meant. Elsewhere a title without quotes may follow it."""
    url = link.url
    if "?" in (first := url.partition(" ")[0]):
        name = re.split("[?&;]", first)[-1].partition("=")[0]
        is_meant = name.lower() in SEARCHES or "&" in url[len(first) :]
    else:
        is_meant = bool(_ENDS_AS_A_FILE.search(url) and not _AFTER_A_FILE.search(url))
    is_meant = is_meant and not re.search("[,;:.!?] ", url)  # Repair would take the rest for a sentence.
    return link._replace(is_spoiled=True, forgiven=() if is_meant else ("raw-space",))


def _bare(text: str, start: int, stop: int) -> Link:
    """GitHub leaves out marks of emphasis at its end, whether or not any were opened."""
    found = ends.link_at(text, start, stop)
    raw = text[start : found.end]
    if raw.endswith(tuple(EMPHASIS)):
        raw = ends.without_tail(raw.rstrip(EMPHASIS))
        found = ends.link_at(text, start, start + len(raw))

    def close(link: str) -> str:
        link = ends.closed_in(text, start, found.end, link)
        return link[:-1] + encode(link[-1], "all") if link.endswith(tuple(EMPHASIS)) else link

    return plain.as_link(found, spelling.IN_PROSE.free(raw), replace(spelling.IN_PROSE, close=close))


def _runs_of_ticks(text: str, start: int, end: int) -> dict[int, list[int]]:
    """Where each length of run starts. A code span ends at the next run of its own length."""
    runs: dict[int, list[int]] = {}
    for run in re.compile("`+").finditer(text, start, end) if text.find("`", start, end) >= 0 else ():
        runs.setdefault(len(run[0]), []).append(run.start())
    return runs
