"""Modules that load on first use.

An import can't wait for the network. So importing from a bundle that isn't here yet raises
`BundleNeeded`; the component fetches it and does the same thing again, which pure views allow.
"""

import importlib.machinery
import json
import pkgutil
import sys
import zipimport
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType

_FOLDER = Path("/lib/bundles")


class BundleNeeded(BaseException):
    """Not an `Exception`, so that no library mistakes it for a missing optional module."""


class _Finder:
    def __init__(self, index: dict[str, str]) -> None:
        self._modules = {name: set(modules.split()) for name, modules in index.items()}

    def find_spec(
        self, module: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        # Each bundle has all that its modules import, so a module may be in several.
        names = [name for name, modules in self._modules.items() if module in modules]
        for name in names:
            if (archive := _FOLDER / f"{name}.zip").exists():
                return zipimport.zipimporter(str(archive.joinpath(*module.split(".")[:-1]))).find_spec(module)
        if names:
            raise BundleNeeded(names[0])
        return None


def install_finder() -> None:
    """The build writes `bundles.json`: each bundle's name, and the modules in it."""
    sys.meta_path.append(_Finder(json.loads(pkgutil.get_data(__package__, "bundles.json") or b"")))


def store(name: str, archive: bytes) -> None:
    _FOLDER.mkdir(exist_ok=True)
    (_FOLDER / f"{name}.zip").write_bytes(archive)
