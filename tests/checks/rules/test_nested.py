from urllib.parse import quote

import pytest

import urlchips
from urlchips.checks.finding import apply_fixes

LOGIN = "https://e.com/login?next="
SAFE_LINKS = "https://eur01.safelinks.protection.outlook.com/?url="


def found(text, code, operation=urlchips.parse):
    return [finding for finding in operation(text).findings if finding.code == code]


@pytest.mark.parametrize(
    ("text", "inner"),
    [
        (
            LOGIN + "https%3A%2F%2Fa.example%2Fa%2520b%3Fx%3D1%26y%3D2&lang=de",
            "https://a.example/a%20b?x=1&y=2",
        ),
        (LOGIN + "http://a.example/b&lang=de", "http://a.example/b"),
        (LOGIN + "https%3A%2F%2Fa.example%2FM%FCn", "https://a.example/M%FCn"),
        (LOGIN + "mailto%3Aa%40b.example", "mailto:a@b.example"),
        (" //e.com/#/go?to=https%3A%2F%2Fa.example\n", "https://a.example"),
        (LOGIN + "https://b.example/&back=https://a.example/", "https://b.example/"),
    ],
)
def test_taking_out_an_inner_link_is_only_offered(text, inner):
    findings = found(text, "nested-url")
    assert apply_fixes(text, findings) == inner
    assert not any(finding.fix and finding.fix.sure for finding in findings)
    assert urlchips.unwrap(text).output == text


@pytest.mark.parametrize(
    "text",
    [
        LOGIN + "javascript%3A%2F%2Fa.example%2F%250Aalert(1)",
        LOGIN + "myapp://done",
        LOGIN + "%2Fa%2520b",
        LOGIN + "https%3A%2F%2F",
        LOGIN + "https://a.example%20is%20down",
        "https://google.com/url?q=https://words.example/&url=https://a.example/",
    ],
)
def test_no_offer_but_for_a_web_or_mail_link_outside_a_wrapper(text):
    assert {finding.fix for finding in found(text, "nested-url")} == {None}


def test_decode_makes_no_offer():
    [finding] = found(LOGIN + "https%3A%2F%2Fa.example%2Fa%2520b", "nested-url", urlchips.decode)
    assert finding.fix is None


@pytest.mark.parametrize("outer", [[LOGIN], [SAFE_LINKS], [LOGIN, SAFE_LINKS], [SAFE_LINKS, LOGIN, LOGIN]])
@pytest.mark.parametrize(
    ("link", "code"),
    [
        ("https://p\u0430ypal.com/", "lookalike"),
        ("https://xn--80ak6aa92e.com/", "lookalike"),
        ("mailto:a@gıthub.com", "lookalike"),
        ("https://bank.example@e.com/", "credentials"),
    ],
)
def test_an_inner_links_host_is_checked(outer, link, code):
    for start in outer:
        value = quote(link, safe="")
        link = start + value
    [finding] = found(link, code)
    assert link[finding.start : finding.end] == value
    assert "inner link" in finding.message
    assert "innere" in finding.explain("de")
    assert finding.fix is None


def test_a_host_hidden_in_base64_is_checked():
    assert found("https://eu.protection.sophos.com/?u=aHR0cHM6Ly94bi0tODBhazZhYTkyZS5jb20v", "lookalike")


@pytest.mark.parametrize("inner", ["https://münchen.de/", "mailto:a.name@e.com", "https://e.com/@a.name"])
def test_an_honest_inner_link_raises_no_warning(inner):
    findings = urlchips.parse(SAFE_LINKS + quote(inner, safe="")).findings
    assert {finding.severity for finding in findings} == {"note"}
