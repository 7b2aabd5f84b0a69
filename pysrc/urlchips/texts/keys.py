"""Links that a program looks up as they are written. A redirect's source may be garbled on purpose."""

import re
from collections.abc import Sequence

from urlchips.patterns import regex
from urlchips.texts.link import Link

_OLD = r"source|from|old|alte?|von|quelle?"
_NEW = r"destination|target|to|new|neue?|nach|ziel"
_NAME = r"(?<![\w-])(?:{})(?:[ _-]?(?:url|path|adresse))?".format
_SOURCE = regex(rf"""(?i){_NAME(_OLD)}["']?[ ]*+[:=][ ]*+["']?\Z""")
_TARGET = regex(rf"""(?i){_NAME(_NEW)}["']?[ ]*+[:=][ ]*+["']?(?:/|\\/|http)""")
_ENDS_A_QUOTED_KEY = regex(r"""["'][ ]*+(?::\s|:\Z|=>|=[ ])""")
_ENDS_A_KEY = regex(r":(?:\s|\Z)")
_STARTS_ITS_LINE = regex(r"(?m)^[ -]*+\Z")
_COMPARES = regex(
    r"""(?x) (?: [=!]= | \b case | \. (?i: equals | (?: starts | ends ) _?with | includes | contains ) \( )
      [ ]*+ ["'`] \Z
    | \b (?: assert\w* | expect ) [ (.!] [^\n]*+ \Z"""
)
_IS_COMPARED = regex(r"""["'`](?:[ ]*+[=!]=|\.equals|[ ](?:not[ ])?in[ ])""")
_OF_A_TEST = regex(
    r"""(?x) (?: \A | / ) (?: testdata/ | __(?:fixtures|snapshots|tests)__/ | test_\w+\.py\Z )
    | (?: [._] (?: test | spec ) | [a-z]Tests? )
      \. (?: [cm]?[jt]sx? | go | py | rb | rs | exs | dart | java | kt | cs | php | swift ) \Z"""
)
_NEARBY = 300


def is_key(text: str, link: Link) -> bool:
    """In code or data: a mapping's key, a string that is compared, or the `from` beside a `to`."""
    before, first = text[max(link.start - 80, 0) : link.start], max(link.start - _NEARBY, 0)
    if _ENDS_A_QUOTED_KEY.match(text, link.end):
        return True
    if before.endswith(("'", '"', "`")) and (_COMPARES.search(before) or _IS_COMPARED.match(text, link.end)):
        return True
    if _ENDS_A_KEY.match(text, link.end) and _STARTS_ITS_LINE.search(before):
        return True
    return bool(_SOURCE.search(before) and _TARGET.search(text, first, link.end + _NEARBY))


def is_of_a_test(path: str) -> bool:
    """A test's links are tracked or broken on purpose."""
    return bool(_OF_A_TEST.search(path.replace("\\", "/")))


def source_column(header: Sequence[str]) -> int | None:
    """In a table of redirects."""
    old, new = (
        [at for at, heading in enumerate(header) if re.search(rf"(?i){_NAME(words)}\b", heading[:40])]
        for words in (_OLD, _NEW)
    )
    is_header = not any("/" in heading for heading in header)
    return old[0] if old and set(new) - {old[0]} and is_header else None
