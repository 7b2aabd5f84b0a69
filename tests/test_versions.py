"""A library states ranges, the site has pins, and the release has one number."""

import re
import subprocess
import sys
from importlib.metadata import version

import pytest
from packaging.version import Version

from tests.support.libraries import IS_LOWEST, PROJECT, RANGES, floor
from urlchips.site import hosting
from urlchips.site.build import libraries
from urlchips.site.build.libraries import PINNED

NOT_IN_THE_SITE = {"pathspec"}


def in_the_site():
    notices = (hosting.built() / "licences.txt").read_text("utf-8-sig")
    return {name.lower(): number for name, number in re.findall(r"(?m)^(\S+) (\S+)\n={79}$", notices)}


@pytest.mark.parametrize("requirement", RANGES, ids=lambda each: each.name)
def test_a_range_has_only_a_floor_and_holds_its_pin(requirement):
    assert str(requirement.specifier) == f">={floor(requirement)}"
    assert requirement.name in NOT_IN_THE_SITE or PINNED[requirement.name] in requirement.specifier


def test_the_site_carries_the_pinned_versions():
    assert in_the_site().items() >= PINNED.items()


@pytest.mark.parametrize(
    ("name", "found"), [("idna", f"{version('idna')} is installed"), ("absent", "missing")]
)
def test_no_site_is_built_from_another_version(name, found, monkeypatch):
    monkeypatch.setattr(libraries, "PINNED", {name: "0.1"})
    with pytest.raises(SystemExit, match=f"needs {name} 0.1, but.* {found}"):
        libraries.libraries()


def test_the_command_and_the_site_name_the_same_release():
    assert re.fullmatch(r"\d+\.\d+\.\d+", PROJECT["version"])
    done = subprocess.run([sys.executable, "-m", "urlchips", "--version"], capture_output=True, text=True)
    assert done.stdout.split()[1] == in_the_site()["urlchips"] == PROJECT["version"]


@pytest.mark.skipif(not IS_LOWEST, reason="is for `make lowest`")
@pytest.mark.parametrize("requirement", RANGES, ids=lambda each: each.name)
def test_the_lowest_versions_are_in_use(requirement):
    assert Version(version(requirement.name)) == Version(floor(requirement))
