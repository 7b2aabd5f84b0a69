"""Where an unquoted value ends amid other text. Where that is unsure, more of a password is taken."""

import re

from urlchips.patterns import regex
from urlchips.redaction.values import Header
from urlchips.url.randomness import could_be_random

# What ends any value: the next pair, a closing tag or comment, a wrapper's tail, an escape,
# a quote that closes what it stands in.
_END = r"""
      [&;,|] [ ]? [\w.%\[\]-]{1,60}+ = | &(?:amp|quot|lt); | </ | <br\b | \]\]> | --> | \*/ | __; | ___\.
    | \x1b | \[? \\[nr"'] | \\u0026 | \\x22 | \^? ["'`] (?= [\s,;:.)\]}>/] | \Z )
"""
_TOKEN = rf"""(?: (?! {_END} ) [^\s&"'`<>,;(){{}}\[\]\\^\#] )*+"""
_AFTER_SCHEME = regex(rf"(?: Bearer [ ] )? {_TOKEN}", re.VERBOSE)
_PASSWORD = regex(
    rf"""
      \{{ (?: [^}}\r\n] | \}}\}} ){{1,400}}+ \}} (?= [;\s] | \Z )           # in ODBC's braces
    | (?: (?! {_END} ) \S )*+
      (?: [ ] [^\r\n&="'<]{{1,60}}+ (?= & [\w.%\[\]-]{{1,60}}+ = )          # with spaces, in a form
        | (?<!,) [ ] [^\r\n,=()"']{{1,40}}+ (?= ,[ ]\w++= )                 # or as Java prints an object
      )?
    """,
    re.VERBOSE,
)
# It may have spaces where its pair has quotes to itself, or is one of a driver's properties.
_ENCLOSED = {
    **{quote: regex(rf"(?:(?![&; ][\w.-]++=)[^{quote}\r\n]){{1,100}}+(?={quote})") for quote in "\"'"},
    ";": regex(r"""[^;"'<\r\n]{1,60}+(?=[;"'<\r\n]|\Z)"""),
}
# In a log's line of pairs. In a command, the words after a password are a program's name.
_LOGGED = regex(r"\d\d:\d\d:\d\d.* \Z")
_UP_TO_NEXT_PAIR = regex(r"[^\s=,;]++(?: [\w!#.-]++(?!=)){1,8}+(?= [a-z_]++=)")
_LINE = regex(r"(?:(?!</|<br\b|\[?\\[nr]|\[[\r\n]\])[^\r\n])*+")
_CREDENTIALS = regex(
    rf"""
    (?: [A-Za-z][\w-]{{1,24}} [ ] )?
    (?: (?: [\w-]{{1,40}} = (?: "[^"\r\n]*+" | [^\s,"'=][^\s,"']*+ ) (?: ,[ ]? (?=[\w-]+=) )? )++ | {_TOKEN} )
    """,
    re.VERBOSE,
)
_COOKIES = regex(r"""(?:[^\s=;"'<]{1,200}+=(?:"[^"\s]*+"|[^\s;"'<\\\]]*+)(?:; ?)?)*+""")


def _matched(pattern: re.Pattern[str], text: str, start: int, stop: int) -> str:
    return next(pattern.finditer(text, start, max(start, stop)))[0]


def token(text: str, start: int, stop: int) -> str:
    return _matched(_AFTER_SCHEME, text, start, stop).rstrip(".:!?*")


def password(text: str, start: int, stop: int, line: str) -> str:
    """A bracket that `line`, which stands before it, has opened closes after it."""
    value = _matched(_PASSWORD, text, start, stop)
    if line.endswith(tuple(_ENCLOSED)) and (whole := _ENCLOSED[line[-1]].match(text, start, stop)):
        return max(value, whole[0].rstrip(), key=len)
    if (phrase := _UP_TO_NEXT_PAIR.match(text, start, stop)) and _LOGGED.search(line):
        return phrase[0]
    for opener, closer in ("()", "[]", "{}", "<>"):
        is_open = line.count(opener) > line.count(closer) or line.rfind(opener) > line.rfind(closer)
        if is_open and value.count(closer) > value.count(opener):
            closing = re.search(rf"\{closer}(?:[(\[/]|\W*+\Z)", value[:400])
            value = value[: closing.start()] if closing else value
    return value[:-1] if value.endswith((",", ";")) else value


def line_from(text: str, start: int, stop: int) -> str:
    return _matched(_LINE, text, start, stop)


def header(text: str, start: int, stop: int, kind: Header) -> str:
    if kind != "authorization":
        return _matched(_COOKIES, text, start, stop)
    value = _matched(_CREDENTIALS, text, start, stop)
    return value if could_be_random(value) or value.startswith(("Bearer ", "Basic ")) else ""
