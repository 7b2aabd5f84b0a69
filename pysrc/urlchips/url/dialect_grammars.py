"""The grammars of those addresses for database drivers and version control that aren't written like a URL."""

import re
from functools import cache

from urlchips.patterns import regex

EMBEDDED_DRIVERS = ("jdbc:h2", "jdbc:derby", "jdbc:hsqldb")

_DRIVER = r"(?: jdbc | r2dbc ) (?: : [a-z][a-z0-9+.-]* ){1,4}"
_NAME_OR_ADDRESS = r"[\w.-]+ | \[ [0-9a-f:.]+ \]"
_QUERY_AND_FRAGMENT = r"(?: \? (?P<query> [^#]* ) )? (?: \# (?P<fragment> .* ) )?"
_FILE_PATH = r"[^\s?#]++ (?: [ ]++ [^\s?#]++ )*+"
# jdbc:oracle:thin:scott/tiger@db:1521:SID, or @//db:1521/service
_ORACLE = rf"""
    (?P<scheme> jdbc:oracle: (?: thin | oci8? ) ) :
    (?: (?P<username> [^/@]+ ) (?: / (?P<password> "[^"]*" | [^@]* ) )? )?
    @ (?: (?: tcps?: )? // )?
    (?P<host> {_NAME_OR_ADDRESS} ) (?: : (?P<port> [0-9]+ ) )?
    (?: : | (?= [/?] | \Z ) ) (?P<path> [^?@]* )
    (?: \? (?P<query> .* ) )?
"""
# jdbc:sqlserver://db\instance:1433;databaseName=shop;password=a#b
_WITH_PROPERTIES = rf"""
    (?P<scheme> {_DRIVER} | sqlserver ) ://
    (?P<host> (?= [^;/?@,]* , ) [^;/?@]* | \[ [0-9a-f:.]+ \] | [^:;/?@]* ) (?: : (?P<port> [0-9]+ ) )?
    (?P<path> (?: / [^;?]* )? )
    ; (?= [\w .-]+ = | \Z ) (?P<query> .* )
"""
# jdbc:h2:mem:test;MODE=MySQL, unless H2's `\;` hides a separator in a value.
_EMBEDDED = rf"""
    (?P<scheme> {"|".join(EMBEDDED_DRIVERS)} ) : (?! (?: \w+: )? // | .* \\; )
    (?P<path> [^;?]+ ) (?: ; (?P<query> .* ) )?
"""
# git@example.com:org/repo.git, as scp has it. npm and pip take the same after a scheme.
_CLONE = rf"""
    (?: (?P<scheme> (?: (?: git | hg | svn ) \+ )? ssh | git ) :// )?
    (?! (?!git@) [^@]* @ [^@]* (?<!\.git) @ )   # a user that is an e-mail address, and its password
    (?: (?P<username> [\w.-]+ ) @ | (?(scheme) (?= [^@]* \.git \b ) | (?!) ) )
    (?P<host> {_NAME_OR_ADDRESS} ) :
    (?! [0-9]+ (?: [/?#] | \Z ) | // )          # a port
    (?= [^\s?#]* / | [^?#]* \.git \b )
    (?P<path> {_FILE_PATH} ) {_QUERY_AND_FRAGMENT}
"""
# The same where the path starts with a number, which after `git@` and no scheme is no port.
_NUMBERED_CLONE = rf"(?P<username> git ) @ (?P<host> [\w.-]+ ) : (?P<path> [0-9]+ / {_FILE_PATH} )"
_MAY_BE_DIALECT = regex(r"(?i)jdbc:|r2dbc:|sqlserver:|(?:\w+\+)?ssh:|git:|[\w.-]+@")


@cache
def verbose(source: str) -> re.Pattern[str]:
    """Compiled when first needed, which spares the page's start."""
    return re.compile(source, re.VERBOSE | re.IGNORECASE | re.DOTALL)


def match(text: str, start: int, end: int, after_scheme: str) -> re.Match[str] | None:
    """The parts that an address has, as named groups. `after_scheme` is the grammar of any URL."""
    if not _MAY_BE_DIALECT.match(text, start, end):
        return None
    with_driver = rf"(?P<scheme> {_DRIVER} ) :// {after_scheme}"
    sources = (_ORACLE, _EMBEDDED, _WITH_PROPERTIES, with_driver, _CLONE, _NUMBERED_CLONE)
    return next(filter(None, (verbose(source).fullmatch(text, start, end) for source in sources)), None)
