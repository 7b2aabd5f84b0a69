"""Writing a file whole or not at all."""

import errno
import os
import re
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from urlchips.files.replacing import replace
from urlchips.limits import Refusal

STANDARD = "-"  # in place of a path: standard input or output
_DESCRIPTOR = re.compile(r"/(?:dev|proc/(?P<process>\d+))/fd/(?P<number>\d{1,9})")
_MOST_LINKS = 40  # as on Linux


def save(path: str | os.PathLike[str], data: bytes, expected: bytes | None = None) -> None:
    with saving(path, expected) as file:
        file.write(data)


@contextmanager
def saving(path: str | os.PathLike[str], expected: bytes | None = None) -> Iterator[BinaryIO]:
    """A file to write to `path`. Whatever goes wrong before the block ends, a file there stays as it was.

    A symbolic link is followed, and a device or a pipe is written directly. With `expected`, the file is
    replaced only if it still holds that.
    """
    target = Path(path)
    try:
        if os.fspath(path).endswith(("/", os.sep)):  # `Path` drops the slash, and would name a file.
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR))
        old = _status(target)
        if (number := descriptor(target)) is not None:
            # Opened anew, a file that the shell appends to would be emptied.
            with os.fdopen(number, "wb", closefd=False) as file:
                yield file
        elif old and not stat.S_ISREG(old.st_mode):
            with target.open("wb") as file:
                yield file
        else:
            yield from _replacing(target.resolve(), old, expected)
    except OSError as error:
        raise Refusal("unwritable", path=os.fspath(path), reason=error.strerror) from None


def descriptor(path: Path) -> int | None:
    """The number of this process's open file, if `path` leads to one as `/dev/stdout` does."""
    with suppress(OSError):
        for _ in range(_MOST_LINKS):
            path = Path(os.path.realpath(path.parent), path.name)
            if (match := _DESCRIPTOR.fullmatch(str(path))) and match["process"] in (None, str(os.getpid())):
                return int(match["number"])
            path = path.parent / path.readlink()
    return None


def _status(path: Path) -> os.stat_result | None:
    try:
        return path.stat()
    except FileNotFoundError:
        return None


def _replacing(target: Path, old: os.stat_result | None, expected: bytes | None) -> Iterator[BinaryIO]:
    if old and not os.access(target, os.W_OK):  # Renaming would get round its protection.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    with tempfile.TemporaryFile(dir=target.parent) as file:  # Without a name, it can't be left behind.
        yield file
        replace(target, file, expected)
