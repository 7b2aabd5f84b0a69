"""Python's patterns as JavaScript reads them with the flag `u`.

They mean the same in a text of ASCII, and in any text if they use no class such as `\\w`. JavaScript has
no possessive quantifiers, and older browsers no flags inside a pattern, so both are spelt out.
"""

import re

_TOKEN = re.compile(
    r"""
      (?P<set> \[ \^? \]? (?: \\. | [^\]\\] )* \] )
    | (?P<open> \( (?: \? (?: i?: | <?[=!] ) | (?!\?) ) )
    | (?P<close> \) )
    | (?P<repeat> [*+?] | \{ \d+ (?: , \d* )? \} ) (?P<manner> [+?]? )
    | (?P<single> \\ [AZbBdDsSwWrnt\W] | [^\\(\[] )
    """,
    re.VERBOSE | re.DOTALL,
)
_ANCHORS = {r"\A": "^", r"\Z": "$"}
_SYNTAX = r"^$\.*+?()[]{}|/"  # The flag allows a backslash before no other mark.


def translated(pattern: str) -> str:
    """It raises `ValueError` for syntax that it doesn't know."""
    groups: list[list[str]] = [[]]  # the pieces of each group that is open
    at = 0
    while at < len(pattern):
        if not (token := _TOKEN.match(pattern, at)):
            raise ValueError(f"JavaScript can't be given {pattern[at : at + 20]!r}")
        at, ignores_case = token.end(), any(group[0] == "(?i:" for group in groups[1:])
        if token["open"]:
            groups.append([token[0]])
        elif token["close"]:
            opening, *pieces = groups.pop()
            groups[-1].append(f"{'(?:' if opening in ('(', '(?i:') else opening}{''.join(pieces)})")
        elif token["manner"] == "+":  # What a lookahead has taken, it never gives back.
            groups[-1][-1] = f"(?=(?<p{at}>{groups[-1][-1]}{token['repeat']}))\\k<p{at}>"
        elif token["repeat"]:
            groups[-1][-1] += token[0]
        elif token["set"]:
            groups[-1].append(_set(token[0], ignores_case))
        else:
            groups[-1].append(_single(token[0], ignores_case))
    return "".join(groups[0])


def _single(token: str, ignores_case: bool) -> str:
    if token.isalpha() and ignores_case:
        return f"[{token}{token.swapcase()}]"
    return _ANCHORS.get(token) or ("\\" + token if token in "]{}" else _escape(token))


def _set(token: str, ignores_case: bool) -> str:
    opening = "[^" if token.startswith("[^") else "["
    members = re.findall(r"(?s)(?:\\.|.)-(?:\\.|.)|\\.|.", token[len(opening) : -1])
    if ignores_case:
        members += [each.swapcase() for each in members if each[0].isalpha()]
    spelt = ("\\" + each if each in ("]", "-") else each for each in members)
    return opening + re.sub(r"(?s)\\[^-]", lambda found: _escape(found[0]), "".join(spelt)) + "]"


def _escape(token: str) -> str:
    is_needless = len(token) == 2 and not token[1].isalpha() and token[1] not in _SYNTAX
    return token[1] if is_needless else token
