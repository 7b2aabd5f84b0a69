"""Addresses for database drivers and version control, which no browser opens.

Most are written like any URL. The patterns here split those that aren't.
"""

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from urlchips.url.parts import Url

_DATABASES_AND_BROKERS = """
    (?: jdbc: | r2dbc: ) .+
  | (?: jdbc | odbc | r2dbc | sqlite3? | duckdb | postgres(?:ql)? | postgis | pgsql | mysql[2x]? | mariadb
      | mssql | sqlserver | oracle | db2 | cockroach(?:db)? | redshift | snowflake | clickhouse | trino
      | presto | cassandra | couchbases? | couchdb | influxdb | neo4j | bolt | mongodb | rediss? | valkeys?
      | sentinel | memcached | elasticsearch | amqps? | pyamqp | mqtts? | nats | kafka | stomp | pulsar
    ) (?: [+-] .+ )?
"""
_SOCKETS = r"(?:.+\+)?unix|npipe"
_VERSION_CONTROL = r"(?:git|ssh|svn|hg|bzr)(?:\+.+)?"
_EMBEDDED_DRIVERS = ("jdbc:h2", "jdbc:derby", "jdbc:hsqldb")
_FILE_DATABASES = rf"(?:{'|'.join(_EMBEDDED_DRIVERS)}|jdbc|odbc|sqlite3?|duckdb)(?:\+.+)?"

_DRIVER = r"(?: jdbc | r2dbc ) (?: : [a-z][a-z0-9+.-]* ){1,4}"
_PROPERTY_DRIVERS = ("jdbc:sqlserver", *_EMBEDDED_DRIVERS)
_NAME_OR_ADDRESS = r"[\w.-]+ | \[ [0-9a-f:.]+ \]"
_QUERY_AND_FRAGMENT = r"(?: \? (?P<query> [^#]* ) )? (?: \# (?P<fragment> .* ) )?"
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
    (?P<scheme> {"|".join(_EMBEDDED_DRIVERS)} ) : (?! (?: \w+: )? // | .* \\; )
    (?P<path> [^;?]+ ) (?: ; (?P<query> .* ) )?
"""
# git@example.com:org/repo.git, as scp has it. npm and pip take the same after a scheme.
_CLONE = rf"""
    (?: (?P<scheme> (?: (?: git | hg | svn ) \+ )? ssh | git ) :// )?
    (?! (?!git@) [^@]* @ [^@]* (?<!\.git) @ )   # a user that is an e-mail address, and its password
    (?: (?P<username> [\w.-]+ ) @ | (?(scheme) (?= [^@]* \.git \b ) | (?!) ) )
    (?P<host> {_NAME_OR_ADDRESS} ) :
    (?! [0-9]+ (?: [/?#] | \Z ) | // )          # a port
    (?= [^\s?#]* (?: / | \.git \b ) )
    (?P<path> [^\s?#]+ ) {_QUERY_AND_FRAGMENT}
"""
# The same where the path starts with a number, which after `git@` and no scheme is no port.
_NUMBERED_CLONE = r"(?P<username> git ) @ (?P<host> [\w.-]+ ) : (?P<path> [0-9]+ / [^\s?#]+ )"
_MAY_BE_DIALECT = re.compile(r"(?i)jdbc:|r2dbc:|sqlserver:|(?:\w+\+)?ssh:|git:|[\w.-]+@")


@cache
def _pattern(source: str) -> re.Pattern[str]:
    """Compiled when first needed, which spares the page's start."""
    return re.compile(source, re.VERBOSE | re.IGNORECASE | re.DOTALL)


def match(text: str, start: int, end: int, after_scheme: str) -> re.Match[str] | None:
    """The parts that an address has, as named groups. `after_scheme` is the grammar of any URL."""
    if not _MAY_BE_DIALECT.match(text, start, end):
        return None
    with_driver = rf"(?P<scheme> {_DRIVER} ) :// {after_scheme}"
    sources = (_ORACLE, _EMBEDDED, _WITH_PROPERTIES, with_driver, _CLONE, _NUMBERED_CLONE)
    return next(filter(None, (_pattern(source).fullmatch(text, start, end) for source in sources)), None)


def is_database(url: "Url") -> bool:
    return bool(_pattern(_DATABASES_AND_BROKERS).fullmatch(url.scheme))


def is_connection_string(url: "Url") -> bool:
    if url.is_web:
        return False
    has_hosts = "," in url.hostname and url.scheme not in ("ws", "wss", "ftp", "file")
    return has_hosts or is_database(url) or bool(_pattern(_SOCKETS).fullmatch(url.scheme))


def is_clone_address(url: "Url") -> bool:
    if url.scheme:
        return bool(_pattern(_VERSION_CONTROL).fullmatch(url.scheme))
    host_end = url.span("host")[1]
    return host_end >= 0 and url.get("port") is None and url.text.startswith(":", host_end)


def is_for_programs(url: "Url") -> bool:
    return is_connection_string(url) or is_clone_address(url)


def has_properties(url: "Url") -> bool:
    """Whether the query is a driver's list of properties, each after a `;`."""
    start = url.span("query")[0]
    return start > 0 and url.text[start - 1] == ";" and url.span("path")[1] == start - 1


def takes_properties(url: "Url") -> bool:
    return has_properties(url) or (url.scheme.startswith(_PROPERTY_DRIVERS) and url.get("query") is None)


def as_property(text: str) -> str:
    """As it stands, or in braces where it would end early or lose its outer spaces."""
    is_plain = ";" not in text and not text.startswith("{") and text == text.strip()
    is_in_braces = re.fullmatch(r"\{(?:[^}]|\}\})*\}|\{\{[^{}]*\}\}", text)
    return text if is_plain or is_in_braces else "{" + text.replace("}", "}}") + "}"


def is_literal(url: "Url") -> bool:
    """Whether its program takes spaces and percent signs as they stand, so that an escape would break it."""
    if url.is_web:
        return is_clone_address(url)
    is_file = _pattern(_FILE_DATABASES).fullmatch(url.scheme)
    return bool(is_file) or has_properties(url) or url.scheme.startswith("jdbc:oracle:")
