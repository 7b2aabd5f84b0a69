"""What a server answers with, and the column of a table that says so for each row."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from functools import lru_cache

from urlchips.lists.table import Row, cell
from urlchips.patterns import regex
from urlchips.redirect_rules.targets import STATUSES

USUAL, TEMPORARY, GONE, STAYS = "301", "302", "410", "200"
KNOWN = (*STATUSES, GONE, STAYS)
_PERMANENT = ("301", "308")
_KEEP_THE_METHOD = ("307", "308")

# A workbook may hold 301 as `301.0`.
_CODE = regex(r"(?<![\w.,])([1-5][0-9]{2})(?:[.,]0+)?(?![.,]?\w)")
# "Permanent redirect" is 308's name in HTTP, but whoever writes it into a table means 301.
_WORDS = {
    "301": r"(?:moved )?permanent(?:ly|e)?|perm|dauerhafte?",
    "302": r"(?:moved )?temporar(?:y|ily)|temp|found|temporäre?|vorübergehende?",
    "303": r"see ?other",
    GONE: r"gone",
    STAYS: r"keep|stays?|unchanged|bleibt|(?:bei)?behalten|unverändert",
}
_NOUN = r"(?: redirect| weiterleitung| umleitung)?"
_SAYS_NO_MORE = regex(r"(?i)\s*(?:redirect|(?:weiter|um)leit(?:en|ung))?\s*")
_LONGEST = 100
_SURE_HEADING = regex(r"(?i)status")
_POSSIBLE_HEADING = regex(r"(?i)code|typ|art\b|http|response|antwort|redirect|leitung|action|aktion|^$")
_ACTION = regex(r"(?i)\ba[ck]tion\b")
_COUNTING_HEADING = regex(r"(?i)\b(?:id|nr|no|hits|count|anzahl|aufrufe|visits|views|[ck]licks)\b")


@lru_cache(maxsize=256)
def read(text: str) -> str | None:
    """The three digits that a cell stands for, which need not be `KNOWN`."""
    if len(text) > _LONGEST:
        return None
    if codes := set(_CODE.findall(text)):
        return str(codes.pop()) if len(codes) == 1 else None
    words = " ".join(text.lower().split())
    return next((code for code, said in _WORDS.items() if re.fullmatch(f"(?:{said}){_NOUN}", words)), None)


def is_silent(text: str) -> bool:
    """Whether a cell leaves the status open."""
    return len(text) <= _LONGEST and bool(_SAYS_NO_MORE.fullmatch(text))


def find_column(header: Row, rows: Sequence[Row], taken: Collection[int]) -> int | None:
    """A heading alone doesn't tell: "Status" may hold "done", and "Type" may hold "product".

    Of several, the one with the most redirects wins, as another may be what a crawler saw.
    """
    width = max(map(len, rows), default=0)
    headings = {column: cell(header, column).strip() for column in range(width) if column not in taken}
    counts = {column: Counter[str | None]() for column in headings}
    for row in rows:
        for column, text in enumerate(row):
            if column in counts and text.strip() and not is_silent(text):
                counts[column][read(text)] += 1

    def holds_statuses(column: int) -> bool:
        heading, seen = headings[column], counts[column]
        if _SURE_HEADING.search(heading):
            return any(code is not None for code in seen)
        known = sum(seen[code] for code in KNOWN)
        if _POSSIBLE_HEADING.search(heading):
            return 2 * known >= seen.total() > 0 or bool(seen[STAYS] and _ACTION.search(heading))
        return known == seen.total() and rules_in(column) > 0 and not _COUNTING_HEADING.search(heading)

    def rules_in(column: int) -> int:
        return sum(counts[column][code] for code in (*STATUSES, GONE))

    return max(filter(holds_statuses, counts), key=rules_in, default=None)


def unread_column(header: Row, rows: Sequence[Row]) -> int | None:
    """Where `find_column` finds none: one that is headed as the status, and holds something else."""
    headed = (column for column, heading in enumerate(header) if _SURE_HEADING.search(heading))
    return next((column for column in headed if any(cell(row, column).strip() for row in rows)), None)


def can_skip(first: str, then: str) -> bool:
    """Whether a rule may lead past the next one in its chain, and still promise no more than the two did.

    Browsers remember a permanent redirect, so it must not lead to where a temporary one points today.
    """
    if then == GONE:
        return first in _PERMANENT
    return all(then in kind for kind in (_PERMANENT, _KEEP_THE_METHOD) if first in kind)
