import unicodedata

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
        ("https://e.com/cb", "https%3A%2F%2Fe.com%2Fcb%2F", "different", "encoded trailing-slash"),
        ("http://e.com/?", "https://www.e.com/", "different", "https www missing"),
    ],
)
def test_verdict_and_differences(one, other, verdict, kinds):
    result = urlchips.compare(one, other)
    assert (result.output, [difference.kind for difference in result.differences]) == (verdict, kinds.split())


@pytest.mark.parametrize("rest", ["か\u3099" * 500, "\u1100\u1161" * 500], ids=["kana", "hangul"])
def test_normal_forms_are_told_apart_in_long_text(rest):
    url = f"https://e.com/{rest}"
    result = urlchips.compare(url, unicodedata.normalize("NFC", url))
    assert [difference.kind for difference in result.differences] == ["normal-form"]


def test_a_pile_of_marks_is_normalised_in_short_pieces(monkeypatch):
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text)
    )
    pile = "\u0308\u0323" * 5000
    assert urlchips.compare(f"https://e.com/a{pile}", f"https://e.com/b{pile}").output == "different"
    assert max(lengths) < 300


@given(urls, urls)
def test_the_verdict_is_symmetric_and_explained(one, other):
    result = urlchips.compare(one, other)
    assert result.output == urlchips.compare(other, one).output
    assert (result.output == "different") == any(difference.matters for difference in result.differences)
    assert all(difference.explain("de") for difference in result.differences)
