"""The modes and options of encoding and decoding, for one text or a list."""

from functools import lru_cache

from markupsafe import Markup

from urlchips.codec import charsets
from urlchips.codec.sets import DECODE_MODES, ENCODE_MODES
from urlchips.messages import say
from urlchips.views.controls import choice, folded, radios, select
from urlchips.views.html import tag
from urlchips.views.state import Ask, State


def coding_options(state: State) -> Markup:
    return _options(state.ask._replace(text="", lines="", other=""), state.lang, compact=state.compact)


@lru_cache(maxsize=16)
def _options(ask: Ask, lang: str, *, compact: bool) -> Markup:
    is_encoding, rare = ask.operation == "encode", ENCODE_MODES[len(DECODE_MODES) :]
    offered = charsets.OFFERED | {ask.charset: charsets.title(ask.charset)}
    more = [select("charset", say("charset", lang), offered.items(), ask.charset)]
    if is_encoding:
        breaks = [("lf", "LF (%0A)"), ("crlf", "CRLF (%0D%0A)")]
        more += [
            select("breaks", say("breaks", lang), breaks, "crlf" if ask.crlf else "lf"),
            choice("checkbox", "escapes", "keep", say("escapes", lang), checked=ask.keep_escapes),
        ]
        more.insert(0, radios("mode", rare, ask.mode, lang))
    elif ask.tool == "list":
        layers = [("1", "1"), ("2", "2"), ("3", "3"), ("all", say("layers.all", lang))]
        more.append(select("layers", say("layers", lang), layers, str(ask.layers or "all")))
    is_special = ask.charset != charsets.UTF_8 or (
        is_encoding and (ask.mode in rare or ask.crlf or ask.keep_escapes)
    )
    return tag(
        "div.options",
        radios("mode", DECODE_MODES, ask.mode, lang),
        None
        if compact and not is_special
        else folded(say("options", lang), more, is_open=is_special, style="more"),
        None if compact else tag("p.hint", say(f"hint.{ask.operation}.{ask.mode}", lang)),
    )
