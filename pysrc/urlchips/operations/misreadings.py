"""Texts whose parts or parameters aren't where they seem to be. An edit of those would spoil them."""

from collections.abc import Sequence

from urlchips.checks.finding import Finding
from urlchips.checks.rules.passwords import unescaped_password
from urlchips.checks.subject import Subject
from urlchips.codec.sets import compiled
from urlchips.limits import Refusal
from urlchips.url import placeholders
from urlchips.url.edit.editing import Change
from urlchips.url.parts import PARTS, Url

# ADO.NET, ODBC and Azure, or a cookie header. A name may hold spaces, so these needn't read as a query.
_WITH_SEMICOLONS = r"\s*+\w[\w .-]{0,40}+=[^;&]*+;\s*+\w[\w .-]{0,40}+="
# libpq's, or a line of variables. All after the first name reads as its value.
_WITH_SPACES = r"\s*+\w++ ?= ?(?:'[^']*+'|[^\s&]*+)\s++\w++ ?="
# Schemes whose path rightly starts with no slash. In `root:secret@tcp(db)/app`, that is the password.
_OPAQUE = "mailto|tel|sms|sips?|xmpp|urn|data|geo|about|file|jdbc:.*|sqlite3?"


def _is_property_list(url: Url) -> bool:
    """Whether the text is `name=value;name=value` or the same with spaces, and no link or form."""
    return not url.scheme and bool(compiled(f"{_WITH_SEMICOLONS}|{_WITH_SPACES}").match(url.text))


def _hides_its_start(url: Url) -> bool:
    """Whether what reads as the path holds the host too, as in `$BASE_URL/users`."""
    if "(" in url.hostname:  # `tcp(db:3306)`, or `unix(/tmp/socket)`
        return True
    if url.get("host") is not None or not url.path or url.path.startswith("/"):
        return False
    if url.scheme:
        return not compiled(_OPAQUE).fullmatch(url.scheme)
    first = url.path.partition("/")[0]
    return any(placeholders.find("/" + first)) or any(mark in first for mark in "$@(`")


def refuse_to_spoil(subject: Subject, changes: Sequence[Change], output: str) -> None:
    """Raises unless `output` is what these changes mean."""
    url, text = subject.url, subject.text
    sets_parts = any(change.verb == "part" for change in changes)
    if _is_property_list(url) and output != text:
        adds = any(output.count(mark) > text.count(mark) for mark in "?&")
        escapes = output.count("%") > text.count("%")
        if sets_parts or adds or escapes or not compiled(_WITH_SEMICOLONS).match(text):
            raise Refusal("property-list")
    if _hides_its_start(url) and any(verb == "part" and name in PARTS[:6] for verb, name, _ in changes):
        raise Refusal("hidden-start")
    if (password := _spilled(subject)) and (sets_parts or not output.startswith(text[: password.end + 1])):
        raise Refusal("spilled-password", position=password.start + 1)


def refuse_to_pick(subject: Subject, *, has_parameters: bool, offset: int = 0) -> None:
    """A script takes what is printed for the truth, and sees no finding."""
    if has_parameters and _is_property_list(subject.url):
        raise Refusal("property-list")
    if password := _spilled(subject):
        raise Refusal("spilled-password", position=offset + password.start + 1)


def _spilled(subject: Subject) -> Finding | None:
    """A raw password that reaches into the parts after it."""
    found = subject.found(unescaped_password) if unescaped_password in subject.checks else ()
    return next((each for each in found if each.end > subject.url.span("password")[1]), None)
