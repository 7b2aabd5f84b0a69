"""An edit changes what was asked for, says what it endangers, and never fails."""

import random

import pytest
from bs4 import BeautifulSoup

from tests.support.tabs import after, opened, output
from urlchips.codec.encoding import encode
from urlchips.tools.frame import tool

E = "https://e.com/"
SIGNED = "https://f.example/a.pdf?x=1&X-Amz-Signature=abc123"
AROUND_SIGNED = f"{E}?u={encode(SIGNED)}&z=1"


@pytest.mark.parametrize("joint", ["&", "&amp;", "&amp;amp;", "\\&"])
def test_a_row_moves_without_its_separator(joint):
    assert (
        output(after(opened("parse", f"{E}?a=1{joint}b=2{joint}c"), "up=q1")) == f"{E}?b=2{joint}a=1{joint}c"
    )


@pytest.mark.parametrize("control", ["value:q1", "utm:utm_source"])
@pytest.mark.parametrize(
    ("typed", "keys", "written"),
    [
        ("%7Bname%7D", ["{name}x", "a{name}x"], "a%7Bname%7Dx"),
        ("%7bname%7d-{name}", ["{name}-{name}!x"], "%7bname%7d-{name}!x"),
        ("%7Bname%7D", ["{names}"], "%7Bnames%7D"),
        ("{name}", ["{name", "{name}"], "{name}"),
        ("a", ["No. #", "No. #{", "No. #{issue", "No. #{issue}", "No. #{issue} 2"], "No.%20%23{issue}%202"),
        ("a", ["#{issue}", "#{issue}2"], "%23{issue}2"),
        ("#{id}", ["#{id}2"], "#{id}2"),
    ],
)
def test_each_placeholder_keeps_its_own_spelling(control, typed, keys, written):
    state = opened("parse", f"{E}?k={{keyword}}&utm_source={typed}")
    assert (
        output(after(state, *(f"{control}={key}" for key in keys)))
        == f"{E}?k={{keyword}}&utm_source={written}"
    )


@pytest.mark.parametrize("name", ["parse", "list"])
@pytest.mark.parametrize("value", ["Newsletter #{issue}", "#{issue}"])
def test_a_new_campaign_holds_no_raw_hash(name, value):
    written = value.replace(" ", "%20").replace("#", "%23")
    assert output(after(opened(name, E), f"utm:utm_campaign={value}")) == f"{E}?utm_campaign={written}"


@pytest.mark.parametrize(
    ("text", "actions", "warns"),
    [
        (SIGNED, ["text=" + SIGNED.replace("x=1", "x=1000000")], True),
        (SIGNED, ["text=https://f.example/a.pdf?x=1"], True),
        (SIGNED, [f"text={SIGNED}45678"], True),
        (SIGNED, ["text=https://f.example/a.pdf"], False),
        (SIGNED, ["text=https://f.example/a.pdf?page=2"], False),
        (SIGNED, ["value:q0=2", f"text={E}"], False),
        (SIGNED, [f"text={SIGNED}{E}"], False),
        (SIGNED, [f"text={SIGNED} {E}"], False),
        (SIGNED, ["text=" + SIGNED.replace("abc123", "xyz789")], False),
        (AROUND_SIGNED, ["open=q0", "value:q0q0=2"], True),
        (AROUND_SIGNED, ["open=q0", "delete=q0q1"], True),
        (AROUND_SIGNED, ["value:q1=2"], False),
        (AROUND_SIGNED, ["delete=q0"], False),
        (AROUND_SIGNED, ["fix=nested-url"], False),
    ],
)
def test_only_a_changed_signed_link_is_a_warning(text, actions, warns):
    assert ("changed a signed link" in tool(after(opened("parse", text), *actions))) == warns


def test_the_main_button_copies_the_fixed_link():
    for text, copied in (
        (f"{E}a%2520b?gclid=1", f"{E}a%20b?gclid=1"),
        (f"{E}?utm_source=a", f"{E}?utm_source=a"),
    ):
        state = opened("parse", text)
        [button] = BeautifulSoup(tool(state), "html.parser").select("button.primary[data-role=copy]")
        assert state.tab.copy(state, button["value"]) == copied
    assert 'value="cleaned"' in tool(state)
    assert state.tab.copy(state, "cleaned") == E


def test_an_erased_row_closes_its_editor():
    state = after(opened("parse", f"{E}?u={encode(E + '?a=1')}"), "open=q0", "name:q0=", "value:q0=")
    assert 'class="nested"' not in tool(state)


@pytest.mark.parametrize("seed", range(40))
def test_no_control_on_show_fails(seed):
    chance = random.Random(seed)
    state = after(
        opened("parse", f"{E}?u={encode(E + '?v=' + encode(E + '?w=1'))}#/r?p={encode(E)}"), "open=q0"
    )
    for _ in range(14):
        control = chance.choice(
            BeautifulSoup(tool(state), "html.parser").select(
                ".tables :is(button, .cell):not([name=copy], [disabled])"
            )
            or [None]
        )
        if control:
            value = control["value"] if control.name == "button" else chance.choice(["", "", "", "x"])
            state = after(state, f"{control['name']}={value}")
            assert not state.notice
