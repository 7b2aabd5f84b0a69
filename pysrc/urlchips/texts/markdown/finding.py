"""The links in Markdown's blocks. Code holds none."""

from collections.abc import Iterator
from functools import partial

from urlchips.patterns import regex
from urlchips.texts import markup
from urlchips.texts.link import Gap, Link
from urlchips.texts.markdown.blocks import CELL, Block, outline
from urlchips.texts.markdown.inline import Scanner

_ADMONITION = regex(r"[ \t]*(?:!!!|\?\?\?\+?|===) ")
_MODULE = regex(r"(?:import|export) ")


def find(text: str, *, is_mdx: bool = False) -> Iterator[Link | Gap]:
    blocks, env, too_deep = outline(text, is_mdx=is_mdx)
    if too_deep is not None:
        yield Gap("too-deep", too_deep)
    scanner, is_admonition = Scanner(text, env["references"], is_mdx=is_mdx), False
    front_matter = markup.FRONT_MATTER.match(text)
    for block in blocks:
        # MkDocs indents an admonition's text, which CommonMark takes for code.
        kind = "inline" if block.kind == "code_block" and is_admonition else block.kind
        if block.kind in ("inline", "code_block"):
            is_admonition = block.kind == "inline" and bool(_ADMONITION.match(text, block.start))
        links = _links(scanner, block._replace(kind=kind) if kind != block.kind else block)
        if (front_matter and block.start < front_matter.end()) or (
            is_mdx and _MODULE.match(text, block.start)
        ):
            links = (link._replace(doubt="code") for link in links if isinstance(link, Link))
        yield from links


def _links(scanner: Scanner, block: Block) -> Iterator[Link | Gap]:
    kind, start, end, _ = block
    if kind == "inline":
        yield from scanner.inline(start, end)
    elif kind == "definition":
        yield from scanner.definition(start, end)
    elif kind == "table":
        for cell in CELL.finditer(scanner.text, start, end):
            yield from scanner.inline(*cell.span())
    elif kind == "html_block":
        # An empty line ends the block, unless it starts with a comment or a script. Only then is more hidden.
        for each in markup.find(scanner.text, start, end):
            if isinstance(each, Link) or each.kind == "quote" or not scanner.text[start : each.start].strip():
                yield each


find_in_mdx = partial(find, is_mdx=True)
