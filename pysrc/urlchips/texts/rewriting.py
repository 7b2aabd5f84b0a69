"""A text with the steps' results put back, and what there is to say of that."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest

from urlchips.codec.decoding import decode
from urlchips.codec.encoding import encode
from urlchips.limits import Refusal
from urlchips.texts import formats
from urlchips.texts.document import Document
from urlchips.texts.link import Link
from urlchips.texts.read_back import STAND_IN, first_difference
from urlchips.texts.working import Worked
from urlchips.url.splice import Splice, apply_all


def changes(document: Document, worked: Iterable[Worked]) -> list[Splice]:
    """In text order. They are refused unless the format's parser reads all else as it did before."""
    written = [each for each in worked if each.is_written]
    links = [each.link for each in written if not each.link.slip]
    splices = [_splice(document, each) for each in written if not each.link.slip]
    slips = (each.link.slip.splices for each in written if each.link.slip)
    marks = [splice for slip in slips if not _overlap(slip, splices) for splice in slip]
    if links and document.format == "request":
        _read_again(document, written, splices)
    elif links and document.is_understood:
        _read_back(document, links, splices, marks)
    return sorted(splices + marks, key=lambda splice: (splice.start, splice.end))


def _splice(document: Document, worked: Worked) -> Splice:
    """A new letter is percent-encoded if the file's encoding lacks it, or isn't certain."""
    link, codec = worked.link, "ascii" if document.encoding_by in ("guess", "legacy-page") else document.codec

    def spelled(char: re.Match[str]) -> str:
        return char[0] if char[0] in link.url or char[0].encode(codec, "ignore") else encode(char[0])

    return Splice(
        link.start, link.end, link.written(document.text, re.sub("[^\0-\x7f]", spelled, worked.result.output))
    )


def _overlap(some: Sequence[Splice], in_order: Sequence[Splice]) -> bool:
    following = ((each, bisect_right(in_order, each.start, key=lambda other: other.end)) for each in some)
    return any(at < len(in_order) and in_order[at].start < each.end for each, at in following)


def _read_again(document: Document, written: list[Worked], splices: list[Splice]) -> None:
    """A shell's quotes may open and close within a link, where no stand-in fits. So each is compared."""
    outputs = {each.link.start: each.result.output for each in written}
    anew = replace(document, text=apply_all(document.text, splices)).links()
    for old, new in zip_longest(document.links(), anew):
        if not (old and new and decode(outputs.get(old.start, old.url)) == decode(new.url)):
            line = document.place(old.start if old else len(document.text))[0]
            raise Refusal("read-back", format=formats.FORMATS[document.format].title, line=line)


def _read_back(document: Document, links: list[Link], splices: list[Splice], marks: list[Splice]) -> None:
    """What is meant to become a link is one in each of the texts, so that only the rest can differ."""

    def text_with(urls: Iterable[str]) -> str:
        pairs = zip(links, urls, strict=True)
        placed = (
            Splice(k.start, k.end, url.replace(" ", "%20") if k.is_spoiled else url) for k, url in pairs
        )
        return apply_all(document.text, [*placed, *marks])

    if structure := formats.structure(document.format):
        frame, old = (
            text_with(STAND_IN for _ in links),
            text_with(document.text[k.start : k.end] for k in links),
        )
        at = first_difference(structure, frame, old, text_with(splice.text for splice in splices))
        if at is not None:
            line = document.place(links[min(at, len(links) - 1)].start)[0]
            raise Refusal("read-back", format=formats.FORMATS[document.format].title, line=line)
