"""The licence notices of all that the site ships."""

import json
import re
from importlib import metadata

from urlchips.site.build.folder import NODE_MODULES, SOURCE
from urlchips.site.build.runtime import LIBRARIES

_LICENCE_FILE = re.compile(r"(?i)LICEN[CS]E|COPYING")


def notices() -> str:
    sections = {
        "urlchips": (SOURCE / "LICENSE").read_text("utf-8"),
        "The runtime and data": (SOURCE / "static/notices.txt").read_text("utf-8"),
    }
    for name in json.loads((SOURCE / "package.json").read_bytes())["dependencies"]:
        package = json.loads((NODE_MODULES / name / "package.json").read_bytes())
        texts = [path.read_text("utf-8") for path in sorted((NODE_MODULES / name).glob("LICENSE*"))]
        sections[f"{name} {package['version']}"] = "\n".join(texts) or f"{package['license']}: see above."
    for name in LIBRARIES.values():
        library = metadata.distribution(name)
        texts = [file.read_text("utf-8") for file in library.files or () if _LICENCE_FILE.match(file.name)]
        if not texts:
            raise SystemExit(f"{name} has no licence file to ship.")
        sections[f"{name} {library.version}"] = "\n".join(texts)
    # The mark tells browsers the encoding where the server doesn't.
    return "\ufeff" + "\n\n".join(
        f"{title}\n{'=' * 79}\n\n{text.strip()}\n" for title, text in sections.items()
    )
