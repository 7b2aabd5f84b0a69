"""Which part of a pasted text is the link: it may come in brackets, in a sentence or in a command.

Someone who pastes a link with a space in it means all of it. So where the text starts with the link, what
follows the scanner's end counts as the link's, unless it reads like something else.
"""

import re
from typing import Literal, NamedTuple

from urlchips.codec.sets import compiled
from urlchips.patterns import regex
from urlchips.url import placeholders
from urlchips.url.parts import Url, split, trimmed
from urlchips.url.scan.ends import link_at, without_tail
from urlchips.url.scan.likeness import FILE_ENDING, Likeness, has_usual_ending, likeness
from urlchips.url.scan.marks import NAME, PAIRS, SEARCHES
from urlchips.url.scan.starts import starts
from urlchips.url.scan.typos import typo_at

# "perhaps" is for words after a link that could also be the end of a file name or of a search.
Around = Literal["", "marks", "text", "perhaps"]

_SPACE = regex(r"\s")
_MARKDOWN = r"""(?x)
    !? \[ [^\n]*? \] \( \s* <?
    (?P<link> (?: [^\s<>] | (?<=\S) [ ] (?![ "']) )+? )
    >? (?: \s+ ["'] [^\n]* ["'] )? \)
"""
_SLACK = r"<(?:URL:\s*)?(?P<link>[^<>|\s]+)(?:\|[^<>]*)?>"
# A request line, a line of robots.txt, a rule for a redirect.
_PATH_IN_A_LINE = r"(?:[A-Z][A-Za-z-]+:|[A-Z]{3,7})\s+(?P<link>/\S*)|(?P<first>/\S*)\s+(?:/|HTTP/)"
# What stands before an inner link, and is no text around it.
_OUTER_START = r"""(?x)
      (?i: data | javascript | mailto | sms | tel | magnet ) :
    | [^\s"'<(\[]* (?: // | \w\.\w+ / | [?&] [\w.-]* = ) | \.{0,2} / \S* \Z
    | (?! link: | url: ) [a-z0-9+.:-]* \Z                       # `view-source:`
    | (?! [A-Z_]+ = ) \w [\w.\[\]-]* = \Z                       # `next=`, unlike a shell's variable
"""
_CONTENT = r"(?i)(?:data|javascript|sms|tel|jdbc|odbc):|file:[/\\]*[a-z]:\\|[\w ]+=[^&;]*;"
_COMMAND = r"\s+(?:--?[A-Za-z]|[|>\\]\s|&&|HTTP/[0-9]|->|=>|→|\#\s)"
_COMPLETE = rf"""(?x)
      [^/]* // [^/?\#]* | .* / | [^?\#]* {FILE_ENDING}
    | [^?\#]* [?\#] .* [=/] [\w-]* [0-9] [\w-]*                 # an id
"""
# Values whose own syntax has spaces: a date with its time, and an expression as in OData, SQL or JQL.
_VALUE_GOES_ON = r"""(?ix)
      = [0-9]{4}-[0-9]{2}-[0-9]{2} \n [ ] [0-9]{1,2} : [0-9]{2} \S* \Z
    | [?&] (?: \$ | %24 )? (?: filter | orderby | order | sort | where | jql ) = [^&\n]* \n [ ]
      (?: (?: eq | ne | gt | ge | lt | le | like | != | [=<>]=? ) [ ] \S | in [ ] \( | (?: asc | desc ) \b )
"""
_LINK_SYNTAX = rf"%[0-9A-Fa-f]{{2}}|[?&]{NAME}"
_LIKE_A_LINK = rf"{_LINK_SYNTAX}|[^\s\d][/#]|{FILE_ENDING}\Z"


class Extent(NamedTuple):
    start: int
    end: int
    around: Around = ""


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
        return Extent(start, end)
    text = placeholders.masked(text)
    if typo := typo_at(text, start):  # A space in `https: //` sets no words apart.
        head = "http://".ljust(typo.end - start, "w")[start - typo.end :]
        return _from_the_start(text[:start] + head + text[typo.end :], start, end)
    first = next(starts(text, start), None)
    if first is None and (path := compiled(_PATH_IN_A_LINE).match(text, start, end)):
        return Extent(*path.span(path.lastgroup or 0), "text")
    if first and _is_scheme_cut_in_two(text[start : first + len("ttps://")], first - start):
        return Extent(start, end)
    if first is None or compiled(_OUTER_START).match(text, start, first):
        return _from_the_start(text, start, end)
    return _enclosed(text, start, end) or Extent(first, link_at(text, first).end, "text")


def is_one_link(text: str) -> bool:
    """For an input that may as well be a message: after a space, only what looks like more of it counts."""
    words = text.split(maxsplit=20)
    cells = text.strip().replace("\t", "\n").splitlines()
    if len(cells) != 1 or len(words) > 20 or extent(text).around:
        return False
    if next(starts(words[0], link_at(words[0], 0).end), None) is not None:  # A second one is glued to it.
        return False
    if len(words) > 1 and not _is_more_of_it(words):
        return False
    is_encoded = text.lstrip().lower().startswith(("http%", "https%"))
    return is_encoded or likeness(text) >= Likeness.HOST


def _is_more_of_it(words: list[str]) -> bool:
    """Whether the words after the first look like the rest of its link."""
    rest = " ".join(words[1:])
    if has_usual_ending(re.split("[/?]", words[-1])[0]) or next(starts(rest), None) is not None:
        return False
    is_file_name = compiled(rf"[^?#/]*+/[^?#]*{FILE_ENDING}").fullmatch(" ".join(words).rpartition("//")[2])
    return bool(is_file_name or compiled(_LINK_SYNTAX).search(words[-1]))


def _is_scheme_cut_in_two(head: str, second_half: int) -> bool:
    is_cut = 1 < second_half < len("https:") and not head[second_half - 1].isprintable()
    return is_cut and (head[: second_half - 1] + head[second_half:]).startswith(("http://", "https://"))


def _enclosed(text: str, start: int, end: int) -> Extent | None:
    def is_link(at: int) -> bool:
        return next(starts(text, at), None) == at

    if end - start < 20_000 and text.count("](", start, end) <= 1:
        for form in (_MARKDOWN, _SLACK):
            match = compiled(form).fullmatch(text, start, end)
            if match and is_link(match.start("link")):
                return Extent(*match.span("link"), "marks")
    opener, inside = text[start], text[start + 1 : end - 1]
    if PAIRS.get(opener) != text[end - 1] or not is_link(start + 1):
        return None
    is_one = opener not in inside and text[end - 1] not in inside
    if (is_one or (opener == "(" and without_tail(inside) == inside)) and not extent(inside).around:
        return Extent(start + 1, end - 1, "marks")
    return None


def _from_the_start(text: str, start: int, end: int) -> Extent:
    whole = Extent(start, end)
    if not _SPACE.search(text, start, end) or not likeness(text) or _is_content(text, start):
        return whole
    _, link_end, doubt, _ = link_at(text, start, end)
    space = _SPACE.search(text, link_end, end)
    is_one_line = "\n" not in text[link_end:end] and not any(starts(text, link_end))
    if not space or (doubt == space.start() and is_one_line):  # `=Spring Sale`
        return whole
    around = _what_follows(text[start : space.start()], text[space.start() : end])
    return Extent(start, link_end, around) if around else whole


def _is_content(text: str, start: int) -> bool:
    """Whether it is of a kind in which spaces are at home."""
    return bool(compiled(_CONTENT).match(text, start))


def _what_follows(link: str, rest: str) -> Around:
    """`rest` starts with white space. Nothing, if it is more of the link."""
    if link.endswith(("=", "//")):
        return ""
    words, is_search = rest.split(), _last_name(link) in SEARCHES
    if any(rest[at - 1].isspace() or rest[at - 1] in PAIRS for at in starts(rest)):
        return "perhaps" if is_search else "text"
    if is_search:
        return "perhaps" if len(words) > 2 and rest[-1] in ".!" else ""
    if compiled(_VALUE_GOES_ON).search(f"{link[-200:]}\n{rest[:200]}"):  # A line break marks the place.
        return ""
    if compiled(_COMMAND).match(rest):
        return "text"
    if compiled(_LIKE_A_LINK).search(words[-1]) and rest[-1] not in ".!?":
        return ""
    is_remark = compiled(r" [(\[][a-z]+[ )\]]").match(rest) and link.rpartition("/")[2].islower()
    is_aside = is_remark or ("=" in link and rest[0] == "\t")  # or the next cell
    is_wrapped = " " not in rest
    if is_aside or (not is_wrapped and compiled(_COMPLETE).fullmatch(without_tail(link)[-2000:])):
        return "perhaps"
    return "perhaps" if not is_wrapped and _is_sentence(link, words) and not _is_title(link, words) else ""


def _last_name(link: str) -> str:
    name, equals, _ = link[max(link.rfind("?"), link.rfind("&")) + 1 :].partition("=")
    return name.lower() if equals else ""


def _is_sentence(link: str, words: list[str]) -> bool:
    """In any language: it is long, ends like one, has a short word, or has capitals that the link lacks."""
    if len(words) != 2:
        return len(words) > 2
    has_short_word = any(len(word) <= 3 and word.islower() and word.isalpha() for word in words)
    has_new_capital = link.rpartition("/")[2].islower() and any(word.istitle() for word in words)
    return words[-1][-1] in ".!?" or has_short_word or has_new_capital


def _is_title(link: str, words: list[str]) -> bool:
    """`/Terms and Conditions`"""
    is_capital = compiled(r"[/=#][A-ZÄÖÜ][^/=#]*\Z").search(link[-200:])
    return bool(is_capital) and words[-1][0].isupper() and words[-1].isalpha()
