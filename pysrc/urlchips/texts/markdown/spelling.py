"""How Markdown writes a link in each of its places."""

import re

from urlchips.patterns import regex
from urlchips.quoting import entities
from urlchips.quoting.escaping import Escaping
from urlchips.texts import plain

PUNCTUATION = r"[!-/:-@\[-`{-~]"
TITLE = r""" "(?:[^"\\]|\\.)*+" | '(?:[^'\\]|\\.)*+' | \((?:[^()\\]|\\.)*+\) """
_ESCAPE = regex(rf"\\{PUNCTUATION}|{entities.REFERENCE};")


def _balanced(depth: int) -> str:
    nested = rf"|\({_balanced(depth - 1)}\)" if depth else ""
    return rf"(?:[^\x00-\x20()\\]++|\\[!-~]?{nested})*+"


BARE_DESTINATION = _balanced(4)


def _meaning(escape: str) -> str:
    return escape[1] if escape[0] == "\\" else entities.meaning(escape)


def _with_paired_brackets(written: str) -> str:
    if re.fullmatch(BARE_DESTINATION, written.replace(" ", "_")):
        return written
    return re.sub(r"\\.|[()]", lambda found: found[0] if found[0][0] == "\\" else "\\" + found[0], written)


# `&` is usually written as it is. Where that would make a reference, a backslash goes before the `;`.
def _spell(char: str) -> str:
    return "\\;" if char == ";" else char


_UNWRITABLE = regex(r"[\s\x00-\x1f\x7f<>\\|`\"]")
IN_BRACKETS = Escaping(_ESCAPE, _meaning, _spell, _UNWRITABLE, _with_paired_brackets)
ENCLOSED = Escaping(_ESCAPE, _meaning, _spell, _UNWRITABLE)
IN_PROSE = Escaping(_ESCAPE, _meaning, _spell, regex(rf"{plain.UNWRITABLE.pattern}|[\[\]*]"))
