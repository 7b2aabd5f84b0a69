from urllib.parse import quote

import pytest
from hypothesis import given, settings

import urlchips
from tests.support import damage, shared
from tests.support.strategies import urls
from urlchips import Refusal
from urlchips.checks.finding import apply_fixes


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


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("https://e.com/?bg=3D85C6&fg=3DFF00", "https://e.com/?bg=85C6&fg=FF00"),
        ("https://e.com/?bg=3D8&fg=3D0#top", "https://e.com/?bg=8&fg=0#top"),
        ("https://e.com/?view=3D&tint=3D85c6", "https://e.com/?view=&tint=85c6"),
        ("https://e.com/?q=3D+Drucker&tag=3Dprinting", "https://e.com/?q=+Drucker&tag=printing"),
        ("https://user:p%2540ss@e.com/", "https://user:p%40ss@e.com/"),
        ("redis://:p%2540ss@cache:6379/0", "redis://:p%40ss@cache:6379/0"),
        ("user:p%2540ss@e.com/a", "user:p%40ss@e.com/a"),
        ("https://e.com/?user=a&password=p%2540ss", "https://e.com/?user=a&password=p%40ss"),
        ("https://e.com/9.41.07\u202fAM.png", "https://e.com/9.41.07%E2%80%AFAM.png"),
        ("https://e.com/à\xa009.41.png", "https://e.com/à%2009.41.png"),
        ("https://e.com/?q=IRÃ–IRAQUE", "https://e.com/?q=IRÖIRAQUE"),
        ("https://e.com/?q=VIETNÃ—CHINA", "https://e.com/?q=VIETN×CHINA"),
        ("https://e.com/?q=LÃ–SUNG", "https://e.com/?q=LÖSUNG"),
        ("https://e.com/auth?state=a%253D1%2526b%253D2", "https://e.com/auth?state=a%3D1%26b%3D2"),
        ("https://e.com/sso?RelayState=%252Fa", "https://e.com/sso?RelayState=%2Fa"),
    ],
)
def test_where_a_working_link_looks_the_same_the_fix_is_offered(text, offered):
    result = urlchips.repair(text)
    assert result.output == text
    assert apply_fixes(text, [f for f in result.findings if f.code != "credentials"]) == offered


@pytest.mark.parametrize(
    ("broken", "mended"),
    [
        ("https://e.com/?bg=3D3D85C6&lang=3Den", "https://e.com/?bg=3D85C6&lang=en"),
        ("https://e.com/?id=3D5512&page=3D2", "https://e.com/?id=5512&page=2"),
        ("https://user:p%2540ss@e.com/a%2520b", "https://user:p%2540ss@e.com/a%20b"),
        ("https://e.com:8080/a%2520b/@kim", "https://e.com:8080/a%20b/@kim"),
        ("https://e.com/Shot at 9.41.07\u202fPM.png", "https://e.com/Shot%20at%209.41.07\u202fPM.png"),
        ("https://e.com/?q=KÃ–LN", "https://e.com/?q=KÖLN"),
        ("https://e.com/?q=LÃ–SUNG+fÃ¼r", "https://e.com/?q=LÖSUNG+für"),
        ("https://e.com/?q=Â«Î»Â»", "https://e.com/?q=«λ»"),
    ],
)
def test_damage_beside_what_may_be_meant_is_repaired(broken, mended):
    assert repair(broken) == mended


@pytest.mark.parametrize("words", ["«Ñ»", "«Î»", "„Ñ“", "‘Ñ’", "»Ñ«", "«la+Ð»"])
def test_a_quoted_letter_is_no_mojibake(words):
    assert urlchips.repair(f"https://e.com/?q={words}").findings == ()


@pytest.mark.parametrize(
    "address",
    [
        "git@e.com:Org/My Repo.git",
        "git@e.com:My Repo.git",
        "git@e.com:123/My Repo.git",
        "git@ssh.dev.azure.com:v3/org/My Project/50% done",
        "deploy@e.com:/var/www/My Site",
        "kim@server:My Notes.txt",
        "e.com:Org/My Repo.git",
        "e.com:~/My Notes.txt",
    ],
)
def test_an_address_for_scp_or_git_keeps_its_spaces(address):
    result = urlchips.repair(address)
    assert (result.output, [f.code for f in result.findings if f.severity != "note"]) == (address, [])
