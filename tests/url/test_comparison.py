import unicodedata

import pytest
from hypothesis import given

import urlchips
from tests.support.strategies import urls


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
        ("https://e.com/a b?<'#`", "https://e.com/a%20b?%3C%27#%60", "equivalent", "raw-or-escaped " * 3),
        ("redis://u:a@b@db", "redis://u:a%40b@db", "equivalent", "raw-or-escaped"),
        ("mailto:Jo@E.COM,A@bü.de", "mailto:Jo@e.com,A@xn--b-eha.de", "equivalent", "mail-domain"),
        ("mailto:?cc=Jo@E.COM", "mailto:?cc=Jo@e.com", "equivalent", "mail-domain"),
        ("mailto:Jo@e.com", "mailto:jo@e.com", "different", "case"),
        ("http://[2001:db8:0:0::01]/", "http://[2001:db8::1]/", "equivalent", "host-spelling"),
        ("http://e.com:80/", "https://e.com:443/", "different", "https scheme-port"),
        ("https://e.com/a", "https%3A//e.com/a", "different", "encoded-partly"),
        ("https://e.com/a", "https%253A%252F%252Fe.com%252Fa", "different", "encoded-twice"),
        ("https%3A%2F%2Fe.com", "https%253A%252F%252Fe.com", "different", "encoded"),
        ("https://e.com/a%20b", "https://e.com/a%2520b", "different", "double-encoded"),
        ("sqlite:///a b", "sqlite:///a%20b", "different", "escaped-delimiter"),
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
