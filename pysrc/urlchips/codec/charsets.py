"""Characters to bytes and back, as https://encoding.spec.whatwg.org/ has it.

Python's codecs hold the tables. They differ from browsers in some of the characters and in how
many bytes an error swallows, so this module reads and writes one character at a time.
"""

import re
from functools import lru_cache

from urlchips.codec import corrections
from urlchips.limits import Refusal

UTF_8 = "utf-8"
OFFERED = {
    UTF_8: "UTF-8",
    "windows-1252": "Latin-1 / windows-1252",
    "iso-8859-15": "ISO-8859-15",
    "iso-8859-2": "ISO-8859-2",
    "windows-1250": "windows-1250",
    "windows-1251": "windows-1251",
    "koi8-r": "KOI8-R",
    "shift_jis": "Shift_JIS",
    "euc-jp": "EUC-JP",
    "gbk": "GBK",
    "gb18030": "GB18030",
    "big5": "Big5",
    "euc-kr": "EUC-KR",
}
# These don't write ASCII as ASCII, or carry state from one character to the next.
_UNSUITABLE = {"utf-16le", "utf-16be", "iso-2022-jp", "replacement", "x-user-defined"}

_GB_SEQUENCE = rb"(?s)[\x81-\xfe](?:[0-9][\x81-\xfe][0-9]|[0-9][\x81-\xfe]?\Z|[^0-9])|."
_SEQUENCES = {
    "shift_jis": rb"(?s)[\x81-\x9f\xe0-\xfc].|.",
    "euc-jp": rb"(?s)\x8f[\xa1-\xfe].|[\x8e\x8f\xa1-\xfe].|.",
    "gbk": _GB_SEQUENCE,
    "gb18030": _GB_SEQUENCE,
    "big5": rb"(?s)[\x81-\xfe].|.",
    "euc-kr": rb"(?s)[\x81-\xfe].|.",
}
_JIS_SUBSTITUTES = {"¥": "\\", "\u203e": "~", "\u2212": "\uff0d"}


def lookup(label: str) -> str:
    """The standard's name for a charset label: `latin1` gives `windows-1252`."""
    if label in OFFERED:
        return label
    import webencodings

    # Its `lookup` would load the codec, which the page may not have yet.
    name = webencodings.LABELS.get(label.strip("\t\n\f\r ").lower()) if label.isascii() else None
    if name is None:
        raise Refusal("charset", label=label[:60], choices=", ".join(OFFERED))
    if name in _UNSUITABLE:
        raise Refusal("charset-unsuitable", label=label, choices=", ".join(OFFERED))
    return str(name)


def title(charset: str) -> str:
    return OFFERED.get(charset, charset)


@lru_cache(maxsize=8192)
def read(data: bytes, charset: str) -> tuple[int, str | None]:
    """How many bytes the first character of `data` takes, and that character or None."""
    if data[0] < 0x80:
        return 1, chr(data[0])
    if charset == UTF_8:
        size = 2 if data[0] < 0xE0 else 3 if data[0] < 0xF0 else 4
        try:
            return size, data[:size].decode()
        except UnicodeDecodeError as error:
            return error.end, None
    match = re.match(_SEQUENCES.get(charset, b"."), data)
    sequence = match[0] if match else data[:1]
    char = _character(sequence, charset)
    # An ASCII byte that can't be a trail byte is read again, as itself.
    if char is None and sequence[-1] < 0x80 and not sequence[1:2].isdigit():
        return len(sequence) - 1, None
    if char is None and sequence[1:2].isdigit() and not charset.startswith("gb"):
        return 1, None
    return len(sequence), char


@lru_cache(maxsize=8192)
def write(char: str, charset: str) -> bytes | None:
    """The bytes of one character, or None if the charset lacks it."""
    if charset == UTF_8 or char < "\x80":
        return char.encode()
    if char in corrections.writings(charset):
        return corrections.writings(charset)[char]
    if charset in ("shift_jis", "euc-jp"):
        char = _JIS_SUBSTITUTES.get(char, char)
    data = _bytes(char, charset)
    # Python's codecs substitute similar characters. Browsers don't.
    return data if data and read(data, charset) == (len(data), char) else None


def python_codec(charset: str) -> str:
    import webencodings

    return str(webencodings.lookup(charset).codec_info.name)


def _decoded(sequence: bytes, codec: str) -> str | None:
    try:
        return sequence.decode(codec)
    except UnicodeDecodeError:
        return None


def _character(sequence: bytes, charset: str) -> str | None:
    if corrected := corrections.readings(charset).get(sequence):
        return corrected
    if charset in ("gbk", "gb18030"):
        return _decoded(sequence, "gb18030")
    if charset == "shift_jis" and sequence in (b"\xa0", b"\xfd", b"\xfe", b"\xff"):
        return None
    if charset == "euc-jp" and len(sequence) == 2 and all(0xA1 <= b <= 0xFE for b in sequence):
        return _decoded(_as_shift_jis(sequence), "cp932")
    if charset == "big5" and 0xA1 <= sequence[0] <= 0xA3:
        return _decoded(sequence, "cp950")
    char = _decoded(sequence, python_codec(charset))
    if char is None and charset not in _SEQUENCES and sequence[0] < 0xA0:
        return chr(sequence[0])  # The gaps in Windows code pages read as C1 controls.
    return char


def _bytes(char: str, charset: str) -> bytes:
    corrected = [data for data, reading in corrections.readings(charset).items() if reading == char]
    if charset in ("gbk", "gb18030"):
        is_only_read = char == "\u3000" or (char == "€" and charset == "gb18030")
        data = corrected[0] if corrected and not is_only_read else char.encode("gb18030", "ignore")
        return b"" if charset == "gbk" and len(data) == 4 else data
    if charset in ("shift_jis", "euc-jp"):
        return _jis_index(charset).get(char, char.encode("ascii", "ignore"))
    if charset == "big5":
        # Browsers read Hong Kong's extension, below lead byte A1, but don't write it.
        options = [*corrected, *(char.encode(codec, "ignore") for codec in ("cp950", "big5hkscs"))]
        return min((o for o in options if o >= b"\xa1" and _character(o, charset) == char), default=b"")
    data = corrected[0] if corrected else char.encode(python_codec(charset), "ignore")
    return data or (char.encode("latin-1") if char < "\xa0" else b"")


def _as_shift_jis(euc: bytes) -> bytes:
    """The same place in the JIS X 0208 index, of which Python's cp932 has the browsers' version."""
    lead, trail = divmod((euc[0] - 0xA1) * 94 + euc[1] - 0xA1, 188)
    return bytes([lead + (0x81 if lead < 0x1F else 0xC1), trail + (0x40 if trail < 0x3F else 0x41)])


@lru_cache
def _jis_index(charset: str) -> dict[str, bytes]:
    """Character to bytes. Where the index has a character twice, the first place counts."""
    if charset == "euc-jp":
        leads, trails, singles = [0x8E, *range(0xA1, 0xFF)], range(0xA1, 0xFF), []
    else:
        leads = [*range(0x81, 0xA0), *range(0xE0, 0xED), *range(0xFA, 0xFD)]
        trails, singles = range(0x40, 0xFD), [bytes([b]) for b in (0x80, *range(0xA1, 0xE0))]
    sequences = singles + [bytes([lead, trail]) for lead in leads for trail in trails]
    return {char: data for data in reversed(sequences) if (char := _character(data, charset))}
