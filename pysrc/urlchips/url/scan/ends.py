"""Where a link ends in a text, and whether that end is sure. `marks` has the signs that it goes by."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from urlchips.codec.decoding import decode
from urlchips.codec.encoding import encode
from urlchips.codec.sets import compiled
from urlchips.url.parts import trimmed
from urlchips.url.scan.marks import (
    BRACKETS,
    CJK,
    CLOSERS,
    FRAME_ESCAPES,
    JOINTS,
    LABELS,
    MARKS,
    NAME,
    PAIRS,
    QUOTES,
    SENTENCE,
    UNWRITABLE,
    VALUE_WITH_A_SPACE,
)

# What a link stands in, where that isn't plain prose. Each has its own way of writing it.
Frame = Literal["", "angles", "lines", "attribute", "element", "shell-string", "carets", "shell-word"]
# Why a link may end: at the close of what was opened before it, at another link, or at any other mark.
Ending = Literal["closer", "next", "mark"]

_NEARBY = 500  # characters of a link's line that are looked at
_ORDINARY = (
    r"(?:[a-gi-zA-Z0-9/.?#:+@]++|[=-](?![=>])|h(?!ttp|xxp)|_++(?=[A-Za-z0-9])|&(?![nglq&])|%[0-9A-F]{2})*+"
)
_PASSWORD = r"[\w+.-]+://[\w.%-]*:[^\s/@\"']{1,200}@(?=[\w\[])"  # It may hold anything.
_WORD = r'[^\s<>"=&?/]'
_MORE_PARAMETERS = rf"{_WORD}{{0,200}}+[?&](?:amp;)?{NAME}"
_WORDS_AND_MORE_PARAMETERS = rf"(?: {_WORD}{{1,80}}+){{1,8}}&(?![A-Z]=)(?:amp;)?{NAME}"
_ONE_WORD_TRACKER = r"(?:utm_source|utm_medium|clid)=[^&=]*\Z"  # Amid words, a space ends it.
_PARAMETERS_WITHOUT_A_QUERY = rf"[^\s=&?]{{0,200}}+&{NAME}"
# A value runs to the next `&` or `#`, whatever slashes it holds. A glued `R&D` or `!#tag` starts nothing.
_LAST_PIECE = rf"(?s).*[?&;/#](?P<name>{NAME})(?=[^&#]*+(?:&[A-Z]|(?<=[.,;:!?])#\w+)?\Z)|.*[/?&#]"
_GLUED_LINK = r"=[\w.%-]{1,200}?(?=[^\w\s=%]{1,3}(?:https?://|www\.))"  # to a value, by any sign
_PROGRAM = r"curl|wget|yt-dlp|https?|xh|git|pip3?|open|xdg-open|Invoke-\w+"
_COMMAND = rf"[ \t]*(?:[$%>] +)?(?:sudo +)?(?:{_PROGRAM}|--?\w[\w-]*) "
_COMMAND_AMID_WORDS = rf"(?:[$%>:#] +(?:sudo +)?(?:{_PROGRAM})|\b(?:curl|wget|yt-dlp)) "
_ESCAPED_FOR_A_SHELL = r"[^\s\\]{0,2000}+\\[?=&;#(]"
_ATTRIBUTE = r"(?i)\b(?:href|src|action|content|url)=\\?[\"']\Z"
_UP_TO = {
    "'": r"(?:[^\n'\\]|'\\''|\\'(?=[\w%&])|\\(?!'))++(?=')",
    '"': r'[^\n"]++(?<!\\)(?=")',
    '^"': r'(?:[^\n"^]|\^[^\n"])++(?=\^")',
    "<": r"[^\s<>]+(?:\r?\n[^\s<>]+)+(?=>)",  # They keep a link together across lines (RFC 3986, appendix C).
}
_MARK = "|".join(f"(?P<{role}>{'|'.join(patterns)})" for role, patterns in MARKS.items())
_JOINT = "|".join(f"({joint.pattern})" for joint in JOINTS)


class Found(NamedTuple):
    start: int
    end: int
    doubt: int | None = None  # where words that aren't the link's may begin, if its end isn't sure
    frame: Frame = ""


def link_at(text: str, start: int, stop: int | None = None, *, resume: int = 0) -> Found:
    """The link that starts there. With `resume`, the caller knows that it reaches at least that far."""
    stop, line = len(text) if stop is None else stop, line_before(text, start)
    frame, framed = _frame(text, start, stop, line)
    if framed:
        return Found(start, framed, framed if text.startswith('="$', framed - 1) else None, frame)
    password = compiled(_PASSWORD).match(text, start, stop)
    at = max(resume, password.end() if password else start)
    end = next(endings(text, start, at, stop), (stop,))[0]
    is_enclosed = PAIRS.get(line[-1:]) == text[end : end + 1]
    if is_enclosed and line[-1] == "<":
        return Found(start, end, None, frame)
    end = at + len(without_tail(text[at:end])) if not _ends_as_its_own(text, at, end) else end
    if frame == "shell-word" and not text.endswith("\\&", at, end):
        end = at + len(text[at:end].rstrip("&"))
    if is_enclosed and line[-1] in QUOTES:
        return Found(start, end, None, frame)
    frame = "element" if line.endswith(">") and text.startswith("</", end) else frame
    after = "" if is_enclosed else text[end : min(end + _NEARBY, stop)].partition("\n")[0]
    if frame == "angles" and ">" in after:  # Up to there, it is on its own.
        line, after = "", after.partition(">")[0]
    return Found(start, *_in_last_piece(text, start, end, "" if is_enclosed else line, after), frame)


def word_end(text: str, at: int, stop: int) -> int:
    """Where a link ends that is known to reach `at`, if all that may be its own is."""
    end = next(endings(text, at, at, stop), (stop,))[0]
    return at + len(without_tail(text[at:end]))


def line_before(text: str, at: int) -> str:
    return text[max(at - _NEARBY, 0) : at].rpartition("\n")[2]


def _frame(text: str, start: int, stop: int, line: str) -> tuple[Frame, int]:
    """Where only its closing mark ends the link, also that place. A quoted sentence is no such frame."""

    def closing(opener: str) -> int:
        last = min(stop, start + 8000) if opener == "<" else stop
        inside = compiled(_UP_TO[opener]).match(text, start, last)
        return inside.end() if inside else 0

    before, is_command = line[-1:], _is_command(text, start, line)
    if before == "<":
        return ("lines", end) if (end := closing("<")) else ("angles", 0)
    if before not in ("'", '"'):
        is_unquoted = is_command and line.count("'") % 2 == line.count('"') % 2 == 0
        return "shell-word" if is_unquoted else "", 0
    if is_command and line.endswith('^"') and (end := closing('^"')):
        return "carets", end
    if "<" in line and compiled(_ATTRIBUTE).search(line[-10:]):
        return "attribute", closing(before)
    return ("shell-string", end) if is_command and (end := closing(before)) else ("", 0)


def _is_command(text: str, start: int, line: str) -> bool:
    """Unlike `curl fails on … for me`, which has three words and nothing else."""
    is_escaped = compiled(_ESCAPED_FOR_A_SHELL).match(text, start)
    if is_escaped and compiled(_COMMAND_AMID_WORDS).search(line):
        return True
    if not compiled(_COMMAND).match(line):
        return text.endswith((" \\\n", " \\\r\n"), 0, start - len(line))
    others = line.split()[1:] + text[start : start + _NEARBY].partition("\n")[0].split()[1:]
    return len(others) < 3 or not all(word.strip(SENTENCE).isalpha() for word in others)


def endings(text: str, start: int, at: int, stop: int) -> Iterator[tuple[int, Ending]]:
    """Each place from `at` on where the link that starts at `start` would end. In prose, the first counts."""
    skip, depth, first = compiled(_ORDINARY).match, 0, at
    closes_before = cache(lambda mark: _closes(mark, line_before(text, first)))
    while (ordinary := skip(text, at, stop)) and (here := ordinary.end()) < stop:
        mark = compiled(_MARK).match(text, here, stop)
        role, at = (mark.lastgroup, mark.end()) if mark else ("own", here + 1)
        if role == "last":
            yield at, "mark"
        elif role == "opens":
            depth += 1
        elif role == "closes" and depth:
            depth -= 1
        elif role == "own" or here == start or _goes_on(text, start, here, at, role):
            continue
        elif role == "next":
            yield here, "next"
        elif role in ("closes", "pairs", "pause", "stop") and closes_before(text[here]):
            yield here - (text[here - 1] == "\\"), "closer"
        elif _ends_by_itself(text, start, here, role):
            yield here, "mark"


def _closes(mark: str, line: str) -> bool:
    """Whether `line` has opened what this mark would close."""
    if mark == "|":  # a table's cell, or a label in a wiki or a chat
        return bool(re.search(r"\A\s*\||[|<\[][^\s|]*\Z", line)) and "?" not in line.rpartition("|")[0][-1:]
    if mark in QUOTES + "*_~=":
        same = re.escape(mark)
        left_open = rf"(?<![A-Za-z0-9/?&{same}]){same}++(?!\s)(?:[^{same}]|(?<=\w){same}\w)*+\Z"
        return bool(re.search(left_open, line))
    return any(line.count(opener) > line.count(mark) for opener in BRACKETS if BRACKETS[opener] == mark)


def _goes_on(text: str, start: int, here: int, after: int, role: str | None) -> bool:
    """Whether more parameters follow a mark, and show it to be inside the link."""
    if role in ("closes", "pairs"):
        more_of_a_list = r"(?:[\w,.-]*+\|?){0,20}+" if text[here] == "|" else ""
        return bool(compiled(f"{more_of_a_list}&{NAME}").match(text, after))
    if role == "next":
        more = compiled(_PARAMETERS_WITHOUT_A_QUERY).match(text, after)
    elif text[here] == " ":
        more = compiled(_WORDS_AND_MORE_PARAMETERS).match(text, here)
        if (
            more
            and line_before(text, start).strip()
            and compiled(_ONE_WORD_TRACKER).search(text[start:here][-200:])
        ):
            return False
    else:
        return (
            role != "stop"
            and not text[here].isspace()
            and bool(compiled(_MORE_PARAMETERS).match(text, after))
        )
    return bool(more) and text.rfind("=", start, here) > 0


def _ends_by_itself(text: str, start: int, here: int, role: str | None) -> bool:
    if role == "closes":
        is_in_a_word = compiled("[A-Za-z0-9_%&/=-]").match(text, here + 1)
        return not is_in_a_word and _spare(text[here], text[max(start, here - _NEARBY) : here + 1]) > 0
    if role == "script":
        host = text[start:here] if here - start < _NEARBY else ""
        is_in_host = "." in host and host.count("/") <= 2 and "=" not in host
        return is_in_host or bool(compiled(f"[{CJK}：]").match(text[start - 1 : start]))
    return role != "pairs"


def _ends_as_its_own(text: str, at: int, end: int) -> bool:
    if text.endswith("!", at, end):  # Adobe's ids are lists of fields, of which the last may be empty.
        return bool(compiled(r"=\w++(?:!++\w++){3}[\w!%+]*+\Z").search(text, max(at, end - _NEARBY), end))
    last = text.rfind("*", max(at, end - _NEARBY), end) if text[end - 1 : end] == "." else -1
    mark = compiled(_MARK).match(text, last, end) if last >= 0 else None
    is_plain_or_escaped = text[end - 1 : end].isalnum() or text.endswith("\\", at, end - 1)
    return is_plain_or_escaped or bool(mark and mark.lastgroup == "own" and mark.end() == end)


def without_tail(link: str) -> str:
    """Without a sentence's punctuation, and without closing marks that nothing in the link opened."""
    kept = link.rstrip(SENTENCE + CLOSERS)
    spare = {mark: _spare(mark, link) for mark in set(link[len(kept) :]).difference(SENTENCE)}
    end = len(link)
    while end > len(kept) and spare.get(link[end - 1], 1) > 0:
        end -= 1
        if link[end] in spare:
            spare[link[end]] -= 1
    return link[:end]


def _spare(closer: str, link: str) -> int:
    opener = next((opener for opener, other in BRACKETS.items() if other == closer), None)
    spare = link.count(closer) - link.count(opener) if opener else link.count(closer) % 2
    if closer not in ")]}":
        return spare
    plain = decode(link) if "%" in link else link  # It may have one half of a pair escaped.
    return min(spare, sum(map(plain.count, ")]}")) - sum(map(plain.count, "([{")))


def _in_last_piece(text: str, start: int, end: int, before: str, after: str) -> tuple[int, int | None]:
    """The link's end and its doubt, by the joints in its last value or segment. The rest is its line."""
    if glued := compiled(_GLUED_LINK).search(text, start, end):
        return end, glued.end()
    if after.startswith(("http", "hxxp")):  # as when a link is pasted twice
        return end, end
    piece = compiled(_LAST_PIECE).match(text, max(start, end - 4 * _NEARBY), end)
    at, name = (piece.end(), (piece["name"] or "").lower()) if piece else (max(start, end - _NEARBY), "")
    is_first = not compiled(r"[\w|]").search(before)
    is_alone, doubt = is_first and not compiled(r"\w").search(after), None
    for mark in compiled(_JOINT).finditer(text, at, end):
        joint = JOINTS[(mark.lastindex or 0) - 1]
        verdict = joint.alone if is_alone else joint.amid_words
        if verdict == "end" and name:
            return at + len(without_tail(text[at : mark.start()])), doubt
        if verdict != "own" and doubt is None:
            doubt = mark.start()
    if doubt is not None or not name:
        return end, doubt
    is_quoted = at == end and after[:1] in ('"', "<", "“", "„", "«", "「")
    if is_quoted or (text.startswith(("[", "("), at) and _spare(PAIRS[text[at]], text[at:end]) < 0):
        return end, end
    if is_alone and (after.strip() == ".." or (after.strip() == "." and text.count(".", at, end) > 1)):
        return end, end  # Base64 may be padded with dots, and a list's last field may be empty.
    return _campaign_tag_end(text[at:end], end, name, after) if is_first and "utm_" in name else (end, None)


def _campaign_tag_end(value: str, end: int, name: str, after: str) -> tuple[int, int | None]:
    """People write these values. At a line's start, what follows may be the rest of one."""
    if compiled(rf"(?i:{VALUE_WITH_A_SPACE})\s*\Z").search(name + value + after) and len(after.split()) == 1:
        return end + len(after.rstrip()), None
    is_label, is_title = name[:-1] in LABELS, value[:1].isupper()
    title_goes_on = is_title and compiled(r"(?: (?![a-zß-ÿ])\S+){1,6}\s*").fullmatch(after)
    is_little = compiled(r"(?: [\w-]+){1,2}(?:!|#[\w-]+)?\s*").fullmatch(after)
    is_exclaimed = is_label and is_title and after.strip() in ("!", "?", ".")
    is_phrase = is_little and (
        is_label or is_title or (len(value) > 2 and value.isalpha() and after.islower())
    )
    return end, end if title_goes_on or is_exclaimed or is_phrase else None


def doubt_in(link: str) -> int:
    """For a link whose end was found not to be sure, and that may have changed since."""
    end, doubt = _in_last_piece(link, 0, len(link), "words", "")
    return end if doubt is None else doubt


def closed_in(text: str, start: int, end: int, link: str) -> str:
    """`link`, for that place in `text`, with whatever would end it early there percent-encoded."""
    before, after = line_before(text, start), text[end : end + _NEARBY]
    if not (before + after).strip() and (start, end) == trimmed(text):
        return link
    for _ in range(20):
        length = link_at(before + link + after, len(before)).end - len(before)
        takes_a_closer_in = length > len(link) and after.lstrip(SENTENCE)[:1] in (")", "]", "}")
        if takes_a_closer_in and (bracket := re.search(r"[(\[{][^(\[{]*\Z", link)):
            length = bracket.start()
        elif length >= len(link) or link[length] == " " or not link[length:].strip("?#"):
            return link
        link = link[:length] + encode(link[length], "all") + link[length + 1 :]
    return link[:length] + encode(link[length:], "all")


def written_in(text: str, start: int, end: int, link: str) -> str:
    """Another `link` for that place in `text`, which then still reads as one link."""
    link = compiled(UNWRITABLE).sub(lambda mark: encode(mark[0], "all"), link)
    frame = link_at(text, start).frame
    return (
        re.sub(*FRAME_ESCAPES[frame], link) if frame in FRAME_ESCAPES else closed_in(text, start, end, link)
    )
