"""The examples in the docs give what the docs say. Those that need a browser are in test_embedding.py."""

import doctest
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import urlchips
from tests.support import manual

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
        assert printed(command).decode() == expected, command
    session = doctest.DocTestParser().get_doctest("\n".join(manual.blocks(page, "pycon")), {}, page, page, 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0


@pytest.mark.parametrize("page", manual.PAGES)
def test_links_lead_somewhere(page):
    relative = (link.input for link in urlchips.links(manual.ROOT / page) if "://" not in link.input)
    for path, _, anchor in (link.partition("#") for link in relative):
        target = (manual.ROOT / page).parent / path
        assert target.is_file(), path
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower(), anchor
