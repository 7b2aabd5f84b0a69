"""The downloads, as a real spreadsheet opens them."""

import os
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

from tests.support.workbooks import as_bytes, book_of, cleaned
from urlchips.lists.read.sources import read_file
from urlchips.lists.table import Table

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not shutil.which("soffice") and not os.environ.get("URLCHIPS_CI"),
        reason="needs LibreOffice: Debian's libreoffice-calc-nogui",
    ),
]

A = "https://e.com/a;=1+2;,=3+4,"
FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", "＝1+1"]
TEXTS = ["Größe 😀", 'say "hi"', "a\t=1+1", "two\nlines", "a_x0041_b", "a_x41_b", "<&>"]
NUMERALS = ["007", "1.10", "12.2020", "3,5", "1.234", "1234567890123456789", "1e5", "TRUE"]
SETTINGS = """<oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Setup/L10N">
<prop oor:name="ooSetupSystemLocale"><value>{}</value></prop>
</item></oor:items>"""
TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"


def table_of(cells):
    return Table([[cell, A, "2.5"] for cell in cells], 1, ["Note", "URL", "Share"], width=3)


def shown(element):
    spaces = {"s": " ", "tab": "\t", "line-break": "\n"}
    inner = "".join(shown(child) + (child.tail or "") for child in element)
    return spaces.get(element.tag.rpartition("}")[2], "") + (element.text or "") + inner


def opened_in(locale, folder, files, *options):
    """For each file, its first sheet's rows as they are shown, and its formulas."""
    (folder / "profile/user").mkdir(parents=True)
    (folder / "profile/user/registrymodifications.xcu").write_text(SETTINGS.format(locale))
    for name, data in files.items():
        (folder / name).write_bytes(data)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", *options, "--convert-to", "fods", *files]
    subprocess.run(command, cwd=folder, check=True, capture_output=True, timeout=180)
    for name in files:
        sheet = ElementTree.parse((folder / name).with_suffix(".fods")).find(f".//{TABLE}table")
        rows = [
            ["\n".join(map(shown, cell.findall("{*}p"))) for cell in row if cell.find("{*}p") is not None]
            for row in sheet.iter(TABLE + "table-row")
        ]
        formulas = [cell.get(TABLE + "formula") for cell in sheet.iter() if cell.get(TABLE + "formula")]
        yield [row for row in rows if row], formulas


@pytest.mark.parametrize(("locale", "share"), [("en-US", "2.5"), ("de-DE", "2,5")])
def test_workbooks_show_every_cell_as_it_was(tmp_path, locale, share):
    cells = FORMULAS + TEXTS + NUMERALS
    new = cleaned(table_of(cells), "a.xlsx")
    own = as_bytes(book_of(Links=[["URL", "Sum"], [A, "=1+1.5"]]))
    files = {"new.xlsx": new, "again.xlsx": cleaned(read_file(new), "a.xlsx")}
    first, again, kept = opened_in(locale, tmp_path, files | {"own.xlsx": cleaned(read_file(own), "a.xlsx")})
    assert (first[0][1:], first[1]) == ([[cell, A, share, A] for cell in cells], [])
    assert again == first
    assert kept == ([["URL", "Sum", "result", "findings"], [A, share, A]], ["of:=1+1.5"])


@pytest.mark.parametrize(("locale", "language"), [("en-US", 1033), ("de-DE", 1031)])
def test_csv_runs_no_formula_and_splits_no_cell(tmp_path, locale, language):
    table = table_of(FORMULAS + TEXTS)
    files = {
        "comma.csv": cleaned(table, "a.csv"),
        "semicolon.csv": cleaned(table, "a.csv", lang="de"),
        "tab.tsv": cleaned(table, "a.tsv"),
        "unguarded.csv": b"a,b;=1+2\r\n",
    }
    # As the import dialog starts: all three delimiters, with formulas evaluated.
    options = f"--infilter=Text - txt - csv (StarCalc):44/59/9,34,76,1,,{language},false,false,,,,,true"
    *downloads, unguarded = opened_in(locale, tmp_path, files, options)
    assert unguarded[1] == ["of:=1+2"]
    expected = [[cell, A, "2.5", A] for cell in ["'" + formula for formula in FORMULAS] + TEXTS]
    assert [(rows[1:], formulas) for rows, formulas in downloads] == [(expected, [])] * 3
