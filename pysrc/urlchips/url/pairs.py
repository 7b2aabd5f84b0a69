"""Whether a text is `name=value` pairs although no `?` says so: a form body, or a sign-in's fragment."""

import re

from urlchips.patterns import regex

_PAIRS = regex(
    r"""
    (?! [^=]*? %(?:25)?[23][Ff] )               # an encoded "/" or "?": the start of a link
    (?: [\w%+\[\]-]* & )*                       # names without a value, but no host or file name
    (?:
        [\w%$] [\w%$.+*~!'()-]*                 # a name
        (?: \[ [^\]=&#]* \] [\w.]* )*           # and its keys
    )?
    = (?! ["'] \w+:// )                         # an HTML attribute is text around a link
    """,
    re.VERBOSE,
)
# Two capitals or digits tell `SGVsbG8=` from `orderBy=`.
_BASE64 = regex(r"[\w+-]+==|(?=(?:[a-z_+-]*[A-Z0-9]){2})(?:[\w+-]{4})*[\w+-]{3}=", re.ASCII)
_REACH = 1000  # characters in which the first "=" must come


def are_pairs(text: str, start: int, end: int) -> bool:
    starts_with_a_pair = _PAIRS.match(text, start, min(end, start + _REACH))
    return bool(starts_with_a_pair) and not _BASE64.fullmatch(text, start, end)
