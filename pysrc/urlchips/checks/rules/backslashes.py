"""Backslashes that another language put into a link: JSON, a shell, LaTeX or Markdown."""

import json
from collections.abc import Iterator

from urlchips.checks.check import Spot, Stage, Trigger, check, spot
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.codec.sets import HEX, SURROGATE
from urlchips.patterns import regex

_JSON_ESCAPE = regex(rf'\\[\\/"]|(?:\\u{HEX}{{4}})+')
_SLASHES_ESCAPED = regex(r"[^/?#]*\\/")
_DELIMITER_ESCAPED = regex(r"\\u00(?:26|3[DdFf]|2[Ff])")
_WINDOWS_FILE = regex(r"(?i)file:[/\\]*[a-z][:|]\\(?![/\\])")  # Its backslashes part folders.
_HOLDS_JSON = regex(r'=(?:[{\[]|%7B|%5B)(?:"|%22)')
_QUOTED_MARK = regex(rf"""\\(?:[ !"#$&'()*;<=>?\[\]^_`{{|}}~]|%(?={HEX}{{2}}))""")
# No regular expression is written like this: the query's own `?`, or both marks of a parameter.
_BY_A_SHELL = regex(r"\A[^?#]*\\(?:\?| |%[0-9A-F]{2}|\([^/?#(]*\\\))|\\&[\w.%-]+\\?=|[?&][\w.%-]+\\=")


@check("json-escaped", "warning", Trigger({"\\": ""}), sure=Stage.TRANSPORT)
def json_escaped(subject: Subject) -> Iterator[Spot]:
    """In a query, `\\/` and `\\u4e00` are a regular expression, unless the link's marks are escaped too."""
    text, (start, end) = subject.text, subject.url.extent
    first = text.find("\\", start, end)
    if first < 0 or _HOLDS_JSON.search(text, start, first) or _WINDOWS_FILE.match(text, start):
        return
    is_whole = bool(_SLASHES_ESCAPED.match(text, start, end))
    has_delimiters = is_whole or bool(_DELIMITER_ESCAPED.search(text, start, end))
    path_end = subject.url.span("path")[1]
    for match in _JSON_ESCAPE.finditer(text, start, end):
        is_unit, in_path = match[0][1] == "u", match.start() < path_end
        if is_whole or (is_unit and (has_delimiters or in_path)) or (match[0] == "\\/" and in_path):
            meant = json.loads(f'"{match[0]}"')
            if not SURROGATE.search(meant):
                details = {"escape": excerpt(match[0]), "meant": excerpt(meant)}
                yield Spot(*match.span(), meant, "", details, offered=not (is_whole or is_unit))


@check("backslash-escaped", "warning", Trigger({"\\": ""}), sure=Stage.TRANSPORT)
def backslash_escaped(subject: Subject) -> Iterator[Spot]:
    url = subject.url
    text, (start, end) = url.text, url.extent
    if "\\" not in text or not subject.is_link or _SLASHES_ESCAPED.match(text, start, end):
        return
    if _WINDOWS_FILE.match(text, start):
        return
    is_sure = _BY_A_SHELL.search(text[start:end]) and not _HOLDS_JSON.search(text, start, text.index("\\"))
    for match in _QUOTED_MARK.finditer(text, start, end):
        found = spot(*match.span(), match[0][1], escape=match[0], meant=match[0][1])
        if is_sure:
            yield found
        elif match[0] == "\\_" or match.start() < url.span("path")[1]:  # `\_layouts` may be a Windows folder.
            yield found._replace(variant="markdown", offered=True)
