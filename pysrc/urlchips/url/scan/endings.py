"""Where a link stops though no white space says so: at a closing bracket or quote, or at the next link."""

import re

_BRACKETS = ("()", "[]", "{}", "<>", "（）", "「」", "“”", "‘’", "«»", "„“", "»«")
_QUOTES = "\"'`"
CLOSERS = "".join(pair[1] for pair in _BRACKETS) + _QUOTES
_OPENERS = "([{<（「“‘«„"
# A link may have one half of a pair escaped.
_MARK = re.compile(
    rf"[{re.escape(_OPENERS + CLOSERS)}]|%(?:(?P<opens>28|[57]B|3C)|29|[57]D|3E)", re.IGNORECASE
)
_PUNCTUATION = CLOSERS + ".,;:!?…。\\"
_EMOTICON_OR_OPERATOR = re.compile(r"(?:[:;+-]|%20|\A[^=]*=)\Z")
# After these marks, a link is part of a label such as `utm_content=button_https://e.com`.
_NEXT_LINK = re.compile(r"(?i)(?:[,;|，；、。]|(?<![-_:=+/(,;|])(?<!%[0-9a-f]{2}))https?:\\?/\\?/")


def enclosed_end(text: str, start: int, end: int) -> int:
    """The place in a span where a bracket or quote that was opened before it closes, or else `end`."""
    before = text[:start]
    awaited = {pair[1] for pair in _BRACKETS if before.count(pair[0]) > before.count(pair[1])}
    awaited.update(quote for quote in _QUOTES if before.count(quote) % 2)
    for at in _unmatched(text, start, end) if awaited else ():
        following = text[at + 1 : at + 2]
        is_inner_quote = text[at] in _QUOTES + "’" and (following.isalnum() or following == "%")
        if text[at] in awaited and following != "&" and not is_inner_quote:
            return start + len(text[start:at].rstrip("\\"))
    return end


def stray_end(text: str, start: int, end: int) -> int:
    """The place of a closing mark that has no partner and only punctuation after it, or else `end`."""
    tail = start + len(text[start:end].rstrip(_PUNCTUATION))
    if tail == end:
        return end
    odd = {quote for quote in _QUOTES if text.count(quote, start, end) % 2}
    for at in _unmatched(text, start, end):
        if at >= tail and (text[at] in odd or text[at] not in _QUOTES):
            last = text[start:at].rpartition("&")[2]
            return end if _EMOTICON_OR_OPERATOR.search(last) else at
    return end


def _unmatched(text: str, start: int, end: int) -> list[int]:
    """All quotes, and the brackets that close nothing. Any two make a pair, as in the range `[1,5)`."""
    places, depth = [], 0
    for mark in _MARK.finditer(text, start, end):
        closes_german_quote = mark[0] in "“«" and not text[mark.end() : mark.end() + 1].isalnum()
        if mark[0] in _QUOTES:
            places.append(mark.start())
        elif mark["opens"] or (mark[0] in _OPENERS and not closes_german_quote):
            depth += 1
        elif depth:
            depth -= 1
        elif len(mark[0]) == 1:
            places.append(mark.start())
    return places


def next_link(value: str, *, is_last: bool) -> int | None:
    """Where another link is glued to a value. Parameters after one without a `?` can't be its own."""
    link = _NEXT_LINK.search(value, 1)
    return link.start() if link and (is_last or "?" in value[link.end() :]) else None
