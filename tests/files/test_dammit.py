"""Reading a file imports little, and leaves Beautiful Soup whole for the host program."""

import subprocess
import sys

import pytest

from tests.support.workbooks import as_bytes, book_of

READ = """
from urlchips.files.decoding import decode
assert decode("größe".encode("cp1252")).text == "größe"
"""
SOUP = """
import bs4
assert bs4.BeautifulSoup("<p>a &amp; b", "html.parser").select_one("p").text == "a & b"
"""
THREAD = "import threading; threading.Thread(target=threading.Event().wait, daemon=True).start()\n"


def modules_after(program, *arguments):
    command = [sys.executable, "-c", f"{program}\nimport sys; print(*sys.modules)", *arguments]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return set(done.stdout.split())


def test_decoding_needs_no_parser_and_leaves_no_trace():
    assert not modules_after(READ) & {"bs4", "bs4.dammit", "soupsieve", "html.parser"}


@pytest.mark.parametrize("program", [READ + SOUP, SOUP + READ + SOUP], ids=["after", "before"])
def test_the_host_program_has_the_whole_library(program):
    assert "soupsieve" in modules_after(program)


def test_beside_another_thread_the_import_is_the_usual_one():
    assert "bs4.element" in modules_after(THREAD + READ)


def test_a_release_that_needs_its_package_still_works(tmp_path):
    (tmp_path / "bs4").mkdir()
    (tmp_path / "bs4/__init__.py").write_text("SHARED = 1")
    (tmp_path / "bs4/dammit.py").write_text(
        "from bs4 import SHARED\nEncodingDetector = UnicodeDammit = SHARED"
    )
    program = "import sys; sys.path.insert(0, sys.argv[1]); import urlchips.files.dammit"
    assert "bs4.dammit" in modules_after(program, tmp_path)


def test_a_workbook_is_read_and_written_back_without_openpyxl(tmp_path):
    (tmp_path / "a.xlsx").write_bytes(as_bytes(book_of(Links=[["https://e.com/?gclid=1"]])))
    program = "import sys; from urlchips.cli import main; assert main(sys.argv[1:]) == 0"
    arguments = "batch", tmp_path / "a.xlsx", "--do", "clean", "--output", tmp_path / "b.xlsx"
    assert "openpyxl" not in modules_after(program, *arguments)
    assert (tmp_path / "b.xlsx").exists()
