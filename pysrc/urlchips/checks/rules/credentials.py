"""User names and passwords in a URL: there at all, or posing as a host."""

from collections.abc import Iterator

from urlchips.checks.check import Shown, Spot, check, spot
from urlchips.checks.rules.inner_links import ANY_HOST, inner_links
from urlchips.checks.rules.passwords import unescaped_password
from urlchips.checks.rules.secrets.search import secrets_in
from urlchips.checks.rules.transport import is_disguised
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.patterns import regex
from urlchips.url.dialects import has_repository_path, is_clone_address, is_on_git_host
from urlchips.url.parts import SPECIAL_SCHEMES, Url
from urlchips.url.scan.likeness import has_usual_ending

_LOOKS_LIKE_HOST = regex(r"(?i)[\w-]\.[a-z]{2,}(?![\w.-])")
_ACCOUNT = regex(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,49}")


@check("credentials", "warning", ANY_HOST, shown=Shown.MARKED | Shown.LISTED | Shown.VARIED)
def credentials(subject: Subject) -> Iterator[Spot]:
    yield from _inner_disguises(subject)
    url = subject.url
    username, password = url.get("username"), url.get("password")
    if username is None or is_disguised(subject) or _is_git_remote(url):
        return
    start, end = url.span("username")[0], url.span("host")[0]
    if url.scheme.startswith("jdbc:oracle:"):  # Its `@` stays when there is no user.
        end = url.span("username" if password is None else "password")[1]
    is_browser = (url.is_web or url.scheme in SPECIAL_SCHEMES) and not is_clone_address(url)
    if is_browser and not password and _LOOKS_LIKE_HOST.search(username):
        host = excerpt(url.get("host") or "")
        yield spot(start, end, "", variant="disguise", name=excerpt(username), host=host)
    elif password:
        # Where the password goes on past this `@`, removing the first half would leave the second.
        yield spot(start, end, None if any(f.end > end for f in subject.found(unescaped_password)) else "")
    elif is_browser:
        yield spot(start, end, "", variant="name", host=excerpt(url.get("host") or ""))


def _is_git_remote(url: Url) -> bool:
    """With just an account's name. Anyone can end a path in `.git`, so that excuses no `bank.example@`."""
    name = url.get("username") or ""
    if url.get("password") or not _ACCOUNT.fullmatch(name) or "\\" in url.hostname:
        return False
    if is_on_git_host(url):
        is_remote = not has_usual_ending(name)
    else:
        is_remote = has_repository_path(url) and not _LOOKS_LIKE_HOST.search(name)
    return is_remote and not secrets_in(url.text[url.extent[0] : url.span("path")[0]])


def _inner_disguises(subject: Subject) -> Iterator[Spot]:
    for span, url in inner_links(subject.url):
        name = url.get("username") or ""
        poses_as_host = _LOOKS_LIKE_HOST.search(name) and not url.get("password")
        if url.is_web and url.scheme and poses_as_host and not _is_git_remote(url):
            yield spot(*span, variant="inner", name=excerpt(name), host=excerpt(url.get("host") or ""))
