"""Host names that imitate others, by https://www.unicode.org/reports/tr39/.

Only the data of confusable-homoglyphs is used. Its own rules flag ordinary Japanese and miss
names written wholly in Cyrillic.
"""

import json
import pkgutil
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from functools import cache
from typing import Any

from urlchips.checks.check import Shown, Spot, Trigger, check, spot
from urlchips.checks.subject import Subject
from urlchips.checks.transport import is_disguised
from urlchips.codec.characters import describe, excerpt
from urlchips.url.hosts import host_of

# Section 5.2, "Highly Restrictive": the scripts that are written together.
_COMPANIONS = (
    {"LATIN", "HAN", "HIRAGANA", "KATAKANA"},
    {"LATIN", "HAN", "BOPOMOFO"},
    {"LATIN", "HAN", "HANGUL"},
)
# Latin top-level domains under which a script is at home.
_HOME = {
    "CYRILLIC": ("bg", "by", "kg", "kz", "mk", "mn", "rs", "ru", "su", "tj", "ua", "uz"),
    "GREEK": ("cy", "gr"),
}


@check("lookalike", "warning", Trigger(odd_start=True), shown=Shown.USUAL | Shown.VARIED)
def lookalikes(subject: Subject) -> Iterator[Spot]:
    url = subject.url
    host = host_of(url)
    if host is None or host.unicode.isascii() or is_disguised(subject):
        return
    top_level = host.unicode.rstrip(".").rpartition(".")[2]
    for label in host.unicode.split("."):
        scripts = {char: script for char in label if (script := _script(char))}
        used = set(scripts.values())
        if len(used) > 1 and not any(used <= companions for companions in _COMPANIONS):
            usual = "LATIN" if "LATIN" in used else max(sorted(used), key=list(scripts.values()).count)
            odd = [char for char, script in scripts.items() if script != usual]
            yield spot(*url.span("host"), label=excerpt(label), characters=_named(odd))
        elif len(used) == 1 and (home := _HOME.get(used.pop())):
            imitated = [_latin_twin(char) if char in scripts else char for char in label]
            if top_level.isascii() and top_level not in home and all(imitated):
                yield spot(
                    *url.span("host"),
                    variant="whole",
                    label=excerpt(label),
                    latin=excerpt("".join(imitated)),
                    characters=_named(list(scripts)),
                )


def _named(chars: list[str]) -> str:
    return ", ".join(f"{char} ({describe(char)})" for char in chars[:6]) + (", …" if len(chars) > 6 else "")


@cache
def _data(name: str) -> Any:  # noqa: ANN401 - JSON
    return json.loads(pkgutil.get_data("confusable_homoglyphs", f"{name}.json") or b"")


def _script(char: str) -> str | None:
    """The character's script, or None for one that all scripts share."""
    table = _data("categories")
    ranges = table["code_points_ranges"]
    _, last, index, _ = ranges[bisect_right(ranges, ord(char), key=lambda row: row[0]) - 1]
    script: str = table["iso_15924_aliases"][index]
    return None if ord(char) > last or script in ("COMMON", "INHERITED") else script


def _latin_twin(char: str) -> str:
    """The small ASCII letter that `char` passes for, or nothing."""
    for twin in _data("confusables").get(char, ()):
        letter: str = unicodedata.normalize("NFKC", twin["c"])
        if letter.isascii() and letter.islower():
            # The data files the palochka under "i". In a host name it stands in for "l".
            return "l" if char == "\u04cf" else letter
    return ""
