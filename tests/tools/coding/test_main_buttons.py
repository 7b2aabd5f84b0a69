"""Someone who always presses the blue button gets to the end, and to the text that was meant."""

import pytest
from bs4 import BeautifulSoup
from hypothesis import example, given
from hypothesis import strategies as st

from tests.support.tabs import after, opened, output
from urlchips.codec.encoding import encode
from urlchips.tools.frame import tool

WORDS = ["café", "München", "Grüße aus Köln", "a b", "plain"]
SPELLINGS = [
    encode,
    lambda word: encode(encode(word)),
    lambda word: encode(encode(encode(word))),
    lambda word: encode(word, charset="latin1"),
    lambda word: encode(encode(word, charset="latin1")),
    lambda word: encode(word.encode().decode("cp1252")),
    lambda word: word.replace(" ", "%20"),
]
VALUES = st.one_of(
    st.builds(lambda word, spell: (word, spell(word)), st.sampled_from(WORDS), st.sampled_from(SPELLINGS)),
    st.just(("30%", "30%")),
)


def followed(state):
    for _ in range(12):
        button = BeautifulSoup(tool(state), "html.parser").select_one("button.fix")
        if not button:
            return state
        state = after(state, f"{button['name']}={button['value']}")
    pytest.fail(f"It doesn't end: {state.tab}")


def link(values):
    return "/" + values[0] + "".join(f"{'&' if at else '?'}p={value}" for at, value in enumerate(values[1:]))


@given(st.lists(VALUES, min_size=1, max_size=4))
@example([("café", "caf%25C3%25A9"), ("30%", "30%"), ("München", "M%FCnchen")])
def test_they_end_well(values):
    meant, typed = (link(side) for side in zip(*values, strict=True))
    assert output(followed(opened("decode", typed))) == meant


@given(
    st.lists(
        st.sampled_from("% %25 %FC %C3 %A9 %83e Ã © %u00FC + a &b= /c 25 %E2%80%8B".split()), max_size=8
    ),
    st.sampled_from(["encode", "decode"]),
    st.sampled_from(["utf-8", "latin1", "sjis"]),
)
def test_they_end_whatever_the_text(pieces, name, charset):
    assert followed(opened(name, "".join(pieces), charset=charset)).notice == ""


@pytest.mark.parametrize(
    "edited",
    [
        "https://e.com/suche?q=Tee",
        "https://e.com/suche?q=großer Kaffee&seite=2&sortierung=nach Preis und Menge",
    ],
)
def test_an_edit_keeps_the_mode_that_a_button_chose(edited):
    state = after(
        opened("encode", "https://e.com/suche?q=großer Kaffee"), "for-text:mode=uri", f"text={edited}"
    )
    assert output(state) == encode(edited, "uri")
    assert output(after(state, "text=a/b")) == "a%2Fb"


def test_decode_instead_leaves_a_plus():
    assert output(after(opened("encode", "/c++/a%20b", mode="form"), "switch=decode")) == "/c++/a b"


@pytest.mark.parametrize(
    ("text", "is_noted"),
    [("/?k={keyword}", True), ("http://[::1]:80/", True), ("/?a[]=1", False), ("/?a=$HOME", False)],
)
def test_whole_uri_says_what_it_breaks(text, is_noted):
    assert ("encodes-syntax" in tool(opened("encode", text, mode="uri"))) == is_noted
    assert "encodes-syntax" not in tool(opened("encode", text))


def test_a_long_run_of_unchanged_chips_folds_up():
    state = opened("decode", "/a" * 20 + "%20/b")
    chips = BeautifulSoup(tool(state), "html.parser").select(".chip")
    shown = [chip.get("data-fold") or chip.span.text for chip in chips if not chip.has_attr("hidden")]
    assert shown == ["/", "a", "/", "34 unchanged", "a", "/", "a", "%20", "/", "b"]
    assert "".join(chip.span.text for chip in chips) == state.tab.text
    assert "data-fold" not in tool(after(state, "unfold=3"))
