"""What stands where a format expects a link: a whole one, a relative one, or one that lacks its scheme."""

import re

from urlchips.patterns import regex
from urlchips.url.scan.likeness import has_usual_ending, is_absolute

_MEANT_AS_ABSOLUTE = regex(r"(?i)\s*(?:[a-z][a-z0-9+.-]*:|h?t+ps?(?:;?//|%3A)|[\"'<(]https?:)")
_NAME = r"(?:[^\W_][\w-]*\.)+"
# With no slash after it, a name may be a file's. So only those endings count that few files have.
_HOST_ENDING = (
    "com|org|net|edu|gov|io|dev|co|info|biz|xyz|tech|site|online|shop|store|blog|cloud|me|tv|gg|fm|eu"
    "|de|at|ch|uk|us|ca|au|nz|fr|nl|be|it|es|pt|br|se|no|dk|fi|cz|ru|cn|jp|kr"
)
_BARE_HOST = regex(rf"(?:{_NAME}(?:{_HOST_ENDING})|{_NAME}{_NAME}app)(?=[?#]|\Z)")
# These come in variants, as `README.de`, `Dockerfile.dev` and `config.ru` do, or are Org mode's usual files.
_FILE_STEM = regex(
    r"""(?x) [A-Z_-]+ \. | .* \. (?: json | ya?ml | env | conf | md | html? ) \.
    | (?i: readme | index | notes? | todo | config | \w+file | changelog | news | init | main | setup | tests?
         | docs? | lcov | coverage | manual | settings | requirements | (?: docker- )? compose ) \. \w+ \Z"""
)
_MAIL_ADDRESS = regex(rf"[\w.+-]+@({_NAME}[A-Za-z]+)(?:\?\S*)?")
_STRAY_SPACE = regex(
    r"""(?x) [^?#]*? (?: [/:?#] [ ] | [ ] [/?#.] )    # at a name's edge
    | [^?#]*? [ ] (?: [\w-]++ = | _blank )            # before an attribute
    | [^?#]*? \. (?: png | jpe?g | gif | svg | webp | pdf | html? ) ,? [ ]   # after a whole name
    | .*? (?: [^ ] [&=] [ ] | [ ] [&=#] [^ ] )        # on one side of a mark, unlike in `R & D`
    | [^/.:?#]*+ \Z                                   # in words that stand in for a link"""
)


def is_relative(url: str) -> bool:
    return not _MEANT_AS_ABSOLUTE.match(url)


def has_stray_space(url: str) -> bool:
    """As `%20`, it would only be harder to find."""
    return " " in url and bool(_STRAY_SPACE.match(url[:2000]))


def starts_with_host(url: str) -> bool:
    if is_absolute(url):
        return True
    first, slash, _ = url.partition("/")
    if slash and re.fullmatch(r"[\w.-]+", first) and has_usual_ending(first):
        return True
    host = _BARE_HOST.match(first[:300])
    return bool(host and not _FILE_STEM.match(host[0]))


def is_mail_address(url: str) -> bool:
    """Unlike `logo@2x.png` and `react@18.md`."""
    address = _MAIL_ADDRESS.fullmatch(url[:2000]) if "@" in url else None
    return bool(address and (has_usual_ending(address[1]) or _BARE_HOST.match(address[1])))
