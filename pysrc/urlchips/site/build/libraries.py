"""The Python libraries that go to the browser, in the versions of site-requirements.txt and no others."""

import re
from importlib import metadata

from urlchips.site.build.folder import SOURCE

_REQUIREMENTS = "site-requirements.txt"
PINNED: dict[str, str] = dict(
    re.findall(r"(?m)^([\w-]+)==(\S+)", (SOURCE / _REQUIREMENTS).read_text("utf-8"))
)
# The others are imported by their own name.
_PACKAGES = {
    "beautifulsoup4": "bs4",
    "confusable-homoglyphs": "confusable_homoglyphs",
    "markdown-it-py": "markdown_it",
}


def libraries() -> dict[str, metadata.Distribution]:
    """By the name of the package that each installs."""
    return {_PACKAGES.get(name, name): _pinned(name) for name in PINNED}


def _pinned(name: str) -> metadata.Distribution:
    library = next(iter(metadata.distributions(name=name)), None)
    if library is None or library.version != PINNED[name]:
        found = f"{library.version} is installed" if library else "it is missing"
        remedy = f"Run `pip install -r {_REQUIREMENTS}` first."
        raise SystemExit(f"The site needs {name} {PINNED[name]}, but {found}. {remedy}")
    return library
