"""Links in prose and in commands. Nothing marks where one ends, so its surroundings decide."""

import re
from collections.abc import Iterator
from itertools import accumulate

from urlchips.codec.encoding import encode
from urlchips.texts import entities, strings
from urlchips.texts.escaping import Escaping
from urlchips.texts.link import Link
from urlchips.url.scan.extent import WRAPPED, without_tail

SIGN = (
    r":(?:\\?/){2}|www\.|WWW\.|mailto:|MAILTO:"  # Each starts with a plain character, which is quick to find.
)
_SIGN = re.compile(SIGN)
_SCHEME = re.compile(r"(?i)[a-z][a-z0-9]{1,20}(?:[+-][a-z0-9]{1,12})?\Z")
_WEB = re.compile(r"(?i)(?<![+-])h(?:tt|xx)ps?\Z")
_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_ENDS = r'\s\x00-\x1f\x7f<>"`“”„‟‚‘«»‹›—…｜。，、！？；：（）「」『』【】《》〈〉'
_BODY = re.compile(
    rf"""(?x)(?:
        [^{_ENDS}\\{{,;]++
      | \{{\{{ [^{{}}\n]{{1,200}} \}}\}} | \{{% [^{{}}\n]{{1,200}} %\}} | \{{   # placeholders hold spaces
      | (?<=[=/:@]) < [A-Za-z][\w-]{{1,40}} > (?![^<\n]{{0,200}}</) (?<!<br>)   # and angle brackets
      | \\ (?: [^\w\s"'\\] | _ | u[0-9A-Fa-f]{{4}} )                            # but not `\n` in a string
      | [,;] (?!https?://)
    )*+"""
)
_HAS_HOST = re.compile(r"(?i)(?:mailto:|www\.|[^:]*:(?:\\?/){2}/?(?::(?=\S+@))?)[^\s/.,;:?#)\]}'*]")
_BRACKET = re.compile(r"[][(){}]")
_OPENERS = {")": "(", "]": "[", "}": "{"}
_WORDS_AFTER = re.compile(rf"(?<=[A-Za-z0-9])[{_CJK}]")
_IN_ATTRIBUTE = re.compile(r"(?i)\b(?:href|src|action|content|url)=\\?[\"']\Z")
_COMMAND = re.compile(
    r"[ \t]*(?:[$%>] +)?(?:sudo +)?(?:curl|wget|https?|xh|git|pip3?|open|xdg-open|Invoke-\w+|--?[\w-]+) "
)
_UP_TO = {
    "'": re.compile(r"(?:[^\n'\\]|'\\''|\\'(?=[\w%&])|\\(?!'))++(?=')"),
    '"': re.compile(r'[^\n"]++(?<!\\)(?=")'),
}
_FARTHEST = 500  # characters before a link, in which to look for its line's start
_FOR_CMD = re.compile(r'(?:[^\n"^]|\^[^\n"])++(?=\^")')
_PATTERN = re.compile(r"\\[.(\[]")  # a regular expression
_JOINED = re.compile(r"""["'] ?[+.&]""")  # A program adds the value.
_STAND_IN = re.compile(r"(?i)\w+://(?:[\w.-]+:port\b|\[[a-z][\w-]*[g-z][\w-]*\])")
_PASSWORD = re.compile(r"[\w+.-]+://[\w.%-]*:[^\s/@\"']{1,200}@(?=[\w\[])")  # It may hold anything.
_AFTERTHOUGHT = re.compile(r"\[\^|[\u2600-\u27bf\U0001f000-\U0001faff]+\ufe0f?\Z|\.\.\.(?=[^\W\d_]+\Z)")


def end_of(text: str, start: int, stop: int) -> int:
    """It looks ever further, as thousands of links may follow with no space between them."""
    reach = 2 * _FARTHEST
    while start + reach < stop:
        if (end := _end_within(text, start, start + reach)) < start + reach // 2:
            return end
        reach *= 4
    return _end_within(text, start, stop)


def _end_within(text: str, start: int, stop: int) -> int:
    if password := _PASSWORD.match(text, start, stop):
        start = password.end()
    body = _BODY.match(text, start, stop)
    assert body, "the pattern matches anywhere"
    link, before = body[0], text[start - 1 : start]
    if before == "'":
        link = re.split(r"'(?!\w)", link, maxsplit=1)[0]
    elif before == "<":
        link = link.partition("|")[0]  # Slack's label
    elif before in ("*", "|", "~"):
        link = link.partition(before)[0]
    # A footnote, an emoji or a sentence's dots would go with a last parameter. In a path they may belong.
    if (tail := _AFTERTHOUGHT.search(link[-100:])) and (
        tail[0] == "[^" or "=" in tail.string[: max(tail.start() - 1, 0)]
    ):
        link = link[: len(link) - len(tail.string) + tail.start()]
    if not link.isascii() and (words := _WORDS_AFTER.search(link)):
        # Chinese and Japanese put no space around a link. A host in Latin letters ends where they start.
        is_in_host = link.count("/", 0, words.start()) <= 2 and "." in link[: words.start()]
        if is_in_host or re.match(f"[{_CJK}：]", before):
            link = link[: words.start()]
    if _BRACKET.search(link):
        link = link[: _stray_closer(link, before)]
    is_enclosed = before + text[start + len(link) : start + len(link) + 1] == "<>"
    return start + len(link if is_enclosed or link[-1:].isalnum() else without_tail(link))


def _stray_closer(link: str, before: str) -> int:
    """The first bracket that closes something outside the link. Within a word, it is the link's own."""
    depths = dict.fromkeys(_OPENERS.values(), 0)
    for bracket in _BRACKET.finditer(link):
        opener = _OPENERS.get(bracket[0])
        if opener is None:
            depths[bracket[0]] += 1
        elif depths[opener]:
            depths[opener] -= 1
        elif opener == before or not re.match("[A-Za-z0-9_%&/=-]", link[bracket.end() : bracket.end() + 1]):
            return bracket.start()
    return len(link)


def closed(link: str, marks: str = "") -> str:
    """With whatever would end it early percent-encoded. Nor may it end in one of the `marks`."""
    for closer, opener in _OPENERS.items():
        depths = [*accumulate(1 if char == opener else -1 for char in link if char in (opener, closer))]
        if depths and (depths[-1] or min(depths) < 0):
            link = link.replace(opener, encode(opener, "all")).replace(closer, encode(closer, "all"))
    link = re.sub("[,;](?=https?://)", lambda mark: encode(mark[0], "all"), link)
    if link.endswith(("?", "#")):
        return link
    is_cut = without_tail(link) != link or link[-1:] in marks
    return link[:-1] + encode(link[-1:], "all") if is_cut else link


# A text may be pasted into a shell, where `$` and quotes would let a link run a command.
UNWRITABLE = re.compile(rf"[{_ENDS}'$\\|]")
BARE = Escaping(unwritable=UNWRITABLE, close=closed)
ENCLOSED = Escaping(unwritable=UNWRITABLE)
_IN_LINES = Escaping(re.compile(r"\r?\n"), lambda _: "", unwritable=UNWRITABLE)
_BACKSLASHED = re.compile(r"\\[^\w\s]|\\_")
_LATEX = Escaping(_BACKSLASHED, strings.meaning, unwritable=re.compile(rf"[{_ENDS}\\{{}}]"))
_SHELL_STRING = Escaping(re.compile(r"'\\''|\\'|[\\`]\$"), lambda escape: escape[-1], unwritable=UNWRITABLE)
_CARETS = Escaping(
    re.compile(r"\^."),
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


def start_of(text: str, sign: re.Match[str], first: int) -> int | None:
    """Where the link starts that has this `SIGN`, if there is one. It doesn't start before `first`."""
    at = sign.start()
    if sign[0][0] != ":":
        return None if at > first and re.match(r"[A-Za-z0-9_.@/-]", text[at - 1]) else at
    reach = max(first, at - 31)
    scheme = _WEB.search(text, max(first, at - 5), at) or _SCHEME.search(text, reach, at)
    return scheme.start() if scheme else None


def is_link(url: str) -> bool:
    return bool(_HAS_HOST.match(url))


def find(text: str) -> Iterator[Link]:
    done = at = 0
    while sign := _SIGN.search(text, at):
        at, start = sign.end(), start_of(text, sign, done)
        if start is None:
            continue
        end, escaping = _in_its_place(text, start)
        url = escaping.free(text[start:end])
        is_pattern = "\\" in url and (_PATTERN.search(url) or text[start - 1 : start] in ("/", "^"))
        if is_link(url) and not is_pattern:
            is_stem = url.endswith("=") and _JOINED.match(text, end)
            yield Link(start, end, url, (escaping,), False, forgiven(url), "code" if is_stem else "")
        done = at = max(at, end) if is_link(url) else at


def forgiven(url: str) -> tuple[str, ...]:
    """People write `www.example.com` and `http://host:port`, and a format string has `%%` for `%`."""
    return (
        "no-scheme",
        *(("stray-percent", "invalid-bytes") if "%%" in url else ()),
        *(("browser-rejects", "unescaped-password") if _STAND_IN.match(url) else ()),
    )


def _in_its_place(text: str, start: int) -> tuple[int, Escaping]:
    """Scraps of other formats turn up in any text, and what is right in them is no damage."""
    line = text[max(start - _FARTHEST, 0) : start].rpartition("\n")[2]
    before, end = line[-1:], end_of(text, start, len(text))
    is_command = _COMMAND.match(line)
    if before in ("'", '"'):
        if is_command and line.endswith('^"') and (quoted := _FOR_CMD.match(text, start)):
            return quoted.end(), _CARETS
        is_attribute = _IN_ATTRIBUTE.search(line[-10:]) and "<" in line
        # Only there is a space surely the link's own, and not a quoted sentence's.
        if (is_attribute or is_command) and (quoted := _UP_TO[before].match(text, start)):
            return quoted.end(), entities.QUOTED if is_attribute else _SHELL_STRING
        if is_attribute:
            return end, entities.QUOTED
        if before == '"' and re.search(r"\\[/u]", text[start:end]):
            return end, strings.JSON
    elif before == "<" and (wrapped := WRAPPED.match(text, start, start + 8000)):
        return wrapped.end(), _IN_LINES
    elif before == "<":
        return end, ENCLOSED
    elif before == ">" and text.startswith("</", end):
        return end, entities.QUOTED
    elif line.endswith(("\\url{", "\\href{")):
        return end, _LATEX
    elif is_command and line.count("'") % 2 == line.count('"') % 2 == 0:
        return end, _SHELL_WORD
    return end, BARE
