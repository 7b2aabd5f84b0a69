"""User names and passwords in a URL: there at all, posing as a host, or breaking the URL apart."""

import re
from collections.abc import Iterator

from urlchips.checks.check import Shown, Spot, Stage, Trigger, check, spot
from urlchips.checks.inner import ANY_HOST, inner_links
from urlchips.checks.subject import Subject
from urlchips.checks.transport import is_disguised
from urlchips.codec.characters import excerpt
from urlchips.codec.encoding import encode
from urlchips.url.parts import SPECIAL_SCHEMES, Url

_DATABASES_AND_BROKERS = re.compile(
    r"(?:postgres(?:ql)?|postgis|pgsql|mysql[2x]?|mariadb|mssql|sqlserver|oracle|db2|cockroach(?:db)?"
    r"|redshift|snowflake|clickhouse|trino|presto|cassandra|couchbases?|couchdb|influxdb|neo4j|bolt"
    r"|mongodb|rediss?|valkeys?|memcached|elasticsearch|amqps?|pyamqp|mqtts?|nats|kafka|stomp|pulsar)"
    r"(?:\+[a-z0-9+.-]+)?"
)
_HOST = r"(?:[\w.-]+|\[[0-9A-Fa-f:.]+\])(?::\d{1,5})?"
_HOSTS_FOLLOW = re.compile(rf"{_HOST}(?:,{_HOST})*(?=[/?#;]|\s*\Z)")
_LOOKS_LIKE_HOST = re.compile(r"(?i)[\w-]\.[a-z]{2,}(?![\w.-])")


@check("credentials", "warning", ANY_HOST, shown=Shown.MARKED | Shown.LISTED | Shown.VARIED)
def credentials(subject: Subject) -> Iterator[Spot]:
    yield from _inner_disguises(subject)
    url = subject.url
    username, password = url.get("username"), url.get("password")
    if username is None or is_disguised(subject):
        return
    start, end = url.span("username")[0], url.span("host")[0]
    is_browser = url.is_web or url.scheme in SPECIAL_SCHEMES
    if is_browser and not password and _LOOKS_LIKE_HOST.search(username):
        host = excerpt(url.get("host") or "")
        yield spot(start, end, "", variant="disguise", name=excerpt(username), host=host)
    elif password:
        yield spot(start, end, "")
    elif is_browser:
        yield spot(start, end, "", variant="name", host=excerpt(url.get("host") or ""))


def _inner_disguises(subject: Subject) -> Iterator[Spot]:
    for span, url in inner_links(subject.url):
        name = url.get("username") or ""
        if url.is_web and url.scheme and _LOOKS_LIKE_HOST.search(name) and not url.get("password"):
            yield spot(*span, variant="inner", name=excerpt(name), host=excerpt(url.get("host") or ""))


@check(
    "unescaped-password",
    "error",
    Trigger(odd_start=True),
    sure=Stage.CONTENT,
    shown=Shown.MARKED | Shown.LISTED,
)
def unescaped_password(subject: Subject) -> Iterator[Spot]:
    """A `#`, `/` or `?` in a password ends the authority early. The fix moves the host."""
    url = subject.url
    text, authority_end = url.text, url.span("path")[0]
    if text.find("@", authority_end) < 0 or not url.scheme or url.get("host") is None:
        return
    start = url.span("scheme")[1] + len("://")
    colon = text.find(":", start, authority_end)
    if colon < 0 or text.startswith("[", start):
        return
    is_database = _DATABASES_AND_BROKERS.fullmatch(url.scheme)
    if not is_database and _has_valid_authority(url):
        return
    end = text.rindex("@")
    # `…@db/shop?user=me@example.com`: an "@" in a parameter is not the one that ends a password.
    parameter = text.rfind("?", authority_end, end)
    if parameter >= 0 and _is_parameter(text[parameter:end]):
        earlier = text.rfind("@", authority_end, parameter)
        if earlier >= 0:
            end = earlier
        elif _has_valid_authority(url) and (url.path or url.get("username") is not None):
            return
    if _HOSTS_FOLLOW.match(text, end + 1):
        fix = re.sub("[#/?@]", lambda match: encode(match[0]), text[colon + 1 : end])
        yield spot(colon + 1, end, fix, character=text[authority_end])


def _is_parameter(query: str) -> bool:
    return "#" not in query and bool(re.match(r"\??[\w.-]+=", query.rpartition("&")[2]))


def _has_valid_authority(url: Url) -> bool:
    port = url.get("port") or "0"
    return bool(url.get("host")) and bool(re.fullmatch("[0-9]{1,5}", port)) and int(port) <= 65535
