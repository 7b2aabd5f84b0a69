"""Writing a file whole or not at all."""

import errno
import os
import re
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from urlchips.limits import Refusal

STANDARD = "-"  # in place of a path: standard input or output
_DESCRIPTOR = re.compile(r"/(?:dev|proc/(?P<process>\d+))/fd/(?P<number>\d{1,9})")
_MOST_LINKS = 40  # as on Linux


def save(path: str | os.PathLike[str], data: bytes) -> None:
    with saving(path) as file:
        file.write(data)


@contextmanager
def saving(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file to write to `path`. Whatever goes wrong before the block ends, a file there stays as it was.

    A symbolic link is followed, and a replaced file keeps its mode. A device or a pipe is written directly.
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
            yield from _replacing(target.resolve(), old)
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


def _replacing(target: Path, old: os.stat_result | None) -> Iterator[BinaryIO]:
    if old and not os.access(target, os.W_OK):  # Renaming would get round its protection.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    temporary = target.with_name(f".urlchips-{os.urandom(8).hex()}.tmp")
    # `tempfile` would make a new file private, where the user's umask should decide.
    mode = 0o600 if old else 0o666
    try:
        with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if old:
            _inherit(temporary, old)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)


def _inherit(path: Path, old: os.stat_result) -> None:
    """Only root may give a file away, and some file systems have neither owners nor modes."""
    if hasattr(os, "chown"):
        for owner in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(path, *owner)
    with suppress(PermissionError):
        path.chmod(stat.S_IMODE(old.st_mode))
