import re
from datetime import datetime

import pytest
from openpyxl.chart import BarChart, Reference
from openpyxl.styles import Font
from openpyxl.worksheet.hyperlink import Hyperlink

from tests.support.workbooks import (
    SHEET,
    as_bytes,
    book_of,
    cleaned,
    opened,
    packed,
    parts,
    text_cell,
    with_xml,
)
from urlchips.limits import Refusal
from urlchips.lists.read.workbook import read_workbook
from urlchips.lists.table import Reading
from urlchips.lists.write import writers

A, DIRTY = "https://e.com/a", "https://e.com/a?gclid=1"
TOP = f"<row>{text_cell('URL')}</row><row>{text_cell(DIRTY)}</row>"


def urls(table):
    return [row[table.column] for row in table.rows if row]


def said(table):
    return [(remark.code, *remark.details.values()) for remark in table.remarks if "cell" in remark.details]


def test_the_visible_sheet_with_the_most_real_urls_is_read_and_the_others_are_named():
    book = book_of(Cover=[[A]], Queries=[["shop.de"]] * 9, Old=[[A]] * 9, Pages=[["URL"], [A], [A]])
    book["Old"].sheet_state = "hidden"
    data = as_bytes(book)
    table = read_workbook(data)
    assert (table.kind, table.source, table.sources) == ("workbook", "Pages", tuple(book.sheetnames))
    assert table.remarks[0].flag == "sheet"
    assert table.remarks[0].explain().endswith("weren't read: Cover, Old.")
    assert read_workbook(data, Reading(sheet="old")).source == "Old"
    with pytest.raises(Refusal, match="Cover, Queries, Old, Pages"):
        read_workbook(data, Reading(sheet="Nope"))


def test_of_two_long_sheets_the_longer_is_read():
    assert read_workbook(as_bytes(book_of(Wide=[[A, 1, 2]] * 600, Long=[[A]] * 700))).source == "Long"


def test_links_are_read_and_their_cells_come_back():
    rows = [
        ["Link", "Path"],
        ["Home"],
        ['=HYPERLINK("https://e.com/""b""","B")'],
        ['=HYPERLINK("https://e.com/"&B4)', "c"],
    ]
    book = book_of(Links=[*rows, ['=HYPERLINK(CONCATENATE(B5,"d"),"D")', "https://e.com/"]])
    book.active["A2"].hyperlink = Hyperlink("A2", target=DIRTY, location="top")
    data = as_bytes(book)
    table = read_workbook(data)
    assert urls(table) == [DIRTY + "#top", 'https://e.com/"b"', "https://e.com/c", "https://e.com/d"]
    assert said(table) == [("hyperlinks", "A2")]
    assert cleaned(read_workbook(data), "a.csv").decode().split("\r\n")[1] == f"Home,,{A}#top,tracker"
    for is_whole, link in ((True, DIRTY), (False, DIRTY + "#top")):
        cell = opened(cleaned(read_workbook(data), "a.xlsx", is_whole=is_whole)).active["A2"]
        assert (cell.value, cell.hyperlink.target) == ("Home", link)


def test_a_shared_formula_follows_its_row_and_what_cannot_be_worked_out_is_said():
    cells = [
        '<f t="shared" si="0" ref="A1:A2">HYPERLINK("https://e.com/"&amp;B1,"x")</f><v>x</v>',
        '<f t="shared" si="0"/><v>x</v>',
        "<f>HYPERLINK(LOWER(B3))</f><v>y</v>",
        "<f>B4</f>",
    ]
    rows = "".join(f'<row><c t="str">{cell}</c><c><v>{n}</v></c></row>' for n, cell in enumerate(cells))
    table = read_workbook(with_xml(rows))
    assert urls(table) == ["https://e.com/0", "https://e.com/1", "y", ""]
    assert said(table)[1:] == [("formula-link", "A3"), ("formula-unsaved", "A4")]


def test_escapes_are_read_and_written():
    data = with_xml(f"<row>{text_cell(A + '_x005F_x0041__x0042__xD83D__xDE00_')}</row>")
    assert urls(read_workbook(data)) == [A + "_x0041_B😀"]
    assert b"a_x005F_x0041_B&#128512;<" in parts(cleaned(read_workbook(data), "a.xlsx"))[SHEET]


def rich_book():
    rows = [["Report"], ["URL", "Day", "Share"], [DIRTY, datetime(2024, 1, 2), 0.5], [], [A, True, "=C3*2"]]
    book = book_of(Links=rows, Notes=[["=Links!C3"]])
    sheet, chart = book["Links"], BarChart()
    sheet["C2"].font, sheet["C3"].number_format = Font(bold=True), "0.0%"
    chart.add_data(Reference(sheet, 3, 3, 3, 5))
    sheet.add_chart(chart, "H2")
    return as_bytes(book)


def test_a_workbook_comes_back_byte_for_byte_but_for_the_new_cells():
    data = rich_book()
    table = read_workbook(data)
    out = cleaned(table, "a.xlsx")
    before, after = parts(data), parts(out)
    after[SHEET] = re.sub(rb'<c r="[DE]\d".*?</c>', b"", after[SHEET]).replace(b"A1:E5", b"A1:C5")
    assert after == before
    sheet = opened(out, read_only=True)["Links"]
    assert [row[3:] for row in sheet.values][1:3] == [("result", "findings"), (A, "tracker")]
    assert (sheet["D5"].value, sheet["D2"].font.bold) == (A, True)
    assert writers.losses(table, "a.xlsx") == []


def test_a_filtered_workbook_keeps_types_and_names_what_it_loses():
    table = read_workbook(rich_book())
    sheet = opened(cleaned(table, "a.xlsx", is_whole=False)).active
    assert [sheet[at].value for at in ("B3", "C3", "B5")] == [datetime(2024, 1, 2), 0.5, True]
    assert sheet["C3"].number_format == "0.0%"
    lost = [remark.code for remark in writers.losses(table, "a.xlsx", is_whole=False)]
    assert lost == ["lost-rows", "lost-sheets", "lost-formulas"]
    assert [remark.code for remark in writers.losses(table, "a.csv")] == ["lost-sheets", "lost-formats"]


def test_a_workbook_with_macros_becomes_a_new_one():
    members = parts(with_xml(TOP))
    members["[Content_Types].xml"] = members["[Content_Types].xml"].replace(
        b"sheet.main", b"macroEnabled.main"
    )
    table = read_workbook(packed(members))
    assert opened(cleaned(table, "a.xlsx")).sheetnames == ["urlchips"]
    assert "macros" in writers.losses(table, "a.xlsx")[0].explain()


def test_the_new_columns_are_clear_of_all_content_and_are_not_hidden():
    rows = TOP + '<row r="300"><c r="B300"><v>7</v></c><c r="D300" s="0"/><c r="XFD300" s="0"/></row>'
    hidden = '<cols><col min="3" max="16384" hidden="1"/></cols>'
    data = with_xml(rows, hidden, '<mergeCells><mergeCell ref="B2:C2"/></mergeCells>')
    out = cleaned(read_workbook(data), "a.xlsx")
    sheet = opened(out).active
    assert [sheet[at].value for at in ("D1", "D2", "B300")] == ["result", A, 7]
    assert [(each.min, each.max) for each in sheet.column_dimensions.values() if each.hidden] == [
        (3, 3),
        (6, 16384),
    ]
    assert re.findall(rb'r="([A-Z]+)300"', parts(out)[SHEET]) == [b"B", b"E", b"XFD"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_sheet_may_have_a_prefix(encoding):
    members = parts(with_xml(TOP))
    xml = re.sub("<(/?)", r"<\1x:", members[SHEET].decode()).replace("xmlns", "xmlns:x")
    table = read_workbook(packed(members | {SHEET: xml.encode(encoding)}))
    assert opened(cleaned(table, "a.xlsx")).active["B2"].value == A


def test_empty_cells_and_rows_far_away_cost_nothing():
    table = read_workbook(with_xml(TOP + '<row><c r="XFD3"/></row><row r="2000000000"><c/></row>'))
    assert (table.width, list(table.rows)) == (1, [[DIRTY]])


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        ('<row r="2000000000"><c><v>1</v></c></row>', "workbook-row"),
        ('<row r="1"><c><v>1</v></c></row>', "workbook-row"),
        ('<row><c r="XFD3"><v>1</v></c></row>', "workbook-width"),
        ('<row><c r="XFD3"><v>1</v></c></row>' * 5000, "table-sparse"),
        ('<row><c t="s"><v>99</v></c></row>', "file-damaged"),
        ("<row>", "file-damaged"),
    ],
    ids=range(6),
)
def test_what_no_sheet_can_hold_is_refused(rows, code):
    with pytest.raises(Refusal) as refusal:
        cleaned(read_workbook(with_xml(TOP + rows)), "a.xlsx")
    assert refusal.value.code == code
