"""The result and the findings for one question. Kept, so that pointing at a chip costs no recomputing."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from urlchips import limits
from urlchips.checks import layers, suites
from urlchips.checks.finding import Finding
from urlchips.checks.trackers import Personal
from urlchips.codec import decoding
from urlchips.codec.encoding import encode
from urlchips.url.comparison import Difference, compare
from urlchips.url.parts import Url, split
from urlchips.views.state import Ask

MOST_FINDINGS = 100  # of each check. A fix still mends all of them.


class Outcome(NamedTuple):
    output: str
    findings: Sequence[Finding] = ()
    steps: Sequence[str] = ()  # Decode: the text after every layer that there is
    depth: int = 1  # Decode: how many of them are taken
    differences: Sequence[Difference] = ()
    other_findings: Sequence[Finding] = ()  # Compare: each check's first in the second URL


@lru_cache(maxsize=1)
def outcome(ask: Ask, personal: Personal) -> Outcome:
    text = limits.check_length(ask.text)
    if ask.tool == "encode":
        result = Outcome(encode(text, ask.mode, ask.charset, ask.keep_escapes, ask.crlf))
    elif ask.tool == "decode":
        result = _decoded(ask)
    elif ask.tool == "compare":
        result = _compared(text, limits.check_length(ask.other))
    else:
        result = Outcome(text if ask.tool == "parse" else "")
    findings = suites.collect(suite(ask, personal, result), MOST_FINDINGS)
    if result.depth > 1 and not any(layers.second_layer(split(result.steps[result.depth - 2]))):
        findings = [finding for finding in findings if finding.code != "double-encoded"]
    return result._replace(findings=findings)


def _decoded(ask: Ask) -> Outcome:
    steps = decoding.layers(ask.text, ask.layers and limits.DEPTH, ask.mode, ask.charset)
    depth = min(ask.layers or limits.DEPTH, len(steps))
    return Outcome(steps[depth - 1], steps=steps, depth=depth)


def _compared(text: str, other: str) -> Outcome:
    verdict, differences = compare(text, other) if text and other else ("", [])
    return Outcome(verdict, differences=differences, other_findings=suites.collect(suites.for_url(other), 1))


def suite(ask: Ask, personal: Personal, result: Outcome) -> suites.Suite:
    if ask.tool == "encode":
        return suites.for_encoding(ask.text, result.output, ask.charset, ask.keep_escapes)
    if ask.tool == "decode":
        return suites.for_decoding(ask.text, result.steps[: result.depth], ask.mode, ask.charset)
    return suites.for_url(ask.text, base_of(ask), personal)


def base_of(ask: Ask) -> str | None:
    return limits.check_length(ask.base) if ask.tool == "parse" and ask.base else None


def url_of(ask: Ask) -> Url:
    return split(ask.text, relative=base_of(ask) is not None)
