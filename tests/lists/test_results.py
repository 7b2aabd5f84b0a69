import io

import openpyxl
import pytest

from tests.support.tabs import after, opened, worked
from tests.support.workbooks import saved
from urlchips.lists import pipeline
from urlchips.lists.pipeline import work
from urlchips.lists.read.sources import read_text
from urlchips.operations import steps
from urlchips.tools.actions import open_file
from urlchips.tools.tab_state import File

DEEP = "https://e.com/%" + "25" * 20 + "20"
EXPORT = f"""Crawl of today
Name;URL;Change
=1+1;https://e.com/ü?gclid=1;-3,5
@b;https://google.com/url?q=https://e.com/ü%3Futm_id%3D2;007
;;
c;;1
d;{DEEP};2
"""


@pytest.fixture
def report():
    state = worked(open_file(opened("list", ""), File("a.csv", EXPORT.encode())))
    return state.tab.work.report


def test_the_summary_counts_and_filters(report):
    assert [report.results.total, *(report.counts[tag] for tag in ("changed", "duplicate", "refused"))] == [
        4,
        2,
        1,
        2,
    ]
    assert list(report.matching("duplicate")) == [0, 1]
    assert report.results.text == "https://e.com/ü\nhttps://e.com/ü\n\n\n"


def test_the_csv_keeps_every_row_and_runs_no_formula(report):
    lines = saved(report.results.table, report.rows(), "a.csv", report.added).decode().split("\r\n")
    assert lines[:3] == [
        "\ufeffCrawl of today",
        "Name;URL;Change;result;findings;duplicate of row",
        '\'=1+1;https://e.com/ü?gclid=1;"-3,5";https://e.com/ü;tracker;',
    ]
    assert lines[3].startswith("'@b;")
    assert lines[4:6] == [";;", "c;;1;;refused: This row has nothing in column “URL”.;"]
    assert lines[6].startswith(f"d;{DEEP};2;;")


def test_the_workbook_has_text_but_no_formula(report):
    data = saved(report.results.table, report.rows(), "a.xlsx", report.added)
    sheet = openpyxl.load_workbook(io.BytesIO(data)).active
    assert [(sheet[at].value, sheet[at].data_type) for at in ("A3", "C3", "C4")] == [
        ("=1+1", "s"),
        ("-3,5", "s"),
        ("007", "s"),
    ]


def test_repair_leaves_a_row_of_words_alone():
    table = read_text("Summer sale\n<https://e.com/a b>\nmy file.pdf\nhttps://e.com/")
    outputs = [row.result.output for row in work(table, steps(["repair"], {}))]
    assert outputs == ["Summer sale", "https://e.com/a%20b", "my%20file.pdf", "https://e.com/"]


@pytest.mark.parametrize(
    "actions", [["loose:www=on"], ["against=1"], ["against=1", "loose:www=on", "against="]]
)
def test_a_new_question_does_no_row_again_and_gets_the_same_answer(actions, monkeypatch):
    text = "URL,Other\nhttps://www.e.com/?gclid=1,https://e.com/\n\n,x\nhttps://e.com/,\n"
    first = opened("list", text)
    with monkeypatch.context() as patched:
        patched.setattr(pipeline, "attempt", None)
        asked = after(first, *actions)
    afresh = after(asked, "restart=")
    assert asked.tab.work.results is first.tab.work.results is not afresh.tab.work.results
    assert asked.tab.work.report.tags == afresh.tab.work.report.tags != first.tab.work.report.tags
    assert after(asked, "download=csv").download == after(afresh, "download=csv").download


def test_another_step_does_the_rows_again():
    state = after(opened("list", "https://e.com/?gclid=1"), "loose:www=on", "step:clean=")
    assert state.tab.work.results.outputs == ["https://e.com/?gclid=1"]
