"""Installing from source where the site can't be built, and the pre-commit hook, which relies on that."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.support.manual import ROOT
from urlchips.site.build.libraries import PINNED

pytestmark = pytest.mark.slow

DAMAGED, MENDED = b"[a](https://e.com/caf%25C3%25A9)\r\n", b"[a](https://e.com/caf%C3%A9)\r\n"
MISSING = "Building it takes Node 20 or later"
_INHERITED = ("PYTHONPATH", "PRE_COMMIT", "URLCHIPS_", "GIT_", "MAKE")


def run(folder, *command, **settings):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(_INHERITED)}
    environment |= {name: str(value) for name, value in settings.items()}
    return subprocess.run(
        command, cwd=folder, env=environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    )


def git(folder, *arguments):
    done = run(
        folder,
        "git",
        "-c",
        "user.name=T",
        "-c",
        "user.email=t@example.com",
        *arguments,
        GIT_CONFIG_GLOBAL=os.devnull,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def copy_working_tree(target):
    for name in git(ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
        if (ROOT / name).is_file():
            (target / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, target / name)
    return target


def programs(folder, npm=None):
    """A folder to be all of PATH. It has no Node, and `npm` is a script for one."""
    folder.mkdir()
    for name in ("git", "sh", "find", "basename", "sed", "uname"):
        (folder / name).symlink_to(shutil.which(name))
    if npm:
        (folder / "npm").write_text(f"#!/bin/sh\n{npm}\n")
        (folder / "npm").chmod(0o755)
    return folder


@pytest.fixture
def source(tmp_path):
    return copy_working_tree(tmp_path / "source")


def build_wheel(source, npm, **settings):
    path = programs(source.parent / "bin", npm)
    return run(source, sys.executable, "-m", "hatchling", "build", "-t", "wheel", PATH=path, **settings)


OBSTACLES = [(None, "needs Node 20"), ("exit 1", "`npm ci` failed"), ("exit 0", "its build failed")]


@pytest.mark.parametrize(("npm", "cause"), OBSTACLES)
def test_a_wheel_goes_without_the_site_and_without_an_old_one(source, npm, cause):
    (source / "pysrc/urlchips/site/dist").mkdir()
    (source / "pysrc/urlchips/site/dist/sw.js").write_text("old")
    done = build_wheel(source, npm)
    assert done.returncode == 0, done.stdout
    assert "warning: urlchips is built without its site" in done.stdout
    assert cause in done.stdout
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        assert "urlchips/site/hosting.py" in wheel.namelist()
        assert not [name for name in wheel.namelist() if "/site/dist/" in name]


@pytest.mark.parametrize(("npm", "cause"), OBSTACLES)
def test_a_required_site_fails_the_build(source, npm, cause):
    done = build_wheel(source, npm, URLCHIPS_REQUIRE_SITE=1)
    assert done.returncode != 0
    assert cause in done.stdout
    assert not list(source.glob("dist/*.whl"))


def test_a_site_that_was_built_ships(source):
    (source / "pysrc/urlchips/site/build/__main__.py").write_text(
        "from urlchips.site.hosting import BUILT\nBUILT.mkdir()\n(BUILT / 'sw.js').write_text('new')"
    )
    done = build_wheel(source, "exit 0")
    assert "warning" not in done.stdout
    with zipfile.ZipFile(next(source.glob("dist/*.whl"))) as wheel:
        assert wheel.read("urlchips/site/dist/sw.js") == b"new"


def build_requirements(source, npm, **settings):
    program = "from hatchling.build import get_requires_for_build_wheel as needed; print(*needed())"
    done = run(source, sys.executable, "-c", program, PATH=programs(source.parent / "bin", npm), **settings)
    assert done.returncode == 0, done.stdout
    return {line for line in done.stdout.split() if "==" in line}


def test_the_build_of_an_sdist_asks_for_the_pins(source, tmp_path):
    assert run(source, sys.executable, "-m", "hatchling", "build", "-t", "sdist").returncode == 0
    shutil.unpack_archive(next(source.glob("dist/*.tar.gz")), tmp_path / "unpacked")
    [unpacked] = (tmp_path / "unpacked").iterdir()
    assert build_requirements(unpacked, "exit 0") == {f"{name}=={number}" for name, number in PINNED.items()}


@pytest.mark.parametrize(("npm", "settings"), [(None, {}), ("exit 0", {"PRE_COMMIT": 1})])
def test_a_build_without_the_site_asks_for_no_pins(source, npm, settings):
    assert build_requirements(source, npm, **settings) == set()


def test_pre_commit_never_waits_for_npm(source):
    assert build_wheel(source, ": > ran", PRE_COMMIT=1).returncode == 0
    assert not (source / "ran").exists()


@pytest.mark.parametrize(("target", "cause"), [("wheel", "`npm ci` failed"), ("site", "Run `npm ci` first")])
def test_make_fails_without_the_site(source, target, cause):
    # This environment stands in for the one that make would install.
    (source / "installed").touch()
    (source / "python").write_text(
        f'#!/bin/sh\n[ "$2" = build ] && set -- "$@" --no-isolation\nexec "{sys.executable}" "$@"\n'
    )
    (source / "python").chmod(0o755)
    command = shutil.which("make"), target, "BIN=.", "INSTALLED=installed"
    done = run(source, *command, PATH=programs(source.parent / "bin", "exit 1"), PYTHONPATH=source / "pysrc")
    assert done.returncode != 0
    assert cause in done.stdout


@pytest.mark.parametrize(
    "command",
    [
        ("mkdocs", "build"),
        ("sphinx", "-b", "html", "docs", "out"),
        ("sphinx", "-W", "-b", "text", "docs", "out"),
    ],
    ids=" ".join,
)
def test_the_plugins_say_what_is_missing_where_they_need_it(source, tmp_path, command):
    (tmp_path / "docs").mkdir()
    (tmp_path / "mkdocs.yml").write_text("site_name: T\nplugins: [urlchips]")
    (tmp_path / "docs/index.md").write_text("```urlchips\na b\n```\n")
    (tmp_path / "docs/conf.py").write_text("extensions = ['urlchips.integrations.sphinx']")
    (tmp_path / "docs/index.rst").write_text(".. urlchips::\n\n   a b\n")
    done = run(tmp_path, sys.executable, "-m", *command, PYTHONPATH=source / "pysrc")
    needs_site = "text" not in command
    assert (done.returncode, done.stdout.count(MISSING)) == (needs_site, needs_site), done.stdout
    assert "Traceback" not in done.stdout


class Project:
    """A repository that uses the hook from a git URL of the working tree, on a machine without Node."""

    def __init__(self, folder):
        self.folder, source = folder / "project", copy_working_tree(folder / "source")
        self.folder.mkdir()
        git(self.folder, "init")
        for arguments in (["init"], ["add", "."], ["commit", "-m", "All"]):
            git(source, *arguments)
        self.origin = {"repo": source.as_uri(), "rev": git(source, "rev-parse", "HEAD").strip()}
        self.settings = {
            "PATH": programs(folder / "bin"),
            "PRE_COMMIT_HOME": folder / "cache",
            "VIRTUALENV_NO_PERIODIC_UPDATE": 1,
        }
        done = self.check({"a.md": MENDED})
        assert done.returncode == 0, done.stdout
        [self.bin] = folder.glob("cache/repo*/py_env-*/bin")

    def check(self, files, args=()):
        config = {"repos": [self.origin | {"hooks": [{"id": "urlchips-check", "args": args}]}]}
        (self.folder / ".pre-commit-config.yaml").write_text(json.dumps(config))
        for name, content in files.items():
            (self.folder / name).write_bytes(content)
        git(self.folder, "add", ".")
        return run(self.folder, sys.executable, "-m", "pre_commit", "run", "--files", *files, **self.settings)

    def run(self, program, *arguments):
        return run(self.folder, Path(self.bin, program), *arguments, **self.settings)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return Project(tmp_path_factory.mktemp("hook"))


def test_the_hook_names_the_place_and_gets_only_texts(project):
    done = project.check({"a b.md": DAMAGED, "c.png": b"\x89PNG\0" + DAMAGED})
    assert done.returncode == 1
    assert "a b.md:1:22: warning double-encoded" in done.stdout
    assert "c.png" not in done.stdout
    assert (project.folder / "a b.md").read_bytes() == DAMAGED


def test_the_hook_fixes_and_then_passes(project):
    done = project.check({"a.md": DAMAGED}, ["--fix"])
    assert "files were modified by this hook" in done.stdout
    assert (project.folder / "a.md").read_bytes() == MENDED
    assert project.check({"a.md": MENDED}, ["--fix"]).returncode == 0


def test_the_command_and_the_api_work_without_node(project):
    assert project.run("urlchips", "encode", "ä b").stdout == "%C3%A4%20b\n"
    assert (
        project.run("python", "-c", "import urlchips; print(urlchips.decode('%41').output)").stdout == "A\n"
    )
    assert project.run("urlchips", "render", "a b", "--site", "/tool/").stdout.startswith("<url-chips")


@pytest.mark.parametrize("command", [("site", "out"), ("serve",), ("render", "a b")], ids=" ".join)
def test_what_needs_the_site_says_how_to_get_it(project, command):
    done = project.run("urlchips", *command)
    assert (done.returncode, done.stdout.count("\n")) == (2, 1)
    assert MISSING in done.stdout
    assert not (project.folder / "out").exists()
