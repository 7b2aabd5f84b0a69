"""The differences that have a name, as one step takes each of them away."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from urlchips.codec.decoding import peel
from urlchips.codec.sets import ESCAPE, HEX
from urlchips.patterns import regex
from urlchips.url import normal
from urlchips.url.comparison.difference import Cause
from urlchips.url.normal import Step
from urlchips.url.parts import Url


class Explanation(NamedTuple):
    """A kind of difference, and the step that takes it away on each side."""

    kind: str
    matters: bool
    first: Step
    second: Step


# Normalising takes quadratic time in the marks on one letter. No language puts this many there.
_PILE_OF_MARKS = regex(r"([^\w\x00-\u02ff]{64})")
_MOST_NAMED = 4  # escaped delimiters


def _composed(text: str) -> str:
    """NFC, leaving the escapes of ASCII characters as they are."""
    text = re.sub("(?:%[89A-F][0-9A-F])+", lambda match: peel(match[0]), text)
    pieces = _PILE_OF_MARKS.split(text)
    return normal.escape("".join(unicodedata.normalize("NFC", piece) for piece in pieces))


def _encoded_once(text: str) -> str:
    return normal.upper_hex(re.sub(f"%(?:25)+(?={HEX}{{2}})", "%", text))


# The differences that matter and still have a name, the slighter ones first.
IN_ANY_TEXT: dict[str, Step] = {
    "double-encoded": _encoded_once,
    "plus": lambda text: text.replace("+", "%20"),
    "normal-form": _composed,
    "escaped-delimiter": peel,
    "case": str.lower,
}
IN_PARTS: dict[str, dict[str, Step]] = {
    "scheme": {"https": lambda text: text.replace("https", "http")},
    "host": {
        "www": lambda text: text.removeprefix("www."),
        "trailing-dot": lambda text: text.removesuffix("."),
        "loopback": lambda text: "localhost" if text in ("127.0.0.1", "[::1]") else text,
    },
    "path": {
        "trailing-slash": lambda text: text.rstrip("/"),
        "double-slash": lambda text: re.sub("//+", "/", text),
        **IN_ANY_TEXT,
    },
}


def harmless(one: Url, other: Url, part: str) -> list[Explanation]:
    ours, theirs = normal.steps(one, part), normal.steps(other, part)
    return [Explanation(kind, False, ours[kind], theirs[kind]) for kind in ours if kind in theirs]


def explained(
    left: str, right: str, slight: Sequence[Explanation], near_misses: Mapping[str, Step] = IN_ANY_TEXT
) -> list[Cause]:
    """Nothing, unless these kinds account for all that differs."""
    every = [*slight, *(Explanation(kind, True, step, step) for kind, step in near_misses.items())]
    needed = _needed(left, right, every)
    if not needed and "+" in left + right:  # Read as a space, a `+` is no longer the twin of `%2B`.
        needed = _needed(left, right, [each for each in every if each.kind != "plus"])
    causes = (Cause(each.kind, left, right, each.matters) for each in needed)
    return [with_delimiters(cause) if cause.kind == "escaped-delimiter" else cause for cause in causes]


def with_delimiters(cause: Cause) -> Cause:
    """Naming the characters that one side escapes and the other has raw."""
    left, right = (normal.upper_hex(side or "") for side in (cause.first, cause.second))
    named = [
        f"{escape} ({char})"
        for escape in dict.fromkeys(ESCAPE.findall(f"{left} {right}"))
        if len(char := peel(escape)) == 1 and char != "%" and not char.isalnum()
        if left.count(escape) != right.count(escape) and left.count(char) != right.count(char)
    ]
    if named == ["%2B (+)"]:
        return cause._replace(variant="plus")
    details = {"escapes": ", ".join(named[:_MOST_NAMED])}
    return cause._replace(variant="named", details=details) if named else cause


def _needed(left: str, right: str, every: list[Explanation]) -> list[Explanation]:
    """The fewest steps that make both sides alike, dropping the more drastic ones first."""

    def steps_until_alike(chosen: list[Explanation]) -> int:
        one, other = left, right
        for count, explanation in enumerate(chosen, 1):
            one, other = explanation.first(one), explanation.second(other)
            if one == other:
                return count
        return 0

    needed = every[: steps_until_alike(every)]
    for candidate in reversed(needed[:-1]):
        if steps_until_alike(
            fewer := [explanation for explanation in needed if explanation is not candidate]
        ):
            needed = fewer
    return needed
