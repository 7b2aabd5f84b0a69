"""Encode and Decode: where their fixes lead, how long an option lasts, and their hints."""

import re
from html import unescape
from itertools import permutations

import pytest

from tests.support.tabs import after, opened, output
from urlchips.tools import links
from urlchips.tools.actions import starting
from urlchips.tools.coding import hints
from urlchips.tools.frame import tool


def fixes(state, code):
    """The actions of an alert's buttons."""
    alert = str(tool(state)).partition(f'data-finding="{code}"')[2].partition("data-finding")[0]
    buttons = [button for button in re.findall("<button[^>]*>", alert) if 'data-role="fix"' in button]
    found = (dict(re.findall(r'(\w+)="([^"]*)"', button)) for button in buttons)
    return [f"{button['name']}={unescape(button.get('value', ''))}" for button in found]


def fixed(state, *codes):
    for code in codes:
        state = after(state, fixes(state, code)[0])
    return state


@pytest.mark.parametrize("name", ["encode", "decode"])
def test_the_opening_example_is_a_value_with_nothing_to_say_about_it(name):
    state = starting(f"#tool={name}", "en")
    assert state.tab.options() == {"mode": "component"}
    assert not re.search('data-finding|class="aside"', tool(state))


@pytest.mark.parametrize("mode", ["component", "uri", "form", "rfc3986", "all"])
def test_decode_instead_is_readable_from_any_mode(mode):
    state = opened("encode", "https%3A%2F%2Fexample.com%2Fs%3Fq%3D1", mode=mode)
    assert output(fixed(state, "already-encoded")) == "https://example.com/s?q=1"


@pytest.mark.parametrize("codes", list(permutations(["stray-percent", "invalid-bytes", "double-encoded"])))
def test_the_first_fixes_lead_to_the_meant_text_in_any_order(codes):
    state = fixed(opened("decode", "q=caf%25C3%25A9&d=30%&c=M%FCnchen"), *codes)
    assert output(state) == "q=café&d=30%&c=München"


def test_old_bytes_in_a_later_layer_are_rewritten_beside_utf_8():
    state = fixed(opened("decode", "q=caf%C3%A9&c=M%25FCnchen"), "double-encoded", "invalid-bytes")
    assert (state.tab.text, output(state)) == ("q=caf%C3%A9&c=M%25C3%25BCnchen", "q=café&c=München")


@pytest.mark.parametrize("text", ["caf%25C3%25A9", "caf%25C3%25A9&M%FCnchen", "caf%C3%A9&M%FCnchen"])
def test_a_charset_that_garbles_some_of_the_text_gets_an_alert(text):
    state = opened("decode", text, charset="latin1", layers="2")
    assert fixes(state, "mojibake") == ["for-text:charset=utf-8"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("%25CC%25EE%25F1%25EA%25E2%25E0", "Москва"),
        ("M%2525FCnchen", "München"),
        ("25%B0C", "25°C"),
        ("25%25B0C", "25°C"),
        ("t=25%B0C&x=1", "t=25°C&x=1"),
        ("10%B5m", "10µm"),
        ("48%B0N", "48°N"),
        ("80m%B2", "80m²"),
    ],
)
def test_the_first_charset_on_offer_reads_the_layer_on_show(text, meant):
    state = opened("decode", text, layers="all")
    assert f"<code>{meant.removeprefix('t=')}" in unescape(tool(state))
    assert output(fixed(state, "invalid-bytes")) == meant


@pytest.mark.parametrize("leaving", [[], ["clear"], ["text=x"]])
def test_an_option_that_a_fix_set_goes_with_its_text(leaving):
    latin = fixed(opened("decode", "M%FCnchen"), "invalid-bytes")
    assert output(after(latin, *leaving, "text=gr%C3%BC%C3%9Fe")) == "grüße"
    assert output(after(latin, "swap", *leaving, "text=grün")) == "gr%C3%BCn"
    kept = opened("encode", "a%20b")
    kept = after(kept, fixes(kept, "already-encoded")[1])
    assert output(after(kept, *leaving, "text=c%2Fd")) == "c%252Fd"
    deeper = fixed(opened("decode", "a%2520b"), "double-encoded")
    assert output(after(deeper, *leaving, "text=c%252Fd")) == "c%2Fd"


def test_such_an_option_lasts_through_typing_fixes_and_undo():
    latin = fixed(opened("decode", "M%FCnchen 5%"), "invalid-bytes")
    assert output(after(latin, "text=M%FCnchen 5%!")) == "München 5%!"
    assert output(fixed(latin, "stray-percent")) == "München 5%"
    assert output(after(latin, "clear", "undo")) == "München 5%"
    assert output(after(latin, "clear", "undo", "text=%C3%BC")) == "ü"


def test_it_still_goes_after_a_language_switch():
    state = starting(links.hand_over(fixed(opened("decode", "M%FCnchen"), "invalid-bytes")), "de")
    assert (output(state), output(after(state, "text=%C3%BC"))) == ("München", "ü")


def test_the_users_own_choice_stays_and_returns():
    latin = fixed(opened("decode", "M%FCnchen"), "invalid-bytes")
    assert output(after(latin, "charset=windows-1251", "clear", "text=%CC%EE")) == "Мо"
    assert output(after(opened("decode", "%2520"), "layers=all", "text=a%2541")) == "aA"
    assert output(after(opened("encode", "a"), "escapes=keep", "clear", "text=%20")) == "%20"
    assert output(after(fixed(opened("encode", "東", charset="latin1"), "unmappable"), "text=ü")) == "%FC"


@pytest.mark.parametrize("name", ["encode", "decode"])
def test_a_long_text_is_named_in_the_calls_and_copied_with_them(name, capsys):
    state = opened(name, "a%20ü\n" * 400, breaks="crlf")
    assert "the variable “text”" in tool(state)
    assert "the variable" not in tool(opened(name, "a" * 2000))
    imports, call = state.tab.copy(state, "code:python").split("\n")
    exec(f"{imports}; print({call})", {})
    assert capsys.readouterr().out == output(state) + "\n"


def test_the_legend_has_the_categories_in_use():
    legend = str(tool(opened("encode", "a b"))).partition('class="legend"')[2]
    assert re.findall('data-kind="([^"]*)"', legend) == ["unreserved", "space"]


def test_a_complete_link_is_offered_whole_uri():
    state = opened("encode", "https://e.com/ü")
    assert 'name="for-text:mode" value="uri"' in tool(state)
    state = after(state, "for-text:mode=uri")
    assert (output(state), "for-text:mode" in tool(state)) == ("https://e.com/%C3%BC", False)


@pytest.mark.parametrize(
    ("text", "is_said"),
    [("https://münchen.de/", True), ("www.bücher.de/?gclid=1", True), ("https://jö@e.com/ü", False)],
)
def test_a_non_ascii_host_belongs_in_punycode(text, is_said):
    html = tool(opened("encode", text, mode="uri"))
    assert ("Punycode (xn--" in html, html.count('name="move:')) == (is_said, is_said)


@pytest.mark.parametrize("name", ["encode", "decode"])
@pytest.mark.parametrize(
    "text",
    [
        "https://e.com/a%2520b",
        "https://e.com/?a=1&amp;b=2",
        "https://e.com/gr%C3%83%C2%BCn",
        r"https:\/\/e.com\/a",
        "hxxps://e[.]com/",
        "https://https://e.com/",
        "<https://e.com/>",
        "https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fe.com",
        "https://www.google.de/url?q=https://e.com",
        "https://e.com/?a=1&utm_source=x&fbclid=1",
        "https://youtu.be/abc?si=1",
        "https%3A%2F%2Fe.com%2F%3Fgclid%3D1",
    ],
)
def test_a_link_in_trouble_gets_one_pointer(name, text):
    state = opened(name, text)
    assert (tool(state).count('name="move:'), 'name="repair"' in tool(state)) == (1, False)
    meant = "parse" if hints.trouble(text) == "damaged" else "clean"
    assert f'name="move:{meant}"' in tool(state)
    assert 'name="move:parse"' in tool(state._replace(compact=True))
    there = after(state, f"move:{meant}=text").tab
    assert (there.name, there.text) == (meant, text)


@pytest.mark.parametrize(
    "text",
    [
        "https://e.com/a%20b?q=1&si=2",
        "https://e.com/?next=https%3A%2F%2Fe.com%2Fa%2520b",
        "https%3A%2F%2Fe.com%2Fa%2520b",
        "a%2520b",
    ],
)
def test_a_healthy_link_or_other_text_gets_none(text):
    assert 'name="move:' not in tool(opened("decode", text))


def test_an_examples_mode_ends_with_its_text():
    assert output(after(opened("encode", ""), "example=emoji", "text=a&b=c/d")) == "a%26b%3Dc%2Fd"


def test_garbled_letters_are_found_in_a_later_layer():
    state = fixed(opened("decode", "K%25C3%2583%25C2%25B6ln"), "double-encoded", "mojibake")
    assert (state.tab.text, output(state)) == ("K%25C3%25B6ln", "Köln")


def test_a_word_starts_after_an_escape():
    assert "“Müller”" in tool(opened("decode", "Herr%20M%FCller"))


def test_a_link_broken_across_lines_gets_the_pointer_and_two_links_do_not():
    assert hints.trouble("https://e.com/a?id=7\n&q=1") == "damaged"
    assert hints.trouble("https://e.com/a\nhttps://e.com/b") is None


def test_angle_brackets_keep_a_link_together_across_lines():
    state = fixed(opened("parse", "<https://e.com/a?id=7\n&farbe=rot>."), "surrounding-text")
    assert state.tab.text == "https://e.com/a?id=7\n&farbe=rot"
