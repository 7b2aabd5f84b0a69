import pytest
from hypothesis import given, settings

import urlchips
from tests.support import shared
from tests.support.strategies import urls
from urlchips.url import browser
from urlchips.url.normal import normal_form


@pytest.mark.parametrize(
    ("text", "normal"),
    [
        ("HTTP://München.DE:080", "http://xn--mnchen-3ya.de/"),
        ("https://e.com:/%7e/a/../b c?q=%c3%bc+ü#", "https://e.com/~/b%20c?q=%C3%BC+%C3%BC#"),
        ("https://[0:0::0001]:08443", "https://[::1]:8443/"),
        ("https://e.com/%%34%31", "https://e.com/%%341"),
        ("mailto:Joe@Example.COM", "mailto:Joe@example.com"),
        ("postgres://%2fTmp/db", "postgres://%2FTmp/db"),
        ("%61:b", "%61:b"),
        ("app:/.//a", "app:/.//a"),
    ],
)
def test_normal_form(text, normal):
    assert normal_form(text) == normal


@settings(max_examples=1000)
@given(urls)
def test_a_normal_form_is_its_own_and_differs_in_nothing_that_matters(text):
    normal = normal_form(text)
    assert normal_form(normal) == normal
    assert not any(difference.matters for difference in urlchips.compare(text, normal).differences)


def test_a_valid_url_stays_valid_and_on_its_host():
    for text in [case["input"] for case in shared.wpt("urltestdata")] + list(shared.real_urls()[::100]):
        if (before := browser.read(text)) and before.origin != "null":
            after = browser.read(normal_form(text))
            assert after and after.origin == before.origin, text


@pytest.mark.parametrize(
    ("text", "normal"),
    [
        ("https://E.com/ü/{id}/a b?x={{ a.b }}ü", "https://e.com/%C3%BC/{id}/a%20b?x={{ a.b }}%C3%BC"),
        ("HTTPS://${HOST}.E.com:${PORT}", "https://${HOST}.e.com:${PORT}/"),
        ("https://<HOST>/a/../<Your name>", "https://<HOST>/<Your name>"),
        ("https://e.com/%7e{?q,lang}", "https://e.com/~{?q,lang}"),
        ("https://e.com/?c=%ebuy!&d=%c3%bc&e=%date_now%", "https://e.com/?c=%ebuy!&d=%C3%BC&e=%date_now%"),
    ],
)
def test_placeholders_stay_as_they_are(text, normal):
    assert normal_form(text) == normal
    assert urlchips.compare(text, normal).output == "equivalent"


def test_an_encoded_placeholder_is_another_link():
    assert urlchips.compare("https://e.com/{id}", "https://e.com/%7Bid%7D").output == "different"
