"""The files below a folder, without those that are hidden, ignored by Git or excluded."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, NamedTuple

from urlchips.codec.characters import excerpt
from urlchips.files.remarks import Remark
from urlchips.limits import Refusal

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class _Patterns(NamedTuple):
    """Lines in the syntax of `.gitignore`, and the folder from which they count."""

    folder: str  # absolute, with a slash at its end
    spec: "GitIgnoreSpec"


class Walk:
    """It counts what it passes over, by the reason."""

    def __init__(self, exclude: Iterable[str] = ()) -> None:
        self._globs = [glob.removeprefix("./") for glob in exclude]
        self._excluded = self._excluded_from(Path.cwd())
        if absolute := [glob for glob in self._globs if glob.startswith("/")]:
            self._excluded.append(_patterns(Path("/"), absolute))
        self.skipped = Counter[str]()

    @property
    def remarks(self) -> list[Remark]:
        return [Remark(f"skipped-{reason}", {"count": count}) for reason, count in self.skipped.items()]

    def files(self, given: str) -> Iterator[tuple[str, OSError | None]]:
        """A path that is given counts even if it is hidden or ignored, but not if it is excluded."""
        place, is_folder = Path(os.path.abspath(given)), os.path.isdir(given)  # noqa: PTH100, PTH112
        if _matches(self._excluded, place, is_folder):
            self.skipped["excluded"] += 1
        elif is_folder:
            yield from self._below(Path(given), place)
        else:
            yield given, None

    def _below(self, top: Path, top_place: Path) -> Iterator[tuple[str, OSError | None]]:
        """Symbolic links aren't followed: one may lead out of the folder, or round in a circle."""
        excluded = [*self._excluded, *self._excluded_from(top_place)]
        waiting = [(top, top_place, _inherited(top_place))]
        while waiting:
            folder, place, ignored = waiting.pop()
            try:
                with os.scandir(folder) as listing:
                    entries = sorted(listing, key=lambda entry: entry.name)
                ignored = _with_own(ignored, place)
            except OSError as error:
                yield error.filename or str(folder), error
                continue
            folders = []
            for entry in entries:
                path, its_place = folder / entry.name, place / entry.name
                if reason := _reason_to_skip(entry, its_place, excluded, ignored):
                    self.skipped[reason] += 1
                elif entry.is_dir():
                    folders.append((path, its_place, ignored))
                else:
                    yield str(path), None
            waiting += reversed(folders)

    def _excluded_from(self, folder: Path) -> list[_Patterns]:
        for glob in self._globs:
            if not _is_pattern(glob):
                raise Refusal("glob", glob=excerpt(glob))
        return [_patterns(folder, self._globs)] if self._globs else []


def _reason_to_skip(
    entry: os.DirEntry[str], place: Path, excluded: list[_Patterns], ignored: list[_Patterns]
) -> str:
    is_folder = entry.is_dir(follow_symlinks=False)
    if entry.name.startswith("."):
        return "hidden"
    if _matches(excluded, place, is_folder):
        return "excluded"
    if _matches(ignored, place, is_folder):
        return "ignored"
    return "" if is_folder or entry.is_file(follow_symlinks=False) else "special"


def _matches(levels: list[_Patterns], place: PurePath, is_folder: bool) -> bool:
    """The deepest level that says anything decides, as in Git."""
    path = place.as_posix()
    for folder, spec in reversed(levels):
        if path.startswith(folder):
            verdict = spec.check_file(path.removeprefix(folder) + "/" * is_folder).include
            if verdict is not None:
                return verdict
    return False


def _inherited(place: Path) -> list[_Patterns]:
    """From the folders above it in its repository. Whoever names an ignored folder means all of it."""
    root = next((each for each in (place, *place.parents) if _is_repository(each)), place)
    ignored: list[_Patterns] = []
    for parent in reversed(place.parents):
        if parent.is_relative_to(root):
            with suppress(OSError):
                ignored = _with_own(ignored, parent)
    return [] if _matches(ignored, place, True) else ignored


def _is_repository(folder: Path) -> bool:
    return os.path.lexists(folder / ".git")


def _with_own(ignored: list[_Patterns], folder: Path) -> list[_Patterns]:
    """A repository within another has only its own patterns."""
    files = [path for name in (".git/info/exclude", ".gitignore") if os.path.isfile(path := folder / name)]  # noqa: PTH113
    lines = [line for file in files for line in file.read_text("utf-8-sig", "surrogateescape").splitlines()]
    own = [_patterns(folder, filter(_is_pattern, lines))] if lines else []
    return own if _is_repository(folder) else [*ignored, *own]


def _patterns(folder: Path, lines: Iterable[str]) -> _Patterns:
    from pathspec import GitIgnoreSpec

    return _Patterns(folder.as_posix().rstrip("/") + "/", GitIgnoreSpec.from_lines(lines))


def _is_pattern(line: str) -> bool:
    """Git passes over a line that it can't read."""
    try:
        _patterns(Path(), [line])
    except (ValueError, re.error):
        return False
    return True
