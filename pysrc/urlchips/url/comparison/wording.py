"""How two decoded texts differ, where no rule of URLs explains it."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher

from urlchips.codec.characters import describe, unseen
from urlchips.messages import Phrase
from urlchips.patterns import regex
from urlchips.url.comparison.difference import Cause
from urlchips.url.confusables import shape

_LONGEST = 1000  # characters in which twins are looked for beside other changes, which takes quadratic time
_SHORTEST_STRETCH = 4  # Less than this can look the same by chance, in two different words.
_MOST_NAMED = 3
_SHORTEST_CUT = 16  # characters. A shorter value that another one starts with is rarely a cut-off copy.
_ITEM = regex(r"[^\s,]+")


def causes(left: str, right: str, what: str) -> list[Cause]:
    """`what` they are, such as a `value` or a `host`, words the last resort."""
    hidden = [*invisible(left, right)]
    seen = (_visible(left), _visible(right)) if hidden else (left, right)
    shapes = "".join(map(shape, seen[0])), "".join(map(shape, seen[1]))
    is_all = shapes[0] == shapes[1] and (
        max(map(len, seen)) >= _SHORTEST_STRETCH or not (left + right).isascii()
    )
    twins = dict.fromkeys(zip(*seen, strict=True) if is_all else _twins_among_changes(seen, shapes))
    named = [{"first": describe(one), "second": describe(other)} for one, other in twins if one != other]
    found = [*hidden, *(Cause("lookalike", left, right, details=pair) for pair in named[:_MOST_NAMED])]
    return found if found and is_all else [*found, _plain(*seen, what)._replace(first=left, second=right)]


def stray_character(left: str, right: str) -> Cause:
    """For two texts that differ only in what stands around them."""
    for side, extra in (
        ("first", Counter(left) - Counter(right)),
        ("second", Counter(right) - Counter(left)),
    ):
        for char in extra:
            details = {"side": _side(side), "character": describe(char)}
            return Cause("padding", left, right, variant="named", details=details)
    return Cause("padding", left, right)


def _hidden(text: str) -> list[int]:
    """A space of another width isn't, as it is the twin of a plain one."""
    return [at for at in unseen(text) if unicodedata.category(text[at]) != "Zs"]


def _visible(text: str) -> str:
    places = set(_hidden(text))
    return "".join(char for at, char in enumerate(text) if at not in places) if places else text


def invisible(left: str, right: str) -> Iterator[Cause]:
    ours, theirs = (Counter(text[at] for at in _hidden(text)) for text in (left, right))
    for side, extra in (("first", ours - theirs), ("second", theirs - ours)):
        for char in list(extra)[:_MOST_NAMED]:
            yield Cause("invisible", left, right, details={"side": _side(side), "character": describe(char)})


def _side(side: str) -> Phrase:
    return Phrase(f"side.{side}")


def _twins_among_changes(texts: tuple[str, str], shapes: tuple[str, str]) -> Iterator[tuple[str, str]]:
    if "".join(texts).isascii() or max(map(len, texts)) > _LONGEST:
        return
    for ours, theirs, size in SequenceMatcher(None, *shapes, autojunk=False).get_matching_blocks():
        if size >= _SHORTEST_STRETCH:
            pairs = zip(texts[0][ours : ours + size], texts[1][theirs : theirs + size], strict=True)
            yield from (pair for pair in pairs if not "".join(pair).isascii())


def _plain(left: str, right: str, what: str) -> Cause:
    short, long = sorted((left, right), key=len)
    shorter = "first" if short is left else "second"

    def cause(kind: str, variant: str = "", **details: object) -> Cause:
        return Cause(kind, left, right, variant=variant, details=details)

    if left.strip() == right.strip() and left != right:
        return stray_character(left, right)
    if not short:
        return cause("changed", "empty", side=_side(shorter))
    if what == "value" and (listed := _as_lists(left, right)):
        return listed
    if what == "value" and len(short) >= _SHORTEST_CUT and long.startswith(short):
        return cause("changed", "shorter", side=_side(shorter), count=len(long) - len(short))
    if what == "value" and left.rstrip("/") == right.rstrip("/"):
        return cause("trailing-slash", "value")
    return cause("changed", what)


def _as_lists(left: str, right: str) -> Cause | None:
    """Such as OAuth's `scope`. Only where one has all the items of the other."""
    ours, theirs = _ITEM.findall(left), _ITEM.findall(right)
    if ours == theirs:
        return Cause("changed", left, right, variant="separators")
    only_ours, only_theirs = Counter(ours) - Counter(theirs), Counter(theirs) - Counter(ours)
    if only_ours and only_theirs:
        return None
    if not (only_ours or only_theirs):
        return Cause("changed", left, right, variant="item-order")
    details = {"side": _side("first" if only_ours else "second"), "count": (only_ours or only_theirs).total()}
    return Cause("changed", left, right, variant="items", details=details)
