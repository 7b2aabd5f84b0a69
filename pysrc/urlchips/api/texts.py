"""The Python face of links inside texts. Each function takes paths, or else a `text`."""

import os
from collections.abc import Iterable, Iterator
from typing import Any

from urlchips import operations
from urlchips.api import arguments
from urlchips.files.saving import save
from urlchips.limits import Refusal
from urlchips.operations.base import Result
from urlchips.operations.links import Examine
from urlchips.texts import disk, linting
from urlchips.texts.disk import Found
from urlchips.texts.document import Document
from urlchips.texts.rewriting import work

PathName = str | os.PathLike[str]


def links(
    paths: PathName | Iterable[PathName] = (),
    *,
    text: str | None = None,
    format: str | None = None,  # noqa: A002
    encoding: str | None = None,
) -> list[Found]:
    """Each link in these files and folders. A file that can't be read gives one entry with its `refusal`."""
    found: list[Found] = []
    for document in _documents(paths, text, format, encoding, found):
        found += (disk.found(document, each) for each in work(document.links(), Examine()))
    return found


def check(
    paths: PathName | Iterable[PathName] = (),
    *,
    text: str | None = None,
    fix: bool = False,
    select: Iterable[str] = (),
    ignore: Iterable[str] = (),
    format: str | None = None,  # noqa: A002
    encoding: str | None = None,
) -> list[Found]:
    """The links with a warning or an error, or with a finding in `select`. With `fix`, those left."""
    rules = linting.Rules.of(arguments.names("select", select), arguments.names("ignore", ignore))
    if arguments.flag("fix", fix) and text is not None:
        raise TypeError("fix needs paths; rewrite gives a text with its fixes")
    found: list[Found] = []
    for document in _documents(paths, text, format, encoding, found):
        try:
            document = disk.fix(document, rules)[0] if fix else document
        except Refusal as refusal:
            found.append(_refused(document.name, refusal))
        found += (disk.found(document, each) for each in linting.findings(document, rules))
    return found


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
    output: PathName | None = None,
) -> Result:
    """The text with the steps done to each of its links. `output` gets it in the file's own encoding."""
    arguments.expect("path", path, str | os.PathLike | None, "a str, a path or None")
    arguments.expect("output", output, str | os.PathLike | None, "a str, a path or None")
    arguments.optional_texts(text=text, format=format, encoding=encoding)
    if (path is None) == (text is None):
        raise TypeError("give either path or text")
    options = {"personal": arguments.personal(keep, remove), "defang": arguments.flag("defang", defang)}
    steps = operations.steps(arguments.names("do", do) or ["check"], options)
    if path is None:
        document = Document(text or "", format or "text")
    else:
        document = disk.read_path(os.fspath(path), format or "", encoding or "")
    result = disk.rewrite(document, steps)[0]
    if output is not None:
        save(output, document.as_bytes(result.output))
    return result


def _documents(
    paths: PathName | Iterable[PathName],
    text: str | None,
    kind: str | None,
    encoding: str | None,
    found: list[Found],
) -> Iterator[Document]:
    """Those that can't be read are added to `found`."""
    arguments.optional_texts(text=text, format=kind, encoding=encoding)
    is_one = isinstance(paths, str | os.PathLike)
    listed: Any = [paths] if is_one else arguments.expect("paths", paths, Iterable, "paths")
    names = [arguments.path("each of paths", path) for path in listed]
    if text is not None:
        yield Document(text, kind or "text")
    for path, document in disk.documents(names, kind or "", encoding or ""):
        if isinstance(document, Document):
            yield document
        else:
            found.append(_refused(path, document))


def _refused(path: str, refusal: Refusal) -> Found:
    return Found("", "", (), path, 0, 0, refusal=refusal)
