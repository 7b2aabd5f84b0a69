"""What a character is: its category, its name, and whether it can be seen."""

import unicodedata
from collections.abc import Iterator

from urlchips.codec.sets import DELIMITERS, SUB_DELIMITERS, UNRESERVED
from urlchips.patterns import regex

CATEGORIES = (
    "unreserved", "delimiter", "sub-delimiter", "non-ascii", "space",
    "control", "escape", "unsafe", "fault",
)  # fmt: skip

# Controls, Default_Ignorable_Code_Point, and the spaces that pass for U+0020 or for nothing.
UNSEEN = (
    "\x00-\x1f\x7f-\xa0\xad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2000-\u200f"
    "\u2028-\u202f\u205f-\u206f\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\ufff0-\ufffb"
    "\U0001d173-\U0001d17a\U000e0000-\U000e0fff"
)
_CANDIDATE = regex(f"\U0001f3f4[\U000e0020-\U000e007e]{{2,8}}\U000e007f|([{UNSEEN}\ud800-\udfff])")
# Padding is what a careless selection picks up around a link.
PADDING = (
    "".join(map(chr, [*range(0x21), *range(0x2000, 0x2010), *range(0x2028, 0x2030)]))
    + "\x7f\x85\xa0\xad\u1680\u205f\u2060\u2066\u2067\u2068\u2069\u3000\ufeff"
)

_EMOJI = regex("[\xa9\xae\u203c-\u2bff\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]")
# Arabic, Syriac, N'Ko, the Indic scripts, Tibetan, Myanmar, Khmer and Mongolian spell with joiners.
_JOINING = regex("[\u0600-\u0dff\u0f00-\u109f\u1780-\u18af\ufb50-\ufdff\ufe70-\ufefc]")

_C0 = (
    "NUL null,SOH start of heading,STX start of text,ETX end of text,EOT end of transmission,"
    "ENQ enquiry,ACK acknowledge,BEL bell,BS backspace,TAB character tabulation,LF line feed,"
    "VT line tabulation,FF form feed,CR carriage return,SO shift out,SI shift in,"
    "DLE data link escape,DC1 device control one,DC2 device control two,DC3 device control three,"
    "DC4 device control four,NAK negative acknowledge,SYN synchronous idle,"
    "ETB end of transmission block,CAN cancel,EM end of medium,SUB substitute,ESC escape,"
    "FS file separator,GS group separator,RS record separator,US unit separator"
)
_CONTROLS = {chr(code): entry.upper().split(" ", 1) for code, entry in enumerate(_C0.split(","))}
_CONTROLS |= {"\x7f": ["DEL", "DELETE"], "\x85": ["NEL", "NEXT LINE"]}
_ABBREVIATIONS = {char: short for char, (short, _) in _CONTROLS.items()} | {
    "\xa0": "NBSP", "\xad": "SHY", "\u061c": "ALM", "\u200b": "ZWSP", "\u200c": "ZWNJ",
    "\u200d": "ZWJ", "\u200e": "LRM", "\u200f": "RLM", "\u2028": "LS", "\u2029": "PS",
    "\u202a": "LRE", "\u202b": "RLE", "\u202c": "PDF", "\u202d": "LRO", "\u202e": "RLO",
    "\u202f": "NNBSP", "\u2060": "WJ", "\u2066": "LRI", "\u2067": "RLI", "\u2068": "FSI",
    "\u2069": "PDI", "\ufe0e": "VS15", "\ufe0f": "VS16", "\ufeff": "BOM",
}  # fmt: skip


def category(char: str) -> str:
    if char > "\x7f":
        return "non-ascii"
    if char in UNRESERVED:
        return "unreserved"
    if char in DELIMITERS:
        return "delimiter"
    if char in SUB_DELIMITERS:
        return "sub-delimiter"
    if char == " ":
        return "space"
    return "control" if char in _CONTROLS else "unsafe"


def code_point(char: str) -> str:
    return f"U+{ord(char):04X}"


def name(char: str) -> str:
    """The Unicode name, or nothing for a character that has none."""
    return _CONTROLS[char][1] if char in _CONTROLS else unicodedata.name(char, "")


def describe(char: str) -> str:
    return f"{code_point(char)} {name(char)}".rstrip()


def abbreviation(char: str) -> str:
    return _ABBREVIATIONS.get(char) or code_point(char)


def unseen(text: str) -> Iterator[int]:
    """Where `text` has a character with no glyph of its own that its neighbours don't call for."""
    for match in _CANDIDATE.finditer(text):
        if match[1] and not _needed(text, match.start()):
            yield match.start()


def _needed(text: str, at: int) -> bool:
    char, before, after = text[at], text[at - 1 : at] if at else "", text[at + 1 : at + 2]
    if char == "\u200d" and _EMOJI.match(after) and (_EMOJI.match(before) or before == "\ufe0f"):
        return True
    if char in "\u200c\u200d" or "\u180b" <= char <= "\u180f":
        return bool(_JOINING.match(before))
    if char in "\ufe0e\ufe0f":
        return bool(_EMOJI.match(before)) or after == "\u20e3"
    if "\ufe00" <= char <= "\ufe0d" or "\U000e0100" <= char <= "\U000e01ef":
        return before > "\u2000" and unicodedata.category(before) in ("Lo", "Sm")
    return False


def spelled_out(text: str) -> str:
    """`text` for plain-text display, each unseen character replaced by its name: `⟨RLO⟩`."""
    pieces, done = [], 0
    for at in unseen(text):
        pieces += [text[done:at], f"⟨{abbreviation(text[at])}⟩"]
        done = at + 1
    return "".join(pieces) + text[done:]


def excerpt(text: str, length: int = 60) -> str:
    """The start of `text`, fit to be quoted in a message."""
    return spelled_out(text[:length]) + ("…" if len(text) > length else "")
