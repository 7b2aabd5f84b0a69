import pytest
from openpyxl.utils.cell import get_column_letter

from urlchips.lists.xlsx.grid import cell_name, column_of


def test_each_column_has_the_name_that_openpyxl_gives_it():
    for column in range(1, 18_279):
        name = f"{get_column_letter(column)}7"
        assert (cell_name(7, column), column_of(name), column_of(name.lower())) == (name, column, column)


@pytest.mark.parametrize("name", ["", "7", "AAAA1", "Ä1", "A 1", "$A1", "A1B"])
def test_another_name_is_no_cell(name):
    with pytest.raises(ValueError):
        column_of(name)


@pytest.mark.parametrize("column", [-1, 0, 18_279])
def test_a_column_off_the_grid_has_no_name(column):
    with pytest.raises(ValueError):
        cell_name(1, column)
