"""The files that run Python in the browser: Pyodide, PyScript, and the modules as bytecode."""

import gzip
import json
import shutil
import tempfile
import tomllib
from pathlib import Path

from urlchips.site.build import node, trimming
from urlchips.site.build.folder import NODE_MODULES, SOURCE, Folder, guide
from urlchips.site.build.libraries import libraries
from urlchips.tools import PAGES

# Of Beautiful Soup, only `bs4.dammit` is used. What that takes from typing_extensions is in Pyodide's Python.
_STAND_INS = {"bs4/__init__.py": "", "typing_extensions.py": "from typing import *"}
_NOT_FOR_BROWSERS = """
    __main__.py workers.py lists/parallel.py
    api cli integrations site files/folders.py files/replacing.py files/saving.py
    lists/batch.py lists/report.py lists/summaries/totals.py lists/write/destination.py
    texts/diffs.py texts/disk.py texts/fixing.py texts/linting.py
""".split()
_PACKAGE = SOURCE / "pysrc/urlchips"
_SCRIPTS = "static/scripts/runtime"
PYSCRIPT = NODE_MODULES / "@pyscript/core/dist"
# PyScript loads its `error` plugin even to turn it off. Its other chunks are never asked for.
SHIPPED_CHUNKS = ("core", "error")


def add_runtime(folder: Folder) -> None:
    config = tomllib.loads((SOURCE / "pyscript.toml").read_text("utf-8"))
    host = f"--inject:{_SCRIPTS}/pyodide-host.js"
    unused = [path for path in sorted(PYSCRIPT.glob("*.js")) if not path.name.startswith(SHIPPED_CHUNKS)]
    left_out = (f"--external:./{path.name}" for path in unused)
    pyscript = node.bundle(str(PYSCRIPT / "core.js"), *left_out).decode()
    contents = {
        "python.wasm": (NODE_MODULES / "pyodide/pyodide.asm.wasm").read_bytes(),
        "pyodide.js": node.bundle(
            f"{_SCRIPTS}/{config.pop('interpreter')}", host, "--external:node:*", "--external:ws"
        ),
        "pyscript.js": trimming.trimmed(pyscript, trimming.IN_PYSCRIPT).encode(),
        **_archives(),
    }
    files = {
        Path(name).stem: {"name": folder.add_asset(name, content), "size": len(content)}
        for name, content in contents.items()
    }
    folder.add_asset("runtime.js", node.bundle(f"{_SCRIPTS}/index.js", FILES=files, CONFIG=config))


def _left_out(folder: str, names: list[str]) -> list[str]:
    here = Path(folder).relative_to(_PACKAGE)
    return [name for name in names if (here / name).as_posix() in _NOT_FOR_BROWSERS]


def _archives() -> dict[str, bytes]:
    with tempfile.TemporaryDirectory() as temporary:
        job = Path(temporary)
        shutil.copyfile(Path(__file__).with_name("bytecode.py"), job / "job.py")
        shutil.copy(trimming.__file__, job)
        shutil.copytree(_PACKAGE, job / "packages/urlchips", ignore=_left_out)
        (job / "packages/urlchips/__init__.py").write_text("")  # The page has no use for the API.
        guides = {path: guide(*page) for path, page in PAGES.items()}
        (job / "packages/urlchips/page/guides.json").write_text(json.dumps(guides))
        for package, library in libraries().items():
            shutil.copytree(str(library.locate_file(package)), job / "packages" / package)
        for path, source in _STAND_INS.items():
            (job / "packages" / path).write_text(source)
        node.run_in_pyodide(job)
        archives = {path.name: path.read_bytes() for path in sorted(job.glob("*.zip"))}
    for name in ("stdlib", "app"):
        # Some servers would take `.gz` for a content encoding, and have the browser unpack it twice.
        archives[f"{name}.gzip"] = gzip.compress(archives.pop(f"{name}.zip"), mtime=0)
    return archives
