import json

import pytest

from tests.support.tabs import opened
from urlchips.tools.frame import tool

TOO_DEEP = "a" + "[b]" * 17


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("a[b][]=1&a%5Bb%5D%5B%5D=2&c", {"a": {"b": ["1", "2"]}, "c": None}),
        ("a[0][x]=1&a[0][y]=2&a[1][x]=3", {"a": [{"x": "1", "y": "2"}, {"x": "3"}]}),
        ("a[7]=1", {"a": {"7": "1"}}),
        ("a[b]=1&a[b]=2", {"a": {"b": ["1", "2"]}}),
        ("a=1&a[b]=2&c[d]=3", {"a": "1", "a[b]": "2", "c": {"d": "3"}}),
        ("a[]=1&a[b]=2", {"a[]": "1", "a[b]": "2"}),
        ("a[b=1&[c]=2&d[e]f=3", {"a[b": "1", "[c]": "2", "d[e]f": "3"}),
        (f"{TOO_DEEP}=1", {TOO_DEEP: "1"}),
    ],
)
def test_nesting_loses_nothing(query, expected):
    state = opened("parse", f"/?{query}")
    assert json.loads(state.tab.copy(state, "nested:q0")) == expected


def test_nesting_is_offered_only_for_names_with_brackets():
    assert "nested:q0" in tool(opened("parse", "a%5b%5d=1"))
    assert "nested:q0" not in tool(opened("parse", "a=[1]"))
