"""openpyxl is the oracle for what a number stands for."""

from datetime import datetime, time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl.styles import numbers
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel

from tests.support.libraries import needs_pinned
from tests.support.workbooks import as_bytes, book_of, cleaned, opened
from urlchips.lists.read.sources import read_file
from urlchips.lists.xlsx.dates import SYSTEM_1900, SYSTEM_1904, meant

SYSTEMS = {SYSTEM_1900: WINDOWS_EPOCH, SYSTEM_1904: MAC_EPOCH}
EDGES = [-1e9, -1.5, -1, -1e-9, 0, 0.5, 1 - 1e-9, 1, 59, 59.5, 60 - 1e-9, 60, 61, 2958465.5, 2958466, 1e300]
PIECES = [*'dmyhsDMYHS0#.:; "[]\\_\n', "[h]", "[mm]", "[S]", "[hhh]", "[Red]", "[$-409]", '"days"', "AM/PM"]


def expected(number, code, epoch):
    if not numbers.is_date_format(code):
        return number
    try:
        value = from_excel(number, epoch, numbers.is_timedelta_format(code))
    except (OverflowError, ValueError):
        return number
    return value.date() if isinstance(value, datetime) and value.time() == time() else value


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("code", ["yyyy-mm-dd hh:mm", "[h]:mm", "0.0"])
@settings(max_examples=300)
@given(st.sampled_from(EDGES) | st.floats(-100, 100) | st.floats(0, 3e6) | st.integers(-(10**6), 10**7))
def test_a_number_means_what_it_does_to_openpyxl(system, code, number):
    assert meant(number, code, system) == expected(number, code, SYSTEMS[system])


@pytest.mark.parametrize("code", ["d", "[h]"])
@pytest.mark.parametrize("number", ["nan", "inf"])
def test_what_is_no_day_stays_a_number(code, number):
    assert str(meant(float(number), code, SYSTEM_1900)) == number


@needs_pinned("openpyxl")
@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=6).map("".join))
def test_a_code_means_what_it_does_to_openpyxl(code):
    assert meant(100.25, code, SYSTEM_1900) == expected(100.25, code, WINDOWS_EPOCH)


def test_each_built_in_format_means_what_it_does_to_openpyxl():
    for number in range(numbers.BUILTIN_FORMATS_MAX_SIZE):
        code = numbers.BUILTIN_FORMATS.get(number, "General")
        assert meant(100.25, number, SYSTEM_1900) == expected(100.25, code, WINDOWS_EPOCH), number


def test_a_new_workbook_keeps_each_format():
    codes = [*numbers.BUILTIN_FORMATS.values(), "dd.mm.yyyy"]
    book = book_of(Links=[["URL", "Value"], *(["https://e.com/", 100.25] for _ in codes)])
    for cell, code in zip(book.active["B"][1:], codes, strict=True):
        cell.number_format = code
    sheet = opened(cleaned(read_file(as_bytes(book)), "a.xlsx", is_whole=False)).active
    assert [cell.number_format for cell in sheet["B"][1:]] == codes
    assert [cell.value for cell in sheet["B"]] == [cell.value for cell in opened(as_bytes(book)).active["B"]]


def test_a_workbook_of_the_1904_system_has_its_own_dates():
    book = book_of(Links=[["https://e.com/", datetime(2024, 1, 2)]])
    book.epoch = MAC_EPOCH
    assert [list(row) for row in read_file(as_bytes(book)).rows] == [["https://e.com/", "2024-01-02"]]
