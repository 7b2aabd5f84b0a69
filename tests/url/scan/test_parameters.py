"""Cleaning and editing change the parameter and nothing else."""

import pytest

import urlchips
from urlchips.url.edit import editing
from urlchips.url.parts import split
from urlchips.url.splice import apply_all

E = "https://e.com/p"


@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("(E?gclid=x).", "(E)."),
        ("E?a=1&gclid=x).", "E?a=1)."),
        ("[a](E?gclid=(x)),[b](E?a&b)", "[a](E),[b](E?a&b)"),
        ('href="E?gclid=x">a&amp;b', 'href="E">a&amp;b'),
        ("'E?gclid=it's',", "'E',"),
        ("„E?gclid=x“", "„E“"),
        ("<E?gclid>", "<E>"),
        ('\\"E?gclid=x\\"', '\\"E\\"'),
        ("E?gclid=(x)", "E"),
        ("E?gclid=%28x)", "E"),
        ('E?gclid="x"&a=1', "E?a=1"),
        ("E?gclid=x :)", "E :)"),
        ("E?gclid=x)&a=1", "E?a=1"),
        ("E?gclid=x?id=5", "E?id=5"),
        ("E?gclid=e.com?id=5", "E?id=5"),
        ("E?gclid=eA==;id=5", "E?id=5"),
        ("E?a=1&gclid=x;id=5", "E?a=1&id=5"),
        ("E?id=5?gclid=x&a=1", "E?id=5&a=1"),
        ("E?id=5;gclid=x;a=1", "E?id=5;a=1"),
        ("E?gclid=x;filename=a.pdf", "E?filename=a.pdf"),
        ("E?gclid=x;y&a=1", "E?a=1"),
        ("E?a=1&gclid=x,https://b.com/", "E?a=1,https://b.com/"),
        ("E?gclid=https://b.com/?id=5;c=6&a=1", "E?a=1"),
        ("E?gclid=button_https://b.com/", "E"),
        ("E?a=see,https://b.com/&gclid=x", "E?a=see,https://b.com/"),
        ("E?gclid=x&#038;id=7#top", "E?id=7#top"),
        ("E?id=7&#38;gclid=x&#X26;a=1", "E?id=7&#38;a=1"),
        ("E?id=7&amp;#038;gclid=x", "E?id=7"),
        ("E?id=7\\u0026gclid=x", "E?id=7"),
        ("E?gclid=x\\u0026amp;id=7", "E?id=7"),
        ("E?a=1&gclid=x&#top", "E?a=1&#top"),
    ],
)
def test_only_the_parameter_goes(text, left):
    text, left = text.replace("E", E), left.replace("E", E)
    assert urlchips.clean(text).output == left
    assert urlchips.edit(text, delete="gclid").output == left


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("E?k=1;to=2", "E?k=v;to=2"),
        ("E?a=1;k=2", "E?a=1;k=v"),
        ("E?a=1&#038;k=2#f", "E?a=1&#038;k=v#f"),
        ("E?a=1&#038;b=2#f", "E?a=1&#038;b=2&#038;k=v#f"),
        ("E?a=1&amp;", "E?a=1&amp;k=v"),
        ("(E?k=1).", "(E?k=v)."),
        ("(E?a=1).", "(E?a=1&k=v)."),
        ("(E).", "(E?k=v)."),
        ("E_(a)", "E_(a)?k=v"),
        ("E?k=[1,5)", "E?k=v"),
        ("E?k=/a?b=1", "E?k=v"),
        ("E?k=text/html;level=1", "E?k=v"),
    ],
)
def test_only_the_parameter_is_set(text, expected):
    assert urlchips.edit(text.replace("E", E), set={"k": "v"}).output == expected.replace("E", E)


@pytest.mark.parametrize(
    ("query", "slot", "left"),
    [("a=1&#038;b=2", 0, "?b=2"), ("a=1&amp;b=2", 0, "?b=2"), ("a=1;b=2&c", 0, "?c"), ("a&&b", 1, "?a&b")],
)
def test_a_row_of_the_table_goes_whole(query, slot, left):
    assert (
        apply_all(split(f"{E}?{query}").text, editing.slot_removals(split(f"{E}?{query}"), "query", slot))
        == E + left
    )


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("a=1;b=2;c=3", 2),
        ("action=search;advanced;q=x", 2),
        ("a=1&amp;b=2&#038;c=3", 0),
        ("q=a&lt;b=2", 0),
        ("family=Inter:wght@400;700&display=swap", 0),
        ("type=text/html;charset=utf-8", 0),
        ("as=attachment;filename=a.pdf", 0),
        ("lang=de;q=0.9", 0),
        ("rule=FREQ=DAILY;COUNT=3", 0),
        ("filter=a==1;b==2", 0),
        ("next=/a;jsessionid=1", 0),
    ],
)
def test_a_semicolon_is_named_only_between_parameters(query, count):
    found = [f for f in urlchips.parse(f"{E}?{query}").findings if f.code == "semicolon-separator"]
    assert [finding.fix.sure for finding in found] == [False] * count


@pytest.mark.parametrize("piece", [";a=", ";a", "?a", ")", "a=", "&#38;", "a.", "'", ",https://", "=", "-"])
def test_a_long_run_stays_when_another_parameter_goes(piece):
    run = piece * (60_000 // len(piece))
    assert urlchips.edit(f"({E}?b=1&a={run})", delete="b").output == f"({E}?a={run})"


@pytest.mark.parametrize(("name", "value"), [("q", "iphone，华为"), ("tags", "a、b"), ("name", "Aの本")])
def test_another_value_may_hold_wide_marks(name, value):
    assert urlchips.edit(f"{E}?{name}={value}", set={name: "x"}).output == f"{E}?{name}=x"


@pytest.mark.parametrize("damage", ["\u200b", "\xad", "\ufeff", "\u2011", "\u2013", "\ufffd", "ü"])
def test_a_damaged_click_id_goes_whole(damage):
    assert urlchips.clean(f"{E}?a=1&gclid=ab{damage}cd").output == f"{E}?a=1"


def test_an_invisible_character_in_a_click_id_is_repaired():
    assert urlchips.repair(f"{E}?gclid=ab\u200bcd").output == f"{E}?gclid=abcd"
