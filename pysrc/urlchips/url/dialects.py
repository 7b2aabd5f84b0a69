"""Addresses for database drivers and version control, which no browser opens."""

import re

from urlchips.url.dialect_grammars import EMBEDDED_DRIVERS, verbose
from urlchips.url.parts import Url, is_on_site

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
_FILE_DATABASES = rf"(?:{'|'.join(EMBEDDED_DRIVERS)}|jdbc|odbc|sqlite3?|duckdb)(?:\+.+)?"
# What scp, rsync and Git take, where too little follows for the grammar to tell its parts.
_USER_AT_HOST = r"[\w.-]++ @ [\w.-]++ : (?! [0-9]* (?: [/?\#] | \Z ) )"
_REMOTE_PATH = r"[\w-]++ (?: \. [\w-]++ )++ : (?! // ) (?: [~/] | [^?\#@]* \.git /? \Z )"  # without a user
# Sites at which `https://user@host/…` is how a repository's address is handed out.
_GIT_HOSTS = """
    dev.azure.com visualstudio.com scm.azurewebsites.net bitbucket.org github.com gitlab.com codeberg.org
    gitee.com git.sr.ht code.sf.net git.launchpad.net git.overleaf.com
""".split()
_REPOSITORY_PATH = r"\.git /? \Z | /_git/"
_PROPERTY_DRIVERS = ("jdbc:sqlserver", *EMBEDDED_DRIVERS)


def is_database(url: Url) -> bool:
    return bool(verbose(_DATABASES_AND_BROKERS).fullmatch(url.scheme))


def is_connection_string(url: Url) -> bool:
    if url.is_web:
        return False
    has_hosts = "," in url.hostname and url.scheme not in ("ws", "wss", "ftp", "file")
    return has_hosts or is_database(url) or bool(verbose(_SOCKETS).fullmatch(url.scheme))


def is_clone_address(url: Url) -> bool:
    if url.scheme:
        return bool(verbose(_VERSION_CONTROL).fullmatch(url.scheme))
    host_end = url.span("host")[1]
    return host_end >= 0 and url.get("port") is None and url.text.startswith(":", host_end)


def is_on_git_host(url: Url) -> bool:
    return any(is_on_site(url.hostname, site) for site in _GIT_HOSTS)


def has_repository_path(url: Url) -> bool:
    return bool(verbose(_REPOSITORY_PATH).search(url.path))


def is_for_programs(url: Url) -> bool:
    return is_connection_string(url) or is_clone_address(url)


def has_properties(url: Url) -> bool:
    """Whether the query is a driver's list of properties, each after a `;`."""
    start = url.span("query")[0]
    return start > 0 and url.text[start - 1] == ";" and url.span("path")[1] == start - 1


def takes_properties(url: Url) -> bool:
    return has_properties(url) or (url.scheme.startswith(_PROPERTY_DRIVERS) and url.get("query") is None)


def as_property(text: str) -> str:
    """As it stands, or in braces where it would end early or lose its outer spaces."""
    is_plain = ";" not in text and not text.startswith("{") and text == text.strip()
    is_in_braces = re.fullmatch(r"\{(?:[^}]|\}\})*\}|\{\{[^{}]*\}\}", text)
    return text if is_plain or is_in_braces else "{" + text.replace("}", "}}") + "}"


def is_literal(url: Url) -> bool:
    """Whether its program takes spaces and percent signs as they stand, so that an escape would break it."""
    if url.get("host") is None and verbose(_REMOTE_PATH).match(url.text, *url.extent):
        return True
    if url.is_web:
        return is_clone_address(url) or bool(verbose(_USER_AT_HOST).match(url.text, *url.extent))
    is_file = verbose(_FILE_DATABASES).fullmatch(url.scheme)
    return bool(is_file) or has_properties(url) or url.scheme.startswith("jdbc:oracle:")
