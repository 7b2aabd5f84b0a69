"""A web link's start as people mistype it: `htps://`, `https;//`, `http://https://`.

Any app may make up a scheme, so a word counts only if a slip of the fingers explains it. Letters that are
dropped, doubled or out of order are such slips, and so is a neighbouring key. A letter before or after a
whole `http` is not, as that is how real schemes are named: `shttp`, `httpx`, `httpu`.
"""

import re
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from urlchips.codec.sets import compiled
from urlchips.patterns import regex
from urlchips.url.scan.likeness import has_usual_ending

# Real schemes that a slip would explain too.
REAL_SCHEMES = frozenset(
    "shttp shttps sttp sttps hftp hftps htsp htsps xhttp mhttp ohttp bhttp uhttp phttp".split()
)
# On QWERTY and QWERTZ keyboards. The `s` has none, as `httpd` and its like are names.
_NEIGHBOURS = {"h": "gjbn", "t": "ryzgf", "p": "ol"}
_CORRECT = regex(r"https?://(?!\w{3,9}[:;]?/)\w")
_SEPARATOR = r"""
      [ ]? [:;：]{1,3} [ ]? [/\\] (?: [ ]? [/\\] ){0,4} [ ]?    # `;//`, `:://`, `: //`, `:///`, `:// `
    | [.,"]? /{2,3} [:;]?                                       # `//`, `.//`, `//:`
"""
_START = rf"(?x) (?P<word> [A-Za-z]{{3,9}} ) (?P<separator> {_SEPARATOR} | / (?= www\. ) )"
_HOST = r"(?:[^\s/?#@]{1,200}@)?(?P<name>[\w-]{1,63}(?:\.[\w-]{1,63}){0,10}|\[[0-9A-Fa-f:]+\])"
_ADDRESS = r"localhost|[0-9]{1,3}(?:\.[0-9]{1,3}){3}|\[.*\]"
# A browser reads these as `://`, and the check for its reading says so.
_FORGIVEN = r":[/\\]|:(?=.*\\)[/\\]+"


class _Slip(IntEnum):
    """How far a word is from the scheme that it stands for."""

    NONE = 0
    PLAIN = 1  # only the scheme's own letters
    POSSIBLE = 2


class _Reading(NamedTuple):
    scheme: str
    slip: _Slip


class Typo(NamedTuple):
    end: int
    meant: str  # with its `://`
    is_sure: bool


def typo_at(text: str, start: int) -> Typo | None:
    """Of several schemes in a row, the last is the pasted link's own."""
    if _CORRECT.match(text, start):
        return None
    starts: list[tuple[_Reading, re.Match[str]]] = []
    end = start
    while (match := compiled(_START).match(text, end)) and (reading := _read(match, text)):
        may_be_host = match["separator"] == "/" or (reading.slip and match["separator"] == "//")
        if starts and may_be_host:  # `http://htp//a`
            break
        starts.append((reading, match))
        end = match.end()
    if not starts:
        return None
    slip = max(reading.slip for reading, _ in starts)
    reading, last = starts[-1]
    meant = (reading.scheme if reading.slip else last["word"]) + "://"
    if not slip and all(match["separator"] in ("://", "//") for _, match in starts):
        return None if text[start:end] == meant else Typo(end, meant, is_sure=True)
    if not slip and len(starts) == 1 and compiled(_FORGIVEN).fullmatch(last["separator"]):
        return None
    host = compiled(_HOST).match(text, end)
    name = host["name"].lower() if host else ""
    is_address = bool(compiled(_ADDRESS).fullmatch(name))
    if "." not in name and not is_address:
        # `ttp://profile/1` may be an app's link, and `https:///a` lacks its host.
        is_misspelt = slip is _Slip.PLAIN and len(last["word"]) >= len("http")
        return Typo(end, meant, is_sure=False) if is_misspelt else None
    is_surely_host = is_address or name.startswith("www.") or has_usual_ending(name)
    may_be_ftp = bool(slip) and name.startswith("ftp")
    return Typo(end, meant, slip < _Slip.POSSIBLE and is_surely_host and not may_be_ftp)


def _read(start: re.Match[str], text: str) -> _Reading | None:
    word = start["word"].lower()
    if word in REAL_SCHEMES:
        return None
    reading = _reading_of(word)
    # Vim's `i`, or the last letter of the word before. An app's link hardly goes on with `www.`.
    if reading is None and word[1:] in ("http", "https") and text.startswith("www.", start.end()):
        return _Reading(word[1:], _Slip.POSSIBLE)
    return reading


@lru_cache(maxsize=256)
def _reading_of(word: str) -> _Reading | None:
    scheme = "https" if "s" in word else "http"
    if word == scheme:
        return _Reading(scheme, _Slip.NONE)
    is_stuttered = compiled("h+t+p+s*").fullmatch(word)  # which covers a single `t` too
    is_jumbled = sorted(word) == sorted(scheme)
    lacks_a_letter = any(word == scheme[:at] + scheme[at + 1 :] for at in range(len(scheme)))
    if is_stuttered or is_jumbled or lacks_a_letter:
        return _Reading(scheme, _Slip.PLAIN if len(word) > 3 or word.endswith("p") else _Slip.POSSIBLE)
    return _Reading(scheme, _Slip.POSSIBLE) if word in _with_wrong_key(scheme) else None


def _with_wrong_key(scheme: str) -> set[str]:
    """A neighbour in place of a letter, in place of both `t`s, or hit along with a letter inside the word."""
    words = set()
    for at, letter in enumerate(scheme):
        for key in _NEIGHBOURS.get(letter, ""):
            words |= {scheme[:at] + key + scheme[at + 1 :], scheme.replace(letter, key)}
            words |= {scheme[:gap] + key + scheme[gap:] for gap in (at, at + 1) if 0 < gap < len(scheme)}
    return words
