"""The options of encoding and decoding, for one text or a list: as controls, and as a link's keys."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import Any, TypeVar

from markupsafe import Markup

from urlchips.codec import charsets
from urlchips.codec.sets import DECODE_MODES, ENCODE_MODES
from urlchips.messages import say
from urlchips.operations.coding import Decode, Encode
from urlchips.views.controls import choice, folded, hint, radios, select
from urlchips.views.html import tag

Coding = TypeVar("Coding", bound=Encode | Decode)
# Each key's field in the operation, which checks the value, and how the value is read.
_FIELDS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "mode": ("mode", str),
    "charset": ("charset", str),
    "escapes": ("keep_escapes", lambda value: value == "keep"),
    "breaks": ("crlf", lambda value: value == "crlf"),
    "layers": ("layers", str),
}
KEYS = tuple(_FIELDS)
DEFAULTS = {"mode": "component", "charset": charsets.UTF_8, "escapes": "", "breaks": "lf", "layers": "1"}
_RARE_MODES = ENCODE_MODES[len(DECODE_MODES) :]


def with_option(coding: Coding, key: str, value: str) -> Coding:
    """An option that only the other direction has is passed over."""
    if key == "mode" and isinstance(coding, Decode) and value in _RARE_MODES:
        value = "component"
    field, read = _FIELDS[key]
    return replace(coding, **{field: read(value)}) if hasattr(coding, field) else coding


def link_keys(coding: Encode | Decode) -> dict[str, str]:
    keys = {"mode": coding.mode, "charset": coding.charset != charsets.UTF_8 and coding.charset}
    if isinstance(coding, Encode):
        keys |= {"escapes": coding.keep_escapes and "keep", "breaks": coding.crlf and "crlf"}
    else:
        keys |= {"layers": coding.layers != 1 and str(coding.layers)}
    return {key: value for key, value in keys.items() if isinstance(value, str)}


@lru_cache(maxsize=16)
def coding_options(coding: Encode | Decode, lang: str, *, compact: bool, with_layers: bool = False) -> Markup:
    offered = charsets.OFFERED | {coding.charset: charsets.title(coding.charset)}
    more = [select("charset", say("charset", lang), offered.items(), coding.charset)]
    is_special = coding.charset != charsets.UTF_8
    if isinstance(coding, Encode):
        breaks = [("lf", "LF (%0A)"), ("crlf", "CRLF (%0D%0A)")]
        more = [
            radios("mode", _RARE_MODES, coding.mode, lang),
            *more,
            select("breaks", say("breaks", lang), breaks, "crlf" if coding.crlf else "lf"),
            choice("checkbox", "escapes", "keep", say("escapes", lang), checked=coding.keep_escapes),
        ]
        is_special |= coding.mode in _RARE_MODES or coding.crlf or coding.keep_escapes
    elif with_layers:
        layers = [("1", "1"), ("2", "2"), ("3", "3"), ("all", say("layers.all", lang))]
        more.append(select("layers", say("layers", lang), layers, str(coding.layers)))
    direction = "encode" if isinstance(coding, Encode) else "decode"
    fold = folded(say("options", lang), more, is_open=is_special, style="more")
    about = None if compact else hint(f"hint.{direction}.{coding.mode}", lang)
    modes = radios("mode", DECODE_MODES, coding.mode, lang)
    return tag("div.options", modes, fold if is_special or not compact else None, about)
