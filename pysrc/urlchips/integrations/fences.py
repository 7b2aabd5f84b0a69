"""The fenced blocks of a Markdown text, also inside quotes, lists and admonitions."""

import re
import textwrap
from collections.abc import Callable

_OPENING = re.compile(
    r"""
    (?P<prefix> (?: [ \t]* (?: > | (?:[-*+:]|\d+[.)])(?=[ \t]) ) )* [ \t]* )    # quote marks, list markers
    (?P<fence> `{3,} | ~{3,} ) [ ]* (?P<info> [^`]* )
    """,
    re.VERBOSE,
)


def replace_fences(markdown: str, replace: Callable[[str, str], str | None]) -> str:
    """`replace(info, text)` gives the line that takes a block's place, or None to leave the block."""
    lines, written, at = markdown.split("\n"), [], 0
    while at < len(lines):
        opening = _OPENING.fullmatch(lines[at])
        # Every fence counts, so that a block which is only quoted inside a longer one is passed over.
        if not opening or (body := _body(opening, lines[at + 1 :])) is None:
            written.append(lines[at])
            at += 1
            continue
        end = at + len(body) + 2
        line = replace(opening["info"], textwrap.dedent("\n".join(body)))
        written += lines[at:end] if line is None else _in_place(opening["prefix"], line)
        at = end
    return "\n".join(written)


def _body(opening: re.Match[str], following: list[str]) -> list[str] | None:
    """The lines of a block without their quote marks. None if its quote or the text ends before it does."""
    quote_marks = re.compile(r"[ \t]*>" * opening["prefix"].count(">"))
    closing = re.compile(rf"[ \t]*{opening['fence']}+[ \t]*")
    body: list[str] = []
    for line in following:
        if not (marks := quote_marks.match(line)):
            return None
        if closing.fullmatch(line, marks.end()):
            return body
        body.append(line[marks.end() :])
    return None


def _in_place(prefix: str, line: str) -> list[str]:
    """A paragraph of its own, except where an empty line would end the list around it."""
    indent = prefix.rpartition(">")[2].removeprefix(" ") if ">" in prefix else prefix
    # Python-Markdown goes on with an item after an empty line only at a multiple of four spaces.
    if prefix.strip("> \t") or len(indent.expandtabs(4)) % 4:
        return [prefix + line]
    return [prefix.rstrip(), prefix + line, prefix.rstrip()]
