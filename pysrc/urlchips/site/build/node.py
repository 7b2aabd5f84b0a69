"""The two things for which the build runs Node: esbuild, and Pyodide's own Python."""

import json
import shutil
import subprocess
from pathlib import Path

from urlchips.site.build.folder import NODE_MODULES, SOURCE

_RUN_IN_PYODIDE = """
import { loadPyodide } from "pyodide";
import sources from "./node_modules/@pyscript/core/src/stdlib/pyscript.js";
const python = await loadPyodide({ env: { PYTHONHASHSEED: "0" } });
python.mountNodeFS("/job", process.argv[1]);
python.FS.mkdir("/job/packages/pyscript");
for (const [name, text] of Object.entries(sources.pyscript))
  python.FS.writeFile(`/job/packages/pyscript/${name}`, text);
python.runPython(python.FS.readFile("/job/job.py", { encoding: "utf8" }));
"""


def bundle(entry: str, *flags: str, **constants: object) -> bytes:
    """One minified file from `entry` and what it imports, with `constants` filled in."""
    esbuild = shutil.which("esbuild", path=NODE_MODULES / ".bin")
    if esbuild is None:
        raise SystemExit("The site's build tools are missing. Run `npm ci` first.")
    defined = [f"--define:{key}={json.dumps(value, ensure_ascii=False)}" for key, value in constants.items()]
    options = ["--bundle", "--minify", "--format=esm", "--charset=utf8", "--log-level=error", *flags]
    command = [esbuild, entry, *options, *defined]
    return subprocess.run(command, cwd=SOURCE, check=True, stdout=subprocess.PIPE).stdout


def run_in_pyodide(folder: Path) -> None:
    """Run `job.py`, with `folder` mounted as /job and PyScript's modules added to its `packages`."""
    command = ["node", "--input-type=module", "--eval", _RUN_IN_PYODIDE, str(folder)]
    subprocess.run(command, cwd=SOURCE, check=True)
