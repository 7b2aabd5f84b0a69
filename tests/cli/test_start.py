"""A command imports what it needs. The time that this saves is `make bench ONLY=launch`."""

import subprocess
import sys

import pytest

import urlchips

LISTING = "import sys; from urlchips.cli import main; main(sys.argv[1:]); print(*sys.modules)"
NEEDLESS = "api lists texts tools views redaction site url.comparison codec.languages workers".split()
LIBRARIES = "bs4 idna markdown_it markupsafe multiprocessing openpyxl pywhatwgurl shutil".split()


def imported(code, *arguments):
    done = subprocess.run(
        [sys.executable, "-c", code, *arguments], capture_output=True, text=True, check=True
    )
    return set(done.stdout.splitlines()[-1].split())


@pytest.mark.parametrize(
    ("arguments", "more"),
    [
        (["encode", "a b"], ["operations.links", "checks.rules.trackers"]),
        (["decode", "a%20b"], ["operations.links", "checks.rules.trackers"]),
        (["clean", "https://e.com/?a=1&utm_source=x"], ["operations.parsing"]),
    ],
)
def test_a_command_imports_nothing_of_the_others(arguments, more):
    needless = {*(f"urlchips.{name}" for name in NEEDLESS + more), *LIBRARIES}
    assert imported(LISTING, *arguments) & needless == set()


def test_importing_the_package_imports_none_of_its_modules():
    modules = imported("import sys, urlchips; print(*sys.modules)")
    assert [name for name in modules if name.startswith("urlchips.")] == []


def test_each_public_name_is_there_all_the_same():
    assert [getattr(urlchips, name).__name__ for name in urlchips.__all__] == urlchips.__all__
    assert set(urlchips.__all__) <= imported("import urlchips; print(*dir(urlchips))")
    with pytest.raises(AttributeError, match="no attribute 'nothing'"):
        urlchips.nothing  # noqa: B018
