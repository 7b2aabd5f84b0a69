"""Where values that were hidden once stand again, however they are escaped.

Each value is known by one run of its letters and digits, so a text is read once, however many there are.
"""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from urlchips.codec.encoding import utf8
from urlchips.patterns import regex
from urlchips.redaction.hits import Hit
from urlchips.redaction.spellings import plain
from urlchips.url.previews import base64_text
from urlchips.url.randomness import could_be_random, looks_random

_RUN = regex(r"[^\W_]++")
_AROUND = "\"' \r\n"
_HIGH_BYTE = regex("(?i)%(?:25)*([A-F][0-9A-F])")
_LATIN_1 = regex("[\xa0-\xff]")
_GLUED = 12  # A run this long is known even with letters stuck to one end, as a terminal's `[32m` is.
_ORDINARY = regex(r"[A-Za-z][a-z]{0,11}|https?://.*|[0-9]{4}-[0-9]{2}-[0-9]{2}.*|/.*/.*")


def is_distinctive(found: Hit) -> bool:
    """Whether the same text elsewhere can only be this secret."""
    value = plain(found.value)
    if found.kind == "chosen":
        return True
    if value.lower() in found.name.lower():  # as in an example's `client_secret=client_secret`
        return False
    if len(value) < (6 if found.kind in ("password", "code") else 8):
        return False
    if found.kind in ("password", "email"):
        return not _ORDINARY.fullmatch(value) or looks_random(value)
    if value.isdigit():
        return found.kind == "code" or (len(value) > 13 if found.kind == "cookie" else len(value) >= 10)
    if _ORDINARY.fullmatch(value) and not re.fullmatch(r"[\w+/]++=*+", value):
        return False
    if found.kind == "cookie":
        return (could_be_random(value) or sum(map(str.isdigit, value[:100])) > 13) and " " not in value
    return could_be_random(value) or (len(value) >= 12 and not _ORDINARY.fullmatch(value))


def spellings(found: Hit) -> Iterator[str]:
    """The value, also in another charset, its Base64, and the password in the Base64 of `user:password`."""
    yield (value := plain(found.value).strip(_AROUND))
    # A page without a charset sends its form in Latin-1, and the server may answer in UTF-8, or the reverse.
    if "\ufffd" in value:
        yield plain(_HIGH_BYTE.sub(lambda byte: chr(int(byte[1], 16)), found.value)).strip(_AROUND)
    elif not value.isascii():
        yield _LATIN_1.sub("\ufffd", value)
    if 8 <= len(value) <= 400:
        encoded = b64encode(utf8(value)).decode().rstrip("=")
        yield from (encoded, encoded.replace("+", "-").replace("/", "_"))
    if found.kind == "token" and len(value) <= 400 and (sign_in := base64_text(value)):
        password = found._replace(kind="password", value=sign_in.partition(":")[2])
        if is_distinctive(password):
            yield plain(password.value)


class Echoes:
    def __init__(self, keys: Mapping[str, str]) -> None:
        """`keys` has what to report for each spelling."""
        runs = {spelling: _RUN.findall(spelling) for spelling in keys}
        shared = Counter(run for each in runs.values() for run in set(each))
        self._known: dict[str, list[tuple[str, int, str]]] = {}
        for spelling, key in keys.items():
            if own := list(_RUN.finditer(spelling)):
                run = min(own, key=lambda run: (len(run[0]) < 4, shared[run[0]], -len(run[0])))
                self._known.setdefault(run[0], []).append((_spaced(spelling), run.start(), key))
        self._lengths = sorted({len(run) for run in self._known if len(run) >= _GLUED})

    def search(self, text: str, random: Iterable[str]) -> Iterator[tuple[int, int, str]]:
        """In a plain text, whose `random` words may have a value at one end."""
        if not self._known:
            return
        glued = {run for word in random for run in _RUN.findall(word) if any(self._anchors(run))}
        if not glued and self._known.keys().isdisjoint(_RUN.findall(text)):
            return
        text = _spaced(text)
        for run in _RUN.finditer(text):
            for anchor, at in self._anchors(run[0]) if run[0] in self._known or run[0] in glued else ():
                for spelling, offset, key in self._known[anchor]:
                    start = run.start() + at - offset
                    end = start + len(spelling)
                    if start >= 0 and text.startswith(spelling, start) and _stands_alone(text, start, end):
                        yield start, end, key

    def _anchors(self, run: str) -> list[tuple[str, int]]:
        """The known runs that it is, or else has at one end, each with its offset."""
        if run in self._known:
            return [(run, 0)]
        ends = ((size, at) for size in self._lengths if size < len(run) for at in (0, len(run) - size))
        return [(run[at : at + size], at) for size, at in ends if run[at : at + size] in self._known]


def _spaced(text: str) -> str:
    """A form writes `+` for a space."""
    return text.replace("+", " ")


def _stands_alone(text: str, start: int, end: int) -> bool:
    if text[start:end].isdigit():
        return not re.search(r"(?:[^\W_]|[0-9]\.|-)\Z", text[max(start - 2, 0) : start]) and not re.match(
            r"[^\W_]|\.[0-9]", text[end : end + 2]
        )
    return end - start >= _GLUED or not (text[start - 1 : start].isalnum() or text[end : end + 1].isalnum())
