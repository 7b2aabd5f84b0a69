"""What markdown-it-py makes of a text, for reading it back."""

import re
from collections.abc import Iterator
from functools import cache, partial
from itertools import groupby

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from markdown_it.utils import EnvType

from urlchips.patterns import regex
from urlchips.texts import markup_structure
from urlchips.texts.markdown.blocks import CELL, outline
from urlchips.texts.read_back import Part, Piece
from urlchips.url.scan.ends import without_tail

_IN_A_BARE_LINK = regex(r"(?:://|www\.)\S*\Z")
_WORD = regex(r"[^\s<]+")


def structure(text: str, *, is_mdx: bool = False) -> Iterator[Piece]:
    blocks, env, _ = outline(text, is_mdx=is_mdx)
    inline = partial(_inline, env=env)
    for kind, start, end, depth in blocks:
        yield f"{kind} {depth}"
        if kind == "table":
            yield from (Part(cell, inline) for cell in CELL.findall(text, start, end))
        elif kind in ("inline", "html_block"):
            yield Part(text[start:end], inline if kind == "inline" else markup_structure.html)
        else:
            yield text[start:end]


def _inline(text: str, env: EnvType) -> Iterator[Piece]:
    parser = _parser()
    return _pieces(parser.inline.parse(re.sub(r"\r\n?", "\n", text), parser, env, []))


def _pieces(tokens: list[Token]) -> Iterator[Piece]:
    for is_text, run in groupby(tokens, lambda token: token.type in ("text", "text_special")):
        if is_text:
            yield "".join(token.content for token in run)
            continue
        for token in run:
            yield token.type
            if token.type == "html_inline":
                yield Part(token.content, markup_structure.html)
            elif token.type == "code_inline":
                yield token.content
            yield from map(str, token.attrs.values())
            yield from _pieces(token.children or [])


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark")
    vars(parser).update(validateLink=lambda _: True, normalizeLink=str, normalizeLinkText=str)
    parser.inline.ruler.after("text", "bare-link", _rest_of_bare_link)
    return parser


def _rest_of_bare_link(state: StateInline, silent: bool) -> bool:
    """As on GitHub, no mark within one starts emphasis or anything else."""
    if silent or not _IN_A_BARE_LINK.search(state.pending[-200:]):
        return False
    word = _WORD.match(state.src, state.pos, state.posMax)
    rest = without_tail(without_tail(word[0]).rstrip("*_~")) if word else ""
    state.pending += rest
    state.pos += len(rest)
    return bool(rest)


structure_of_mdx = partial(structure, is_mdx=True)
