from urllib.parse import parse_qsl

import pytest
from hypothesis import given
from hypothesis import strategies as st

import urlchips
from tests.support import shared
from tests.support.strategies import scalar_text, urls
from urlchips.codec.decoding import decode
from urlchips.url.edit import cells, editing
from urlchips.url.parts import split
from urlchips.url.query import plus_mode, slots
from urlchips.url.scan.parameters import parameters_of

UNTIDY = "https://e.com/?a&b=&&c=%fc+x&c=2#f"


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ({"set": {"c": "ü &"}}, "https://e.com/?a&b=&&c=%C3%BC%20%26&c=2#f"),
        ({"set": {"a": ""}}, "https://e.com/?a=&b=&&c=%fc+x&c=2#f"),
        ({"add": [("d", None)]}, "https://e.com/?a&b=&&c=%fc+x&c=2&d#f"),
        ({"delete": "c"}, "https://e.com/?a&b=&#f"),
        ({"delete": ["a", "b", "c"]}, "https://e.com/#f"),
        ({"delete": ["missing"]}, UNTIDY),
    ],
)
def test_all_else_survives(change, expected):
    assert urlchips.edit(UNTIDY, **change).output == expected


def changes_only_its_span(text):
    url = split(text)
    first = next((param for param in parameters_of(url, "query") if param.end > param.start), None)
    if first is None:
        added = editing.edited(url, [editing.Change("add", "k", "v")])
        return text in [added.replace(f"{joint}k=v", "", 1) for joint in ("?", "")]
    edited = editing.edited(url, [editing.Change("set", decode(first.name, plus_mode(url)), "§")])
    return edited == f"{text[: first.start]}{first.name}=%C2%A7{text[first.end :]}"


@given(urls)
def test_an_edit_of_any_text_changes_only_its_span(text):
    assert changes_only_its_span(text)


def test_an_edit_of_a_real_url_changes_only_its_span():
    assert [url for url in shared.real_urls() if not changes_only_its_span(url)] == []


def test_a_real_url_without_a_semicolon_is_edited_as_a_server_reads_it():
    plain = [split(url) for url in shared.real_urls() if ";" not in url]
    assert [url.text for url in plain if parameters_of(url, "query") != slots(url, "query")] == []


def test_typing_into_a_cell_keeps_the_rest_of_its_value():
    assert cells.retype("%c3%bc+%FC", "form", "ü \ufffd ö") == "%c3%bc+%FC%20%C3%B6"


@given(scalar_text.filter(str.isprintable))
def test_a_cell_reads_as_it_was_typed(wanted):
    assert cells.cell_text(cells.retype("a%2+%c3%bc", "form", wanted), "form") == wanted


def test_an_edit_deep_inside_is_encoded_back_up():
    url = split("https://a.example/?u=https%3a%2f%2fb.example%2f%3fv%3d%252Fx%253Fq%253D1&z")
    edited = cells.edit_inside(
        url, (("query", 0), ("query", 0)), lambda inner: cells.retype_param(inner, "query", 0, "value", "1 ")
    )
    assert edited == "https://a.example/?u=https%3a%2f%2fb.example%2f%3fv%3d%252Fx%253Fq%253D1%252520&z"


@pytest.mark.parametrize(
    ("part", "typed", "expected"),
    [
        ("port", "8", "https://e.com:8/a#f"),
        ("password", "p#", "https://:p%23@e.com/a#f"),
        ("query", "x=#", "https://e.com/a?x=%23#f"),
        ("fragment", "", "https://e.com/a"),
        ("path", "b", "https://e.com/b#f"),
    ],
)
def test_a_part_comes_and_goes_with_its_delimiter(part, typed, expected):
    assert editing.set_part(split("https://e.com/a#f"), part, typed) == expected


def test_editing_a_signed_url_warns():
    result = urlchips.edit("https://e.com/?X-Amz-Signature=a", add={"b": "c"})
    assert "You changed a signed link" in result.findings[0].message


@pytest.mark.parametrize(
    ("query", "changes", "left"),
    [
        ("?x=1", "set a x), set b c", "?x=1&a=x)&b=c"),
        ("?x=1", "set a x', set a y", "?x=1&a=y"),
        ("?x=1", "add a x), delete a", "?x=1"),
        ("?a=x)&b=1", "delete b, add c 2", "?a=x)&c=2"),
        ("?a=x)&b=1", "delete b, delete a", ""),
        ("?a=1&amp;b=2", "delete b, add c 3, add d 4", "?a=1&amp;c=3&amp;d=4"),
        ("?a=1&#top", "delete a, set a 2", "?a=2#top"),
        ("?a=%7e", "set a 2, set a ~", "?a=%7e"),
        ("?a=1).", "add b 2, add c 3", "?a=1&b=2&c=3)."),
    ],
)
def test_changes_do_not_move_where_the_link_ends(query, changes, left):
    changes = [editing.Change(*each.split()) for each in changes.split(", ")]
    assert editing.edited(split("https://e.com/" + query), changes) == "https://e.com/" + left


names = st.sampled_from("abc")
any_change = st.tuples(st.sampled_from(["set", "add", "delete"]), names, st.text("x)'& ", max_size=3))


@given(st.lists(names, max_size=4), st.lists(any_change, max_size=5))
def test_changes_do_what_they_would_to_a_list_of_pairs(given_names, changes):
    pairs = [(name, "1") for name in given_names]
    text = "https://e.com/?" + "&".join(f"{name}=1" for name in given_names)
    for verb, name, value in changes:
        if verb == "delete":
            pairs = [pair for pair in pairs if pair[0] != name]
        elif verb == "set" and name in dict(pairs):
            pairs[[pair[0] for pair in pairs].index(name)] = name, value
        else:
            pairs.append((name, value))
    output = editing.edited(split(text), [editing.Change(*change) for change in changes])
    assert parse_qsl(output.partition("?")[2], keep_blank_values=True) == pairs


@pytest.mark.parametrize(
    ("pasted", "expected"),
    [
        ("http://test.example:8080/other/page?x=1#top", "http://test.example:8080/a?b=1"),
        ("https://test.example?x=1", "https://test.example/a?b=1"),
        ("test.example/", "https://test.example/a?b=1"),
    ],
)
def test_a_link_that_is_pasted_as_the_host_gives_only_its_origin(pasted, expected):
    assert editing.set_host(split("https://e.com/a?b=1"), pasted) == expected
