"""Which checks each tool runs. Checks are lazy, so a caller can take as few findings as it shows."""

import gc
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from urlchips.checks import credentials, escapes, layers, syntax, transport
from urlchips.checks import text as plain
from urlchips.checks.finding import Finding
from urlchips.checks.lookalikes import lookalikes
from urlchips.checks.mojibake import mojibake
from urlchips.checks.signatures import signature, signed
from urlchips.checks.trackers import DEFAULTS, Personal, trackers
from urlchips.checks.wrappers import may_wrap, wrapped
from urlchips.codec.charsets import UTF_8
from urlchips.codec.decoding import origins
from urlchips.codec.encoding import utf8
from urlchips.url.parts import Url, split

Suite = Sequence[Iterable[Finding]]

# Most real links hold nothing that a check could trip over, which spares lists the WHATWG parser.
TIDY = re.compile(
    r"https?://((?:(?!xn--)[a-z0-9-]{1,63}\.){1,8}(?!xn--)[a-z]{2,63})(?::[0-9]{1,4})?"
    r"(?:/(?!\.)[\w.~+,!()-]*)*(\?(?!.*=www\.)[\w.~+,!()&=/-]*)?(?:#[\w./-]*)?",
    re.ASCII | re.IGNORECASE,
)


def collect(suite: Suite, most: int | None = None) -> list[Finding]:
    """The findings in text order, at most `most` from each check."""
    # Findings form no cycles, and collections that walk a growing list of them cost up to half as much again.
    if was_collecting := gc.isenabled():
        gc.disable()
    try:
        findings = [finding for check in suite for finding in islice(check, most)]
    finally:
        if was_collecting:
            gc.enable()
    findings.sort(key=lambda finding: finding.start)
    return findings


def for_encoding(text: str, result: str, charset: str = UTF_8, keep_escapes: bool = False) -> Suite:
    return [
        () if keep_escapes else plain.already_encoded(text),
        plain.lone_surrogates(text),
        plain.unmappable(text, charset),
        plain.edge_whitespace(text),
        plain.invisible(text),
        plain.decomposed(text),
        plain.too_long(text, len(result)),
    ]


def for_decoding(text: str, steps: Sequence[str], mode: str, charset: str = UTF_8) -> Suite:
    """`steps` holds the text after each layer."""
    url = split(text)
    return [
        layers.second_layer(url),
        layers.nested_urls(url, only_with_escapes=True) if "%25" in text else (),
        escapes.stray_percent(text, _zone(url)),
        escapes.invalid_bytes(text, charset),
        escapes.percent_u(text),
        mojibake(text) if charset == UTF_8 else (),
        _in_deeper_layers([text, *steps[:-1]], mode, charset),
    ]


def _in_deeper_layers(sources: Sequence[str], mode: str, charset: str) -> Iterator[Finding]:
    """Bytes that fail in a later layer, traced back to their place in the input."""
    maps: list[list[int]] = []
    for depth in range(1, len(sources)):
        for finding in escapes.invalid_bytes(sources[depth], charset):
            maps += [origins(source, mode, charset) for source in sources[len(maps) : depth]]
            start, end = finding.start, finding.end
            for offsets in reversed(maps):
                start, end = offsets[start], offsets[end]
            yield replace(finding, start=start, end=end)


def _zone(url: Url) -> tuple[int, int]:
    """An IPv6 address, whose zone is often written with a bare `%`."""
    return url.span("host") if (url.get("host") or "").startswith("[") else (0, 0)


def for_url(text: str, base: str | None = None, personal: Personal = DEFAULTS) -> Suite:
    tidy = TIDY.fullmatch(text) if len(text) <= plain.SAFE_LENGTH else None
    if not tidy:
        return every_url_check(text, base, personal)
    if not tidy[2] and not may_wrap(tidy[1].lower()):
        return ()
    url = split(text)
    return [signed(url), trackers(url, personal), wrapped(url)]


def every_url_check(text: str, base: str | None = None, personal: Personal = DEFAULTS) -> Suite:
    url = split(text, relative=base is not None)
    suite: list[Iterable[Finding]] = [*damage(url), escapes.invalid_bytes(text), escapes.percent_u(text)]
    suite += [escapes.decomposed_escapes(text), signed(url), trackers(url, personal), wrapped(url)]
    if url.scheme != "data":
        # On the wire, each byte of a non-ASCII character takes three characters.
        data = utf8(text)
        high = len(data) - len(data.decode("ascii", "ignore"))
        suite.append(plain.too_long(text, len(data) + 2 * high))
    if not _is_disguised(url):
        suite += [
            layers.nested_urls(url),
            syntax.no_scheme(url) if base is None else (),
            syntax.browser_reading(url, base),
            credentials.credentials(url),
            lookalikes(url),
            syntax.idna2008(url),
        ]
    return suite


def _is_disguised(url: Url) -> bool:
    """Whether the URL's structure is hidden, so that judging its parts would only mislead."""
    text = url.text
    if layers.is_whole_link(url) or any(transport.defanged(text)) or any(syntax.scheme_typo(text)):
        return True
    return url.get("host") is None and (any(transport.json_escaped(text)) or any(transport.enclosed(text)))


def damage(url: Url) -> Suite:
    """The checks whose fixes `repair` applies, in the order in which it does."""
    text = url.text
    before = [transport.json_escaped(text), transport.html_escaped(text), transport.defanged(text)]
    before += [transport.enclosed(text), syntax.scheme_typo(text)]
    # Mojibake goes before white space, as it may hold a soft hyphen or end in a no-break space.
    pasting = [plain.edge_whitespace(text), plain.invisible(text, in_url=True)]
    content = [
        credentials.unescaped_password(url),
        layers.double_encoded(url),
        escapes.stray_percent(text, _zone(url)),
        syntax.raw_spaces(url),
    ]
    if signature(url):  # The signature was made before the link travelled, but after all else.
        return [*before, *pasting, *map(_without_fixes, [mojibake(text), *content])]
    return [*before, mojibake(text), *pasting, *content]


def _without_fixes(findings: Iterable[Finding]) -> Iterator[Finding]:
    return (replace(finding, fix=None) for finding in findings)
