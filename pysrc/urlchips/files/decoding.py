"""Bytes to text. A byte that the encoding lacks stays in it as a surrogate, for its row to be reported."""

import codecs
import re
from typing import NamedTuple

from urlchips.codec.characters import excerpt
from urlchips.codec.sets import UNREAD_BYTE
from urlchips.files.remarks import Remark
from urlchips.limits import Refusal

_UTF_8_LETTER = re.compile("[^\x00-\x7f\udc80-\udcff]")


class Decoded(NamedTuple):
    text: str
    label: str
    codec: str  # Python's name for it
    remarks: tuple[Remark, ...] = ()
    is_broken_utf_8: bool = False


def decode(data: bytes, label: str = "") -> Decoded:
    return _named(data, label) if label else _guessed(data)


def decode_strictly(data: bytes, label: str) -> Decoded:
    return _named(data, label, "strict")


def declared(data: bytes) -> str:
    """The encoding that a page or an XML file names, if a browser would take it."""
    import webencodings

    from urlchips.files.dammit import EncodingDetector

    known = webencodings.lookup(EncodingDetector.find_declared_encoding(data, is_html=True) or "")
    is_usable = known and not known.name.startswith(("utf-16", "replacement", "x-user"))
    return known.name if is_usable else ""


def is_utf_8(data: bytes) -> bool:
    return not UNREAD_BYTE.search(data.decode(errors="surrogateescape"))


def encoding_remarks(label: str) -> tuple[Remark, ...]:
    return () if label == "utf-8" else (Remark("encoding", {"encoding": label}, flag="encoding"),)


def _named(data: bytes, label: str, errors: str = "surrogateescape") -> Decoded:
    import webencodings

    known = webencodings.lookup(label) if label.isascii() else None
    if known is None or known.name in ("replacement", "x-user-defined"):
        raise Refusal("encoding", label=excerpt(label))
    try:
        text, used = webencodings.decode(data, known, errors)  # A byte order mark overrules the label.
    except UnicodeDecodeError as error:
        raise Refusal("undecodable", encoding=known.name, **_place(error)) from None
    return Decoded(text, used.name, used.codec_info.name, encoding_remarks(used.name))


def _guessed(data: bytes) -> Decoded:
    from urlchips.files.dammit import UnicodeDammit

    guess = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    label = (guess.original_encoding or "utf-8").lower()
    if guess.contains_replacement_characters:
        return _named(data, label)
    decoded = Decoded(guess.unicode_markup or "", label, codecs.lookup(label).name, encoding_remarks(label))
    if label.startswith("utf-"):
        return decoded
    try:
        data.decode()
    except UnicodeDecodeError as error:
        is_broken = bool(_UTF_8_LETTER.search(data.decode(errors="surrogateescape")))
        code, details = "encoding-mixed" if is_broken else "encoding-guessed", _place(error)
        remark = Remark(code, {"encoding": label, **details}, is_warning=is_broken, flag="encoding")
        return decoded._replace(remarks=(remark,), is_broken_utf_8=is_broken)
    return decoded


def _place(error: UnicodeDecodeError) -> dict[str, object]:
    before = error.object[: error.start]
    line = (before.count(b"\n") or before.count(b"\r")) + 1
    return {"byte": f"{error.object[error.start]:02X}", "line": line}
