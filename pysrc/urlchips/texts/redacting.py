"""A document without its secrets. Its format adds what only it knows, and must still parse it."""

import json
import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain

from urlchips.checks.rules.secrets.search import rules_for, secrets_in
from urlchips.files.remarks import Remark
from urlchips.limits import Refusal
from urlchips.operations.links import Redact
from urlchips.patterns import regex
from urlchips.quoting.fields import Part, Whole
from urlchips.redaction import values
from urlchips.redaction.hiding import Redaction, named, redaction
from urlchips.redaction.hits import PAUSE, Hit, lifted, of_secrets
from urlchips.redaction.search import search
from urlchips.redaction.survey import Survey, finished, surveying
from urlchips.texts import formats, table
from urlchips.texts.document import Document
from urlchips.url.splice import apply_all

# In these, a link may hold spaces, be folded over lines or have escapes that the search doesn't know.
_WITH_OWN_LINKS = ("text", "markdown", "mdx", "html", "xml", "po")
_PROGRAM = regex(r"\.(?:pyi?|[cm]?[jt]sx?|java|kt|go|rb|php|c|cpp|h|cs|rs|swift|scala|dart)\Z")
_IN_A_STRING = regex(r"""(?:(?<!&)[?&][\w.%-]++=|(?:Bearer|Basic) |["'][\w-]++(?:=|: )|; [\w-]++=)\Z""")


def redacted(document: Document, step: Redact) -> tuple[str, Redaction]:
    survey = finished(surveying_document(document, step))
    done = redaction(survey, named(survey, step.restore))
    check_parses(document, text := apply_all(document.text, done.splices))
    return text, done


def surveying_document(document: Document, step: Redact) -> Generator[int, None, Survey]:
    text = document.text
    # A table that was piped in or pasted has no name to tell its format.
    headings = table.headings(text) if document.format == formats.PLAIN else None
    is_table = document.format == "csv" or bool(headings and headings.fits_all_rows)
    hits = _in_cells(text) if is_table else search(text)
    if headings and not is_table and any(map(rules_for, headings.names)):
        hits = chain(hits, _in_cells(text))
    if _PROGRAM.search(document.name):
        hits = (each for each in hits if each.role == "pause" or _is_literal(text, each))
    more = _in_links(document) if document.format in _WITH_OWN_LINKS and not is_table else ()
    return surveying(text, chain(hits, more), step.hide)


def _could_be_header(row: Sequence[str]) -> bool:
    """Unlike a title, or a name with a value that no heading would be."""
    filled = [cell for cell in row if cell]
    return len(filled) > 2 or (len(filled) == 2 and filled[1].replace(" ", "").isalpha())


def _is_literal(text: str, found: Hit) -> bool:
    """In a program, what follows a name is an expression unless it is a whole string, or in a link."""
    before, typed = text[max(found.start - 100, 0) : found.start], text[found.start : found.end]
    if before[-1:] in ("'", '"') and text.startswith(before[-1], found.end):
        return not re.match(r"\$?\{\w", typed)  # unless the program fills it in
    is_inert = not re.search(r"""["'`(){}\[\]]|\*/""", typed)
    return is_inert and (found.name in ("", "PRIVATE KEY") or bool(_IN_A_STRING.search(before)))


def _in_links(document: Document) -> Iterator[Hit]:
    for link in document.links():
        if " " in link.url or link.url != document.text[link.start : link.end]:
            found = list(of_secrets(link.url, secrets_in(link.url)))
            spans = link.spans(document.text, [(each.start, each.end) for each in found])
            yield from (each._replace(start=at[0], end=at[1]) for each, at in zip(found, spans, strict=True))
        yield PAUSE


def _in_cells(text: str) -> Iterator[Hit]:
    """A cell's name is that of its column, or else the cell before it."""
    title: Sequence[str] = ()  # or the heading of a single column
    header: Sequence[str] = ()
    named = table.header(text)
    for cell in table.cells(text):
        row, value, column = cell.row, cell.row[cell.column], cell.column
        title = title or row
        if not column and (not header or list(row) == named) and _could_be_header(row):
            header, named = row, named if list(row) != named else []
        names = [name for each in (title, header) if each is not row for name in each[column : column + 1]]
        # Below a title, two cells may as well be a name and its value.
        if row is not title and (row is not header or sum(map(bool, row)) == 2):
            names += row[column - 1 : column]
        found = [*(each for name in names for each in values.under(name, value)), *search(value)]
        yield from lifted(found, Part(Whole(text), cell.start, cell.end, cell.escaping), text)


def check_parses(document: Document, text: str) -> None:
    """Refuses a redacted `text` that its format's parser can't read, if that could read the document."""
    if document.format in ("json", "har"):
        with suppress(ValueError, RecursionError):
            json.loads(text, parse_int=str)  # by far the quickest, and nearly always the end of it
            return
    trouble = replace(document, text=text).not_understood
    if trouble and document.is_understood:
        raise Refusal(
            "read-back", format=formats.FORMATS[document.format].title, line=trouble.details["line"]
        )


def remarks_on(redaction: Redaction) -> list[Remark]:
    return [Remark("binary-bodies", {"count": redaction.binary})] if redaction.binary else []
