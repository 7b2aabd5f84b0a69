import os
import subprocess
import sys
from pathlib import Path

import pytest

import urlchips
from tests.cli.test_command import run
from urlchips.files.folders import Walk

FILES = """a.md a.log keep.log node_modules/p/a.md build/a.md docs/build/a.md docs/a.tmp docs/b.md docs/x/b.md
docs/x/y/z.md private.md""".split()


@pytest.fixture(autouse=True)
def repository(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    subprocess.run(["git", "init", "-q"], check=True)
    for path in map(Path, FILES):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("https://e.com/a%2520b")
    Path(".gitignore").write_bytes(b"\xef\xbb\xbfnode_modules/\r\n/build\n*.log\n!keep.log\n*.tmp\n[\n")
    Path("docs/.gitignore").write_text("!a.tmp\n/b.md\nx/**/z.md\n")
    Path(".git/info").mkdir(exist_ok=True)
    Path(".git/info/exclude").write_text("private.md\n")


def walked(given, *exclude):
    return {path for path, _ in Walk(exclude).files(given)}


@pytest.mark.parametrize("given", [".", "docs", "docs/x"])
def test_a_folder_has_the_files_that_git_sees(given):
    listed = subprocess.check_output(["git", "ls-files", "--others", "--exclude-standard", given], text=True)
    assert walked(given) == {path for path in listed.split() if not path.endswith(".gitignore")}


def test_what_is_named_counts_unless_it_is_excluded():
    assert walked("a.log") | walked("node_modules") == {"a.log", "node_modules/p/a.md"}
    assert walked("a.log", "*.log") == set()
    assert walked(".", "docs/", "*.log") == {"a.md"}
    assert walked("docs", "x", "docs/build") == {"docs/a.tmp"}


def test_what_was_passed_over_is_counted():
    _, _, err = run("check", "--fix", "--exclude", "docs", ".")
    assert "Not read: 2 hidden, 4 in .gitignore, 1 excluded" in err
    assert "%2520" in Path("node_modules/p/a.md").read_text()


def test_a_folder_that_cannot_be_entered_is_named(monkeypatch):
    scandir = os.scandir

    def refusing(path):
        if path.name == "docs":
            raise PermissionError(13, "Permission denied", str(path))
        return scandir(path)

    with monkeypatch.context() as patch:  # Root may enter any.
        patch.setattr(os, "scandir", refusing)
        found = urlchips.links(".")
    assert [each.path for each in found if each.refusal] == ["docs"]


def test_folders_deeper_than_the_recursion_limit():
    folders = [Path("deep", *"d" * depth) for depth in range(sys.getrecursionlimit() + 100)]
    for folder in folders:
        folder.mkdir()
    (file := folders[-1] / "a.md").touch()
    try:
        assert walked("deep") == {str(file)}
    finally:
        subprocess.run(["rm", "-r", "deep"], check=True)  # pytest's own clean-up recurses.
