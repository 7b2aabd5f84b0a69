"""The operations on one text, as the API, the command and lists offer them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from urlchips import limits
from urlchips.checks import repair as repairing
from urlchips.checks import suites, trackers, wrappers
from urlchips.checks.finding import Finding, found
from urlchips.checks.signatures import signature
from urlchips.codec import charsets, decoding, encoding
from urlchips.codec.characters import excerpt
from urlchips.codec.sets import DECODE_MODES, ENCODE_MODES
from urlchips.url import browser, comparison, editing, hosts, query
from urlchips.url.comparison import Difference
from urlchips.url.parts import PARTS, split
from urlchips.url.splice import Splice

Pair = tuple[str, str | None]
Pairs = Mapping[str, str | None] | Iterable[Pair]


@dataclass(frozen=True, slots=True)
class Result:
    """What an operation made of `input`. The findings describe the input."""

    input: str
    output: str
    findings: tuple[Finding, ...]


@dataclass(frozen=True, slots=True)
class Parsed(Result):
    parts: dict[str, str | None]
    params: list[Pair]
    fragment_params: list[Pair]
    host: dict[str, str] | None
    browser: dict[str, str] | None


@dataclass(frozen=True, slots=True)
class Unwrapped(Result):
    hops: list[dict[str, str]]


@dataclass(frozen=True, slots=True)
class Compared(Result):
    other: str
    differences: list[Difference]


def encode(
    text: str,
    *,
    mode: str = "component",
    charset: str = "utf-8",
    keep_escapes: bool = False,
    crlf: bool = False,
) -> Result:
    """Percent-encode `text` as a `component`, `uri`, `form`, by `rfc3986`, or `all` of it."""
    limits.check_choice("mode", mode, ENCODE_MODES)
    charset = charsets.lookup(charset)
    output = encoding.encode(limits.check_length(text), mode, charset, keep_escapes, crlf)
    return _result(text, output, suites.for_encoding(text, output, charset, keep_escapes))


def decode(text: str, *, mode: str = "component", charset: str = "utf-8", layers: int | str = 1) -> Result:
    """Decode all that is valid in `text`, through a number of `layers` or "all" of them."""
    limits.check_choice("mode", mode, DECODE_MODES)
    charset = charsets.lookup(charset)
    steps = decoding.layers(limits.check_length(text), layer_count(layers), mode, charset)
    return _result(text, steps[-1], suites.for_decoding(text, steps, mode, charset))


def layer_count(layers: int | str) -> int | None:
    if layers == "all":
        return None
    if str(layers) not in map(str, range(1, limits.DEPTH + 1)):
        raise limits.Refusal("layer-count", value=excerpt(str(layers)), limit=limits.DEPTH)
    return int(layers)


def parse(url: str, *, base: str | None = None) -> Parsed:
    """Take `url` apart as typed, and say what a browser would open, relative to `base` if given."""
    typed = split(limits.check_length(url), relative=base is not None)
    spelled, reading = hosts.host_of(typed), browser.read(url, base)
    return Parsed(
        url,
        url,
        tuple(suites.collect(suites.for_url(url, base))),
        parts={part: typed.get(part) for part in PARTS},
        params=query.decoded_pairs(typed, "query"),
        fragment_params=query.decoded_pairs(typed, "fragment"),
        host=spelled._asdict() if spelled else None,
        browser=reading._asdict() if reading else None,
    )


def edit(
    url: str,
    *,
    set: Pairs = (),  # noqa: A002 - named after the command's flag
    add: Pairs = (),
    delete: Iterable[str] = (),
) -> Result:
    """Delete, then set, then add query parameters. Every other byte stays."""
    changes = [("delete", name, None) for name in _names(delete)]
    return apply_changes(url, [*changes, *_changes("set", set), *_changes("add", add)])


def _changes(verb: str, pairs: Pairs) -> list[tuple[str, str, str | None]]:
    listed = pairs.items() if isinstance(pairs, Mapping) else pairs
    return [(verb, name, value) for name, value in listed]


def _names(names: Iterable[str]) -> Iterable[str]:
    return [names] if isinstance(names, str) else names


def apply_changes(url: str, changes: Iterable[tuple[str, str, str | None]]) -> Result:
    """Each change is `set`, `add` or `delete`, a name and a value. They apply in order."""
    output = limits.check_length(url)
    for verb, name, value in changes:
        if verb == "delete":
            output = editing.delete_params(split(output), name)
        else:
            change = editing.set_param if verb == "set" else editing.add_param
            output = change(split(output), name, value)
    findings = suites.collect(suites.for_url(url))
    if output != url and (param := signature(split(url))):
        voided = found("signed", param.start, param.end, variant="edited", name=param.name)
        findings = [voided if finding.code == "signed" else finding for finding in findings]
    return Result(url, output, tuple(findings))


def host(name_or_url: str, *, unicode: bool = False) -> Result:
    """Write a host name, alone or in a URL, in ASCII (Punycode) or in Unicode."""
    start, end = hosts.host_span(limits.check_length(name_or_url))
    spelled = hosts.spell_host(name_or_url[start:end])
    output = Splice(start, end, spelled.unicode if unicode else spelled.ascii).apply(name_or_url)
    is_bare = (start, end) == (0, len(name_or_url))
    findings = suites.collect(suites.for_url(name_or_url))
    return Result(name_or_url, output, tuple(f for f in findings if not (is_bare and f.code == "no-scheme")))


def clean(url: str, *, keep: Iterable[str] = (), remove: Iterable[str] = ()) -> Result:
    """Remove tracking parameters, and those named in `remove`, except those named in `keep`."""
    personal = trackers.Personal.of(_names(keep), _names(remove))
    output = trackers.clean(limits.check_length(url), personal)
    return _result(url, output, suites.for_url(url, personal=personal))


def repair(url: str) -> Result:
    """Mend a link's damage, and change nothing else."""
    return _result(url, repairing.repair(limits.check_length(url)), suites.for_url(url))


def unwrap(url: str) -> Unwrapped:
    """Take a link out of Safe Links, Proofpoint, Google redirects and their kin, offline."""
    hops = wrappers.hops(limits.check_length(url))
    findings = tuple(suites.collect(suites.for_url(url)))
    return Unwrapped(url, hops[-1].target if hops else url, findings, [hop._asdict() for hop in hops])


def compare(url: str, other: str) -> Compared:
    """Say whether two URLs are `identical`, `equivalent` or `different`, and how."""
    verdict, differences = comparison.compare(limits.check_length(url), limits.check_length(other))
    return Compared(url, verdict, tuple(suites.collect(suites.for_url(url))), other, differences)


def _result(text: str, output: str, suite: suites.Suite) -> Result:
    return Result(text, output, tuple(suites.collect(suite)))
