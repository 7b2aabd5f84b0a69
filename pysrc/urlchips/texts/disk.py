"""Texts on disk, for the command and the API: reading them, what is found in each, and writing them back."""

import os
import stat
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, TypeVar

from urlchips import limits
from urlchips.checks.finding import Finding
from urlchips.files.folders import Walk
from urlchips.files.remarks import Remark
from urlchips.files.saving import save
from urlchips.messages import Phrase
from urlchips.operations.base import Operation, Result
from urlchips.texts.document import Document, is_binary, read
from urlchips.texts.rewriting import changes
from urlchips.texts.working import Worked, redacting, repairs, work
from urlchips.url.splice import apply_all
from urlchips.workers import ahead

if TYPE_CHECKING:
    from urlchips.redaction.hiding import Value

_Seen = TypeVar("_Seen")
_MUCH = 200_000  # bytes, which take about as long as starting a process does


@dataclass(frozen=True, slots=True)
class Found(Result):
    """A link in a text, free of its escaping. `line` and `column` count from 1, in code points."""

    path: str
    line: int
    column: int


@dataclass(frozen=True, slots=True)
class Rewritten(Result):
    """The `remarks` say what was guessed, what wasn't read, and which links stayed.

    After `redact`, `hidden` has the secrets, and `left` what looks random and is still there.
    """

    remarks: tuple[Remark, ...] = field(repr=False)
    hidden: Sequence["Value"] = field(default=(), repr=False)
    left: Sequence["Value"] = field(default=(), repr=False)


class _File(NamedTuple):
    path: str
    given: str  # the same, or a folder above it
    error: OSError | None


def found(document: Document, worked: Worked) -> Found:
    link, result = worked.link, worked.result
    place = document.place(link.start)
    return Found(result.input, result.output, result.findings, document.name, *place, refusal=result.refusal)


def in_the_text(document: Document, worked: Worked) -> list[Finding]:
    """A link's findings, with their spans in the text. A fix would need its escaping, so has gone."""
    findings = worked.result.findings
    spans = worked.link.spans(document.text, [(finding.start, finding.end) for finding in findings])
    return [replace(f, start=at[0], end=at[1], fix=None) for f, at in zip(findings, spans, strict=True)]


def documents(
    paths: Iterable[str],
    walk: Walk,
    kind: str = "",
    encoding: str = "",
    look: Callable[[Document], _Seen | None] | None = None,
    jobs: int = 1,
) -> Iterator[tuple[str, Document | limits.Refusal | _Seen]]:
    """Each file, or why it can't be read. In a folder, binary files are passed over.

    Where there is much to read, what `look` made of a file in another process may come in its place.
    """
    files = [_File(path, given, error) for given in dict.fromkeys(paths) for path, error in walk.files(given)]
    seen: Iterable[tuple[_File, _Seen | None]] = ((file, None) for file in files)
    if look and jobs > 1 and len(files) > 1 and sum(map(_size, files)) > _MUCH:
        seen = ahead(partial(_looked_at, look, kind, encoding), files, jobs)
    for (path, given, error), answer in seen:
        try:
            if error:
                raise limits.Refusal("text-unreadable", reason=error.strerror)
            yield path, read_path(path, kind, encoding) if answer is None else answer
        except limits.Refusal as refusal:
            if refusal.code != "not-text" or path == given:
                yield path, refusal
            else:
                walk.skipped["binary"] += 1


def _size(file: _File) -> int:
    """Nothing for a pipe, which can be read only once."""
    with suppress(OSError):
        status = Path(file.path).stat()
        return status.st_size if stat.S_ISREG(status.st_mode) else 0
    return 0


def _looked_at(
    look: Callable[[Document], _Seen | None], kind: str, encoding: str, file: _File
) -> _Seen | None:
    return look(read_path(file.path, kind, encoding)) if _size(file) and not file.error else None


def read_path(path: str, kind: str = "", encoding: str = "") -> Document:
    try:
        with Path(path).open("rb") as file:
            return read_stream(file, path, kind, encoding)
    except IsADirectoryError:
        raise limits.Refusal("text-folder") from None
    except OSError as error:
        raise limits.Refusal("text-unreadable", reason=error.strerror) from None


def read_stream(file: BinaryIO, name: str, kind: str = "", encoding: str = "") -> Document:
    data = file.read(limits.FILE_BYTES + 1)
    if encoding or not is_binary(data):  # A large film is just binary.
        limits.check_size(len(data))
    return read(data, name, kind, encoding)


def write(document: Document, text: str, path: str | os.PathLike[str]) -> None:
    """Where that is the document's own file, it must not have changed since it was read."""
    data, expected = document.as_bytes(text), None
    with suppress(OSError):
        if os.fspath(path) == document.name or Path(path).samefile(document.name):
            expected = document.as_bytes(document.text)
    save(path, data, expected)


def rewrite(document: Document, steps: Operation) -> tuple[Rewritten, list[Worked]]:
    """The whole text's result, and each of its links."""
    if document.is_read_only:
        raise limits.Refusal("mail-read-only")
    worked = list(work(document, document.links(), steps))
    text = apply_all(document.text, changes(document, worked))
    findings = (finding for each in worked if each.result.findings for finding in in_the_text(document, each))
    remarks = [*document.remarks, *document.unread, *hindrances(document, worked)]
    if worked and repairs(steps) and document.not_understood:
        remarks.append(document.not_understood)
    result = Rewritten(document.text, text, tuple(findings), tuple(remarks))
    if step := redacting(steps):
        from urlchips.texts.redacting import redacted, remarks_on

        text, done = redacted(replace(document, text=text), step)
        remarks += remarks_on(done)
        result = replace(result, output=text, remarks=tuple(remarks), hidden=done.hidden, left=done.left)
    return result, worked


def hindrances(document: Document, worked: Iterable[Worked]) -> Iterator[Remark]:
    for each in worked:
        if each.hindrance:
            yield _at(document, each.link.start, "link-stays", f"text.locked.{each.hindrance}")


def _at(document: Document, offset: int, code: str, message: str) -> Remark:
    line, column = document.place(offset)
    return Remark(code, {"line": line, "column": column, "what": Phrase(message)}, is_warning=True)
