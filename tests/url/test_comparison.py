import pytest
from hypothesis import given

import urlchips
from tests.texts import urls


@pytest.mark.parametrize(
    ("one", "other", "verdict", "kinds"),
    [
        ("https://e.com/a", "https://e.com/a", "identical", ""),
        ("HTTPS://e.com:443", "https://e.com/", "equivalent", "ignored-case default-port empty-path"),
        (
            "http://e.com/%7e/./%c3%a9",
            "http://e.com/~/%C3%A9",
            "equivalent",
            "needless-escape hex-case dot-segments",
        ),
        ("https://münchen.de/", "https://xn--mnchen-3ya.de/", "equivalent", "host-spelling"),
        ("https://e.com/a", "https://e.com/a/", "different", "trailing-slash"),
        ("https://e.com/?a=1&b=2", "https://e.com/?b=2&a=1", "different", "order"),
        ("https://e.com/?a=b+c", "https://e.com/?a=b%20c", "different", "plus"),
        ("https://e.com/%C3%BC", "https://e.com/u%CC%88", "different", "normal-form"),
        ("https://e.com/a/b", "https://e.com/a%2Fb", "different", "escaped-delimiter"),
        ("http://e.com/?", "https://www.e.com/", "different", "https www missing"),
    ],
)
def test_verdict_and_differences(one, other, verdict, kinds):
    result = urlchips.compare(one, other)
    assert (result.output, [difference.kind for difference in result.differences]) == (verdict, kinds.split())


@given(urls, urls)
def test_the_verdict_is_symmetric_and_explained(one, other):
    result = urlchips.compare(one, other)
    assert result.output == urlchips.compare(other, one).output
    assert (result.output == "different") == any(difference.matters for difference in result.differences)
    assert all(difference.explain("de") for difference in result.differences)
