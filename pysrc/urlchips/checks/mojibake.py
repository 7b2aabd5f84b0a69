"""UTF-8 that was read as windows-1252 or Latin-1 somewhere on its way: `Ã¼` for `ü`."""

import re
from collections.abc import Iterator

from urlchips.checks.check import Spot, Stage, Trigger, Use, check, spot
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.codec.charsets import UTF_8
from urlchips.codec.decoding import origins
from urlchips.codec.encoding import encode

# windows-1252's characters for the bytes 80 to 9F. Latin-1 has C1 controls there.
_WINDOWS = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ"
_AS_LATIN_1 = {ord(char): 0x80 + index for index, char in enumerate(_WINDOWS)}
_TRAIL = f"[\x80-\xbf{_WINDOWS}]"
_RUN = re.compile(f"(?:[Â-ß]{_TRAIL}|[à-ï]{_TRAIL}{{2}}|[ð-ô]{_TRAIL}{{3}})+")
_PUNCTUATION = "‘’“”»«›‹…–—™®°·\xa0\xad"


@check("mojibake", "warning", Trigger(decoded=_TRAIL), uses=Use.DECODE | Use.URL, sure=Stage.CHARSET)
def mojibake(subject: Subject) -> Iterator[Spot]:
    text, decoded = subject.text, subject.decoded
    if decoded.isascii() or subject.setting.charset != UTF_8:
        return
    # Once one place is beyond doubt, so are the others.
    if not any(_undone(run[0]) and _is_certain(run, decoded) for run in _RUN.finditer(decoded)):
        return
    offsets = origins(text)
    for run in _RUN.finditer(decoded):
        if meant := _undone(run[0]):
            start, end = offsets[run.start()], offsets[run.end()]
            fix = encode(meant) if "%" in text[start:end] else meant
            yield spot(start, end, fix, garbled=excerpt(run[0]), meant=excerpt(meant))


def _undone(garbled: str) -> str | None:
    try:
        meant = garbled.translate(_AS_LATIN_1).encode("latin-1").decode()
    except UnicodeError:
        return None
    # `ß` before a quotation mark or dash is German, not a letter of the N'Ko script.
    return None if len(meant) == 1 and garbled[0] == "ß" else meant


def _is_certain(run: re.Match[str], text: str) -> bool:
    """False for what may be letters and their punctuation, such as `CAFÉ™`, `Ä–Z` and `Tomáš’s`."""
    garbled, (start, end) = run[0], run.span()
    lead, trail = garbled[0], garbled[1:]
    before, after = text[max(start - 1, 0) : start], text[end : end + 1]
    if lead in "Ââ" or len(_undone(garbled) or "") > 1:
        return True
    if lead == "Ã":  # Portuguese words end in it
        word = text[max(start - 2, 0) : start]
        return not (
            len(word) == 2 and all(map(str.isupper, word)) and trail in "’”»—®\xa0" and not after.isalpha()
        )
    if len(trail) > 1:
        in_word = before.isalpha() or lead in "àé"  # both are words of their own
        return not (in_word and all(char in _PUNCTUATION + "šžœ" for char in trail))
    # One letter alone is believable only if it is Latin, or stands apart from Latin letters.
    if lead in "ÄÅÆÈ":
        return trail not in _PUNCTUATION or before.islower() or after.islower()
    return lead in "ÎÏÐÑ" and not before.isalpha() and not after.isalpha()
