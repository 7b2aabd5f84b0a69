"""A password that was put into a URL without encoding.

A raw `@` leaves the host where it is. A raw `#`, `/` or `?` ends the authority early, so the fix
moves the host: that is sure only if the text can't work as typed, and just one host can be meant.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from urlchips.checks.check import Shown, Spot, Stage, Trigger, check, spot
from urlchips.checks.subject import Subject
from urlchips.codec.encoding import encode
from urlchips.patterns import regex
from urlchips.url import dialects
from urlchips.url.parts import SPECIAL_SCHEMES, Url, is_port
from urlchips.url.scan.likeness import Likeness, likeness

_HOST = r"(?:[\w.-]+|\[[0-9A-Fa-f:.]+\])(?::\d{1,5})?"
_HOSTS = regex(rf"{_HOST}(?:,{_HOST})*")
# What follows `repo.git@` is a revision.
_AT_HOSTS = regex(rf"(?<!\.git)@({_HOSTS.pattern})(?=[/?#;]|\s*\Z)")
_PARAMETER = regex(r"[?&][\w.%\[\]-]+=[^&#]*")
_ADDRESS = r"localhost|\d{1,3}(?:\.\d{1,3}){3}|\[.*\]"
# Unlike a bare word, a version (`@1.2.3`) or a picture (`@2x.png`).
_CLEARLY_A_HOST = regex(
    rf"(?i){_ADDRESS}|.*:\d+|.+\.(?!(?:png|jpe?g|gif|svg|webp|js|css)\Z)(?:[^\W\d_]{{2,}}|xn--[\w-]+)\.?"
)
_PORT_TO_FILL_IN = regex(r"\$?\{.*\}|<.*>|\[.*\]|%\w+%|\$[A-Z_]+|\d*(?:%l*[disuv@])+|(?i:port)")
# As in `http://api:8080/users/kim@example.com`.
_USUAL_PORT = regex(r"80|443|[3-9]\d{3}")
_PLAIN_PATH = regex(r"[a-z0-9._~+/#-]*")
_PLAIN_NAME = regex(r"[a-z][a-z0-9_-]+")


class _Ending(NamedTuple):
    """An `@` that may end the password."""

    at: int
    host: str
    in_parameter: bool

    @property
    def is_clear(self) -> bool:
        return bool(_CLEARLY_A_HOST.fullmatch(self.host))


@check(
    "unescaped-password",
    "error",
    Trigger(odd_start=True),
    sure=Stage.CONTENT,
    shown=Shown.MARKED | Shown.LISTED,
)
def unescaped_password(subject: Subject) -> Iterator[Spot]:
    url = subject.url
    if "@" not in url.text or not url.scheme or url.get("host") is None or dialects.is_literal(url):
        return
    if subject.placeholders and subject.placeholders[0][0] < url.span("path")[0]:
        return
    url = url._replace(text=url.text[: url.extent[1]])  # An `@` after the link is no password's end.
    if found := _cut_short(url) or _raw_at_sign(url):
        yield found


def _escaped(password: str) -> str:
    return re.sub("[#/?@]", lambda match: encode(match[0]), password)


def _raw_at_sign(url: Url) -> Spot | None:
    password = url.get("password") or ""
    # A browser's host ends at a backslash, so there the fix would move it.
    if "@" not in password or not _is_valid(url) or ("\\" in password and url.scheme in SPECIAL_SCHEMES):
        return None
    is_clear = _CLEARLY_A_HOST.fullmatch(url.hostname)
    may_go_on = not is_clear and any(not ending.in_parameter for ending in _endings(url))
    is_guess = may_go_on or bool(re.search(r"\s", password))
    return spot(*url.span("password"), _escaped(password), "at", offered=is_guess)


def _cut_short(url: Url) -> Spot | None:
    text, start, authority_end = url.text, url.span("scheme")[1] + len("://"), url.span("path")[0]
    colon = text.find(":", start, authority_end)
    is_scp_like = url.get("port") is None and text.startswith(":", url.span("host")[1])
    if colon < 0 or text.startswith("[", start) or is_scp_like:
        return None
    if _PORT_TO_FILL_IN.fullmatch(url.get("port") or ""):
        return None
    endings, is_valid = _endings(url), _is_valid(url)
    # `…@db/shop?user=me@example.com`: an "@" in a parameter is not the one that ends a password.
    endings = [ending for ending in endings if not ending.in_parameter] or ([] if is_valid else endings)
    if not endings:
        return None
    ending = next((ending for ending in endings if ending.is_clear), endings[-1])
    password = text[colon + 1 : ending.at]
    may_be_meant = _may_work(url, ending) if is_valid else _has_only_a_bad_port(url)
    if may_be_meant and not _is_worth_asking(url, ending):
        return None
    is_guess = may_be_meant or _has_rival(url, ending, endings) or bool(re.search(r"\s", password))
    found = spot(
        colon + 1, ending.at, _escaped(password), character=text[authority_end], host=ending.host[:255]
    )
    if is_valid and may_be_meant:
        found = found._replace(severity="note" if url.get("port") else "warning")
    return found._replace(variant="maybe", offered=True) if is_guess else found


def _endings(url: Url) -> list[_Ending]:
    text, start = url.text, url.span("path")[0]
    parameters = _PARAMETER.finditer(text, url.span("path")[1], url.span("query")[1])
    in_parameters = {at.start() for each in parameters for at in re.compile("@").finditer(text, *each.span())}
    return [_Ending(m.start(), m[1], m.start() in in_parameters) for m in _AT_HOSTS.finditer(text, start)]


def _is_valid(url: Url) -> bool:
    host, port = url.get("host") or "", url.get("port") or "0"
    if not host:  # `postgres://app:secret@/shop` goes through a socket.
        names_a_database = bool(url.path) and "@" not in url.path
        return dialects.is_database(url) and url.get("username") is not None and names_a_database
    if "," in host and ":" in host:
        return bool(_HOSTS.fullmatch(host))
    return len(port) <= 5 and is_port(port)


def _is_no_user_name(host: str) -> bool:
    """Unlike `jane.doe`."""
    return bool(re.fullmatch(_ADDRESS, host)) or likeness(host) >= Likeness.HOST


def _may_work(url: Url, ending: _Ending) -> bool:
    """After a web host anything may follow, but after a database's only a name and parameters."""
    if not dialects.is_database(url) or _is_no_user_name(url.hostname):
        return True
    return ending.at < url.span("path")[1] and bool(re.fullmatch("/[^/:]*", url.path))


def _has_only_a_bad_port(url: Url) -> bool:
    """`https://example.com:80a/@kim`. But in `smtp://kim@example.com:a/b@…`, the user is an address."""
    has_only_a_user = url.get("username") is not None and url.get("password") is None
    is_mailbox = has_only_a_user and not (url.get("port") or "").isdigit()
    return _is_no_user_name(url.hostname) and not is_mailbox


def _is_worth_asking(url: Url, ending: _Ending) -> bool:
    """Whether the other reading is likely enough to trouble someone whose link may be fine."""
    if _CLEARLY_A_HOST.fullmatch(url.hostname):
        return ending.is_clear and (dialects.is_database(url) or not _is_valid(url))
    if dialects.is_database(url):
        return True
    has_path = _PLAIN_PATH.fullmatch(url.text, url.span("path")[0], ending.at)
    is_usual = has_path and (has_path[0].count("/") > 1 or _USUAL_PORT.fullmatch(url.get("port") or ""))
    return ending.is_clear and not is_usual


def _has_rival(url: Url, chosen: _Ending, endings: list[_Ending]) -> bool:
    """Whether another `@` could as well end the password."""

    def is_rival(other: _Ending) -> bool:
        if other.at < chosen.at:  # `db` may be a host, while `x7Qk` is more of the password.
            return bool(_PLAIN_NAME.fullmatch(other.host))
        is_handle = url.text[other.at - 1] == "/"
        return dialects.is_database(url) or (other.is_clear and not is_handle)

    if not chosen.is_clear and "@" in url.text[chosen.at + 1 :].partition("=")[0]:
        return True  # The host after that one may be mistyped, or a placeholder.
    return any(is_rival(other) for other in endings if other is not chosen)
