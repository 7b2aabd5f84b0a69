"""Packs modules as bytecode. It runs inside Pyodide, as only that Python writes bytecode that it reads.

Stock Pyodide compiles its standard library at every start, which is most of the wait. So each
bundle here is found by importing its seeds and seeing what that brings in.
"""

import importlib
import importlib.util
import json
import marshal
import runpy
import sys
import zipfile
from importlib.machinery import FrozenImporter
from pathlib import Path
from types import ModuleType

# A seed that ends in `.*` stands for a package and all that is below it, imported or not.
# One that ends in `.+` stands for each of a package's modules.
START = """
    urlchips.page.mounting urlchips.page.* urlchips.tools.coding.+
    urlchips.checks.rules.placeholders urlchips.checks.rules.nested
    urlchips.checks.rules.escapes urlchips.checks.rules.mojibake
    webencodings heapq traceback _colorize tokenize warnings
    encodings.ascii encodings.latin_1 encodings.punycode
    encodings.utf_16_be encodings.utf_16_le
"""
# What Encode and Decode can begin without. The bundles below build on it.
LINKS = """
    urlchips.checks.+ urlchips.operations.+ urlchips.url.+ urlchips.tools.parse.+ urlchips.tools.comparing.+
    urlchips.tools.listing.tab urlchips.tools.cleaning.tab urlchips.tools.secrets difflib
    urlchips.tools.signed urlchips.quoting.+ urlchips.requests.+ urlchips.redaction.+
"""
ON_FIRST_USE = {
    "url": "pywhatwgurl idna.uts46data publicsuffixlist confusable_homoglyphs",
    "charsets": "webencodings.custom urlchips.codec.readings urllib.parse encodings.*",
    "lists": "urlchips.tools.listing.+ urlchips.redirect_rules.+ bs4.dammit urlchips.files.dammit",
    "texts": "urlchips.texts.+ urlchips.tools.cleaning.+ email.parser",
    "archives": "urlchips.lists.read.archives urlchips.lists.read.workbook urlchips.lists.xlsx.splicing",
    "openpyxl": "urlchips.lists.xlsx.fresh openpyxl.packaging.extended",
}
_SITECUSTOMIZE = b"""
import gc, zipimport
# Starting makes a great many objects and no garbage. page/main.py turns the collector on again.
gc.disable()
# zipimport would unpack and read each module twice: for its file's name, and then for its code.
read, found = zipimport._get_module_code, {}
def read_once(importer, name):
    key = importer.archive, importer.prefix, name
    return found.pop(key) if key in found else found.setdefault(key, read(importer, name))
zipimport._get_module_code = read_once
"""
_BROWSER_ONLY = "pyscript pyscript.context pyscript.ffi pyscript.util _urlchips"
_DATA = (".json", ".dat")
_PACKAGES = Path("/job/packages")
_HASH_BASED_AND_UNCHECKED = (1).to_bytes(4, "little")  # PEP 552

Files = dict[str, bytes]


class _BrowserOnly(ModuleType):
    def __getattr__(self, name: str) -> None:
        return None


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.append(str(_PACKAGES))
    sys.modules.update({name: _BrowserOnly(name) for name in _BROWSER_ONLY.split()})
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as archive:
        stdlib = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    paths = [path for path in _PACKAGES.rglob("*") if path.suffix in (".py", *_DATA)]
    ours = {str(path.relative_to(_PACKAGES)): path.read_bytes() for path in paths}
    _trim(stdlib, ours)
    files = stdlib | ours

    start = _needed(START, files)
    base = start | _needed(LINKS, files)
    at_start = set(sys.modules)
    bundles = {"links": {path: data for path, data in base.items() if path not in start}}
    for name, seeds in ON_FIRST_USE.items():
        bundles[name] = {path: data for path, data in _needed(seeds, files).items() if path not in base}
        for module in set(sys.modules) - at_start:
            del sys.modules[module]
            package, _, child = module.rpartition(".")
            if (
                package in at_start
            ):  # `from package import child` would still find it, and no bundle note that.
                vars(sys.modules[package]).pop(child, None)
    packed = {*start, *(path for bundle in bundles.values() for path in bundle)}
    if forgotten := [path for path in ours if path.startswith("urlchips/") and path not in packed]:
        raise SystemExit(f"No bundle has {forgotten}. Add a seed in bytecode.py.")
    # What the standard library imports only in rare cases must not fail a user. Tests never load this.
    rest = {path: data for path, data in stdlib.items() if path not in packed}

    index = {
        name: " ".join(sorted(_module(path) for path in bundle if path.endswith(".py")))
        for name, bundle in (bundles | {"rest": rest}).items()
    }
    for name, bundle in bundles.items():
        _write(name, _compiled(bundle), zipfile.ZIP_DEFLATED)
    _write("rest", rest, zipfile.ZIP_DEFLATED)
    # These two are gzipped as a whole, for the browser to unpack: that is smaller and quicker.
    for name, source, added in (
        ("app", ours, {"urlchips/page/bundles.json": json.dumps(index).encode()}),
        ("stdlib", stdlib, {"sitecustomize.py": _SITECUSTOMIZE}),
    ):
        own = {path: data for path, data in start.items() if path in source}
        _write(name, _compiled(own | added), zipfile.ZIP_STORED)


def _trim(stdlib: Files, ours: Files) -> None:
    trimming = runpy.run_path("/job/trimming.py")
    for path, cuts in trimming["IN_MODULES"].items():
        files = stdlib if path in stdlib else ours
        files[path] = trimming["trimmed"](files[path].decode(), cuts).encode()
    spared = tuple(f"{name}." for name in trimming["NO_LONGER_AT_START"])
    for module in [name for name in sys.modules if f"{name}.".startswith(spared)]:
        del sys.modules[module]
    for path in [path for path in stdlib if FrozenImporter.find_spec(_module(path))]:
        del stdlib[path]  # The interpreter has it built in.


def _module(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")


def _needed(seeds: str, files: Files) -> Files:
    """The files of all that is imported once the seeds are, and their packages' data."""
    folders = tuple(seed[:-1].replace(".", "/") for seed in seeds.split() if seed.endswith("*"))
    for seed in seeds.split():
        if seed.endswith("+"):
            for path in files:
                if path.startswith(seed[:-1].replace(".", "/")) and path.endswith(".py"):
                    importlib.import_module(_module(path))
        elif not seed.endswith("*"):
            importlib.import_module(seed)
    return {
        path: data
        for path, data in files.items()
        if path.startswith(folders)
        or _module(path.rpartition("/")[0] if path.endswith(_DATA) else path) in sys.modules
    }


def _compiled(files: Files) -> Files:
    modules = {path + "c": _bytecode(path, data) for path, data in files.items() if path.endswith(".py")}
    return modules | {path: data for path, data in files.items() if not path.endswith(".py")}


def _bytecode(path: str, source: bytes) -> bytes:
    code = compile(source, path, "exec", dont_inherit=True, optimize=2)
    return importlib.util.MAGIC_NUMBER + _HASH_BASED_AND_UNCHECKED + bytes(8) + marshal.dumps(code)


def _write(name: str, files: Files, method: int) -> None:
    """Sorted and undated, so that the same modules give the same hash."""
    with zipfile.ZipFile(f"/job/{name}.zip", "w") as archive:
        for path in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), files[path], method, 9)


if __name__ == "__main__":
    main()
