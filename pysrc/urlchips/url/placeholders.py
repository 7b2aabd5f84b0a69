"""Placeholders, which a mail tool, an ad platform or a program fills in before anyone opens the link."""

import re
from collections.abc import Callable, Iterator

from urlchips.codec.decoding import LITERAL, decode
from urlchips.codec.encoding import encode
from urlchips.codec.sets import HEX, compiled
from urlchips.patterns import regex
from urlchips.url.format_verbs import VERB
from urlchips.url.parts import Span
from urlchips.url.sign_ins import password_span
from urlchips.url.splice import Splice, apply_all

_NO_ESCAPE = f"(?!{HEX}{{2}})"
_NOT_IN_A_CHARACTER = f"(?<!%[89A-Fa-f]{HEX})"  # `%C3%A9TE%` is escapes and a sign
# These can be nothing else, even once they have been encoded.
DISTINCT = (
    r"\{\{\{?(?:[^{}\n]|(?<=\$)\{[\w.]{1,80}\}){1,200}\}\}\}?",  # Liquid, Jinja, Handlebars, Braze
    r"\{![^{}\n]{1,200}\}",  # Salesforce
    r"\{%[^{}\n]{1,200}%\}",
    r"\$\{\{?[^{}\n]{1,200}\}\}?",  # shells, JavaScript, GitHub Actions
    r"%%=[^%\n]{1,200}=%%",  # AMPscript
    r"%%[A-Za-z_][\w .:-]{0,80}%%",  # Marketing Cloud, Google Ad Manager
    r"\*\|[^|\n]{1,80}\|\*",  # Mailchimp
    r"<%[^<>\n]{1,200}%>",  # ERB, ASP
    r"<\?(?:=|php\s)[^<>\n]{1,200}\?>",
    r"\[%[^\[\]\n]{1,200}%\]",  # Template Toolkit
    # Google Ads, format strings and RFC 6570. Not a GUID, and not the braces of LaTeX or GraphQL.
    r"(?<![A-Za-z\\^])\{(?![0-9A-Fa-f]{8}-)[+#./;?&]?[A-Za-z_][\w.,*|+-]{2,80}(?::(?!//)[^\s\"'{}][^\"{}\n]{0,80})?\}",
)
_ONLY_AS_TYPED = (
    r"[#%]?\{(?![0-9A-Fa-f]{8}-)[+#./;?&]?[\w.,*|+-]{0,80}\}",  # Ruby's too
    r"\$\([A-Za-z_][^()\n]{0,200}\)",  # a shell's command
    r"\\\([A-Za-z_][\w.]{0,80}\)",  # Swift
    r"##\w{1,80}##",
    r"\[\[[A-Za-z_][\w .:-]{0,80}\]\]",
    r"(?<==)\[[A-Z][A-Za-z_ ]{2,40}\](?=[&#]|\Z)",
    r"(?<=[=/:@])<[A-Za-z][\w -]{1,40}>(?=[/&?#@:.]|\Z)",  # in documentation
    r"%e[a-z]{2,6}!",  # Campaign Manager
    r"(?<![A-Za-z0-9$])\$[A-Z][A-Z_]{2}[A-Z0-9_]{0,80}(?![\w$])",  # OData's `$top` is a name
    rf"{_NOT_IN_A_CHARACTER}%(?:[A-Z][A-Z0-9_.-]{{1,80}}|[A-Za-z]{{1,40}}[._][\w.]{{1,80}})%{_NO_ESCAPE}",
    f"(?P<verb>{VERB})",
    r"(?<=/)%[1-9](?=[/.$])",  # Apache's rewrite rules
)
_ANY = "|".join([*DISTINCT, *_ONLY_AS_TYPED])
# Every placeholder holds one of these characters, followed by its pattern.
SIGNS = {
    "{": "",
    "$": "",
    "<": "",
    "*": r"\|",
    "[": r"(?<=[=\[]\[)[A-Za-z_]",
    "#": "#",
    "\\": r"\(",
    "!": "(?<=[a-z]{2}!)",
    "%": f"(?:{_NO_ESCAPE}|0[1-8]|1[0-9])",
}
_SIGN = regex("|".join(re.escape(sign) + following for sign, following in SIGNS.items()))


def find(text: str) -> Iterator[re.Match[str]]:
    if not _SIGN.search(text):
        return iter(())
    found = compiled(_ANY).finditer(text)
    if "@" not in text or not (password := password_span(text)):
        return found
    return (match for match in found if not _is_piece_of(password, match))


def _is_piece_of(password: Span, match: re.Match[str]) -> bool:
    """A random password often holds a `%` and a letter, and must still be seen as a password."""
    start, end = password
    is_all_of_it = match.start() == start and match.end() >= end
    return bool(match["verb"]) and start <= match.start() < end and not is_all_of_it


def _replaced(text: str, change: Callable[[str], str]) -> str:
    splices = [Splice(*match.span(), change(match[0])) for match in find(text)]
    return apply_all(text, splices) if splices else text


def masked(text: str) -> str:
    """The same length, with plain letters for the placeholders, whose `?` and `#` delimit nothing."""
    return _replaced(text, lambda name: "x" * len(name)) if _SIGN.search(text) else text


def masked_delimiters(text: str) -> str:
    """`masked`, or quickly the very same text where no placeholder could hold an `&`."""
    if "{" in text or "<" in text or "|" in text or "(" in text:
        return text if (plain := masked(text)) == text else plain
    return text


def encode_around(text: str, *, may_be_ruby: bool = True) -> str:
    """As a component, except for its placeholders. Unless in Ruby, `#{a}` is a number sign and one."""
    pieces, done = [], 0
    for match in find(text):
        start, end = match.span() if may_be_ruby else writable(match)
        pieces += [encode(text[done:start]), text[start:end]]
        done = end
    return "".join(pieces) + encode(text[done:])


def writable(match: re.Match[str]) -> Span:
    """What of a newly typed one may stand in a link. In `No. #{issue}`, the `#` would end the query."""
    return match.start() + match[0].startswith("#{"), match.end()


def around(change: Callable[[str], str], text: str, *, after: str = "") -> str:
    """Change what stands between the placeholders. Some count as such only `after` a delimiter."""
    text, pieces, done = after + text, [], len(after)
    for match in find(text):
        pieces += [change(text[done : match.start()]), match[0]]
        done = match.end()
    return "".join(pieces) + change(text[done:])


def escaped(typed: str) -> str:
    """With its placeholders encoded, so that decoding gives them back: `%DATE%` starts like an escape."""
    return _replaced(typed, encode)


def decoded_around(typed: str, mode: str) -> str:
    return typed if mode == LITERAL else decode(escaped(typed), mode)
