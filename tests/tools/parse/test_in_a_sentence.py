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


def typing(control, text, start=""):
    return (f"{control}={start}{text[:length]}" for length in range(1, len(text) + 1))


@pytest.mark.parametrize("tag", ["utm_campaign=Spring Sale", "utm_source=Weekly Digest", "utm_term=a to b"])
def test_a_value_with_a_space_stays_whole_while_one_types(tag):
    state, (name, value) = opened("parse", f"{E}&{tag}"), tag.split("=")
    added = after(state, "add=q0", *typing("name:q2", "lang"), *typing("value:q2", "d e"))
    assert added.tab.text == f"{E}&{tag}&lang=d%20e"
    assert after(state, *typing("value:q1", " 24", value)).tab.text == f"{E}&{tag}%2024"
    assert after(state, *typing(f"utm:{name}", "neu")).tab.text == f"{E}&{name}=neu"
