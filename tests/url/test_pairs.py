"""Parameters without a `?`: a form body, or the pairs in a fragment."""

import pytest

import urlchips
from tests.support.tabs import after, opened, output
from urlchips.tools.frame import tool


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name=J%C3%BCrgen+M&tags%5B%5D=a&ok", [("name", "Jürgen M"), ("tags[]", "a"), ("ok", None)]),
        ("q=caf%C3%A9", [("q", "café")]),
        ("?a=1", [("a", "1")]),
        (" ok&user.name=a.b\n", [("ok", None), ("user.name", "a.b")]),
        ("t=12:30", [("t", "12:30")]),
        ("a[x:y][]=1/2", [("a[x:y][]", "1/2")]),
        ("next=https://x.de/a?b=1&c=", [("next", "https://x.de/a?b=1"), ("c", "")]),
        ("orderBy=", [("orderBy", "")]),
        ("t=SGk=", [("t", "SGk=")]),
    ],
)
def test_a_bare_query_has_parameters_and_lacks_nothing(text, expected):
    parsed = urlchips.parse(text)
    assert parsed.params == expected
    assert "no-scheme" not in [finding.code for finding in parsed.findings]


@pytest.mark.parametrize(
    "text",
    [
        "SGVsbG8=", "SGVsbA==", "=SUM(A1)", "/a=1", "a/b=1", "example.com&a=1", "page.jsp;id=1", "x = 1",
        "https%3A%2F%2Fx.de%3Fa=1", 'href="https://x.de/"', "mailto:a=b@x.de", "Q&A",
    ],
)  # fmt: skip
def test_what_is_no_bare_query(text):
    assert urlchips.parse(text).params == []


def test_against_a_base_it_is_a_path():
    assert urlchips.parse("a=1", base="https://e.com/").parts["path"] == "a=1"


@pytest.mark.parametrize(
    ("text", "change", "expected"),
    [
        ("a=%fc+1&b=2", {"set": {"b": "ü"}}, "a=%fc+1&b=%C3%BC"),
        ("a=1", {"delete": "a"}, ""),
        (" a=1 ", {"delete": "a"}, "  "),
        ("a=1&ok", {"delete": "a", "add": {"b": "2"}}, "ok&b=2"),
        ("a=1", {"delete": "a", "add": {"b": "2"}}, "b=2"),
        ("?a=1", {"add": {"b": "2"}}, "?a=1&b=2"),
    ],
)
def test_editing_a_bare_query(text, change, expected):
    assert urlchips.edit(text, **change).output == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("utm_source=x&a=1", "a=1"),
        ("a=1&gclid=x#top", "a=1#top"),
        ("utm_source=x&gclid=y", ""),
        ("\tutm_source=x", "\t"),
        ("/#/route?utm_source=x&a=1", "/#/route?a=1"),
        ("/#page=2?utm_source=x", "/#page=2"),
        ("/?gclid=1#access_token=YQ==&utm_source=x", "/#access_token=YQ==&utm_source=x"),
        ("/#id=1&next=/a?utm_source=x&state=7", "/#id=1&next=/a?utm_source=x&state=7"),
    ],
)
def test_cleaning(text, expected):
    assert urlchips.clean(text).output == expected


@pytest.mark.parametrize(
    ("fragment", "expected"),
    [
        ("access_token=YQ==&state=7", [("access_token", "YQ=="), ("state", "7")]),
        ("id=1&next=/a?b=2", [("id", "1"), ("next", "/a?b=2")]),
        ("page=2", [("page", "2")]),
        ("/route?a=1", [("a", "1")]),
        *[(text, []) for text in (":~:text=a&text=b", "a=1:~:text=b", "/a=1", "top", "SGVsbA==", "SGVsbG8=")],
    ],
)
def test_a_fragments_parameters(fragment, expected):
    assert urlchips.parse(f"https://e.com/#{fragment}").fragment_params == expected


@pytest.mark.parametrize(
    ("text", "actions", "expected"),
    [
        ("a=1&ok", ["delete=q0", "add=q0", "name:q1=b"], "ok&b"),
        ("a=1&b=2", ["down=q0"], "b=2&a=1"),
        (" a=1", ["delete=q0"], " "),
        ("a=1", ["name:q0=", "name:q0=b"], "b=1"),
        ("a=1", ["typed::query="], ""),
        ("a=1", ["typed::host=e", "typed::host=e.com"], "//e.com?a=1"),
        ("/#a=1&b=2", ["down=f0", "name:f0=", "name:f0=c", "delete=f1"], "/#c=2"),
        ("/#a=1", ["delete=f0"], "/"),
    ],
)
def test_the_table(text, actions, expected):
    assert output(after(opened("parse", text), *actions)) == expected


def test_a_pair_that_cleaning_leaves_is_not_marked_as_a_tracker():
    assert "param tracker" in tool(opened("parse", "/#/a?utm_source=x"))
    assert "param tracker" not in tool(opened("parse", "/#utm_source=x"))
