"""Packs modules as bytecode. It runs inside Pyodide, as only that Python writes bytecode that it reads.

Stock Pyodide compiles its standard library at every start, which is most of the wait. So each
bundle here is found by importing its seeds and seeing what that brings in.
"""

import importlib
import importlib.util
import json
import marshal
import sys
import zipfile
from pathlib import Path
from types import ModuleType

# A seed that ends in `.*` stands for a package and all that is below it, imported or not.
# One that ends in `.+` stands for each of a package's modules.
START = """
    urlchips.page.mounting pyscript.* urlchips.page.* urlchips.tools.coding.+
    urlchips.checks.rules.placeholders urlchips.checks.rules.nested
    urlchips.checks.rules.escapes urlchips.checks.rules.mojibake
    webencodings base64 html heapq traceback _colorize tokenize warnings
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
# Starting makes a great many objects and no garbage. page/main.py turns the collector on again.
_SITECUSTOMIZE = b"import gc; gc.disable()"
# The page installs no packages, so Pyodide's installer gives way to the little that its start asks of it.
_INSTALLER = b"""
import collections, site
SITE_PACKAGES, DSO_DIR = map(collections.UserString, (site.getsitepackages()[0], "/usr/lib"))
def init_loaded_packages(): pass
"""
_FOR_THE_INSTALLER = "bisect bz2 compression lzma random shutil tempfile zipfile"
_DATA = (".json", ".dat")
_PACKAGES = Path("/job/packages")
# Pyodide reads the docstrings of its own modules as it starts.
_NEED_DOCSTRINGS = ("_pyodide/", "pyodide/")
_HASH_BASED_AND_UNCHECKED = (1).to_bytes(4, "little")  # PEP 552

Files = dict[str, bytes]


class _BrowserOnly(ModuleType):
    def __getattr__(self, name: str) -> None:
        return None


def main() -> None:
    sys.dont_write_bytecode = True
    sys.path.append(str(_PACKAGES))
    sys.modules.update({name: _BrowserOnly(name) for name in ("pyscript", "_urlchips")})
    with zipfile.ZipFile(next(path for path in sys.path if path.endswith(".zip"))) as archive:
        stdlib = {name: archive.read(name) for name in archive.namelist() if name.endswith(".py")}
    stdlib["pyodide/_package_loader.py"] = _INSTALLER
    for module in [name for name in sys.modules if name.partition(".")[0] in _FOR_THE_INSTALLER.split()]:
        del sys.modules[module]
    paths = [path for path in _PACKAGES.rglob("*") if path.suffix in (".py", *_DATA)]
    ours = {str(path.relative_to(_PACKAGES)): path.read_bytes() for path in paths}
    files = stdlib | ours

    start = _needed(START, files)
    del start["ssl.py"], sys.modules["ssl"]  # asyncio does without it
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
    level = 0 if path.startswith(_NEED_DOCSTRINGS) else 2
    code = compile(source, path, "exec", dont_inherit=True, optimize=level)
    return importlib.util.MAGIC_NUMBER + _HASH_BASED_AND_UNCHECKED + bytes(8) + marshal.dumps(code)


def _write(name: str, files: Files, method: int) -> None:
    """Sorted and undated, so that the same modules give the same hash."""
    with zipfile.ZipFile(f"/job/{name}.zip", "w") as archive:
        for path in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), files[path], method, 9)


if __name__ == "__main__":
    main()
