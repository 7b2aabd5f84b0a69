"""Host names that could be taken for others: a link's own, a mail address's, and those of inner links."""

from collections.abc import Iterable, Iterator
from itertools import islice

from urlchips import limits
from urlchips.checks.check import Shown, Spot, check
from urlchips.checks.rules.inner_links import ANY_HOST, MOST_LINKS, inner_links
from urlchips.checks.rules.transport import is_disguised
from urlchips.checks.subject import Subject
from urlchips.codec.characters import describe, excerpt
from urlchips.messages import Phrase
from urlchips.patterns import regex
from urlchips.url.hosts import spell_host
from urlchips.url.parts import Span, Url
from urlchips.url.query import ANY_AMPERSAND, slots

_MAIL_HOST = regex(r"(?i)(?:@|%40)((?:[^\s,;@>%]|%(?!2[0C]|3[BE]|40))+)")
_MAY_BE_INTERNATIONAL = regex(r"[^\0-$&-\x7f]|[Xx][Nn]--")


@check("lookalike", "warning", ANY_HOST, shown=Shown.EACH)
def lookalikes(subject: Subject) -> Iterator[Spot]:
    url = subject.url
    hosts = [(span, url.text[slice(*span)], "host") for span in _international_hosts(url)]
    for inner in inner_links(url):
        hosts += [(inner.span, inner.url.text[slice(*at)], "inner") for at in _international_hosts(inner.url)]
    if hosts and not is_disguised(subject):
        for span, typed, place in hosts[:MOST_LINKS]:
            yield from _doubts(span, typed, Phrase(f"finding.lookalike.in-{place}"))


def _international_hosts(url: Url) -> Iterator[Span]:
    spans = [url.span("host")] if url.scheme != "mailto" else _mail_hosts(url)
    return islice((span for span in spans if _MAY_BE_INTERNATIONAL.search(url.text, *span)), MOST_LINKS)


def _mail_hosts(url: Url) -> Iterator[Span]:
    every = slots(url, "query", ANY_AMPERSAND)
    fields = [param for param in every if param.name.lower() in ("to", "cc", "bcc")]
    for start, end in [url.span("path"), *((field.value_start, field.end) for field in fields)]:
        yield from (host.span(1) for host in _MAIL_HOST.finditer(url.text, start, end))


def _doubts(span: Span, typed: str, place: Phrase) -> Iterator[Spot]:
    from urlchips.checks.rules.lookalikes.labels import doubt_about  # Few links need its tables.

    try:
        labels = spell_host(typed).unicode.rstrip(".").split(".")
    except limits.Refusal:
        return
    for index, label in enumerate(labels):
        if not label.isascii() and (doubt := doubt_about(label, labels[index + 1 :])):
            quoted = {"label": label, "reading": doubt.reading, "parent": ".".join(labels[index + 1 :])}
            details = {name: excerpt(text) for name, text in quoted.items()}
            yield Spot(
                *span, None, doubt.variant, details | {"place": place, "characters": _named(doubt.characters)}
            )


def _named(characters: Iterable[str]) -> str:
    chars = list(dict.fromkeys(characters))
    return ", ".join(f"{char} ({describe(char)})" for char in chars[:6]) + (", …" if len(chars) > 6 else "")
