"""How many of the links that maintainers mended would `check` have flagged? It mines clones' histories."""

import os
import re
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt

import urlchips
from benchmarks.figures import Figure

_HUNK = re.compile(r"(?m)^@@.*\n((?:-.*\n)+)((?:\+.*\n)+)")
# What a mend may add or respell, besides marks and spaces.
_SCHEME_OR_SPACE = re.compile(r"(?i)\b(?:h+t+p*s*(?=[:;/])|mailto(?=:))|%20")
_WORKS = re.compile(r"(?i)https?://[\w-]|mailto:|#\S|\.{0,2}/\w|[\w./%-]+\.(?:md|html|png|jpg|pdf)\b")


def mended() -> Iterator[Figure]:
    """`check` on the Markdown lines that commits mended, in each clone in the folder URLCHIPS_CLONES."""
    if not os.environ.get("URLCHIPS_CLONES"):
        return
    for clone in sorted(Path(os.environ["URLCHIPS_CLONES"]).iterdir()):
        lines = list(dict(_mends(clone)))
        flagged = sum(bool(urlchips.check(text=line, format="markdown")) for line in lines)
        if lines:
            yield Figure(
                clone.name, 100 * flagged / len(lines), "%", f"{flagged} of {len(lines)}", at_least=85
            )


def _mends(clone: Path) -> Iterator[tuple[str, str]]:
    """Lines that kept their letters and digits, and gained a link by that."""
    command = ["git", "-C", str(clone), "log", "--no-merges", "--format=", "-p", "-U0", "--", "*.md"]
    log = subprocess.run(command, capture_output=True, check=False).stdout.decode(errors="replace")
    for hunk in _HUNK.finditer(log):
        removed, added = ([line[1:].strip() for line in side.split("\n")] for side in hunk.groups())
        by_letters = {_letters(line): line for line in added if "](" in line}
        for old in removed if by_letters else ():
            new = by_letters.get(_letters(old))
            if new and old not in added and _is_mend(old, new):
                yield old, new


def _is_mend(old: str, new: str) -> bool:
    """With a whole new pair of square brackets, a bare link was only given a label."""
    is_restyled = all(new.count(mark) > old.count(mark) for mark in "[]")
    return not is_restyled and _working_links(old) < _working_links(new)


def _letters(line: str) -> str:
    return "".join(filter(str.isalnum, _SCHEME_OR_SPACE.sub("", line))).lower()


def _working_links(line: str) -> int:
    tokens = _parser().parseInline(line)[0].children or ()
    targets = (token.attrGet("href") or token.attrGet("src") or "" for token in tokens)
    return sum(bool(_WORKS.match(str(target))) for target in targets)


@cache
def _parser() -> MarkdownIt:
    return MarkdownIt("commonmark")
