"""Links in Markdown, as CommonMark with GitHub's tables and bare links has them. Code holds none.

markdown-it-py finds the blocks, with their lines. It gives no places within a line, so those are found here.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference

from urlchips.codec.encoding import encode
from urlchips.texts import entities, markup, plain
from urlchips.texts.escaping import Escaping
from urlchips.texts.link import Link, target
from urlchips.url.scan import ends, starts
from urlchips.url.scan.marks import EMPHASIS

_PUNCTUATION = r"[!-/:-@\[-`{-~]"
_SIGN = re.compile(rf"{starts.SIGN}|\\{_PUNCTUATION}|`+|<|\[|\]")
_GAP = r"[ \t]*+(?:(?:\r\n?|\n)[ \t>]*+)?+"  # The next line may start with a quote's marks.
_TITLE = r""" "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)*+' | \((?:[^()\\]|\\.)*+\) """


def _balanced(depth: int) -> str:
    nested = rf"|\({_balanced(depth - 1)}\)" if depth else ""
    return rf"(?:[^\x00-\x20()\\]++|\\[!-~]?{nested})*+"


_DESTINATION = rf"{_GAP}(?:<(?P<enclosed>(?:[^<>\n\\]|\\.)*+)>|(?!<)(?P<bare>{_balanced(4)}))"
_INLINE = re.compile(rf"(?xs) \( {_DESTINATION} (?: (?=\s) {_GAP} (?:{_TITLE}) )? {_GAP} \)")
_DEFINITION = re.compile(rf"(?s)[^\[]*+\[(?!\^)(?:[^\]\\]|\\.)*+\]:{_DESTINATION}")
# A space keeps it from being a link at all, which is the commonest fault in Markdown.
_SPOILED = re.compile(r"""\((?P<bare>[^\s()<>"{][^\r\n()<>"]*+)(?<! )\)""")
_WAS_MEANT = re.compile(
    r"(?i)https?://[^']*\Z|[^'{:,]*\.(?:mdx?|html?|pdf|png|jpe?g|gif|svg|webp|txt)(?:#[\w-]+)?\Z"
)
_LABEL_AND_COLON = re.compile(r"(?s)\[(?:[^\[\]\\]++|\\.)*+\]:")
# The parser tries each rule on each line, several times. One whose sign the text lacks is left out.
_RULE_SIGNS = {
    "table": re.compile(r"-[ \t:]*(?:\||[\r\n]|\Z)"),
    "fence": re.compile("```|~~~"),
    "hr": re.compile(r"\*[ \t]*\*[ \t]*\*|-[ \t]*-[ \t]*-|_[ \t]*_[ \t]*_"),
    "lheading": re.compile(r"[=-][ \t]*(?:[\r\n]|\Z)"),
}
_AUTOLINK = re.compile(r"<([A-Za-z][A-Za-z0-9+.-]{1,31}:[^\x00-\x20<>]*+)>")
_TAG = re.compile(
    r"""(?x) <(?P<name>[A-Za-z][A-Za-z0-9-]*+)
    (?: \s++ [A-Za-z_:][\w.:-]*+ (?: \s*+=\s*+ (?: "[^"]*+" | '[^']*+' | [^\s"'=<>`]++ ) )? )*+ \s*+ /?>"""
)
_CELL = re.compile(r"(?:[^|\\]++|\\.?)++")
_ADMONITION = re.compile(r"[ \t]*(?:!!!|\?\?\?\+?|===) ")
_ESCAPE = re.compile(rf"\\{_PUNCTUATION}|{entities.REFERENCE};")


def _meaning(escape: str) -> str:
    return escape[1] if escape[0] == "\\" else entities.meaning(escape)


def _with_paired_brackets(written: str) -> str:
    if re.fullmatch(_balanced(4), written.replace(" ", "_")):
        return written
    return re.sub(r"\\.|[()]", lambda found: found[0] if found[0][0] == "\\" else "\\" + found[0], written)


# `&` is usually written as it is. Where that would make a reference, a backslash goes before the `;`.
def _spell(char: str) -> str:
    return "\\;" if char == ";" else char


_UNWRITABLE = re.compile(r"[\s\x00-\x1f\x7f<>\\|`\"]")
_IN_BRACKETS = Escaping(_ESCAPE, _meaning, _spell, _UNWRITABLE, _with_paired_brackets)
_ENCLOSED = Escaping(_ESCAPE, _meaning, _spell, _UNWRITABLE)
_IN_PROSE = Escaping(_ESCAPE, _meaning, _spell, re.compile(rf"{plain.UNWRITABLE.pattern}|[\[\]*]"))


@cache
def _parser(needless: tuple[str, ...]) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": 100}).enable("table")
    parser.core.ruler.enableOnly(["normalize", "block"])
    parser.block.ruler.at("reference", _reference)
    return parser.disable(needless)


def _reference(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """The library reads each label letter by letter, only to find that no colon follows."""
    is_possible = _LABEL_AND_COLON.match(state.src, state.bMarks[line] + state.tShift[line])
    return bool(is_possible) and reference(state, line, last, silent)


def find(text: str) -> Iterator[Link]:
    lines = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text)), len(text)]
    done, is_admonition = 0, False
    needless = tuple(rule for rule, sign in _RULE_SIGNS.items() if not sign.search(text))
    for token in _parser(needless).parse(text):
        if not token.map or token.map[0] < done:
            continue
        kind, start, end = token.type, lines[token.map[0]], lines[token.map[1]]
        if kind == "tr_open":
            for cell in _CELL.finditer(text, start, end):
                yield from _inline(text, *cell.span())
        elif kind == "html_block":
            yield from markup.find(text, start, end)
        elif kind == "definition" and (definition := _DEFINITION.match(text, start, end)):
            yield from _destination(text, definition)
        elif kind in ("inline", "definition") or (kind == "code_block" and is_admonition):
            # MkDocs indents an admonition's text, which CommonMark takes for code.
            is_admonition = kind == "inline" and bool(_ADMONITION.match(text, start, end))
            yield from _inline(text, start, end)
        else:
            continue
        done = token.map[1]


def _destination(text: str, match: re.Match[str]) -> Iterator[Link]:
    if match.lastgroup == "enclosed" and match["enclosed"]:
        yield target(text, *match.span("enclosed"), _ENCLOSED, ("raw-space",))  # The renderer encodes it.
    elif match["bare"] and not match["bare"].startswith(("data:", "javascript:")):
        yield target(text, *match.span("bare"), _IN_BRACKETS)


def _inline(text: str, at: int, end: int) -> Iterator[Link]:
    done, opened = at, 0
    ticks = _runs_of_ticks(text, at, end)
    last_comment_end = text.rfind("-->", at, end)
    while sign := _SIGN.search(text, at, end):
        mark, start, at = sign[0][0], *sign.span()
        if sign[0] == "[":
            opened += 1
        elif mark == "]":
            if opened and (inline := _inline_link(text, at, end)):
                yield from _destination(text, inline)
                done = at = inline.end()
            opened = max(opened - 1, 0)
        elif mark == "`":
            same = ticks.get(len(sign[0]), [])
            if (closing := bisect_right(same, start)) < len(same):
                done = at = same[closing] + len(sign[0])
        elif mark == "<":
            if autolink := _AUTOLINK.match(text, start, end):
                yield Link(*autolink.span(1), autolink[1], (plain.ENCLOSED,))
                done = at = autolink.end()
            elif tag := _TAG.match(text, start, end):
                yield from markup.attributes(text, tag.end("name"), tag.end(), tag["name"].lower())[0]
                done = at = tag.end()
            elif text.startswith("<!--", start) and start < last_comment_end:
                done = at = text.find("-->", start) + 3
        elif mark != "\\" and (first := starts.start_of(text, sign, done)) is not None:
            link = _bare(text, first, end)
            at = done = max(at, link.end)
            is_label = opened and text.startswith(("](", "]["), at)
            if not is_label:
                yield link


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

    return plain.as_link(found, _IN_PROSE.free(raw), replace(_IN_PROSE, close=close))


def _inline_link(text: str, at: int, end: int) -> re.Match[str] | None:
    if inline := _INLINE.match(text, at, end):
        return inline
    spoiled = _SPOILED.match(text, at, end)
    return spoiled if spoiled and _WAS_MEANT.match(spoiled["bare"]) else None


def _runs_of_ticks(text: str, start: int, end: int) -> dict[int, list[int]]:
    """Where each length of run starts. A code span ends at the next run of its own length."""
    runs: dict[int, list[int]] = {}
    for run in re.compile("`+").finditer(text, start, end) if text.find("`", start, end) >= 0 else ():
        runs.setdefault(len(run[0]), []).append(run.start())
    return runs
