"""Why a label of a host name could be misread, after Chromium's rules for showing it as Punycode.

https://chromium.googlesource.com/chromium/src/+/main/docs/idn.md

A warning weighs more than Punycode does, so where a comment says so we let honest names pass.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from urlchips.checks.rules.lookalikes import tables
from urlchips.checks.rules.lookalikes.scripts import ascii_twin, script_of, skeleton
from urlchips.checks.rules.lookalikes.tables import twins
from urlchips.url.parts import is_on_site

# UTS #39, section 5.2, "Highly Restrictive": the scripts that are written together.
_EAST_ASIAN = ({"HAN", "HIRAGANA", "KATAKANA"}, {"HAN", "BOPOMOFO"}, {"HAN", "HANGUL"})
_SEPARATORS = twins(tables.SEPARATOR_TWINS)
_DIGITS = twins(tables.DIGIT_TWINS)
_IDEOGRAPHS = twins(tables.IDEOGRAPH_TWINS)
_FAKE_SEPARATOR = rf"""
      (?<![^a-z0-9-]) [{"".join(_SEPARATORS)}]+ (?![^a-z0-9-])    # with nothing but ASCII beside it
    | (?<=[a-z]) ・ | ・ (?=[a-z])
"""
_OUT_OF_PLACE = rf"""
      # Chromium asks for one neighbour that isn't East Asian, which `3d工房` has. We ask for both.
      (?<![^a-z0-9-]) [{"".join(_IDEOGRAPHS)}]+ (?![^a-z0-9-])
    | (?<![ぁ-ヿ]) [ーヽヾ]                        # these lengthen or repeat a kana
    | (?<=[ァ-ヺー]) [へべぺ] (?=[ァ-ヺー]+\Z)     # the same shapes in both syllabaries
    | (?<=[ぁ-ゖ]) [ヘベペ] (?=[ぁ-ゖ]+\Z)
    | [\u3099\u309a\u0338\u033a-\u036f]
    | (?<=[ijl]) \u0307                            # a dot that the letter hides
    | (?<=ı) [\u0300-\u0339]
    | (?<=[^a-zß-\u052f\u1e00-\u1fff]) [\u0300-\u0339]
    | [\u1c80-\u1c8f\ua640-\ua69f]                 # Old Cyrillic
"""


class Doubt(NamedTuple):
    variant: str  # of the message
    characters: Iterable[str]
    reading: str = ""  # what the label could be taken for


def doubt_about(label: str, parents: Sequence[str]) -> Doubt | None:
    """`parents` are the labels to its right. All are in Unicode, as a browser maps them."""
    top_level = parents[-1] if parents else ""
    scripts = {char: script for char in label if (script := script_of(char))}
    return (
        _fake_separator(label, top_level)
        or _mixed_scripts(scripts)
        or _whole_script(label, scripts, top_level)
        or _well_known(label, scripts, parents)
        or _digits(label, top_level)
        or _unusual(label, scripts, top_level)
    )


def _fake_separator(label: str, top_level: str) -> Doubt | None:
    if top_level in tables.CATALAN_HOMES:
        label = label.replace("l·l", "ll")
    if re.search("[a-z]", label) and (found := re.search(_FAKE_SEPARATOR, label, re.VERBOSE)):
        return Doubt("separator", found[0], _SEPARATORS[found[0][0]])
    return None


def _mixed_scripts(scripts: dict[str, str]) -> Doubt | None:
    used = set(scripts.values())
    if len(used) < 2:
        return None
    if any(used - {"LATIN"} <= together for together in _EAST_ASIAN):
        odd = [char for char, script in scripts.items() if script == "LATIN" and not char.isascii()]
    else:
        usual = "LATIN" if "LATIN" in used else max(sorted(used), key=list(scripts.values()).count)
        odd = [char for char, script in scripts.items() if script != usual]
    return Doubt("", odd) if odd else None


def _is_at_home(script: str | None, top_level: str) -> bool:
    alphabet = tables.ALPHABETS.get(script or "")
    return script in map(script_of, top_level) or bool(alphabet and top_level in alphabet.homes.split())


def _whole_script(label: str, scripts: dict[str, str], top_level: str) -> Doubt | None:
    script = next(iter(scripts.values()), "")
    if script in tables.ALPHABETS:
        reads_as_latin = scripts.keys() <= twins(tables.ALPHABETS[script].twins).keys()
    else:
        reads_as_latin = script in tables.RARE_SCRIPTS and all(ascii_twin(char).isalnum() for char in scripts)
    if not reads_as_latin or not top_level:
        return None
    if not _is_at_home(script, top_level):
        return Doubt("whole", scripts, skeleton(label))
    foreign = [char for char in scripts if top_level not in tables.NOT_RUSSIAN.get(char, top_level).split()]
    return Doubt("foreign", foreign, skeleton(label)) if foreign else None


def _well_known(label: str, scripts: dict[str, str], parents: Sequence[str]) -> Doubt | None:
    if not set(scripts.values()) <= {"LATIN", *tables.ALPHABETS}:
        return None
    # `login-gıthub` borrows the name too. A short one may be a word of its own.
    words = [word for word in label.split("-") if len(word) > 5 and not word.isascii()]
    for word in dict.fromkeys([label, *words]):
        name = skeleton(word)
        if site := _site(name, parents) or _site(name.replace("0", "o").replace("1", "l"), parents):
            return Doubt("known", [char for char in word if not char.isascii()], site)
    return None


def _site(name: str, parents: Sequence[str]) -> str | None:
    """The well-known site that starts with `name`, even where more labels follow it."""
    sites = [site for site in tables.WELL_KNOWN if site.startswith(name + ".")]
    hosts = (".".join([name, *parents[:length]]) for length in (2, 1))
    return next((host for host in hosts if any(is_on_site(host, site) for site in sites)), None)


def _digits(label: str, top_level: str) -> Doubt | None:
    odd = [char for char in label if not char.isascii()]
    reading = "".join(_DIGITS.get(char, char) for char in label)
    # Without a real digit, it may be a short word where its script is at home.
    is_word = len(odd) == len(label) and _is_at_home(script_of(label[0]), top_level)
    if reading.isascii() and reading.isdigit() and not is_word:
        return Doubt("digits", odd, reading)
    zeros = {ord(char) - unicodedata.decimal(char) for char in label if char.isdecimal()}
    if len(zeros) > 1:  # two systems of digits
        return Doubt("unusual", [char for char in odd if char.isdecimal()])
    return None


def _unusual(label: str, scripts: dict[str, str], top_level: str) -> Doubt | None:
    odd = [char for char in label if not char.isascii() and _is_unusual(char, label, scripts, top_level)]
    if "LATIN" in scripts.values() or not set(label) <= _IDEOGRAPHS.keys() | set("0123456789-"):
        odd += "".join(re.findall(_OUT_OF_PLACE, label, re.VERBOSE))
    odd += re.findall(r"([\u0300-\u036f])\1", unicodedata.normalize("NFD", label))
    return Doubt("unusual", odd) if odd else None


def _is_unusual(char: str, label: str, scripts: dict[str, str], top_level: str) -> bool:
    if char in tables.LOCAL_LETTERS:
        # Chromium goes by the top-level domain alone. We also take the language's other letters as proof.
        homes, fellows = tables.LOCAL_LETTERS[char]
        return top_level not in homes.split() and not set(fellows) & set(label)
    if char in scripts:
        return scripts[char] == "LATIN" and not re.match(f"[{tables.USUAL_LATIN}]", char)
    # A symbol counts only if it passes for a part of a Latin name, which an emoji doesn't.
    is_among_latin = set(scripts.values()) == {"LATIN"} and char != "·" and not unicodedata.combining(char)
    return is_among_latin and bool(re.fullmatch(r"[\w./\\:?#@-]+", ascii_twin(char)))
