"""Chips: the input and the result, cut into pairs that face each other. Made lazily."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from urlchips.codec import charsets
from urlchips.codec.characters import category
from urlchips.codec.charsets import UTF_8
from urlchips.codec.decoding import pieces
from urlchips.codec.encoding import encode
from urlchips.codec.sets import ESCAPE, SURROGATE
from urlchips.patterns import regex

# Unchanged characters share a chip, up to a length that fits a phone's line.
_RUN = r"[A-Za-z0-9._~-]{1,24}"
_ENCODE_TOKEN = regex(rf"(?s)(?:{ESCAPE.pattern}){{1,4}}|\r\n|({_RUN})|.")
_PLAIN_TOKEN = regex(rf"(?s){_RUN}|[^\W\x00-\x7f]{{1,12}}|.")
_KEPT_FOR = {"uri": "kept-structure", "path": "kept-slash"}


class Chip(NamedTuple):
    source: str
    result: str
    category: str
    reason: str  # why it changed or stayed: the end of a `why.` message key


def encode_chips(
    text: str, mode: str = "component", charset: str = UTF_8, keep_escapes: bool = False, crlf: bool = False
) -> Iterator[Chip]:
    options = mode, charset, keep_escapes, crlf
    for token in _ENCODE_TOKEN.finditer(text):
        chip = _encode_chip(token[0], *options)
        if token[1] and chip.source != chip.result:
            for part in re.findall("." if mode == "all" else "~|[^~]+", chip.source):
                yield _encode_chip(part, *options)
        else:
            yield chip


@lru_cache(maxsize=1024)
def _encode_chip(source: str, mode: str, charset: str, keep_escapes: bool, crlf: bool) -> Chip:
    result = encode(source, mode, charset, keep_escapes, crlf)
    if ESCAPE.match(source):
        return Chip(source, result, "escape", "escape-kept" if keep_escapes else "escape-again")
    kind = category(source[0])
    if SURROGATE.match(source):
        return Chip(source, result, "fault", "surrogate")
    if kind == "non-ascii" and charsets.write(source, charset) is None:
        return Chip(source, result, kind, "unmappable")
    if source == result:
        reason = _KEPT_FOR.get(mode, "kept-mark") if source not in "!'()*" else "kept-mark"
        return Chip(source, result, kind, "kept" if kind == "unreserved" else reason)
    if kind == "unreserved":
        return Chip(source, result, kind, "all" if mode == "all" else "tilde")
    special = {"+": "space-plus", "%25": "percent"}
    return Chip(source, result, kind, special.get(result, kind))


def decode_chips(text: str, mode: str = "component", charset: str = UTF_8) -> Iterator[Chip]:
    taken = 0  # the two digits after a `%25` go into its chip
    for start, source, result, kind in pieces(text, mode, charset):
        if kind == "plain":
            for token in _PLAIN_TOKEN.finditer(source, taken):
                yield Chip(token[0], token[0], category(token[0][0]), "plain")
            taken = 0
        elif source == "%25" and ESCAPE.match(inner := "%" + text[start + 3 : start + 5]):
            yield Chip(source + inner[1:], inner, "escape", "layer")
            taken = 2
        elif kind in ("stray", "invalid"):
            yield Chip(source, result, "fault", kind)
        elif kind == "kept":
            yield Chip(source, result, "escape", "structure")
        else:
            yield Chip(source, result, category(result[0]), "plus-space" if source + result == "+ " else kind)
