"""Which legacy charsets make sense of bytes that aren't UTF-8. The user picks; nothing is guessed."""

import re
import unicodedata
from functools import lru_cache

from urlchips.codec import charsets
from urlchips.codec.decoding import layers

# The bytes of each East Asian charset's everyday characters: kana, first-level Han, Hangul.
_EVERYDAY = {
    "shift_jis": (b"\x81\x40", b"\x98\x72"),
    "euc-jp": (b"\xa1\xa1", b"\xcf\xd3"),
    "gbk": (b"\xb0\xa1", b"\xd7\xf9"),
    "big5": (b"\xa4\x40", b"\xc6\x7e"),
    "euc-kr": (b"\xb0\xa1", b"\xc8\xfe"),
}
_FREQUENT_CYRILLIC = "оеаинтсрвлкмдпу"


def likely(sample: str, mode: str, depth: int = 1) -> list[tuple[str, str]]:
    """The charsets that read `sample` without a fault, each with its reading, likeliest first."""
    found: dict[str, str] = {}
    for charset in list(charsets.OFFERED)[1:]:
        reading = layers(sample, depth, mode, charset)[-1]
        if not re.search("[\x80-\x9f\ue000-\uf8ff\ufffd]", reading):
            found.setdefault(reading, charset)
    ranked = sorted(found, key=lambda reading: -_plausibility(reading, found[reading]))
    return [(found[reading], reading) for reading in ranked]


@lru_cache(maxsize=1024)
def likeliest(word: str) -> str | None:
    """The charset to offer, if any makes a word of it. Binary data, such as a hash, has none."""
    for charset, reading in likely(word, "component")[:1]:
        if _plausibility(reading, charset) >= 0.5:
            return charset
    return None


def _plausibility(reading: str, charset: str) -> float:
    words = [word for word in re.findall(r"[^\x00-@\[-`{-\x7f]+", reading) if not word.isascii()]
    return sum(_word_score(word, charset) for word in words) / max(len(words), 1)


def _word_score(word: str, charset: str) -> float:
    foreign = [char for char in word if not char.isascii()]
    alone = len(foreign) == len(word)
    if charset in _EVERYDAY:
        first, last = _EVERYDAY[charset]
        written = [charsets.write(char, charset) or b"" for char in foreign]
        share = sum(len(data) == 2 and first <= data <= last for data in written) / len(foreign)
        kana = any("ぁ" <= char <= "ヶ" for char in word)
        return share * (0.8 + 0.2 * kana if alone else 0.3)
    if re.fullmatch("[°µ][A-Za-z]{1,2}|[ck]?m[²³]", word):  # a unit
        return 1
    if not word.isalpha():
        return 0.6 if len(foreign) == 1 and unicodedata.category(foreign[0])[0] in "SP" else 0.1
    case = 1 if word.islower() or word.istitle() else 0.6 if word.isupper() else 0.3
    if unicodedata.name(foreign[0], "").startswith("CYRILLIC"):
        frequent = sum(char in _FREQUENT_CYRILLIC for char in word.lower()) / len(word)
        return case * (0.5 + frequent / 2 if alone and len(word) > 1 else 0.1)
    return case * (0.2 if alone and len(word) > 2 else 0.9)
