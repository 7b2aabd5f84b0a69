import io

import openpyxl
import pytest

from urlchips.lists.pipeline import work
from urlchips.lists.read.sources import read_text
from urlchips.lists.results import Recorder
from urlchips.lists.write import writers
from urlchips.operations import steps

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
    table = read_text(EXPORT, "a.csv")
    recorder = Recorder(table, "en")
    for row, result in work(table, steps(["unwrap,repair,clean"], {})):
        recorder.add(row, result)
    return recorder.report()


def test_the_summary_counts_and_filters(report):
    assert [report.total, *(report.counts[tag] for tag in ("changed", "duplicate", "refused"))] == [
        4,
        2,
        1,
        2,
    ]
    assert list(report.matching("duplicate")) == [0, 1]
    assert report.text == "https://e.com/ü\nhttps://e.com/ü\n\n\n"


def test_the_csv_keeps_every_row_and_runs_no_formula(report):
    lines = (
        b"".join(writers.saved(report.table, report.with_added(), "a.csv", added=report.added))
        .decode()
        .split("\r\n")
    )
    assert lines[:3] == [
        "\ufeffCrawl of today",
        "Name;URL;Change;result;findings;duplicate of row",
        '\'=1+1;https://e.com/ü?gclid=1;"-3,5";https://e.com/ü;tracker;',
    ]
    assert lines[3].startswith("'@b;")
    assert lines[4:6] == [";;", "c;;1;;refused: This row has nothing in column “URL”.;"]
    assert lines[6].startswith(f"d;{DEEP};2;;")


def test_the_workbook_has_text_but_no_formula(report):
    data = b"".join(writers.saved(report.table, report.with_added(), "a.xlsx", added=report.added))
    sheet = openpyxl.load_workbook(io.BytesIO(data)).active
    assert [(sheet[at].value, sheet[at].data_type) for at in ("A3", "C3", "C4")] == [
        ("=1+1", "s"),
        ("-3,5", "s"),
        ("007", "s"),
    ]


def test_repair_leaves_a_row_of_words_alone():
    table = read_text("Summer sale\n<https://e.com/a b>\nmy file.pdf\nhttps://e.com/")
    outputs = [result.output for _, result in work(table, steps(["repair"], {}))]
    assert outputs == ["Summer sale", "https://e.com/a%20b", "my%20file.pdf", "https://e.com/"]
