"""Signs that what looks like a link isn't one yet: a template or a pattern, or a stem that code adds to."""

import re

from urlchips.patterns import regex
from urlchips.texts.document import Document
from urlchips.texts.link import Link
from urlchips.url import placeholders

_TEMPLATE_CODE = r"""
      \{[{%\#$!] | [$\#%]\{ | \$\( | <[?%!\#] | <[\w:]+[ :/] | \[% | \[\[ [^\[\]]* \]\] | %%= | %\( | \A@
    | @\( | \$ !? [\w.]++ \( | \A %[A-Z]++_[A-Z_]++%                  # Razor, Velocity, Vite
    | \[ (?: [\w:]++ @ | : [a-z]++ ) \]                               # a synopsis
    | \{ (?!") [^{}]* [\s(?|]                                         # an expression, unlike `{id}` or JSON
    | ["'`] \s* [+~] \s* [\w$] | [\w)\]] \s+ [+.~] \s* ["'`]          # strings that are joined
"""
_REGULAR_EXPRESSION = r"""
      \\ \. (?![.\\]) | \\ [dsw] [*+{] | [/(=] \. [*+] | \.\* \$? \Z | \A\^
    | \( \? [:=!P<] | \[ \^ | \[ [a-zA-Z0-9]-[a-zA-Z0-9] | \( \w+ (?: \| \w+ )+ \)
"""
_CODE = regex(f"{_TEMPLATE_CODE}|{_REGULAR_EXPRESSION}", re.VERBOSE)
# No list knows every template language. But a space that is a fault stands among plain words.
_MARKED_UP = regex(
    r"""(?x) [`<>^«] | \*\| | \$ [^\s\d] | \(\( | \#\# | @@ | [\#@] [\w.]++ \(
    | \[ [^\[\] ]*+ [ ] [^\[\]]*+ \]           # a field's name in brackets, or between two marks
    | (?P<mark> [%~*|!\#] ) \w [^/?&%~*|!\# ]*+ [ ] [^/?&%~*|!\#]*+ (?P=mark) (?! [0-9A-Fa-f]{2} )
    """
)
# On the next line, or after its string's end and any comment.
_JOINED = regex(
    r"""(?x) \\ \r?\n
    | ["'`] (?: [\s\\] | (?: \# | // ) [^\n]{0,200}+ | /\* [^\n]{0,200}? \*/ ){0,80}+
      (?: [+.&~$"'`] | \|\| | [fr]" | [fr]' )"""
)
# The same in a notebook's code, whose lines are strings of JSON.
_JOINED_IN_A_VALUE = regex(
    r"""(?x) \\*+ ["'`] [ ]*+ (?: \+ | (?: \\\\ )? \\n", \s*+ " [ ]*+ (?: \+ | \\" | ' ) )"""
)
_LACKS_LAST_VALUE = regex(r"[?&][\w.-]++=\Z")


def is_template(link: Link) -> bool:
    """A placeholder such as `{id}` alone doesn't make one: the checks know how to keep that."""
    has_percent_code = any(each[0][0] == "%" for each in placeholders.find(link.url))
    return (not link.slip and is_marked_up(link.url)) or has_percent_code or bool(_CODE.search(link.url))


def is_marked_up(url: str) -> bool:
    """Whether its spaces may be a template's."""
    return " " in url and bool(_MARKED_UP.search(url))


def is_continued(document: Document, link: Link, *, is_code: bool) -> bool:
    if is_code and (link.url.endswith(("?", "&", "=", "\\")) or _JOINED.match(document.text, link.end)):
        return True
    if link.url.endswith("&") and (document.format == "json" or link.doubt == "embedded"):
        return True
    if document.format in ("json", "xml", "po") and _LACKS_LAST_VALUE.search(link.url):
        return True
    return link.doubt == "embedded" and bool(_JOINED_IN_A_VALUE.match(document.text, link.end))
