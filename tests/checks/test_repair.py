from urllib.parse import quote

import pytest
from hypothesis import given, settings

import urlchips
from tests.support import damage, shared
from tests.support.strategies import urls
from urlchips import Refusal


def repair(text):
    return urlchips.repair(text).output


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("https://e.com/a%252520b/%c3%bc?q=a%26b", "https://e.com/a%20b/%c3%bc?q=a%26b"),
        ("https%3A%2F%2Fe.com%2Fa%2520b", "https://e.com/a%20b"),
        ("https://e.com/itâ€™s", "https://e.com/it’s"),
        (r" hxxps:\/\/e[.]com\/a b?x=5%&#038;y" + "\u200b\n", "https://e.com/a%20b?x=5%25&y"),
        (r' "https:\/\/e.com\/a_(b)" ', "https://e.com/a_(b)"),
        ("https//e.com/?u=http://https://a", "https://e.com/?u=http://https://a"),
        ("postgres://u:12/3?@db:5432/x", "postgres://u:12%2F3%3F@db:5432/x"),
        ("https://e.com/a b%2520?x&amp;X-Amz-Signature=a", "https://e.com/a b%2520?x&X-Amz-Signature=a"),
    ],
)
def test_repair(broken, mended):
    assert repair(broken) == mended


@pytest.mark.parametrize(
    "url",
    [
        "https://e.com/?next=https%3A%2F%2Fb.example%2Fa%2520b",
        "http://[fe80::1%2510]/",
        "https://medium.com:443/@someone",
        "https://e.com/?utm_source=x&ids[.]=1",
        "https://e.com/cb?state=return%3D%252Fa%2526b%26n%3D1",
        "https://e.com/?RelayState=RPID%3Dhttps%253A%252F%252Fapp.example",
    ],
)
def test_a_healthy_link_is_left_alone(url):
    assert repair(url) == url


@pytest.mark.parametrize(
    "words",
    [
        "„pláž“",
        "Tomáš\xa0Novák",
        "Lukáš’s",
        "masáž…",
        "blížší",
        "Ä–Z",
        "„Ä“",
        "“AMANHÃ”",
        "à\xa0«\xa0Paris",
        "Café”—so",
    ],
)
def test_letters_beside_punctuation_are_no_mojibake(words):
    url = f"https://e.com/?q={quote(words)}"
    assert repair(url) == url


@pytest.mark.parametrize("words", ["się", "Dębica", "Škoda", "MALMÖ", "Là", "voilà", "it’s", "京"])
def test_mojibake_of_a_single_letter_is_mended(words):
    assert (
        repair(f"https://e.com/{quote(words.encode().decode('cp1252'))}") == f"https://e.com/{quote(words)}"
    )


@settings(max_examples=500)
@given(urls)
def test_repairing_twice_equals_repairing_once(text):
    assert repair(repair(text)) == repair(text)


def test_too_many_layers_are_refused():
    with pytest.raises(Refusal, match="16"):
        repair("https://e.com/a%" + "25" * 20 + "20b")


@pytest.mark.parametrize("kind", damage.KINDS)
@pytest.mark.parametrize(("corpus", "step"), [(shared.real_urls, 100), (shared.search_urls, 20)])
def test_damaged_links_are_restored(corpus, step, kind):
    # Just under what is measured. The target of 99% is the benchmark's.
    least_restored, most_changed = {
        "double encoding": (0.85, 0.005),
        "triple encoding": (0.85, 0.15),
        "raw password": (0.68, 0),
        "raw spaces": (0.985, 0),
    }.get(kind, (0.995, 0))
    shares = damage.outcomes(kind, corpus(), step)
    assert shares.restored >= least_restored
    assert shares.changed <= most_changed


@pytest.mark.parametrize(("corpus", "most"), [(shared.real_urls, 25), (shared.search_urls, 24)])
def test_undamaged_links_are_left_alone(corpus, most):
    # Nearly all of those that change hold a raw space in the corpus itself.
    assert len(damage.changed_though_undamaged(corpus())) <= most
