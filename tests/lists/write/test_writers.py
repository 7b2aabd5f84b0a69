import csv
import io

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tests.support.workbooks import cleaned, opened, saved
from urlchips import Result
from urlchips.limits import Refusal
from urlchips.lists.pipeline import Worked
from urlchips.lists.read.sources import read_file
from urlchips.lists.table import Table
from urlchips.lists.write import writers
from urlchips.lists.write.csv_text import as_text, csv_line

A = "https://e.com/a"
PIECES = [
    *"=+-@＝＋－＠,;\t\r\n\"' .01e%_<&ü😀\x01\uffff",
    "_x0041_",
    "_x000D",
    "007",
    "1.10",
    "#N/A",
    "TRUE",
]
CELLS = st.lists(st.sampled_from(PIECES), max_size=4).map("".join) | st.text(
    st.characters(codec="utf-8"), max_size=5
)
GRIDS = st.lists(st.lists(CELLS, min_size=2, max_size=2), min_size=1, max_size=5)


def done(row):
    return Worked(2, row, Result("", "r", ()), ("f",))


def written(rows, name):
    table = Table((), header=["h"] * len(rows[0]), width=len(rows[0]))
    return saved(table, map(done, rows), name)


def is_guarded(cell, back):
    """The guard adds one `'`, and only before a sign or a control character that starts a formula."""
    return back == "'" + cell and (cell[0] in "\t\r\n" or cell.lstrip()[0] in "=+-@＝＋－＠")


@seed(12)
@settings(max_examples=150, deadline=None, database=None)
@given(GRIDS, st.sampled_from(",;\t"))
def test_the_original_cells_of_any_table_come_back(grid, delimiter):
    rows = [["URL", "One", "Two"], *([A, *cells] for cells in grid)]
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(rows)
    source = text.getvalue().replace("\0", "\x01").encode("utf-8-sig")  # A NUL makes a file binary.
    rows = [[cell.replace("\0", "\x01") for cell in row] for row in rows]

    book = cleaned(read_file(source, "a.csv"), "a.xlsx")
    for data in (
        book,
        cleaned(read_file(book), "a.xlsx"),
        cleaned(read_file(book), "a.xlsx", is_whole=False),
    ):
        table = read_file(data)
        assert [row[:3] for row in (table.header, *table.rows)] == rows

    for data, kept in ((source, delimiter.replace("\t", ",")), (book, ",")):
        for name, split_at in (("a.csv", kept), ("a.tsv", "\t")):
            out = cleaned(read_file(data, "a.csv"), name).decode("utf-8-sig")
            for row, back in zip(
                rows, csv.reader(io.StringIO(out, newline=""), delimiter=split_at), strict=True
            ):
                assert all(new == old or is_guarded(old, new) for old, new in zip(row, back[:3], strict=True))


@pytest.mark.parametrize("cell", ["=1", " +A1", "-1+1", "@a", "＝1", "＋1", "－1", "＠a", "\ta", "\na"])
def test_a_formula_is_guarded(cell):
    assert as_text(cell) == "'" + cell


def test_every_delimiter_is_quoted_and_numbers_are_not_guarded():
    assert csv_line(["a;=1", "a,b", "a\tb", "-3.5"], ",") == '"a;=1","a,b","a\tb",-3.5\r\n'


@pytest.mark.parametrize(
    "odd", ["12.2020", "1.10", "007", "1.234", "3,5", "-0", "0.00001", "123456789012", "x"]
)
def test_a_column_is_all_numbers_or_all_text(odd):
    sheet = opened(written([["1", "1"], ["", ""], ["-2.5", odd]], "a.xlsx")).active
    assert [row[:2] for row in sheet.values][1:] == [(1, "1"), (None, None), (-2.5, odd)]


def test_no_character_becomes_a_question_mark():
    assert written([["a\udce4\ud83d"]], "a.csv").endswith(b"a\xe4\xef\xbf\xbd,r,f\r\n")
    assert opened(written([["a\udce4"]], "a.xlsx")).active["A2"].value == "a\ufffd"


def test_one_wide_row_does_not_pad_the_others():
    wide = ",".join([A, *["x"] * 18_999])
    table = read_file(f"URL,b\n{wide}\n".encode() + f"{A},y\n".encode() * 5000, "a.csv")
    lines = cleaned(table, "a.csv").decode("utf-8-sig").splitlines()
    assert [lines[0], lines[2], lines[1].count(",")] == ["URL,b,result,findings", f"{A},y,{A},", 19_001]
    with pytest.raises(Refusal, match="empty cells"):
        saved(Table((), width=19_000), map(done, [[A, "y"]] * 5000), "a.csv")


@pytest.mark.parametrize(
    ("row", "limit"), [(["x"] * 19_000, "16,384"), (["x" * 40_000], "32,767")], ids=[1, 2]
)
def test_what_does_not_fit_a_workbook_is_refused(row, limit):
    with pytest.raises(Refusal, match=limit):
        written([row], "a.xlsx")


def test_what_a_sitemap_or_a_zip_loses_is_named():
    assert writers.losses(Table(()), "a.xlsx") == []
    assert "sitemap" in writers.losses(Table((), kind="sitemap"), "a.csv")[0].explain()
    assert (
        "b.csv" in writers.losses(Table((), source="a.csv", sources=["a.csv", "b.csv"]), "a.csv")[0].explain()
    )
