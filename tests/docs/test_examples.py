"""The examples in the docs give what the docs say. Those that need a browser are in test_embedding.py."""

import doctest
import inspect
import os
import re
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import urlchips
from tests.support import manual

# Its options, its text, and the prose up to the next block.
_WIDGET = re.compile(r"(?s)\n\n```urlchips(.*?)\n(.*?)\n```\n(.*?)(?=```|\Z)")
_SEARCH_PATH = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"


def printed(command):
    environment = os.environ | {"PATH": _SEARCH_PATH, "PYTHONUNBUFFERED": "1"}
    shell = ["bash", "-c", command]
    return subprocess.run(shell, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT).stdout


@pytest.mark.parametrize("page", [page for page in manual.PAGES if manual.blocks(page, "console")])
def test_commands_and_python(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # Later examples read the files of earlier ones.
    for step in re.split(r"(?m)^\$ ", "".join(manual.blocks(page, "console")))[1:]:
        command, _, expected = step.partition("\n")
        if (shown := re.fullmatch(r"cat (\S+)", command)) and not Path(shown[1]).exists():
            Path(shown[1]).write_text(expected, "utf-8")  # This is how an example gives its input.
        assert printed(command).decode() == expected, command
    session = doctest.DocTestParser().get_doctest("\n".join(manual.blocks(page, "pycon")), {}, page, page, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0


@pytest.mark.parametrize("name", urlchips.__all__)
def test_the_examples_in_a_docstring(name):
    docstring = inspect.getdoc(getattr(urlchips, name))
    session = doctest.DocTestParser().get_doctest(docstring, {"urlchips": urlchips}, name, name, 0)
    assert doctest.DocTestRunner().run(session).failed == 0


@pytest.mark.parametrize("page", [page for page in manual.DOCS if _WIDGET.search(manual.read(page))])
def test_the_text_gives_a_widgets_result(page):
    """On GitHub, a widget shows only its input."""
    for options, text, after in _WIDGET.findall(manual.read(page)):
        keys = dict(option.split("=") for option in options.split())
        function = {"encode": urlchips.encode, "decode": urlchips.decode, "parse": urlchips.repair}
        result = function[keys.pop("tool", "encode")](text, **keys).output
        assert any(each in result for each in manual.quoted(after.partition("\n#")[0]) if len(each) > 8), text


def anchors(path):
    """As GitHub makes them. The strict build of the site checks its own."""
    tokens = MarkdownIt().parse(path.read_text("utf-8"))
    headings = (text.content for opening, text in pairwise(tokens) if opening.type == "heading_open")
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", manual.PAGES)
def test_links_lead_somewhere(page):
    here = manual.ROOT / page
    relative = (link.input for link in urlchips.links(here) if "://" not in link.input)
    for path, _, anchor in (link.partition("#") for link in relative):
        target = here.parent / path if path else here
        assert target.is_file(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


def test_the_files_named_for_contributors_exist():
    folders = (manual.ROOT / name for name in ("pysrc", "tests", "benchmarks"))
    paths = [path.as_posix() for folder in folders for path in folder.rglob("*.py")]
    for page in ("docs/architecture.md", "docs/extending.md"):
        named = re.findall(r"`([\w/]+\.py)`", manual.read(page))
        assert [name for name in named if not any(path.endswith(f"/{name}") for path in paths)] == []
