"""A link whose label shows another site."""

import pytest

import urlchips
from tests.support import tabs
from urlchips.tools import frame

OTHER = "https://login.example.net/a"


def severities(text, kind):
    links = urlchips.links(text=text, format=kind)
    return [each.severity for link in links for each in link.findings if each.code == "misleading-label"]


@pytest.mark.parametrize("label", ["https://bank.org/", "www.bank.org", "bank.org/login", "<b>bank</b>.org"])
def test_it_is_a_warning_in_a_mail_and_a_note_elsewhere(label):
    page = f'<a href="{OTHER}">{label}</a>'
    assert severities(page, "html") == ["note"]
    assert severities(f"Content-Type: text/html\n\n{page}", "mail") == ["warning"]


def test_the_page_colours_it_by_its_severity():
    page = f'<a href="{OTHER}">www.bank.org</a>'
    for kind, text, tone in (
        ("html", page, "note"),
        ("mail", f"Content-Type: text/html\n\n{page}", "warning"),
    ):
        assert f'"alert {tone}" data-finding="misleading-label"' in frame.tool(
            tabs.opened("list", text, **{"as": kind})
        )


def test_in_markdown_and_a_mails_text():
    assert severities(f"[**www.bank.org**]({OTHER})", "markdown") == ["note"]
    assert severities(f"Subject: a\n\nGo to www.bank.org<{OTHER}>", "mail") == ["warning"]


@pytest.mark.parametrize(
    ("label", "target"),
    [
        *((name, OTHER) for name in ("example.net", "Node.js", "ASP.NET", "main.rs", "kim@bank.org", "v1.2")),
        ("https://bank.org/", "https://www.google.com/url?q=https%3A%2F%2Fbank.org%2F"),
        ("münchen.de", "https://xn--mnchen-3ya.de/"),
        ("bank.org", "/partners/bank"),
    ],
)
def test_an_honest_label(label, target):
    assert severities(f'<a href="{target}">{label}</a>', "html") == []
