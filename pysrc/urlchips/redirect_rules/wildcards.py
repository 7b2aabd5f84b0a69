"""What other redirect tools take for a pattern that stands for many addresses. Our rules match just one."""

import re
from typing import NamedTuple

from urlchips.patterns import regex
from urlchips.url import placeholders

# CSS's `:hover` ends real paths too, so in the last segment only these names are sure.
_USUAL_NAME = r"""
    splat | slug | path | lang(?:uage)? | locale | version | page | category | tag | title | name | id
    | year | month | day | rest | \w+ (?: Id | _id | [Ss]lug | Name | _name )
"""
_SURE = regex(
    rf"""
      \A \^ | \A \* | (?<=//) \* (?=\.)                    # an anchor, any host
    | (?<=/) (?: \.[*+] | \*\*? ) (?= [/.?$] | \Z )        # `/*`, `/.*`
    | \( (?: \?: | \?P?<\w+> )? (?: \. | \\[dwS] | \[ [^\[\]]{{1,40}} \] ) [*+] \?? \)  # `(.*)`, `([^/]+)`
    | \\d [*+{{] | \[ (?: \^/ | (?: a-z | A-Z | 0-9 )+ [_-]* ) \] [*+{{]
    | (?<=/) \( [\w-]+ (?: \| [\w-]+ )+ \)                 # `/(de|en)`
    | (?: \.\* | /\? ) \$ \Z
    | (?<=[/=]) : (?: {_USUAL_NAME} ) (?![\w-])
    | (?<=/) : [A-Za-z]\w* [*+]
    | \A (?: \w+://[^/]* )? / : [A-Za-z]\w* (?=/)
    | (?<=/) \[{{1,2}} (?: \.\.\.\w+ | {_USUAL_NAME} ) \]  # Next.js
    """,
    re.VERBOSE,
)
_POSSIBLE = regex(
    r"""
      (?<=/) : [A-Za-z]\w* (?= [/.?\#(] | \Z )
    | (?<=/) \[ [a-z]\w* \] (?= / | \Z )
    | \$ [1-9] (?! [0-9] | [.,][0-9] )                     # not a price
    | (?<=/) (?: \.\.\. | … ) \Z
    """,
    re.VERBOSE,
)
# In a query, `*` is mostly a search for everything, and Lotus Domino's paths have `**` between words.
_POSSIBLE_IN_A_SOURCE = regex(r"[^?*]*(\*(?!\*)|\$\Z|\.\+|(?<=/)\?\Z)")


class Wildcard(NamedTuple):
    text: str
    is_sure: bool  # Else a real address may look the same, as `/docs/function*` does.


def find(old: str, new: str) -> Wildcard | None:
    """The surest in a row's two addresses."""
    for address in (old, new):
        if sure := next(placeholders.find(address), None) or _SURE.search(address):
            return Wildcard(sure[0], is_sure=True)
    ending = _POSSIBLE_IN_A_SOURCE.match(old)
    possible = _POSSIBLE.search(old) or _POSSIBLE.search(new)
    if ending:  # With a `$1` or a `:name` to take what it matched, it is no chance.
        return Wildcard(ending[1], is_sure=possible is not None)
    return Wildcard(possible[0], is_sure=False) if possible else None
