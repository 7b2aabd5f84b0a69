"""The Python face of links inside texts. Each function takes paths, or else a `text`."""

import os
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from urlchips import operations
from urlchips.api import arguments
from urlchips.files.folders import Walk
from urlchips.files.remarks import Remark
from urlchips.limits import Refusal
from urlchips.operations.links import Examine
from urlchips.texts import disk, formats, linting
from urlchips.texts.disk import Found, Rewritten
from urlchips.texts.document import Document
from urlchips.texts.fixing import Linted
from urlchips.texts.working import work

PathName = str | os.PathLike[str]


class FoundList(list[Found]):
    """The `remarks` say what was guessed, passed over or left. Those about one file have its `path`."""

    def __init__(self) -> None:
        super().__init__()
        self.remarks: list[Remark] = []


def links(
    paths: PathName | Iterable[PathName] = (),
    *,
    text: str | None = None,
    exclude: Iterable[str] = (),
    format: str | None = None,  # noqa: A002
    encoding: str | None = None,
) -> FoundList:
    """Each link in these files and folders. What can't be read gives an entry with its `refusal`."""

    def in_document(document: Document) -> Iterator[Found]:
        return (
            disk.found(document, each) for each in work(document, document.links(with_forms=False), Examine())
        )

    return _gathered(in_document, paths, text, exclude, format, encoding)


def check(
    paths: PathName | Iterable[PathName] = (),
    *,
    text: str | None = None,
    fix: bool = False,
    diff: bool = False,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    exclude: Iterable[str] = (),
    format: str | None = None,  # noqa: A002
    encoding: str | None = None,
    jobs: int = 1,
) -> FoundList:
    """The links with a warning or an error, or with a finding in `select`. With `fix`, those left.

    With `diff`, nothing is written, and they are those that `fix` would change, each with its new `output`.
    """
    rules = linting.Rules.of(arguments.names("select", select), arguments.names("ignore", ignore))
    writes = arguments.flag("fix", fix) and not diff
    if not arguments.flag("diff", diff) and writes and text is not None:
        raise TypeError("fix needs paths; rewrite gives a text with its fixes")

    checking = _Checking(rules, fix, diff)
    return _gathered(
        checking.here, paths, text, exclude, format, encoding, checking.ahead, arguments.jobs(jobs)
    )


class _Checking(NamedTuple):
    rules: linting.Rules
    fix: bool
    diff: bool

    def here(self, document: Document) -> Iterator[Found | Remark]:
        return self._entries(Linted.of(document, self.rules))

    def ahead(self, document: Document) -> FoundList | None:
        """In a worker. A file that is to be written is left to the main process."""
        linted = Linted.of(document, self.rules)
        is_written = self.fix and not self.diff and linted.mended
        return None if is_written else _of_document(document, self._entries(linted))

    def _entries(self, linted: Linted) -> Iterator[Found | Remark]:
        document = linted.document
        try:
            linted = linted.fixed() if self.fix and not self.diff else linted
        except Refusal as refusal:
            yield _refused(document.name, refusal)
        if self.diff:
            linted.changes()
        shown = linted.mended if self.diff else (each.worked for each in linted.reports)
        yield from (disk.found(linted.document, each) for each in shown)
        if (linted.reports or document.format == formats.CODE) and document.not_understood:
            yield document.not_understood
        if self.fix or self.diff:
            yield from disk.hindrances(linted.document, linted.fixes)


def rewrite(
    path: PathName | None = None,
    do: str | Iterable[str] = (),
    *,
    text: str | None = None,
    format: str | None = None,  # noqa: A002
    encoding: str | None = None,
    keep: Iterable[str] = (),
    remove: Iterable[str] = (),
    defang: bool = False,
    hide: Iterable[str] = (),
    restore: Iterable[str] = (),
    output: PathName | None = None,
) -> Rewritten:
    """The text with the steps done to each of its links. `output` gets it in the file's own encoding.

    `redact` comes last and takes all of the text, with `hide` and `restore` as for the function of that name.
    """
    arguments.expect("path", path, str | os.PathLike | None, "a str, a path or None")
    arguments.expect("output", output, str | os.PathLike | None, "a str, a path or None")
    arguments.optional_texts(text=text, format=format, encoding=encoding)
    if (path is None) == (text is None):
        raise TypeError("give either path or text")
    options = {"personal": arguments.personal(keep, remove), "defang": arguments.flag("defang", defang)}
    steps = operations.steps(
        arguments.names("do", do) or ["check"], options | arguments.choices(hide, restore)
    )
    if path is None:
        document = _nameless(text or "", format)
    else:
        document = disk.read_path(os.fspath(path), format or "", encoding or "")
    result = disk.rewrite(document, steps)[0]
    if output is not None:
        disk.write(document, result.output, output)
    return result


def _nameless(text: str, kind: str | None) -> Document:
    return Document(text, kind or formats.of_file("", text))


def _gathered(
    in_document: Callable[[Document], Iterable[Found | Remark]],
    paths: PathName | Iterable[PathName],
    text: str | None,
    exclude: Iterable[str],
    kind: str | None,
    encoding: str | None,
    ahead: Callable[[Document], FoundList | None] | None = None,
    jobs: int = 1,
) -> FoundList:
    arguments.optional_texts(text=text, format=kind, encoding=encoding)
    is_one = isinstance(paths, str | os.PathLike)
    listed: Any = [paths] if is_one else arguments.expect("paths", paths, Iterable, "paths")
    names = [arguments.path("each of paths", path) for path in listed]
    walk, found = Walk(arguments.names("exclude", exclude)), FoundList()

    def add(read: Document | FoundList) -> None:
        more = _of_document(read, in_document(read)) if isinstance(read, Document) else read
        found.extend(more)
        found.remarks += more.remarks

    if text is not None:
        add(_nameless(text, kind))
    for path, read in disk.documents(names, walk, kind or "", encoding or "", ahead, jobs):
        try:
            if isinstance(read, Refusal):
                raise read
            add(read)
        except Refusal as refusal:
            found.append(_refused(path, refusal.with_traceback(None)))
    found.remarks += walk.remarks
    return found


def _of_document(document: Document, entries: Iterable[Found | Remark]) -> FoundList:
    found = FoundList()
    for each in (*entries, *document.remarks, *document.unread):
        if isinstance(each, Found):
            found.append(each)
            continue
        found.remarks.append(each._replace(details={**each.details, "path": document.name}))
        if each.code.startswith("unread-"):
            found.append(_refused(document.name, Refusal("partly-read", what=each)))
    return found


def _refused(path: str, refusal: Refusal) -> Found:
    return Found("", "", (), path, 0, 0, refusal=refusal)
