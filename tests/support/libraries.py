"""The versions of libraries: the ranges in pyproject.toml, their floors, and the pins of the site.

As a program, it prints the floors for `make lowest` to install.
"""

import os
import tomllib
from importlib.metadata import version

import pytest
from packaging.requirements import Requirement

from urlchips.site.build.folder import SOURCE
from urlchips.site.build.libraries import PINNED

IS_LOWEST = bool(os.environ.get("URLCHIPS_LOWEST"))
PROJECT = tomllib.loads((SOURCE / "pyproject.toml").read_text("utf-8"))["project"]
RANGES = [Requirement(line) for line in PROJECT["dependencies"]]
_PLUGINS = [
    Requirement(line) for extra in ("mkdocs", "sphinx") for line in PROJECT["optional-dependencies"][extra]
]


def floor(requirement):
    [lowest] = (clause.version for clause in requirement.specifier if clause.operator == ">=")
    return lowest


def needs_pinned(name):
    """For a test that holds only with the version that the site carries."""
    reason = f"needs the pinned {name} {PINNED[name]}, not {version(name)}"
    return pytest.mark.skipif(version(name) != PINNED[name], reason=reason)


if __name__ == "__main__":
    print(*(f"{each.name}=={floor(each)}" for each in (*RANGES, *_PLUGINS)))
