"""The blocks of a text, by markdown-it-py, in time and memory that grow only as the text does."""

import re
from functools import cache
from typing import Literal, NamedTuple

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, reference, table
from markdown_it.token import Token
from markdown_it.utils import EnvType

from urlchips.limits import Refusal
from urlchips.patterns import regex

_LEAVES = frozenset("inline html_block definition code_block fence hr table".split())
_DEEPEST = 100
_LABEL_AND_COLON = regex(r"(?s)\[(?:[^\[\]\\]++|\\.)*+\]:")
# The parser tries each rule on each line, several times. One whose sign the text lacks is left out.
_RULE_SIGNS = {
    "table": regex(r"-[ \t:]*(?:\||[\r\n]|\Z)"),
    "fence": regex("```|~~~"),
    "hr": regex(r"\*[ \t]*\*[ \t]*\*|-[ \t]*-[ \t]*-|_[ \t]*_[ \t]*_"),
    "lheading": regex(r"[=-][ \t]*(?:[\r\n]|\Z)"),
}
# kramdown and Python-Markdown read Markdown within an element that asks for it.
_HOLDS_MARKDOWN = regex(r"""<\w[^<>]{0,500}?\smarkdown(?:=["']?(?:1|span|block)\b|\s*>|\s++[\w-]++=)""")
_HOLDS_CODE = regex(r"(?i)<(?:pre|script|style|textarea|!--)")
_NOT_IN_MDX = ("html_block", "code")
CELL = regex(r"(?:[^|\\\r\n]++|\\.?)++")


class Block(NamedTuple):
    kind: str  # one of `_LEAVES`
    start: int  # of its first line, with the marks of any list or quote
    end: int
    depth: int


class Outline(NamedTuple):
    blocks: list[Block]
    env: EnvType  # with the `references`, by their labels
    too_deep: int | None  # where nested lists or quotes end the parser's patience


def outline(text: str, *, is_mdx: bool) -> Outline:
    needless = tuple(rule for rule, sign in _RULE_SIGNS.items() if not sign.search(text))
    parser = _parser(needless + (_NOT_IN_MDX if is_mdx else ()))
    state = _State(text, parser)
    parser.block.tokenize(state, 0, state.lineMax)
    state.keep_last()
    return Outline(state.blocks, state.env, state.too_deep)


class _State(StateBlock):
    """It keeps where each leaf is, and no token: those take five hundred times a short paragraph's size."""

    def __init__(self, text: str, parser: MarkdownIt) -> None:
        super().__init__(re.sub(r"\r\n?", "\n", text), parser, {"references": {}}, [])
        self._starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", text)), len(text)]
        self._last: Token | None = None
        self.blocks: list[Block] = []
        self.too_deep: int | None = None
        self.looks_left = 3 * self.lineMax + 20_000

    def push(self, ttype: str, tag: str, nesting: Literal[-1, 0, 1]) -> Token:
        self.keep_last()  # A rule gives a token its lines after pushing it.
        self._last = super().push(ttype, tag, nesting)
        self.tokens.clear()
        if self.level >= _DEEPEST and self.too_deep is None:
            self.too_deep = self._starts[self.line]
        return self._last

    def keep_last(self) -> None:
        token, self._last = self._last, None
        if token and token.map and token.type in _LEAVES:
            (first, last), html = token.map, token.content if token.type == "html_block" else ""
            is_markdown = "markdown" in html and _HOLDS_MARKDOWN.search(html) and not _HOLDS_CODE.search(html)
            kind = "inline" if is_markdown else token.type
            self.blocks.append(Block(kind, self._starts[first], self._starts[last], token.level))


@cache
def _parser(needless: tuple[str, ...]) -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"inline_definitions": True, "maxNesting": _DEEPEST}).enable("table")
    parser.block.ruler.at("reference", _reference)
    parser.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})
    parser.block.ruler.push("look-ahead", _look_ahead, {"alt": ["blockquote"]})
    return parser.disable(needless)


def _reference(state: StateBlock, line: int, last: int, silent: bool) -> bool:
    """The library reads each label letter by letter, only to find that no colon follows."""
    is_possible = _LABEL_AND_COLON.match(state.src, state.bMarks[line] + state.tShift[line])
    return bool(is_possible) and reference(state, line, last, silent)


def _table(state: StateBlock, first: int, last: int, silent: bool) -> bool:
    """The library's rule fills each short row up with cells. Only the lines are wanted."""
    is_table = table(state, first, last, True)
    if silent or not is_table:
        return is_table
    outer, state.parentType = state.parentType, "table"
    state.line = next((line for line in range(first + 2, last) if not _is_row(state, line, last)), last)
    state.push("table", "table", 0).map = [first, state.line]
    state.parentType = outer
    return True


def _is_row(state: StateBlock, line: int, last: int) -> bool:
    if state.isEmpty(line) or state.sCount[line] < state.blkIndent or state.is_code_block(line):
        return False
    return not any(starts(state, line, last, True) for starts in state.md.block.ruler.getRules("blockquote"))


def _look_ahead(state: StateBlock, *_: object) -> bool:
    """Each quote looks through all lines up to an empty one, so thousands in a row would take minutes."""
    assert isinstance(state, _State)
    state.looks_left -= 1
    if state.looks_left < 0:
        raise Refusal("markdown-quotes")
    return False
