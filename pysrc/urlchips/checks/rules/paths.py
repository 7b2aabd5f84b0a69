"""A file's path, where a URL was expected."""

import re
from collections.abc import Iterator

from urlchips.checks.check import Shown, Spot, Trigger, check, spot
from urlchips.checks.subject import Subject
from urlchips.codec.encoding import encode
from urlchips.patterns import regex
from urlchips.url.parts import is_windows_path, trimmed

# `\\?\` lifts the limit on a path's length, and is no part of the file's place.
_LONG_PATH = regex(r"(?i)\A\\\\[?.]\\(?:(?=[a-z]:)|UNC(?=\\))")


@check("windows-path", "note", Trigger(odd_start=True), shown=Shown.PLAIN, whole_text=True)
def windows_path(subject: Subject) -> Iterator[Spot]:
    if is_windows_path(subject.text):
        start, end = trimmed(subject.text)
        yield spot(start, end, _file_url(subject.text[start:end].strip('"')))


def _file_url(path: str) -> str:
    """RFC 8089, appendices E.2 and E.3: a drive starts the path, and a share's server is the host."""
    path = re.sub(r"[\\/]+", "/", _LONG_PATH.sub("", path))
    escaped = encode(path, "uri").replace("#", "%23").replace("?", "%3F")
    return ("file:/" if path.startswith("/") else "file:///") + escaped
