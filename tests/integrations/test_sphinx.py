import zipfile
from xml.etree import ElementTree

import pytest
from sphinx.cmd.build import build_main


def built(folder, builder):
    settings = "project = copyright = version = 'T'\nextensions = ['urlchips.integrations.sphinx']"
    (folder / "conf.py").write_text(settings)
    (folder / "index.rst").write_text("T\n=\n\n.. urlchips::\n   :mode: form\n\n   sample <&>\n")
    arguments = ["-qW", "-b", builder, "-d", str(folder / "trees"), str(folder), str(folder / "out")]
    assert build_main(arguments) == 0
    return folder / "out"


def test_an_epub_is_well_formed_and_has_the_text(tmp_path):
    with zipfile.ZipFile(built(tmp_path, "epub") / "T.epub") as book:
        page = ElementTree.fromstring(book.read("index.xhtml"))
    assert ["".join(block.itertext()).strip() for block in page.iterfind(".//{*}pre")] == ["sample <&>"]


def test_xml_has_a_standard_element(tmp_path):
    assert (
        ElementTree.parse(built(tmp_path, "xml") / "index.xml").findtext(".//literal_block") == "sample <&>"
    )


@pytest.mark.parametrize(
    ("builder", "file", "has_widget"),
    [
        ("dirhtml", "index.html", True),
        ("singlehtml", "index.html", True),
        ("epub", "index.xhtml", False),
        ("htmlhelp", "index.html", False),
        ("qthelp", "index.html", False),
        ("latex", "t.tex", False),
        ("man", "t.1", False),
        ("texinfo", "t.texi", False),
        ("text", "index.txt", False),
    ],
)
def test_only_a_website_gets_the_widget_and_its_files(tmp_path, builder, file, has_widget):
    out = built(tmp_path, builder)
    written = (out / file).read_text("utf-8")
    assert "sample" in written
    assert ("<url-chips" in written, (out / "_static/urlchips").exists()) == (has_widget, has_widget)
