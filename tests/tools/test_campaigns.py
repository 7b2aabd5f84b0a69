import pytest
from hypothesis import given
from hypothesis import strategies as st

import urlchips
from tests.cli.test_command import run
from tests.support.tabs import after, opened, output
from urlchips.tools import frame
from urlchips.tools.listing.tab import ListTab

E = "https://e.com/a"
SIGNED = E + "?sv=1&sig=a"


def typing(state, key, value):
    return after(state, *(f"utm:utm_{key}={value[:end]}" for end in range(1, len(value) + 1)))


@pytest.mark.parametrize(
    ("text", "value", "edited"),
    [
        (E + "?x=%c3%bc&&y#top", "a b&c", E + "?x=%c3%bc&&y&utm_term=a%20b%26c#top"),
        (E, "{keyword}", E + "?utm_term={keyword}"),
        (E, "{{ad.name}} 1", E + "?utm_term={{ad.name}}%201"),
        (E + "?a=1&amp;utm_term=x&amp;b", "y", E + "?a=1&amp;utm_term=y&amp;b"),
        (f"({E})", "x", f"({E}?utm_term=x)"),
    ],
)
def test_typing_a_tag_is_one_step(text, value, edited):
    state = typing(opened("parse", text), "term", value)
    assert state.tab.text == edited
    assert after(state, "undo").tab.text == text


def test_the_rest_of_a_value_keeps_its_spelling():
    state = after(opened("parse", E + "?utm_term=%c3%bc+{keyword}"), "utm:utm_term=xü {keyword}")
    assert after(state, "utm:utm_term=xü {keyword}y").tab.text == E + "?utm_term=x%c3%bc+{keyword}y"


def test_an_emptied_tag_goes_and_comes_back_in_its_place():
    state = after(opened("parse", E + "?utm_term=a&b"), "utm:utm_term=")
    assert state.tab.text == E + "?b"
    assert typing(state, "term", "cd").tab.text == E + "?utm_term=cd&b"
    assert after(opened("parse", E + "?"), "utm:utm_term=a", "utm:utm_term=").tab.text == E + "?"


@given(st.text("a ü&#%+=?;/().!'*\"", min_size=1, max_size=6))
def test_any_value_survives_the_next_tag(value):
    wanted = [("utm_source", value), ("utm_medium", "b")]
    text = typing(typing(opened("parse", E), "source", value), "medium", "b").tab.text
    assert urlchips.parse(text).params == wanted
    if value.strip():
        listed = after(opened("list", E, **{"as": "list"}), f"utm:utm_source={value}", "utm:utm_medium=b")
        assert urlchips.parse(output(listed)).params == wanted


@pytest.mark.parametrize(
    ("text", "form"),
    [(E, 'campaign">'), (E + "?utm_id=1", 'campaign">'), ("mailto:a@e.com", None), ("a=1&b=2", None)],
)
def test_the_form_is_for_web_links_and_stays_folded(text, form):
    html = frame.tool(opened("parse", text))
    assert f'<details class="{form}' in html if form else "utm:utm_source" not in html


def test_a_list_is_tagged_after_cleaning_and_in_the_other_language():
    state = opened("list", f"{E}?utm_source=old&gclid=1\n{SIGNED}")
    state = typing(typing(state, "term", "{keyword}"), "source", "new")
    assert output(state) == f"{E}?utm_source=new&utm_term={{keyword}}\n{SIGNED}"
    assert "1 row wasn&#39;t tagged" in frame.tool(state)
    assert ListTab.from_link(state.tab.link() | state.tab.handed())[0] == state.tab
    assert output(after(state, "undo", "undo")) == f"{E}\n{SIGNED}"


def test_the_command_and_the_api_skip_the_same_rows(tmp_path):
    skipped = [SIGNED, "mailto:a@e.com", "a@e.com", "n/a", "two words"]
    path = tmp_path / "links.txt"
    path.write_text("\n".join([E + "?gclid=1#top", "/b", "e.com/c", *skipped]))
    wanted = [E + "?t={keyword}#top", "/b?t={keyword}", "e.com/c?t={keyword}", *skipped]
    status, out, err = run("batch", path, "--set", "t={keyword}", "--keep-placeholders", "--do", "clean")
    assert (status, out.splitlines()) == (0, wanted)
    assert "row 4: Not tagged: the link is signed" in err
    assert "untagged: 5 rows" in err
    rows = urlchips.batch(path, "clean", set={"t": "{keyword}"}, keep_placeholders=True)
    assert [row.output for row in rows] == wanted
    assert next(urlchips.batch(path, set={"t": "{a}"})).output == E + "?gclid=1&t=%7Ba%7D#top"


def test_batch_needs_something_to_do():
    status, _, err = run("batch", "-")
    assert status == 2
    assert "--do, --set" in err
    with pytest.raises(urlchips.Refusal, match="do, set"):
        urlchips.batch("links.txt")


def test_a_sentence_in_a_list_is_not_tagged():
    state = after(
        opened("list", "https://e.com/\nhttps://e.com/a\nSee https://e.com/b", **{"as": "list"}),
        "utm:utm_source=a",
    )
    assert state.tab.copy(state, "result").splitlines()[1:] == [
        "https://e.com/a?utm_source=a",
        "See https://e.com/b",
    ]
