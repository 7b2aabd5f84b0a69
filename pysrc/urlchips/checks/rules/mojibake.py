"""UTF-8 that was read as windows-1252 or Latin-1 somewhere on its way: `Ã¼` for `ü`."""

import re
from collections.abc import Iterator
from itertools import islice

from urlchips.checks.check import Spot, Stage, Trigger, Use, check, spot
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.codec.charsets import UTF_8, title
from urlchips.codec.decoding import Trace, decode, origins
from urlchips.codec.encoding import encode
from urlchips.codec.sets import ESCAPE_RUN, compiled
from urlchips.patterns import regex

# windows-1252's characters for the bytes 80 to 9F. Latin-1 has C1 controls there.
_WINDOWS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ"
_AS_LATIN_1 = {ord(char): 0x80 + index for index, char in enumerate(_WINDOWS)}
_TRAIL = f"[\x80-\xbf{_WINDOWS}]"
_RUN = regex(f"(?:[Â-ß]{_TRAIL}|[à-ï]{_TRAIL}{{2}}|[ð-ô]{_TRAIL}{{3}})+")
_PUNCTUATION = "‘’“”»«›‹…–—™®°·²³\xa0\xad"
# What stands before a Portuguese word's last ã: a vowel and a consonant, or one of a few clusters.
_PORTUGUESE = regex(r"(?:[AEIOUÁÂÉÍÓ][A-ZÇ]|NH|R[MFD]|[SN]T|C[RL]|NG|[A-Z][AEIOU]|\b[LFSVR])\Z")

# Between two words: the end of one such as `IRÃ` or `LÃ`, a mark, and a start that a word can have.
_JOINS_WORDS = r"""(?x)
    (?: (?<= [A-ZÁÂÉÍÓÇ]{2} ) | (?<= \b [LFSVR] ) )
    Ã [–—…’”»·]
    (?i: (?: [bcfgp][lr] | [dtv]r | ch | [b-df-hj-np-tv-z] )? [aeiouáàâãéêíóôú] )
"""
# Each quotation mark that can close a quotation, and those that it closes.
_OPENERS = {"»": "«", "«": "»", "›": "‹", "‹": "›", "”": "“„", "“": "„", "’": "‘", "‘": "‚"}
_LONGEST_QUOTATION = 100
_PROBE = "ÅMÅŽÕÑ"  # Amazon's search form sends this, to tell its charset.


@check("mojibake", "warning", Trigger(decoded=_TRAIL), uses=Use.READING, sure=Stage.CHARSET)
def mojibake(subject: Subject) -> Iterator[Spot]:
    if subject.setting.charset != UTF_8:
        yield from _in_the_wrong_charset(subject)
        return
    sources = [subject.text, *subject.results[:-1]]  # Decode may have gone several layers down.
    text, decoded = subject.text, decode(sources[-1]) if sources[1:] else subject.decoded
    if decoded.isascii():
        return
    decoded = decoded.replace(_PROBE, "x" * len(_PROBE))
    # Once one place is beyond doubt, so are the others.
    is_certain = any(_undone(run[0]) and _is_certain(run, decoded) for run in _RUN.finditer(decoded))
    if not is_certain and not compiled(_JOINS_WORDS).search(decoded):
        return
    trace, offsets = Trace(sources, subject.setting.mode), origins(sources[-1])
    for run in _RUN.finditer(decoded):
        if (is_certain or _may_join_words(run, decoded)) and (meant := _undone(run[0])):
            start, end = trace.span(offsets[run.start()], offsets[run.end()], len(sources) - 1)
            sign = re.search("%(?:25)*", text[start:end])
            fix = encode(meant).replace("%", sign[0]) if sign else meant
            found = spot(start, end, fix, garbled=excerpt(run[0]), meant=excerpt(meant))
            yield found if is_certain else found._replace(variant="perhaps", offered=True, severity="note")


def _in_the_wrong_charset(subject: Subject) -> Iterator[Spot]:
    """An older charset's bytes hardly ever happen to be valid UTF-8, in any layer."""
    mode, charset = subject.setting.mode, subject.setting.charset
    sources = [subject.text, *subject.results[:-1]]
    every = (
        (depth, run) for depth, text in enumerate(sources) for run in islice(ESCAPE_RUN.finditer(text), 1000)
    )
    runs = [(depth, run) for depth, run in every if not decode(run[0]).isascii()]
    is_mixed = any("\ufffd" in decode(run[0]) for _, run in runs)
    trace, name = Trace(sources, mode, charset), title(charset)
    for depth, run in runs:
        garbled, meant = decode(run[0], charset=charset), decode(run[0])
        if "\ufffd" in meant or (is_mixed and not _is_no_accident(garbled, meant)):
            continue
        start, end = trace.span(*run.span(), depth)
        yield spot(start, end, None, "charset", garbled=excerpt(garbled), meant=excerpt(meant), charset=name)


def _is_no_accident(garbled: str, meant: str) -> bool:
    """Among bytes that really are in the older charset, a character or two can pass for UTF-8."""
    is_long = sum(not char.isascii() for char in meant) > 2
    return is_long or any(_is_certain(run, garbled) for run in _RUN.finditer(garbled))


def _undone(garbled: str) -> str | None:
    try:
        meant = garbled.translate(_AS_LATIN_1).encode("latin-1").decode()
    except UnicodeError:
        return None
    # `ß` before a quotation mark or dash is German, not a letter of the N'Ko script.
    return None if len(meant) == 1 and garbled[0] == "ß" else meant


def _may_join_words(run: re.Match[str], text: str) -> bool:
    """`IRÃ–IRAQUE` is two Portuguese words, and `LÃ–SUNG` one German word. No word starts as in `KÃ–LN`."""
    return bool(compiled(_JOINS_WORDS).match(text, run.start()))


def _closes_quotation(run: re.Match[str], text: str) -> bool:
    """`«Î»` and `„Ñ“`. An opening mark that is itself a piece of mojibake doesn't count."""
    closer = run[0][-1]
    if closer not in _OPENERS:
        return False
    before = _RUN.sub("", text[max(run.start() - _LONGEST_QUOTATION, 0) : run.start()])
    is_open = max(map(before.rfind, _OPENERS[closer])) > before.rfind(closer)
    return is_open and not text[run.end() : run.end() + 1].isalpha()


def _is_certain(run: re.Match[str], text: str) -> bool:
    """False for what may be letters and their punctuation, such as `CAFÉ™`, `Ä–Z` and `Tomáš’s`."""
    garbled, (start, end) = run[0], run.span()
    lead, trail = garbled[0], garbled[1:]
    before, after = text[max(start - 1, 0) : start], text[end : end + 1]
    if lead == "â" or len(_undone(garbled) or "") > 1:
        return True
    if _closes_quotation(run, text) or _may_join_words(run, text):
        return False
    word = text[max(start - 3, 0) : start]
    ends_capitals = word[-2:].isupper() and word[-2:].isalpha() and not after.islower()
    if lead == "Â":
        stands_alone = not (before.isascii() and before.isalnum()) and (trail in "²³" or not before.isascii())
        return trail not in "…–”’—" and not (trail in "»²³\xa0" and (ends_capitals or stands_alone))
    if lead == "Ã":  # Portuguese words end in it
        if trail not in _PUNCTUATION:
            return True
        if trail == "\xa0" and word[-2:].isupper():
            return not word[-2:].isalpha()
        is_inside = after.isalpha() and not re.search("(?:NH|IRM|Ç)\\Z", word)
        return is_inside or (before.isascii() and not (word.isupper() and _PORTUGUESE.search(word)))
    if len(trail) > 1:
        if garbled[:2] in ("á»", "áº") and after.isalpha():  # Vietnamese
            return True
        in_word = before.isalpha() or lead in "àé"  # both are words of their own
        return not (in_word and all(char in _PUNCTUATION + "šžœ" for char in trail))
    # One letter alone is believable only if it is Latin, or stands apart from Latin letters.
    if lead in "ÄÅÆÈ":
        is_word = re.search(r"[A-Z]\Z|[0-9]\s?\Z", word)  # `PÅ lager`, `5 Å thick`
        goes_on = after.islower() and not (is_word and trail == "\xa0")
        return trail not in _PUNCTUATION or before.islower() or goes_on
    is_greek_or_cyrillic = lead in "ÎÏÐ" or (lead == "Ñ" and trail not in "…–”»²\xa0")
    return is_greek_or_cyrillic and not before.isalpha() and not after.isalpha()
