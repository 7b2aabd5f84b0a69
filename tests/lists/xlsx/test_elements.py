"""Whatever a workbook's parts hold, they are read in little memory or refused."""

import pytest

from tests.lists.memory import measured
from tests.support.workbooks import SHEET, cleaned, packed, parts, text_cell, with_xml
from urlchips.lists.read.workbook import read_workbook
from urlchips.lists.xlsx import elements, package, sheet

LINK = "https://e.com/a"
TEXTS, STYLES, BOOK, RELATIONS = (
    f"xl/{name}" for name in ("sharedStrings.xml", "styles.xml", "workbook.xml", "_rels/workbook.xml.rels")
)
ROW = '<row><c t="s"><v>0</v></c><c><v>1</v></c></row>'


def workbook(name=SHEET, before="<sheetData", added="", text=LINK):
    """Reading it needs each of its parts."""
    members = parts(with_xml(ROW, after='<hyperlinks><hyperlink ref="C1" r:id="a"/></hyperlinks>'))
    members[TEXTS] = f"<sst><si><t>{text}</t></si></sst>".encode()
    shared = b'<Relationship Id="s" Type="a/sharedStrings" Target="sharedStrings.xml"/>'
    members[RELATIONS] = members[RELATIONS].replace(b"</Rel", shared + b"</Rel")
    members["xl/worksheets/_rels/sheet1.xml.rels"] = b'<a><Relationship Id="a" Target="/b"/></a>'
    assert before.encode() in members[name]
    members[name] = members[name].replace(before.encode(), (added + before).encode(), 1)
    return packed(members)


def read(data):
    return measured(lambda: [row[0] for row in read_workbook(data).rows if row])


@pytest.mark.parametrize(
    ("name", "before"),
    [
        (SHEET, "<sheetData"), (SHEET, "<row"), (SHEET, "</hyperlinks"), (TEXTS, "<si"),
        (STYLES, "</cellXfs"), (BOOK, "</sheets"), (RELATIONS, "</Rel"),
    ],
)  # fmt: skip
def test_unknown_elements_are_not_kept(name, before):
    outcome, megabytes = read(workbook(name, before, '<x a="1"/>' * 50_000))  # 17 MB as a tree
    assert (outcome, megabytes < 5) == ([LINK], True)


@pytest.mark.parametrize(
    ("name", "before", "added"),
    [
        (SHEET, "<row", "<x/>" * 30_000),
        (SHEET, "</row", "<c/>" * 100_000),
        (SHEET, "<row", "<x>" * 50_000 + "</x>" * 50_000),
        (SHEET, "<row", "".join(f"<x{number}/>" for number in range(6000))),
        (SHEET, "<row", f"<{'x' * 300}/>"),
        (SHEET, "<row", f'<x a="{"a" * 300_000}"/>'),
        (SHEET, "<row", f"<!--{'<a>' * 100_000}-->"),
        (SHEET, "<row", ROW * 3000),
        (TEXTS, "</t", "a\n" * 200_000),
        (STYLES, "</cellXfs", "<xf/>" * 2000),
        (RELATIONS, "</Rel", '<Relationship Id="a"/>' * 2000),
    ],
    ids=range(11),
)
def test_what_would_have_to_be_kept_is_refused_with_its_part(name, before, added, monkeypatch):
    monkeypatch.setattr(elements, "_LONGEST_ELEMENT", 100_000)
    monkeypatch.setattr(elements, "_MOST_UNWANTED", 20_000)
    monkeypatch.setattr(package, "_MOST_STYLES", 1000)
    monkeypatch.setattr(package, "_MOST_RELATIONS", 1000)
    monkeypatch.setattr(sheet, "_MOST_TEXT", 30_000)
    outcome, megabytes = read(workbook(name, before, added))
    assert (outcome, megabytes < 10) == ("workbook-bloated", True)


def test_entities_are_refused_behind_a_comment_too():
    data = workbook(TEXTS, "<sst", '<!-- <a> --><!DOCTYPE sst [<!ENTITY e "/a">]>', "&e;")
    assert read(data)[0] == "file-damaged"


def test_the_widest_row_is_read():
    data = with_xml(f"<row>{text_cell(LINK + 'a' * 100) * 16_384}</row>")
    assert [len(row) for row in read_workbook(data).rows] == [16_384]


def test_endless_columns_are_refused_when_the_workbook_is_written_back():
    table = read_workbook(workbook(added="<cols>" + '<col min="1"/>' * 40_000 + "</cols>"))
    assert measured(lambda: cleaned(table, "a.xlsx"))[0] == "workbook-bloated"
