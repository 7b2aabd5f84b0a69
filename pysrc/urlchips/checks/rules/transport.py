"""Damage that a link suffers inside another format: HTML, an e-mail or a security report."""

import re
from collections.abc import Iterator

from urlchips.checks.check import Spot, Stage, Trigger, check, spot
from urlchips.checks.rules.backslashes import backslash_escaped, json_escaped
from urlchips.checks.rules.layers import is_whole_link
from urlchips.checks.subject import Subject
from urlchips.codec.characters import excerpt
from urlchips.codec.sets import compiled
from urlchips.patterns import regex
from urlchips.url.scan.typos import typo_at

# Only references with their semicolon count: `&copy=2` and `&region=eu` are parameters.
_AMPERSAND = r"(?:amp(?:;|%3B)|#0*38;|#x0*26;)"
_ENTITY = regex(rf"(?i)&{_AMPERSAND}*(?:#0*(39|47|58|61|63)|#x0*(27|2F|3A|3D|3F));|&{_AMPERSAND}+")
_UPPER_HEX = "[0-9A-F]{2}"
_SOFT_BREAK = regex(r"=(?:\r\n?|\n)")
_QUOTED_BYTES = regex(f"(?:{_SOFT_BREAK.pattern}|={_UPPER_HEX})+")
# Parameters whose value starts with `3D` by itself. A working link can have several of them.
_OWN_3D = r"""(?x)
      [^=]* = 3D
      (?: [0-9A-Fa-f]{4} | [0-9A-Fa-f]{6} | [0-9A-Fa-f-]{10,}       # a colour, a digest or a UUID
        | [0-9]* [A-F] [0-9A-F]*                                    # a shorter id
        | (?: [-+_ ] | %20 ) [^=]* | [A-Z][A-Za-z]* |               # `3D-Druck`, `3DSecure`, `3D`
        | (?: print | druck | model | scan | view | render | connexion ) [a-z]*
      )
    | (?i: [^=]* (?: colou?r | farbe | bg | fg ) [^=]* ) = 3D [0-9A-Fa-f]+
"""
_LONGEST_PAIR = 200  # characters, enough to tell
_DEFANGED_SCHEME = regex(r"(?i)\s*(h(?:xx|\*\*|\[tt\])p|fxp)s?(?=\[?:)")
_DEFANGED_MARK = regex(r"(?i)[\[({](\.|dot)[\])}]|\[(://|:|/|@|at)\]")
_UP_TO_PATH = regex(r"(?:[^/?#]*//)?[^/?#]*")


@check("quoted-printable", "warning", Trigger({"=": r"3D|[\r\n]"}), sure=Stage.TRANSPORT)
def quoted_printable(subject: Subject) -> Iterator[Spot]:
    """A mail's source has `=3D` for every `=`. Values that may start so by themselves prove nothing."""
    text, (start, end) = subject.text, subject.url.extent
    link, breaks = _SOFT_BREAK.subn("", text[start:end])
    if re.search(f"=(?!{_UPPER_HEX})", link):
        return
    pairs = [pair for pair in re.split("[?&]", link)[1:] if "=" in pair]
    values = [pair.partition("=")[2] for pair in pairs]
    if not all(value.startswith("3D") for value in values) or not (breaks or set(values) - {"3D"}):
        return
    if not values and "?" in link:  # It was a real `=`, before an ordinary line break.
        return
    may_be_meant = len(pairs) == 1 or all(map(_starts_with_own_3d, pairs))
    offered = not breaks and may_be_meant
    for match in _QUOTED_BYTES.finditer(text, start, end):
        meant = _SOFT_BREAK.sub("", match[0]).replace("=", "%").replace("%3D", "=")
        yield spot(*match.span(), meant, offered=offered, severity="note" if offered else None)


def _starts_with_own_3d(pair: str) -> bool:
    return bool(compiled(_OWN_3D).fullmatch(pair.partition("#")[0][:_LONGEST_PAIR]))


@check("html-escaped", "warning", Trigger({"&": "(?i:amp[;%]|#)"}), sure=Stage.TRANSPORT)
def html_escaped(subject: Subject) -> Iterator[Spot]:
    text = subject.text
    for match in _ENTITY.finditer(text):
        meant = chr(int(match[1]) if match[1] else int(match[2] or "26", 16))
        yield spot(*match.span(), meant, escape=excerpt(match[0]), meant=meant)


@check("defanged", "note", Trigger(odd_start=True), sure=Stage.TRANSPORT)
def defanged(subject: Subject) -> Iterator[Spot]:
    """Brackets in a query may be meant, so they count only if the scheme or host has them too."""
    text = subject.text
    scheme = _DEFANGED_SCHEME.match(text, subject.extent.start)
    if scheme:
        meant = "ftp" if len(scheme[1]) == 3 else "http"
        yield spot(*scheme.span(1), meant, mark=scheme[1], meant=meant)
    head = _UP_TO_PATH.match(text, subject.extent.start)
    if scheme or (head and _DEFANGED_MARK.search(head[0])):
        for match in _DEFANGED_MARK.finditer(text):
            meant = "." if match[1] else match[2].lower().replace("at", "@")
            yield spot(*match.span(), meant, mark=match[0], meant=meant)


@check("scheme-typo", "warning", Trigger(odd_start=True), sure=Stage.TRANSPORT)
def scheme_typo(subject: Subject) -> Iterator[Spot]:
    """`htps://e.com`, `https//e.com`, and the `http://https://e.com` that a form makes of a pasted link."""
    text, start = subject.text, subject.extent.start
    if typo := typo_at(text, start):
        variant, typed = "" if typo.is_sure else "perhaps", excerpt(text[start : typo.end])
        yield spot(
            start, typo.end, typo.meant, variant, offered=not typo.is_sure, typed=typed, meant=typo.meant
        )


def is_disguised(subject: Subject) -> bool:
    """Whether the URL's structure is hidden, so that judging its parts would only mislead."""
    url = subject.url
    if any(start <= url.span("path")[0] and end > url.extent[0] for start, end in subject.placeholders[:20]):
        return True
    hiding = [defanged, scheme_typo, backslash_escaped]
    if url.get("host") is None:
        hiding.append(json_escaped)
    return is_whole_link(url) or any(any(check.find(subject)) for check in hiding)
