"""`--fix` and `rewrite` on copies of the installed packages' files. Other parsers read each changed one."""

import ast
import json
import re
import shutil
import subprocess
import sysconfig
from collections import Counter
from contextlib import suppress
from pathlib import Path
from xml.etree import ElementTree

import jinja2
import pytest

import urlchips
from tests.support import manual

pytestmark = pytest.mark.slow

TRACKER = b"?utm_source=seeded"
PLAIN_LINK = re.compile(rb"""https?://[\w.-]+/[\w/-]*+(?=["'<)\s])""")


def node_check(path):
    subprocess.run(["node", "--check", path], check=True, capture_output=True)


def jinja(path):
    jinja2.Environment(extensions=["jinja2.ext.i18n"], autoescape=True).parse(path.read_text("utf-8"))


PARSERS = {
    ".json": lambda path: json.loads(path.read_bytes()),
    ".py": lambda path: ast.parse(path.read_bytes()),
    **dict.fromkeys((".xml", ".svg", ".xsl"), ElementTree.parse),
    **dict.fromkeys((".html", ".jinja"), jinja),
    **dict.fromkeys((".js", ".mjs"), node_check),
}


@pytest.fixture(scope="module")
def originals():
    npm = Path(shutil.which("npm")).resolve().parent.parent
    roots = (Path(sysconfig.get_path("purelib")), manual.ROOT / "node_modules", npm)
    paths = (path for root in roots for path in sorted(root.rglob("*")) if path.suffix in PARSERS)
    files = ((path, path.read_bytes()) for path in paths if path.is_file() and path.stat().st_size < 100_000)
    return {path: data for path, data in files if b"://" in data}


def parses(path):
    with suppress(ValueError, SyntaxError, jinja2.TemplateError, subprocess.CalledProcessError):
        PARSERS[path.suffix](path)
        return True
    return False


def after_the_steps(original, data, folder):
    (copy := folder / original.name).write_bytes(data)
    assert not [each for each in urlchips.check(copy, fix=True) if each.refusal], original
    urlchips.rewrite(copy, "unwrap,repair,clean", output=copy)
    return copy


def test_each_changed_file_still_parses(originals, tmp_path):
    assert len(originals) > 1000
    for original, data in originals.items():
        copy = after_the_steps(original, data, tmp_path)
        urlchips.rewrite(copy, "redact", output=copy)
        assert copy.read_bytes() == data or parses(copy) or not parses(original), original


def test_a_seeded_tracker_goes_and_nothing_else(originals, tmp_path):
    """Few of those files have anything to change, so here some of each kind get trackers."""
    changed = Counter()
    for original, data in originals.items():
        seeded = PLAIN_LINK.sub(rb"\g<0>" + TRACKER, data)
        if seeded == data or changed[original.suffix] == 60:
            continue
        expected = after_the_steps(original, data, tmp_path).read_bytes()
        copy = after_the_steps(original, seeded, tmp_path)
        assert copy.read_bytes().replace(TRACKER, b"") == expected, original
        if copy.read_bytes() != seeded:
            changed[original.suffix] += 1
            assert parses(copy) or not parses(original), original
    assert changed.keys() >= {".json", ".py", ".js", ".html"}
