"""Backslash escapes, as strings in JSON, C and a server's log have them."""

import json

from urlchips.patterns import regex
from urlchips.quoting.escaping import Escaping

_LETTERS = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v"}
STRING = r'"(?:[^"\\\r\n]++|\\[^\r\n])*+"'


def _in_json(escape: str) -> str:
    meaning: str = json.loads(f'"{escape}"')
    return meaning


def _spell_json(char: str) -> str:
    return json.dumps(char)[1:-1]


def meaning(escape: str) -> str:
    return _LETTERS.get(escape[1], escape[1])


def spell(char: str) -> str:
    return "\\" + char if char in '"\\' else char


JSON = Escaping(
    regex(r'\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}|\\u[0-9a-fA-F]{4}|\\["\\/bfnrt]'),
    _in_json,
    _spell_json,
)
