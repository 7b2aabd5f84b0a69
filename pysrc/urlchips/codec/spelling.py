"""How unlike a language a reading is, as a cost in bits. Readings of the same bytes can be compared by it."""

from urlchips.codec import charsets
from urlchips.codec.alphabets import EVERYDAY, SIGNS, Alphabet
from urlchips.codec.sets import compiled
from urlchips.patterns import regex

_FOREIGN = regex(r"[^\x00-\x7f]")
_ALL_ACCENTED = regex(r"\b[À-ÖØ-öø-ž]{2,}\b")
# What an East Asian character's second byte leaves behind in another charset.
_LEFT_OVER = regex(r"[^\x00-\x7f][@\[\\\]^`{|}~]")
_PLACES = {sign: place for signs, place in SIGNS.items() for sign in signs}

_ASCII = 5  # It counts, as an East Asian character may take an ASCII byte along.
_NOISE = 10  # a byte of binary data, with room for a word's rarer letters
_SIGN = 4
_CROWDED = 4  # A sign beside another foreign character may be half of an East Asian one.
_MISSPELT = 5
_WIDE_SIGN = 9
_EVERYDAY = 13
_LOANED = 9  # a letter of another language, as in a name
_OUT_OF_PLACE = 14
_RARE_CHARACTER = 22
_CAPITAL = 1.5
_FURTHER_CAPITAL = 1
_CAPITAL_INSIDE = 9
_ACCENT_ALONE = 3
_ACCENTS_IN_A_ROW = (2, 6)  # the second, and each further one
_ONLY_ACCENTS = 4  # for a word without a plain letter
_NEW_SCRIPT = 1.5  # Short words are too easily read as another script.
_MIXED_SCRIPTS = 9
_BESIDE_LATIN = 3  # East Asian texts put no space around a Latin word.


def cost(reading: str, alphabet: Alphabet) -> float:
    places = [match.start() for match in _FOREIGN.finditer(reading)]
    total = _ASCII * (len(reading) - len(places)) + sum(_character(reading, at, alphabet) for at in places)
    if alphabet.misspelt:
        total += _MISSPELT * len(compiled(alphabet.misspelt).findall(reading.lower()))
    if alphabet.is_latin:
        total += _ONLY_ACCENTS * len(_ALL_ACCENTED.findall(reading))
    return total + _MISSPELT * len(_LEFT_OVER.findall(reading))


def as_text(data: bytes) -> float:
    """What the bytes cost as ordinary words. A reading that costs no more needs no second opinion."""
    return _ASCII * len(data)


def as_noise(data: bytes) -> float:
    """What the bytes cost as no text at all. A reading that costs more is none."""
    return _ASCII + sum(_ASCII if byte < 0x80 else _NOISE for byte in data)


def _character(reading: str, at: int, alphabet: Alphabet) -> float:
    char, charset = reading[at], alphabet.charsets[0]
    before, after = reading[max(at - 1, 0) : at], reading[at + 1 : at + 2]
    if char in _PLACES:
        if not compiled(_PLACES[char]).match(reading, at):
            return _RARE_CHARACTER if charset in EVERYDAY else _OUT_OF_PLACE
        is_crowded = not (before + after).replace("§", "").isascii()  # `§§` is its plural.
        return _WIDE_SIGN if charset in EVERYDAY else _SIGN + _CROWDED * is_crowded
    latin_neighbours = sum(each.isascii() and each.isalpha() for each in (before, after))
    if charset in EVERYDAY:
        return (alphabet.letters.get(char) or _by_level(char, charset)) + _BESIDE_LATIN * latin_neighbours
    if not char.isalpha():
        return _OUT_OF_PLACE + _SIGN
    letter = alphabet.letters.get(char) or alphabet.letters.get(char.lower(), _LOANED)
    letter += _case(reading, at)
    if not alphabet.is_latin:
        return letter + _MIXED_SCRIPTS * latin_neighbours + _NEW_SCRIPT * (not _is_letter(before))
    if not _is_letter(before) and not _is_letter(after):
        return letter + _ACCENT_ALONE
    if not _is_accented(before):
        return letter
    return letter + _ACCENTS_IN_A_ROW[_is_accented(reading[max(at - 2, 0) : at - 1])]


def _by_level(char: str, charset: str) -> float:
    data, (first, last) = charsets.write(char, charset) or b"", EVERYDAY[charset]
    return _EVERYDAY if len(data) == 2 and first <= data <= last else _RARE_CHARACTER


def _case(reading: str, at: int) -> float:
    """A word is in small letters, has a capital first, or is all capitals."""
    char, before, after = reading[at], reading[max(at - 2, 0) : at], reading[at + 1 : at + 3]
    if char.isupper():
        starts_a_word = before[-1:].isupper() and after[:1].islower()
        precedes_a_word = len(after) == 2 and after.isascii() and after.isalpha() and after.istitle()
        if before[-1:].islower() or starts_a_word or precedes_a_word:
            return _CAPITAL_INSIDE
        return _FURTHER_CAPITAL if before[-1:].isupper() else _CAPITAL
    follows_capitals = len(before) == 2 and before.isalpha() and before.isupper()
    is_before_capital = after[:1].isascii() and after[:1].isupper()
    return _CAPITAL_INSIDE if char != "ß" and (follows_capitals or is_before_capital) else 0


def _is_letter(char: str) -> bool:
    return char.isalpha() and char not in _PLACES


def _is_accented(char: str) -> bool:
    return _is_letter(char) and not char.isascii()
