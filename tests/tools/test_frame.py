from dataclasses import replace

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from tests.support.strategies import urls
from tests.support.tabs import EXAMPLES, after, opened, worked
from urlchips.messages import LANGUAGES
from urlchips.tools.frame import tool

MARKUP = """"'><img src=x onerror=alert(1)></textarea><a href="javascript:x">"""


def rendered(state, **changes):
    return BeautifulSoup(tool(state._replace(**changes)), "html.parser")


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", EXAMPLES)
def test_each_example_has_one_input_and_one_output(name, lang):
    page = rendered(worked(opened(**EXAMPLES[name])._replace(lang=lang)))
    assert [len(page.select(f"[data-role={role}]")) for role in ("input", "output")] == [1, 1]
    assert not page.select(".trouble")


@given(urls, st.sampled_from(["encode", "decode", "parse", "compare"]))
def test_any_text_stays_text(text, name):
    text += MARKUP
    state = opened(name, text, other=MARKUP, base=MARKUP)
    page = rendered(state, shows_embed=True, tab=replace(state.tab, before=MARKUP, fixed=True))
    assert not page.select("img, a, script, iframe, [onerror]")


def test_many_findings_of_one_kind_fold_into_one_alert():
    [alert] = rendered(opened("decode", "% " * 500)).select("[data-finding]")
    assert (alert["data-finding"], alert.select_one(".count").text) == ("stray-percent", "100+×")


def test_a_bidirectional_control_is_named_and_contained_wherever_it_shows():
    page = rendered(opened("parse", "https://e.com/a\u202eb?c=%E2%80%AE"))
    for field in page.select("textarea, .mirror"):
        field.decompose()
    holders = [text.parent.get("data-name") for text in page.find_all(string=lambda text: "\u202e" in text)]
    assert set(holders) == {"RLO"}
    assert page.select("[data-role=param] input")[1]["value"] == "⟨RLO⟩"


def test_the_password_is_masked_until_asked():
    def visible(*actions):
        page = rendered(after(opened("parse", "https://u:hunter2@e.com/"), *actions))
        for hidden in page.select("textarea, .mirror, .masked, [type=password]"):
            hidden.decompose()
        return "hunter2" in str(page)

    assert (visible(), visible("reveal")) == (False, True)


def test_the_counter_warns_past_2000():
    assert not rendered(opened("encode", "a" * 2000)).select(".over")
    assert rendered(opened("encode", "a" * 1998 + " ")).select(".over")


def test_compare_points_at_trouble_in_the_second_url():
    assert not rendered(opened("compare", "https://e.com/", other="https://e.com/a")).select("[name=swap]")
    offer = rendered(opened("compare", "https://e.com/", other="https://e.com/a%2520b")).select_one(
        "[name=swap]"
    )
    assert "In the second URL: Double encoding" in offer.parent.text
