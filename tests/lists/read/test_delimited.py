import csv
import io
import random

import pytest

from urlchips import limits
from urlchips.files.lines import text_lines
from urlchips.lists.read.delimited import from_lines
from urlchips.lists.read.records import records

PIECES = ("a", "ü", " ", ",", ";", "\t", '"', '""', "\n", "\r\n", "\r", "https://e.com/?a=1")


def read(text, delimiter=","):
    return list(records(text_lines(text), delimiter))


def random_text(pick, most):
    return "".join(pick.choices(PIECES, k=pick.randint(0, most)))


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_what_the_csv_module_writes_is_read_back(delimiter, quoting):
    pick = random.Random(1)
    for _ in range(500):
        rows = [[random_text(pick, 4) for _ in range(pick.randint(0, 4))] for _ in range(3)]
        file = io.StringIO(newline="")
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows(rows)
        assert read(file.getvalue(), delimiter) == rows


@pytest.mark.parametrize("delimiter", ",;\t")
def test_what_the_strict_csv_module_accepts_is_read_alike(delimiter):
    pick = random.Random(2)
    for _ in range(5000):
        text = random_text(pick, 14)
        rows = read(text, delimiter)
        try:
            expected = list(csv.reader(text_lines(text), delimiter=delimiter, strict=True))
        except csv.Error:
            assert "".join(map("".join, rows)).count("ü") == text.count("ü"), text
        else:
            assert rows == expected, text


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('"Heroes" album,b\n', [['"Heroes" album', "b"]]),
        ('a,"Heroes" album\r\n', [["a", '"Heroes" album']]),
        ('"Low, Heroes" albums,"b,c"\n', [['"Low, Heroes" albums', "b,c"]]),
        ('"two\nlines","Heroes" album\n', [["two\nlines", '"Heroes" album']]),
    ],
)
def test_a_cell_that_goes_on_after_its_closing_quote_keeps_its_quotes(text, rows):
    assert read(text) == rows


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('"a,b\nc,d\ne,f', [['"a', "b"], ["c", "d"], ["e", "f"]]),
        ('"a,b\nc,""\n"e,f",g\n', [['"a', "b"], ["c", ""], ["e,f", "g"]]),
        ('"a,b\n"c\nd",e\n', [['"a', "b"], ["c\nd", "e"]]),
        ('"a,b,"c,d"\n', [['"a', "b", "c,d"]]),
        ('"', [['"']]),
    ],
)
def test_a_quote_that_is_never_closed_spoils_only_its_own_line(text, rows):
    assert read(text) == rows


def test_a_row_is_given_before_the_next_line_is_read():
    lines = iter(["a,b\n", '"c\n', 'd",e\n', '"f" g,h\n', "last\n"])
    rows = records(lines, ",")
    assert [next(rows) for _ in range(3)] == [["a", "b"], ["c\nd", "e"], ['"f" g', "h"]]
    assert list(lines) == ["last\n"]


def test_an_open_quote_does_not_hold_up_a_stream_for_good(monkeypatch):
    monkeypatch.setattr(limits, "TEXT_LENGTH", 4000)
    lines = iter(['"a,b\n', *["c,d\n"] * 5000])
    assert next(records(lines, ",")) == ['"a', "b"]
    assert len(list(lines)) >= 4000


def test_a_long_cell_is_read_and_the_csv_module_is_left_as_it_was():
    limit, cell = csv.field_size_limit(), "a," * 100_000
    table = from_lines(text_lines(f'URL,Text\nhttps://e.com/,"{cell}"\n'), is_csv=True)
    assert list(table.rows) == [["https://e.com/", cell]]
    assert csv.field_size_limit() == limit < len(cell)
