"""The licence notices of all that the site ships."""

import json
import re
import tomllib

from urlchips.site.build.folder import NODE_MODULES, SOURCE
from urlchips.site.build.libraries import libraries
from urlchips.site.build.runtime import PYSCRIPT, SHIPPED_CHUNKS

_LICENCE_FILE = re.compile(r"(?i)LICEN[CS]E|COPYING")
_PACKAGE = re.compile(r".*node_modules/((?:@[^/]+/)?[^/]+)")
# These declare the ISC licence and come without its text. Their author's other packages have it.
_SAME_LICENCE_AS = {"codedent": "plain-tag", "to-json-callback": "plain-tag"}


def notices() -> str:
    version = tomllib.loads((SOURCE / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    sections = {
        f"urlchips {version}": (SOURCE / "LICENSE").read_text("utf-8"),
        "The runtime and data": (SOURCE / "static/notices.txt").read_text("utf-8"),
    }
    for path in sorted((SOURCE / "static/licences").glob("*.txt")):
        sections[path.stem] = path.read_text("utf-8")
    for name in [*json.loads((SOURCE / "package.json").read_bytes())["dependencies"], *_inside_pyscript()]:
        package = json.loads((NODE_MODULES / name / "package.json").read_bytes())
        sections[f"{name} {package['version']}"] = _npm_licence(name, package["license"])
    for library in libraries().values():
        texts = [file.read_text("utf-8") for file in library.files or () if _LICENCE_FILE.match(file.name)]
        if not texts:
            raise SystemExit(f"{library.name} has no licence file to ship.")
        sections[f"{library.name} {library.version}"] = "\n".join(texts)
    # The mark tells browsers the encoding where the server doesn't.
    return "\ufeff" + "\n\n".join(
        f"{title}\n{'=' * 79}\n\n{text.strip()}\n" for title, text in sections.items()
    )


def _inside_pyscript() -> list[str]:
    """The packages that its source maps name, as PyScript comes bundled without their notices."""
    maps = [path for path in PYSCRIPT.glob("*.js.map") if path.name.startswith(SHIPPED_CHUNKS)]
    sources = [source for path in maps for source in json.loads(path.read_bytes())["sources"]]
    return sorted({package[1] for source in sources if (package := _PACKAGE.match(source))})


def _npm_licence(name: str, declared: str) -> str:
    if name == "pyodide":
        return f"{declared}: see above."
    if other := _SAME_LICENCE_AS.get(name):
        source = f"{declared}. The package has no licence file; this is that of {other}, by the same author."
        return f"{source}\n\n{_npm_licence(other, declared)}"
    files = sorted(path for path in (NODE_MODULES / name).iterdir() if _LICENCE_FILE.match(path.name))
    if not files:
        raise SystemExit(f"{name} has no licence file to ship.")
    return "\n".join(path.read_text("utf-8") for path in files)
