"""Texts on disk, for the command and the API: walking folders, and what is found in each file."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import BinaryIO

from urlchips import limits
from urlchips.checks.finding import Finding
from urlchips.files.folders import walk
from urlchips.files.saving import save
from urlchips.operations.base import Operation, Result
from urlchips.texts import linting
from urlchips.texts.document import Document, is_binary, read
from urlchips.texts.rewriting import Worked, rewritten, work


@dataclass(frozen=True, slots=True)
class Found(Result):
    """A link in a text, free of its escaping. `line` and `column` count from 1, in code points."""

    path: str
    line: int
    column: int


def found(document: Document, worked: Worked) -> Found:
    link, result = worked
    place = document.place(link.start)
    return Found(result.input, result.output, result.findings, document.name, *place, refusal=result.refusal)


def in_the_text(document: Document, worked: Worked) -> list[Finding]:
    """A link's findings, with their spans in the text. A fix would need its escaping, so has gone."""
    findings = worked.result.findings
    spans = worked.link.spans(document.text, [(finding.start, finding.end) for finding in findings])
    return [replace(f, start=at[0], end=at[1], fix=None) for f, at in zip(findings, spans, strict=True)]


def documents(
    paths: Iterable[str], kind: str = "", encoding: str = ""
) -> Iterator[tuple[str, Document | limits.Refusal]]:
    """Each file, or why it can't be read. In a folder, hidden and binary files are passed over."""
    for given in dict.fromkeys(paths):
        for path, error in walk(given) if os.path.isdir(given) else [(given, None)]:  # noqa: PTH112
            try:
                if error:
                    raise limits.Refusal("text-unreadable", reason=error.strerror)
                yield path, read_path(path, kind, encoding)
            except limits.Refusal as refusal:
                if refusal.code != "not-text" or path == given:
                    yield path, refusal


def read_path(path: str, kind: str = "", encoding: str = "") -> Document:
    try:
        with Path(path).open("rb") as file:
            return read_stream(file, path, kind, encoding)
    except OSError as error:
        raise limits.Refusal("text-unreadable", reason=error.strerror) from None


def read_stream(file: BinaryIO, name: str, kind: str = "", encoding: str = "") -> Document:
    data = file.read(limits.FILE_BYTES + 1)
    if encoding or not is_binary(data):  # A large film is just binary.
        limits.check_size(len(data))
    return read(data, name, kind, encoding)


def fix(document: Document, rules: linting.Rules) -> tuple[Document, int]:
    """Write the file with its fixes, if there are any. Gives it as it then is, and how many links changed."""
    text, count = linting.fixed(document, rules)
    if count:
        save(document.name, document.as_bytes(text))
    return replace(document, text=text), count


def rewrite(document: Document, steps: Operation) -> tuple[Result, list[Worked]]:
    """The whole text's result, and each of its links."""
    if document.is_read_only:
        raise limits.Refusal("mail-read-only")
    worked = list(work(document.links(), steps))
    findings = (finding for each in worked if each.result.findings for finding in in_the_text(document, each))
    return Result(document.text, rewritten(document, worked), tuple(findings)), worked
