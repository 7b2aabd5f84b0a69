from pathlib import Path

import pytest
from publicsuffixlist import PSLFILE, PublicSuffixList

import urlchips
from urlchips.url.hosts import registrable_domain, spell_host


@pytest.mark.parametrize(
    ("typed", "ascii_", "unicode"),
    [
        ("MÜNCHEN.de", "xn--mnchen-3ya.de", "münchen.de"),
        ("faß.de", "xn--fa-hia.de", "faß.de"),
        ("例え。jp", "xn--r8jz45g.jp", "例え.jp"),
        ("_dmarc.☃.net", "_dmarc.xn--n3h.net", "_dmarc.☃.net"),
        ("https://u@xn--mnchen-3ya.de/ü?ü", "https://u@xn--mnchen-3ya.de/ü?ü", "https://u@münchen.de/ü?ü"),
    ],
)
def test_both_spellings(typed, ascii_, unicode):
    assert urlchips.host(typed).output == ascii_
    assert urlchips.host(typed, unicode=True).output == unicode


@pytest.mark.parametrize(
    ("name", "named"),
    [("ok.a<ü.de", "a<ü"), ("ü.xn--a.de", "xn--a"), ("ü" * 1025, "1,024"), ("/x", "no host")],
)
def test_a_refusal_names_the_cause(name, named):
    with pytest.raises(urlchips.Refusal, match=named):
        urlchips.host(name)


@pytest.mark.parametrize(
    ("host", "domain"),
    [("a.b.example.co.uk", "example.co.uk"), ("me.github.io", "me.github.io"), ("10.0.0.1", None)],
)
def test_registrable_domain(host, domain):
    assert registrable_domain(spell_host(host)) == domain


def test_the_registered_domain_is_what_the_whole_list_of_suffixes_gives():

    whole, text = PublicSuffixList(), Path(PSLFILE).read_text("utf-8")
    rules = [line for line in text.splitlines() if line and not line.startswith("//")]
    names = [f"a.b.{rule.strip('*!.')}" for rule in rules[::5]] + ["a.b.unknown", "a.b.co.uk."]
    hosts = [spell_host(name) for name in names]
    assert [registrable_domain(host) for host in hosts] == [whole.privatesuffix(h.unicode) for h in hosts]
