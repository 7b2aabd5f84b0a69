"""A link as security reports write it, so that no chat or ticket makes it clickable."""

from urlchips.patterns import regex
from urlchips.url.parts import Url
from urlchips.url.splice import Splice, apply_all

_SCHEME = regex(r"(?i)(?<![a-z])(?:h(tt)ps?|f(t)ps?)(?=:\\?/)")
_HOST = regex(r"(?i)(?<![a-z])(?:h(?:tt|xx)|f[tx])ps?:(?:\\?/){2}(?:[^/?#\s]*@)?([^/?#&\s]*)")
_DOT = regex(r"(?<!\[)\.")


def defanged(url: Url) -> str:
    """`hxxps://example[.]com`. Other links that stand in the text unencoded get the same."""
    text = url.text
    letters = (match.span(match.lastindex or 0) for match in _SCHEME.finditer(text))
    splices = [Splice(start, end, "x" * (end - start)) for start, end in letters]
    for start, end in (url.span("host"), *(match.span(1) for match in _HOST.finditer(text))):
        splices += [Splice(*dot.span(), "[.]") for dot in _DOT.finditer(text, max(start, 0), max(end, 0))]
    return apply_all(text, splices)
