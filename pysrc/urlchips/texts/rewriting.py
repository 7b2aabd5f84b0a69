"""Steps on each link of a text, and the text with their results put back."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from urlchips.checks.finding import Finding
from urlchips.checks.rules.secrets.search import secrets_in
from urlchips.checks.rules.secrets.tables import REDACTED
from urlchips.codec.encoding import encode
from urlchips.operations.base import Operation, Result, Steps, attempt
from urlchips.operations.links import LinkOperation, Mend, Repair
from urlchips.texts.document import Document
from urlchips.texts.link import Link
from urlchips.url.scan.likeness import has_usual_ending, is_absolute
from urlchips.url.splice import Splice, apply_all

# Where a page stands is unknown, and no check minds which base a relative link has.
_BASE = "https://base.invalid/"
_MEANT_AS_ABSOLUTE = re.compile(r"(?i)\s*(?:[a-z][a-z0-9+.-]*:|h?t+ps?(?:;?//|%3A)|[\"'<(]https?:)")
_GLUED = re.compile(r"\S{1,600}")


class Worked(NamedTuple):
    link: Link
    result: Result

    @property
    def is_changed(self) -> bool:
        """Whether the steps would change it. A locked link stays all the same."""
        return not self.result.refusal and self.result.output != self.result.input


def work(links: Iterable[Link], steps: Operation) -> Iterator[Worked]:
    fitted = cache(partial(_fitted, steps))
    for link in links:
        is_relative = link.is_target and not _MEANT_AS_ABSOLUTE.match(link.url)
        lacks_scheme = is_relative and _starts_with_host(link.url)
        result = attempt(fitted(is_relative and not lacks_scheme, link.forgiven, link.has_sure_end), link.url)
        if result.findings:
            findings = (finding for finding in result.findings if finding.code not in link.forgiven)
            result = replace(result, findings=tuple(map(_as_path, findings) if lacks_scheme else findings))
        if link.url.startswith("?") and result.output[:1] in ("", "#") and not result.refusal:
            result = replace(result, output="?" + result.output)  # An empty link would keep the page's query.
        yield Worked(link, result)


def _starts_with_host(url: str) -> bool:
    first, slash, _ = url.partition("/")
    return is_absolute(url) or bool(slash and re.fullmatch(r"[\w.-]+", first) and has_usual_ending(first))


def _as_path(finding: Finding) -> Finding:
    """Here no address bar will add the scheme."""
    return replace(finding, _severity="warning") if finding.code == "no-scheme" else finding


def _fitted(steps: Operation, is_relative: bool, forgiven: tuple[str, ...], has_sure_end: bool) -> Operation:
    if isinstance(steps, Steps):
        return Steps(tuple(_fitted(step, is_relative, forgiven, has_sure_end) for step in steps.steps))
    if isinstance(steps, Repair):
        steps = replace(steps, sparing=steps.sparing.union(forgiven))
    elif isinstance(steps, Mend):
        steps = replace(steps, codes=tuple(code for code in steps.codes if code not in forgiven))
    if not isinstance(steps, LinkOperation):
        return steps
    return replace(steps, base=_BASE if is_relative else None, has_sure_end=has_sure_end)


def changes(document: Document, worked: Iterable[Worked]) -> Iterator[Splice]:
    for each in worked:
        if each.is_changed and not each.link.locked:
            url = _writable(each.result.output, document.codec)
            yield Splice(each.link.start, each.link.end, each.link.written(document.text, url))


def rewritten(document: Document, worked: Iterable[Worked]) -> str:
    return apply_all(document.text, changes(document, worked))


def _writable(url: str, codec: str) -> str:
    """With the characters that the file's encoding lacks percent-encoded."""
    return re.sub(
        "[^\0-\x7f]", lambda char: char[0] if char[0].encode(codec, "ignore") else encode(char[0]), url
    )


def unreached(document: Document, text: str, steps: Operation) -> list[Worked]:
    """The links that a rewritten `text`'s format passes over, as in code, and that the steps would change."""
    after = replace(document, text=text)
    blanked = apply_all(text, [Splice(k.start, k.end, " " * (k.end - k.start)) for k in after.links()])
    return [each for each in work(Document(blanked).links(), steps) if each.is_changed]


def secrets_beyond(text: str) -> list[int]:
    """Where a redacted `text` has secrets that reach past a link's end, with no space on the way."""
    found: set[int] = set()
    for link in Document(text).links():
        if glued := _GLUED.match(text, link.end):
            secrets = secrets_in(text[link.start : glued.end()])
            found.update(link.start + each.start for each in secrets if link.start + each.end > link.end)
    return sorted(at for at in found if not text.startswith(REDACTED, at))
