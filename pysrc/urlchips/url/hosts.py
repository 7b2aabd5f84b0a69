"""The two spellings of a host name, converted as browsers do it (UTS #46)."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from urlchips import limits
from urlchips.codec.characters import describe, excerpt
from urlchips.codec.decoding import decode
from urlchips.patterns import regex
from urlchips.url import browser
from urlchips.url.parts import Span, Url, split, trimmed

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

DOTS = regex("[.\u3002\uff0e\uff61]")
_PLAIN = regex(r"[a-z0-9._-]+")
_ADDRESS = regex(r"(?i)\[.*\]|(?:.*\.)?(?:\d+|0x[0-9a-f]*)\.?")


class Host(NamedTuple):
    ascii: str
    unicode: str

    @property
    def labels(self) -> list[tuple[str, str]]:
        return list(zip(self.unicode.split("."), self.ascii.split("."), strict=True))

    @property
    def is_address(self) -> bool:
        return bool(_ADDRESS.fullmatch(self.ascii))


def host_span(text: str) -> Span:
    """Where the host is in a whole URL, an e-mail address or a bare name."""
    url = split(text)
    if url.get("host") is not None:
        return url.span("host")
    if url.scheme == "mailto" and "@" in url.path:
        start, end = url.span("path")
        return text.rindex("@", start, end) + 1, end
    start = trimmed(text)[0]
    if url.scheme or not url.path or text[start] == "/":
        raise limits.Refusal("no-host", text=excerpt(text))
    return start, url.span("path")[0] + len(url.path.partition("/")[0])


@lru_cache(maxsize=64)
def spell_host(typed: str) -> Host:
    """Both spellings. Refuses, naming the label, what a browser can't convert."""
    if len(typed) > limits.HOST_LENGTH:
        raise limits.Refusal("host-length", limit=limits.HOST_LENGTH)
    if typed.startswith("[") and typed.endswith("]"):
        return Host(typed, typed)
    name = decode(typed)
    plain = name.isascii() and _PLAIN.fullmatch(name.lower())
    converted = name.lower() if plain else browser.domain_to_ascii(name)
    if not converted:
        raise _bad_label(name)
    return Host(converted, ".".join(to_unicode(label) or label for label in converted.split(".")))


def host_of(url: Url) -> Host | None:
    try:
        return spell_host(typed) if (typed := url.get("host")) else None
    except limits.Refusal:
        return None


def to_unicode(label: str) -> str | None:
    """One ASCII label in Unicode, or None if it claims to be Punycode and isn't."""
    if not label.startswith("xn--"):
        return label
    try:
        decoded = label[4:].encode().decode("punycode")
    except UnicodeError:
        return None
    return decoded if browser.domain_to_ascii(decoded) == label else None


def _bad_label(name: str) -> limits.Refusal:
    labels = DOTS.split(name)
    # An international neighbour makes the standard check an ASCII label's Punycode too.
    label = next((label for label in labels if not browser.domain_to_ascii(f"{label}.ä")), name)
    if not label:
        return limits.Refusal("no-host", text=name)
    for char in label:
        if char not in "\u200c\u200d" and not any(
            browser.domain_to_ascii(letter + char + letter) for letter in "aא"
        ):
            return limits.Refusal("label-character", label=excerpt(label), character=describe(char))
    reason = "label-punycode" if label.lower().startswith("xn--") else "label"
    return limits.Refusal(reason, label=excerpt(label))


def unregistrable_labels(host: Host) -> list[str]:
    """The international labels that browsers accept and IDNA2008 doesn't."""
    return [label for label, ascii_ in host.labels if label != ascii_ and not _is_idna2008(label)]


def _is_idna2008(label: str) -> bool:
    import idna

    try:
        idna.alabel(label)
    except idna.IDNAError:
        return False
    return True


def registrable_domain(host: Host) -> str | None:
    """The part of the name that somebody registered, in Unicode: `example.co.uk`."""
    if host.is_address or "." not in host.ascii:
        return None
    ending = host.unicode.lower().removesuffix(".").rpartition(".")[2]
    domain: str | None = _suffixes(ending).privatesuffix(host.unicode)
    return domain


@cache
def _rules_by_ending() -> dict[str, list[str]]:
    import pkgutil

    text = (pkgutil.get_data("publicsuffixlist", "public_suffix_list.dat") or b"").decode()
    rules: dict[str, list[str]] = {}
    for rule in re.findall(r"\n([^/\s]\S*)", text):
        rules.setdefault(rule.rpartition(".")[2], []).append(rule)
    return rules


@lru_cache(maxsize=256)
def _suffixes(ending: str) -> "PublicSuffixList":
    """Only those that end in this label, as setting up all of them takes longer than most commands do."""
    from publicsuffixlist import PublicSuffixList

    return PublicSuffixList(_rules_by_ending().get(ending, []), accept_encoded_idn=False)
