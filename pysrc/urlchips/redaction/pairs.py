"""Secrets by name in a text of no known format: `name=value`, `Name: value`, `--name value`, `<name>value`.

The work is in finding where a value ends. Where that is unsure, more of a password is taken.
"""

import re
from collections.abc import Iterator

from urlchips.checks.rules.secrets.randomness import could_be_random, looks_random
from urlchips.checks.rules.secrets.search import rules_for
from urlchips.redaction import values
from urlchips.redaction.hits import Hit, moved

_QUOTE = r"""(?: \\{0,7}+ ["'] | &quot; | &\#(?:34|39|x22|x27); | ` )"""
_COLOUR = r"(?: \x1b \[ [0-9;]{0,12} m )*+"  # of a terminal
NAMED = rf"""
    (?<! [\w$.\[\]%-] ) (?P<name> [\w$.\[\]%-]{{2,80}}+ ) (?= [\s=:"'\\&`*\x1b] )
    (?: (?: {_QUOTE} \]? | \*\* )? {_COLOUR}
        (?P<joint> [ \t]{{0,40}}+ (?: => | := | = (?! [=~] ) | : (?! : | // ) ) (?: \*\* (?=[ ]) )? [ \t]{{0,40}}+ )
        {_COLOUR}
      | (?P<words> [ ] (?: is | ist | lautet ) :? [ ] )
    )
"""
_NAMED = re.compile(NAMED, re.VERBOSE)
_FLAG = re.compile(r"--(?<![\w-]--)(?P<name>[\w-]{2,60}+)(?P<joint>[ ])(?![-<\[]|[A-Z_]++(?!\S))")
_QUOTED = re.compile(
    rf"""(?x) [bur]? (?P<quote> {_QUOTE} )
    (?P<value> (?: (?! (?P=quote) ) (?: \\. | [^\r\n] ) | (?P=quote){{2}} (?= \w ) )*+ )"""
)
_IN_BRACES = re.compile(r"\{(?:[^}\r\n]|\}\}){1,400}+\}(?=;|\s|\Z)")  # ODBC's
_PLACEHOLDER = re.compile(
    r"\$?\{\{[^{}\n]{0,200}\}\}|\$\{[^{}\n]{0,200}\}|\$\([^()\n]{0,200}\)|<[\w -]{1,60}>|\[[A-Z]+\]"
)
# What ends any value: the next pair, a closing tag, a quote that closes what the pair stands in, an escape.
_END = r"""
      [&;,|] [ ]? [\w.%\[\]-]{1,60}+ = | &(?:amp|quot|lt); | </ | \*/ | <br\b | \]\]> | \x1b | --> | \\[nr"'] | \\u0026
    | \^? ["'`] (?= [\s,;:.)\]}>/] | \Z )
"""
_TOKEN = re.compile(rf"""(?x) (?: (?! {_END} ) [^\s&"'`<>,;(){{}}\[\]\\^\#] )*+""")
_PASSWORD = re.compile(
    rf"""(?x) (?: (?! {_END} ) \S )*+ (?: [ ] [^\r\n&="'<]{{1,60}}+ (?= & [\w.%\[\]-]{{1,60}}+ = ) )?"""
)
_REST_OF_LINE = re.compile(r"(?:(?!</|[ \t]++(?:#|[\w.-]{1,60}+=)|[ \t]*+(?:[\r\n]|\Z)).)*+")
_HEADER = re.compile(r"(?:(?!</|<br\b|\\[nr])[^\r\n])*+")
_IN_A_LINE: dict[values.Header, str] = {
    "authorization": rf"""(?x) (?: [A-Za-z][\w-]{{1,24}} [ ] )?
        (?: (?: [\w-]{{1,40}} = (?: "[^"\r\n]*+" | [^\s,"'=][^\s,"']*+ ) (?: ,[ ]? (?=[\w-]+=) )? )++ | {_TOKEN.pattern[4:]} )""",
    "cookie": r"""(?: [^\s=;"'<]{1,200}+ = (?: "[^"\s]*+" | [^\s;"'<\\\]]*+ ) (?: ;[ ]? )? )*+""",
}
_STARTS_A_LINE = re.compile(r"(?:\A|\n)[ \t]*+(?:(?:[<>*|#-]|export)[ \t]*+)?\Z")
_CODE = re.compile(
    r"\bfunction\b|\breturn\b|&&|\|\||\)\s?\{|=>\s?[{(]|\b(?:var|let|const|def|await)\s|\bthis\."
)
_EXPRESSION = re.compile(
    r"[!(]*+(?:[A-Za-z_$]{1,40}+(?:\.[A-Za-z_$]++)*+[(\[]|(?:self|this|[a-z_]++\.env)\.|[0-9]\W)"
)
_PLAIN_WORD = re.compile(r"[A-Za-z][a-z]{0,13}[.,:!?]?")
_NEARBY, _HEAD = 120, 400

_ELEMENT = re.compile(
    r"<(?:[\w-]++:)?(?P<name>[\w.-]{2,80}+)(?:\s[^<>]{0,400}+)?>(?:<!\[CDATA\[)?(?P<value>[^<\r\n]+?)(?:\]\]>)?</"
)
_TAG = re.compile(r"<[\w:-]++\s[^<>]{8,20000}+>")
_ATTRIBUTE = r"""(?i)\s(?:{})\s*+=\s*+(?:"([^"]*+)"|'([^']*+)'|([^\s"'>]++))"""
_LABEL, _CONTENT = (re.compile(_ATTRIBUTE.format(names)) for names in ("name|key", "value|content"))
_MULTIPART = re.compile(
    r'form-data; name="?(?P<name>[^"\r\n;]{1,80})"?(?:\r?\n[^\r\n]++){0,3}+(?:\r?\n){2}(?P<value>[^\r\n]++)'
)
_BEARER = re.compile(r"(?:Bearer|Basic) (?P<value>[\w.~+/-]{12,}+=*+)")


def search(text: str) -> Iterator[Hit]:
    yield from _named(text, _NAMED)
    if "--" in text:
        yield from _named(text, _FLAG)
    for pattern in (_ELEMENT, _MULTIPART):
        for pair in pattern.finditer(text):
            yield from moved(values.under(pair["name"], pair["value"]), pair.start("value"))
    for tag in _TAG.finditer(text):
        if (label := _LABEL.search(tag[0])) and (content := _CONTENT.search(tag[0])):
            name, group = label[label.lastindex or 0], content.lastindex or 0
            yield from moved(values.under(name, content[group]), tag.start() + content.start(group))
    for found in _BEARER.finditer(text):
        if looks_random(found["value"]):
            yield from moved(values.under("Authorization", found[0].rstrip(".")), found.start())


def _named(text: str, pattern: re.Pattern[str]) -> Iterator[Hit]:
    done = 0
    for pair in pattern.finditer(text):
        if values.is_telling(pair["name"]) and pair.start() >= done:
            # A look at its head first, so that a row of harmless values isn't read again and again.
            found = _in_value(text, pair, pair.end() + _HEAD)
            if found and (values.header_of(pair["name"]) or found[-1].role == "secret"):
                found = _in_value(text, pair, len(text))
                done = found[-1].end if found else done
            yield from found


def _in_value(text: str, pair: re.Match[str], stop: int) -> list[Hit]:
    name, start = pair["name"].strip("-.$"), pair.end()
    if _PLACEHOLDER.match(text, start):
        return []
    if quoted := _QUOTED.match(text, start, stop):
        # In `"a?token=" + token`, the quote closes a string.
        is_closing = (
            re.match(r"\s*+[+,;)}\]>]|\s", quoted["value"]) and _open_quote(text, pair) == quoted["quote"]
        )
        return [] if is_closing else list(moved(values.under(name, quoted["value"]), quoted.start("value")))
    if header := values.header_of(name):
        return list(moved(values.under(name, _header(text, pair, header, stop)), start))
    is_password = any(rule.kind == "password" for rule in rules_for(name))
    value = _password(text, pair, stop) if is_password else _token(text, start, stop)
    found = list(moved(values.under(name, value), start))
    return [] if found and _is_no_value(text, pair, value, is_password=is_password) else found


def _before(text: str, pair: re.Match[str]) -> str:
    start = max(pair.start() - _NEARBY, 0)
    return "…" * bool(start) + text[start : pair.start()]


def _open_quote(text: str, pair: re.Match[str]) -> str:
    line = _before(text, pair).rpartition("\n")[2] + pair[0]
    return next((quote for quote in "\"'`" if line.count(quote) % 2), "")


def _header(text: str, pair: re.Match[str], header: values.Header, stop: int) -> str:
    before, start = _before(text, pair), pair.end()
    if before.endswith(('"', "'")) and before[-1] not in pair[0]:
        return next(_HEADER.finditer(text, start, stop))[0].partition(before[-1])[0].rstrip("\\^")
    if _STARTS_A_LINE.search(before) and ":" in pair[0]:
        return next(_HEADER.finditer(text, start, stop))[0]
    value = next(
        re.compile(_IN_A_LINE.get(header, _IN_A_LINE["cookie"]), re.VERBOSE).finditer(text, start, stop)
    )
    is_words = header == "authorization" and not (
        could_be_random(value[0]) or re.match("Bearer |Basic ", value[0])
    )
    return "" if is_words else value[0]


def _token(text: str, start: int, stop: int) -> str:
    after_scheme = start + 7 if text.startswith("Bearer ", start) else start
    return text[start : next(_TOKEN.finditer(text, after_scheme, stop)).end()].rstrip(".:!?*")


def _password(text: str, pair: re.Match[str], stop: int) -> str:
    before, start = _before(text, pair), pair.end()
    if braces := _IN_BRACES.match(text, start, stop):
        return braces[0]
    if _STARTS_A_LINE.search(before) and pair["joint"] not in ("=", " ", None):
        return next(_REST_OF_LINE.finditer(text, start, stop))[0].removesuffix(",")
    value = next(_PASSWORD.finditer(text, start, stop))[0]
    # A bracket that was opened before the pair closes after it.
    line = before.rpartition("\n")[2]
    for opener, closer in ("()", "[]", "{}", "<>"):
        is_open = line.count(opener) > line.count(closer) or line.rfind(opener) > line.rfind(closer)
        if is_open and value.count(closer) > value.count(opener):
            closing = re.search(rf"\{closer}(?:[(\[/]|\W*+\Z)", value)
            value = value[: closing.start()] if closing else value
    return value[:-1] if value.endswith((",", ";")) else value


def _is_no_value(text: str, pair: re.Match[str], value: str, *, is_password: bool) -> bool:
    """Whether what follows the name is a program's expression, or the rest of a sentence."""
    if _EXPRESSION.match(text, pair.end()) and not looks_random(value):
        return bool(not is_password or pair["joint"] != "=" or _is_in_code(text, pair))
    if _is_in_code(text, pair) and (not looks_random(value) or re.search(r"[(){};]", value)):
        return True
    if not _PLAIN_WORD.fullmatch(value) or pair["joint"] == "=":
        return False
    is_last = not re.match(r" [A-Za-z]", text[pair.end() + len(value) : pair.end() + len(value) + 2])
    return not (is_password and pair["joint"] and is_last)


def _is_in_code(text: str, pair: re.Match[str]) -> bool:
    """A shell's line has `&&` too, but with spaces around it."""
    before, after = _before(text, pair).rpartition("\n")[2], text[pair.end() : pair.end() + _NEARBY]
    line = before + after.partition("\n")[0]
    return bool(_CODE.search(re.sub(r" (?:&&|\|\|) ", " ", line)) and re.search(r"[(){};]", line))
