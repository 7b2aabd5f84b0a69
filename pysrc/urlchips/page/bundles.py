"""Modules that load on first use. An import can't wait for the network, so a tab names its bundles first."""

import importlib.machinery
import json
import pkgutil
import sys
import zipimport
from collections.abc import Sequence
from types import ModuleType

from _urlchips import fetch_bundle

# The other tabs and the checks of whole links. It follows the first result unasked.
LINKS = "links"
_FOLDER = "/lib"
# The build writes each bundle's name, and the modules in it. A module may be in several.
_INDEX: dict[str, str] = {}
loaded: set[str] = set()


def holding(module: str) -> list[str]:
    return [name for name, modules in _INDEX.items() if f" {module} " in f" {modules} "]


class _Finder:
    """A package's modules are spread over the bundles, which `sys.path` can't express."""

    def find_spec(
        self, module: str, path: Sequence[str] | None = None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        for name in loaded.intersection(holding(module)):
            package = "/".join([f"{_FOLDER}/{name}.zip", *module.split(".")[:-1]])
            return zipimport.zipimporter(package).find_spec(module)
        return None


def install_finder() -> None:
    _INDEX.update(json.loads(pkgutil.get_data(__package__, "bundles.json") or b""))
    sys.meta_path.append(_Finder())


def lacking(error: Exception) -> frozenset[str]:
    """The bundle whose absence is the cause of `error`, if any."""
    names = holding(error.name or "") if isinstance(error, ModuleNotFoundError) else []
    return frozenset(names[:1] if loaded.isdisjoint(names) else ())


async def load(name: str) -> None:
    if name not in loaded:
        store(name, (await fetch_bundle(name)).to_bytes())


def store(name: str, archive: bytes) -> None:
    with open(f"{_FOLDER}/{name}.zip", "wb") as file:  # noqa: PTH123 - The start does without pathlib.
        file.write(archive)
    loaded.add(name)
    if encodings := sys.modules.get("encodings"):
        encodings._cache.clear()  # It remembers a codec that wasn't there.
