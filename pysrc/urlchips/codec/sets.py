"""The encode sets: which ASCII characters each mode leaves alone."""

import re
from functools import cache
from typing import Literal, get_args

from urlchips.patterns import regex

ALPHANUMERIC = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
# https://www.rfc-editor.org/rfc/rfc3986#section-2.2
UNRESERVED = ALPHANUMERIC + "-._~"
DELIMITERS = ":/?#[]@"
SUB_DELIMITERS = "!$&'()*+,;="
# What encodeURI leaves and decodeURI keeps escaped: https://tc39.es/ecma262/#sec-decodeuri-encodeduri
URI_STRUCTURE = ";/?:@&=+$,#"

KEPT = {
    "component": UNRESERVED + "!'()*",
    "uri": UNRESERVED + "!'()*" + URI_STRUCTURE,
    # https://url.spec.whatwg.org/#application-x-www-form-urlencoded-percent-encode-set
    "form": ALPHANUMERIC + "*-._",
    "rfc3986": UNRESERVED,
    "path": UNRESERVED + "/",
    "all": "",
}
EncodeMode = Literal["component", "uri", "form", "rfc3986", "path", "all"]
DecodeMode = Literal["component", "uri", "form"]
ENCODE_MODES: tuple[EncodeMode, ...] = get_args(EncodeMode)
DECODE_MODES: tuple[DecodeMode, ...] = get_args(DecodeMode)

compiled = cache(re.compile)  # for patterns that wait until they are needed, which spares the start
HEX = "[0-9A-Fa-f]"
ESCAPE = regex(f"%{HEX}{{2}}")
ESCAPE_RUN = regex(f"((?:%{HEX}{{2}})++)")
# JavaScript's escape() wrote UTF-16 units like this. No standard has it.
PERCENT_U = regex(f"(?:%u{HEX}{{4}})+")
STRAY_PERCENT = regex(f"%(?!{HEX}{{2}}|u{HEX}{{4}})")
# `100%Baumwolle` and `20%Aktion` only look like escapes. In `%C3%BCber`, the 3 is no number.
PERCENT_BEFORE_WORD = regex(
    rf"(?<=[0-9])(?<!%{HEX}{{2}})%(?:[A-Fa-f][a-f](?=[a-zäöüß])|[A-F]{{2}}(?=[A-Z]{{2}}))"
)
# `a% 2Cb` is an escape with a space in it. After a number, as in `50% 3D`, the sign is meant.
SPLIT_ESCAPE = rf"(?:(?<![0-9 ])|(?<=%{HEX}{{2}}))%(?: [0-9]{HEX}?| [A-F][0-9A-F]|[0-9A-F] [0-9A-F])"
SURROGATE = regex("([\ud800-\udfff])")
UNREAD_BYTE = regex("[\udc80-\udcff]")  # what `surrogateescape` makes of a bad byte


def spellings(kept: str) -> list[str]:
    """How to write each of the 256 bytes, so that only the characters of `kept` stay."""
    return [chr(byte) if chr(byte) in kept else f"%{byte:02X}" for byte in range(256)]


@cache
def mode_spellings(mode: str) -> list[str]:
    table = spellings(KEPT[mode])
    if mode == "form":
        table[0x20] = "+"
    return table
