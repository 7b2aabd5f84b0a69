"""Giving a file new content while it keeps all else: owner, mode, ACLs, extended attributes and names."""

import os
import shutil
import signal
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from errno import ENOTSUP
from pathlib import Path
from typing import BinaryIO

from urlchips.limits import Refusal


def replace(target: Path, content: BinaryIO, expected: bytes | None = None) -> None:
    """With `expected`, the file must still hold just that.

    A new file takes its place in one step, if that can be made its equal. Otherwise it is overwritten.
    """
    old = target.stat() if target.exists() else None
    temporary = target.with_name(f".urlchips-{os.urandom(8).hex()}.tmp")
    # `tempfile` would make a new file private, where the user's umask should decide.
    mode = 0o600 if old else 0o666
    with _undisturbed():
        try:
            with open(temporary, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
                _copy(content, file)
            can_stand_in = old is None or _made_equal(temporary, target, old)
            if expected is not None and (old is None or target.read_bytes() != expected):
                raise Refusal("changed-meanwhile")
            if can_stand_in:
                temporary.replace(target)
            else:
                temporary.unlink()  # It has shown that there is room.
                _overwrite(target, content)
        finally:
            temporary.unlink(missing_ok=True)


@contextmanager
def _undisturbed() -> Iterator[None]:
    """A signal to stop waits, so that it leaves neither a temporary file nor half of one."""
    if not hasattr(signal, "pthread_sigmask"):
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _copy(content: BinaryIO, file: BinaryIO) -> None:
    content.seek(0)
    shutil.copyfileobj(content, file)
    file.truncate()
    file.flush()
    os.fsync(file.fileno())


def _overwrite(target: Path, content: BinaryIO) -> None:
    with target.open("r+b") as file:
        _copy(content, file)


def _made_equal(new: Path, target: Path, old: os.stat_result) -> bool:
    """Only root may give a file away, and only on Linux does Python see ACLs and extended attributes."""
    if old.st_nlink > 1 or not hasattr(os, "listxattr"):
        return False
    with suppress(OSError):
        wanted, given = _attributes(target), _attributes(new)
        if (new.stat().st_uid, new.stat().st_gid) != (old.st_uid, old.st_gid):
            os.chown(new, old.st_uid, old.st_gid)
        for name in given.keys() - wanted.keys():  # such as the ACL that a folder hands down
            os.removexattr(new, name)
        for name, value in wanted.items() - given.items():
            os.setxattr(new, name, value)
        new.chmod(stat.S_IMODE(old.st_mode))
        return new.stat().st_mode == old.st_mode
    return False


def _attributes(path: Path) -> dict[str, bytes]:
    try:
        return {name: os.getxattr(path, name) for name in os.listxattr(path)}
    except OSError as error:
        if error.errno == ENOTSUP:
            return {}
        raise
