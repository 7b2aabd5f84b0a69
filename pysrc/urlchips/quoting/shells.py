"""The quotes of bash, cmd and PowerShell, as tables.

Each quoting has a pattern for its next token. The group that matches says what that is:

    plain       text that stands for itself
    loose       the same, but what is written after it might join it, as with a lone `$`
    escape      the quoting's `meaning` reads it
    expansion   the shell fills it in, so we can't know what it is
    close       a quote ends
    otherwise   the quoting of that name begins
"""

import re
from collections.abc import Callable, Mapping
from typing import NamedTuple

from urlchips.quoting import strings


class Quoting(NamedTuple):
    token: str
    meaning: Callable[[str], str]  # of an escape
    spell: Callable[[str], str]  # any text
    joint: str  # It stands for nothing, and keeps what is before it from joining what follows.


class Shell(NamedTuple):
    gap: str  # between two words
    quotings: Mapping[str, Quoting]  # A word starts `bare`.
    quote: str  # the mark around a new word
    quoted: str  # and the quoting that it begins


def _last(escape: str) -> str:
    return "" if escape.endswith("\n") else escape[-1]


def _replacing(pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> Callable[[str], str]:
    return lambda text: re.sub(pattern, replacement, text)


def _in_ansi(escape: str) -> str:
    if escape[1] in "uU":
        return chr(min(int(escape.lstrip("\\uU"), 16), 0x10FFFF))
    if escape[1] == "x" or escape[1].isdigit():
        numbers = (int(each[1:], 16) if each[0] == "x" else int(each, 8) for each in escape.split("\\")[1:])
        return bytes(number & 0xFF for number in numbers).decode(errors="surrogateescape")
    return "\x1b" if escape[1] in "eE" else strings.meaning(escape)


def _for_ansi(char: re.Match[str]) -> str:
    short = {"\\": "\\\\", "'": "\\'", "\n": "\\n", "\r": "\\r"}
    return short.get(char[0], f"\\u{ord(char[0]):04x}")


_BYTE = r"\\(?:x[0-9A-Fa-f]{1,2}|[0-7]{1,3})"
_FILLED_IN = r"""
    (?P<expansion> \$ (?: [A-Za-z_]\w*+ | [0-9@*#?$!-] | \{ [^{}\n]{0,200}+ \}
                        | \( (?: [^()\n] | \( [^()\n]{0,400}+ \) ){0,400}+ \) )
                 | (?<= [\s=/"] ) ` [^`\n]{1,200}+ ` )
"""
BASH = Shell(
    # Quoted in a mail, copied from a terminal or commented out, each line has a sign before it.
    r"(?:[ \t\xa0]|\\[ \t]*+\r?\n(?:[ \t]*+(?:[>#*]|//)[> ]*?(?=[ \t]++(?:[-'\"]|http)))?"
    r"|(?<=\s)\\[ ](?=\s*+-))++",
    {
        "bare": Quoting(
            # A shell would stop at the `&` of a query, and read a manual's `<host>` as a file.
            r"""
              (?P<plain> (?: [^\s'"\\$`;&|<>()] | &(?=[\w%\[\].-]++=) | <[A-Za-z][\w -]{0,40}> )++ )
            | (?P<escape> \\ (?: \r?\n (?! \s | (?: [>\#*] | // ) [> ]* [ ] ) | (?! \s*+ \n ) . ) )
            | (?P<single> ' ) | (?P<double> \$?" ) | (?P<ansi> \$' ) |
            """
            + _FILLED_IN
            + r"| (?P<loose> \$ )",
            _last,
            _replacing(r"[^\w%+,./:=@-]", lambda char: "$'\\n'" if char[0] == "\n" else "\\" + char[0]),
            "''",
        ),
        "single": Quoting(r"(?P<plain> [^']++ ) | (?P<close> ' )", str, _replacing("'", r"'\\''"), ""),
        "double": Quoting(
            r"""(?P<plain> [^"\\$`]++ ) | (?P<escape> \\ (?: ["\\$`] | \r?\n ) ) | (?P<close> " ) |"""
            + _FILLED_IN
            + r"| (?P<loose> [\\$`] )",
            _last,
            # At a prompt, `!` recalls an earlier command even in double quotes.
            _replacing(r'["\\$`!]', lambda char: "\"'!'\"" if char[0] == "!" else "\\" + char[0]),
            '""',
        ),
        "ansi": Quoting(
            rf"""
              (?P<plain> [^'\\]++ ) | (?P<close> ' )
            | (?P<escape> \\(?:x[C-Fc-f][0-9A-Fa-f]|3[0-7]{{2}})
                          (?: \\(?:x[89ABab][0-9A-Fa-f]|2[0-7]{{2}}) )++
                        | {_BYTE} | \\u[0-9A-Fa-f]{{1,4}} | \\U[0-9A-Fa-f]{{1,8}} | \\[abeEfnrtv\\'"?] )
            | (?P<loose> \\ )
            """,
            _in_ansi,
            _replacing(r"[\x00-\x1f\x7f\\'!]", _for_ansi),
            "'$'",
        ),
    },
    "'",
    "single",
)


def _in_cmd(escape: str) -> str:
    """cmd takes the carets off. Then the program halves the backslashes before a quote."""
    text = re.sub(r"(?s)\^(?:\r?\n\r?)?(.?)", r"\1", escape)
    return (
        "\\" * (text.count("\\") // 2) + '"' * text.endswith('"') if text[:1] in '\\"' and text[1:] else text
    )


def _with_carets(text: str) -> str:
    """As Chrome writes it. The caret after a `%` keeps what follows from being a variable's name."""
    marked = re.sub(r"[^\w\s:=+~'/.,?;()*`-]", r"^\g<0>", re.sub(r'(\\*)"', r'\1\1\\"', text))
    return re.sub(r"\r?\n", "^\n\n", re.sub(r"%(?=\w)", "%^", marked))


_VARIABLE = r"(?P<expansion> % (?! [0-9A-Fa-f]{2} ) [A-Za-z_]\w{1,80} % )"
_BACKSLASHES = r"""(?: \^?\\ \^?\\ )*+ \^?\\ \^?" | (?: \^?\\ \^?\\ )++ (?= \^?" )"""
_CARET = r"""\^ (?: \r?\n (?: \r?\n | (?=\S) ) | [^"\r\n] )"""
CMD = Shell(
    r"(?:[ \t\xa0]|\^[ \t]*+\r?\n)++",
    {
        "bare": Quoting(
            rf"""
              (?P<caret> \^" ) | (?P<double> " ) | {_VARIABLE} | (?P<escape> {_BACKSLASHES} | {_CARET} )
            | (?P<plain> (?: [^\s"^\\%&|<>] | &(?=[\w%\[\].-]++=) )++ | [\\%] )
            """,
            _in_cmd,
            lambda text: re.sub(r"[ \t]+", r'"\g<0>"', _with_carets(text)),
            "",
        ),
        "caret": Quoting(
            rf"""
              (?P<close> \^?" ) | {_VARIABLE} | (?P<escape> {_BACKSLASHES} | {_CARET} )
            | (?P<plain> [^"^\\%]++ | [\\%^] )
            """,
            _in_cmd,
            _with_carets,
            "",
        ),
        "double": Quoting(
            rf"""
              (?P<escape> "" | (?:\\\\)*+ \\" | (?:\\\\)++ (?=") ) | (?P<close> " ) | {_VARIABLE}
            | (?P<plain> [^"\\%]++ | \\++ | % )
            """,
            _in_cmd,
            _replacing('"', '""'),
            "",
        ),
    },
    '"',
    "double",
)

_IN_POWERSHELL = (
    r"(?P<expansion> \$ (?: \w++ (?: : \w++ )? | \{ [^{}\n]{0,200}+ \} | \( [^()\n]{0,400}+ \) ) )"
)
POWERSHELL = Shell(
    r"(?:[ \t\xa0]|`[ \t]*+\r?\n)++",
    {
        "bare": Quoting(
            rf"""(?P<plain> [^\s'"`$;|<>()]++ ) | (?P<escape> `\S ) | (?P<single> ' ) | (?P<double> " )
            | {_IN_POWERSHELL}""",
            _last,
            _replacing(r"[^\w%+./:=-]", r"`\g<0>"),
            "",
        ),
        "single": Quoting(
            r"(?P<plain> [^']++ ) | (?P<escape> '' ) | (?P<close> ' )", _last, _replacing("'", "''"), ""
        ),
        "double": Quoting(
            rf"""(?P<plain> [^"`$]++ ) | (?P<escape> `. | "" ) | (?P<close> " ) | {_IN_POWERSHELL}
            | (?P<loose> \$ )""",
            strings.meaning,
            _replacing(r'["`$]', r"`\g<0>"),
            "",
        ),
    },
    "'",
    "single",
)
