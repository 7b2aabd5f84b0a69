import pytest

from tests.redirect_rules.tables import made, pairs, warned
from tests.support.tabs import opened
from urlchips.limits import Refusal
from urlchips.tools.listing import redirects
from urlchips.views.html import join

REST = "/a > /b | /c > /d"


@pytest.mark.parametrize(
    ("top", "row"), [("kueche,/kitchen", 1), ("/kueche,kitchen", 1), ("old,new\nkueche,kitchen,todo", 2)]
)
def test_a_bad_first_row_is_refused_like_any_other(top, row):
    with pytest.raises(Refusal, match=f"Row {row}: Something else"):
        made(REST, header=top + "\n")


def test_first_rows_with_spaces_are_rows():
    assert pairs(REST, header="/e f,/g h\n/i j,/k l\n") == f"/e%20f > /g%20h | /i%20j > /k%20l | {REST}"


@pytest.mark.parametrize("top", ["kueche,kitchen", "old.html,new.html"])
def test_a_header_that_may_be_a_row_is_named(top):
    assert warned(REST, header=top + "\n") == {"header": "1"}
    assert warned(REST, header=top + "\n", old=top.partition(",")[0]) == {}


@pytest.mark.parametrize(
    "top", ["Relaunch 2024\n\nold,new", "Ancienne URL,Nouvelle URL", "# FROM-URL,TO-URL"]
)
def test_a_real_header_is_not(top):
    assert (pairs(REST, header=top + "\n"), warned(REST, header=top + "\n")) == (REST, {})


def test_the_page_takes_the_same_rows():
    state = opened("list", "old\tnew\nkueche\tkitchen\ttodo\n/a\t/b\n/c\t/d")
    assert "Row 2: Something else" in join(redirects.view(state))
