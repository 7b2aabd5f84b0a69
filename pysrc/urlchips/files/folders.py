"""The files in a folder, without the hidden ones."""

import os
from collections.abc import Iterator
from pathlib import Path


def walk(folder: str) -> Iterator[tuple[str, OSError | None]]:
    """Symbolic links aren't followed: one may lead out of the folder, or round in a circle."""
    errors: list[OSError] = []
    for parent, folders, names in os.walk(folder, onerror=errors.append):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        paths = (Path(parent, name) for name in sorted(names) if not name.startswith("."))
        yield from ((str(path), None) for path in paths if os.path.isfile(path) and not path.is_symlink())  # noqa: PTH113
    yield from ((error.filename, error) for error in errors)
