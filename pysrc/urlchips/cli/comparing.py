"""What `compare` says of the differences, on standard error."""

from collections.abc import Iterator

from urlchips.checks.rules.secrets.search import names_a_password
from urlchips.codec.characters import excerpt, spelled_out
from urlchips.messages import say
from urlchips.operations.comparing import Compared
from urlchips.requests import may_be_one
from urlchips.tools.comparing.masks import masked, masked_name
from urlchips.url.comparison import compare
from urlchips.url.comparison.difference import Cause
from urlchips.url.comparison.redirect_uris import return_address
from urlchips.url.splice import between
from urlchips.views.changes import without_password

_SHOWN, _BEFORE = 100, 30  # characters of a value, and of those, the ones before the first that differs


def lines(result: Compared) -> Iterator[str]:
    found = compare(result.input, result.other)
    has_request = may_be_one(result.input) or may_be_one(result.other)
    if has_request:
        yield f"note: {say('compare.requests')}"
    for row in found.rows:
        about = row.part if row.name is None else f"{row.part} {excerpt(masked_name(found, row))}"
        for cause in row.causes:
            yield f"{about}: {cause.explain()}"
            is_plain = cause.kind == "order" or (row.name is None and cause.kind != "changed")
            if not (is_plain or has_request) and masked(found, row) == (row.first, row.second):
                yield from _pieces(cause)
    ours, theirs = return_address(result.input), return_address(result.other)
    if (known := ours or theirs) and not (ours and theirs):
        said = (f"compare.return.{'first' if ours else 'second'}", "compare.return.command")
        yield "note: " + " ".join(say(key, name=known.name) for key in said)


def _pieces(cause: Cause) -> Iterator[str]:
    """What each side has, where the sentence alone doesn't say."""
    if any(names_a_password(turn.label[-80:]) for turn in cause.trail):
        return
    sides = {"-": cause.first, "+": cause.second}
    texts = {sign: without_password(text) for sign, text in sides.items() if text is not None}
    is_long = any(len(text) > _SHOWN for text in texts.values())
    start = max(between(texts["-"], texts["+"]).start - _BEFORE, 0) if is_long and len(texts) == 2 else 0
    for sign, text in texts.items():
        cut = spelled_out(text[start : start + _SHOWN])
        yield f"  {sign} {'…' * (start > 0)}{cut}{'…' * (len(text) > start + _SHOWN)}"
