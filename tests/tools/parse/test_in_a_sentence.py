"""The parameter table of a link that has words around it."""

import pytest

from tests.support.tabs import after, opened
from urlchips.tools import frame

E = "https://e.com/a?id=1"


@pytest.mark.parametrize(("before", "rest"), [("", " Shoes"), ("See ", ".Then read on"), ("(", "), ok?")])
def test_deleting_a_tracker_keeps_the_words_after_it(before, rest):
    assert (
        after(opened("parse", f"{before}{E}&utm_source=x{rest}"), "delete=q1").tab.text == before + E + rest
    )


@pytest.mark.parametrize("form", ["See {} now", "Look ({}), ok?", "**{}**"])
@pytest.mark.parametrize("value", ["news.example.com", "1.50", "Acme Inc. (EU)"])
def test_typing_key_by_key_changes_only_the_value(form, value):
    keys = (f"value:q1={value[:length]}" for length in range(1, len(value) + 1))
    state = after(opened("parse", form.format(f"{E}&utm_source=x")), *keys)
    assert state.tab.text == form.format(f"{E}&utm_source={value.replace(' ', '%20')}")


def test_the_alert_says_that_the_end_is_unsure():
    assert "“.Then" in frame.tool(opened("parse", f"See {E}&utm_source=x.Then read on"))
