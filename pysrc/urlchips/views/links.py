"""The `#tool=…&text=…` links that open a view. Their keys are a public interface."""

from urlchips import limits
from urlchips.codec import charsets
from urlchips.codec.decoding import decode
from urlchips.codec.encoding import encode
from urlchips.codec.sets import ENCODE_MODES
from urlchips.operations import layer_count
from urlchips.views.state import TIDY_UP, TOOLS, Ask

KEYS = ("tool", "mode", "charset", "text", "other", "base", "layers", "escapes", "breaks", "do")
_HANDED_OVER = ("x-text", "x-lines")  # not public
_ALONE = ("encode", "decode", "check")


def fields(ask: Ask) -> dict[str, str]:
    """The link's keys for what the active tool uses and isn't its default."""
    is_coding = ask.operation in ("encode", "decode")
    wanted = {
        "tool": ask.tool,
        "do": ask.tool == "list" and ",".join(ask.actions),
        "mode": is_coding and ask.mode,
        "charset": is_coding and ask.charset != charsets.UTF_8 and ask.charset,
        "escapes": ask.operation == "encode" and ask.keep_escapes and "keep",
        "breaks": ask.operation == "encode" and ask.crlf and "crlf",
        "layers": ask.operation == "decode" and ask.layers != 1 and str(ask.layers or "all"),
        "base": ask.tool == "parse" and ask.base,
        "other": ask.tool == "compare" and ask.other,
    }
    return {key: value for key, value in wanted.items() if value} | {"text": ask.typed}


def fragment(values: dict[str, str]) -> str:
    return "#" + "&".join(f"{key}={encode(value, 'form')}" for key, value in values.items())


def hand_over(ask: Ask) -> str:
    """A link that also has what was typed into the other tools."""
    hidden = {"x-text": ask.text} if ask.tool == "list" else {"x-lines": ask.lines}
    return fragment(fields(ask) | {"other": ask.other, "base": ask.base} | hidden)


def read_fragment(link: str) -> dict[str, str]:
    pairs = (pair.partition("=") for pair in link.removeprefix("#").split("&"))
    return {key: decode(value, "form") for key, _, value in pairs if key in KEYS + _HANDED_OVER}


def read_fields(values: dict[str, str]) -> tuple[Ask, list[limits.Refusal]]:
    """The question that a link asks. A bad option is left at its default, and reported."""
    ask = Ask(
        text=values.get("x-text", ""),
        lines=values.get("x-lines", ""),
        other=values.get("other", ""),
        base=values.get("base", ""),
        keep_escapes=values.get("escapes") == "keep",
        crlf=values.get("breaks") == "crlf",
    )
    refusals = []
    for key in ("tool", "mode", "charset", "layers", "do"):
        try:
            ask = with_option(ask, key, values[key]) if values.get(key) else ask
        except limits.Refusal as refusal:
            refusals.append(refusal)
    return ask.with_typed(values.get("text", "")).settled(), refusals


def with_option(ask: Ask, key: str, value: str) -> Ask:
    match key:
        case "tool":
            return ask._replace(tool=limits.check_choice(key, value, TOOLS))
        case "mode":
            return ask._replace(mode=limits.check_choice(key, value, ENCODE_MODES))
        case "charset":
            return ask._replace(charset=charsets.lookup(value))
        case "layers":
            return ask._replace(layers=layer_count(value))
    if value in _ALONE:
        return ask._replace(actions=(value,))
    chosen = [limits.check_choice(key, action, (*TIDY_UP, *_ALONE)) for action in value.split(",")]
    return ask._replace(actions=tuple(action for action in TIDY_UP if action in chosen) or ("check",))
