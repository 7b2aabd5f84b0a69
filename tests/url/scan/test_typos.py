import pytest

import urlchips
from urlchips.checks.finding import apply_fixes

PLAIN_SLIPS = {
    "https://": [
        "htps://", "htttps://", "ttps://", "hhttps://", "httpss://", "httpps://", "hptts://", "httsp://",
        "htts://", "Hhttps://", "HTPS://", "https;//", "https:://", "https:///", "https: //", "https ://",
        "https:// ", "https:/ /", "https//", "https//:", "https.//", "https：//", "htps:/", "htps//",
        "http://https://", "http://htps://", "https://https:/",
    ],
    "http://": ["htp://", "ttp://", "hhttp://", "htpp://", "htpt://", "http: // ", "http;//"],
}  # fmt: skip
SLIPS = [(typed, meant) for meant, every in PLAIN_SLIPS.items() for typed in every]
REAL = """
    httpx hxxp hxxps htcp ftp ftps sftp tftp rtsp rtsps rtps smtp smtps hdfs hftp htsp ipp ipps shttp sttp
    httpu httpmu httpd http2 git+https http+unix nntp ntp stp pptp hkp hkps hcp hs20
    things sips x-safari-https
""".split()


def typos(findings):
    return [finding for finding in findings if finding.code == "scheme-typo"]


@pytest.mark.parametrize("rest", ["example.com/a?b=1", "www.example.com", "localhost:8080/a", "[::1]/"])
@pytest.mark.parametrize(("typed", "meant"), SLIPS)
def test_a_plain_slip_is_repaired(typed, meant, rest):
    assert urlchips.repair(typed + rest).output == meant + rest


@pytest.mark.parametrize(("typed", "meant"), SLIPS)
def test_a_slip_is_repaired_in_a_documents_link(typed, meant):
    forms = {"html": '<a href="{}example.com/a">a</a>', "markdown": "[a](<{}example.com/a>)"}
    for kind, form in forms.items():
        result = urlchips.rewrite(text=form.format(typed), format=kind, do="repair")
        assert result.output == form.format(meant)


def test_check_reports_a_slip():
    [found] = urlchips.check(text="[a](htps://example.com/a)", format="markdown")
    assert [finding.code for finding in found.findings] == ["scheme-typo"]


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("httos://example.com/", "https://example.com/"),
        ("hrrp://example.com/", "http://example.com/"),
        ("httpos://example.com/", "https://example.com/"),
        ("ihttp://www.example.com/", "http://www.example.com/"),
        ("htt://example.com/", "http://example.com/"),
        ("ttp://ftp.example.com/", "http://ftp.example.com/"),
        ("htps://intranet/a", "https://intranet/a"),
        ("https:///index.html", "https://index.html"),
    ],
)
def test_the_fix_is_offered_where_something_else_may_be_meant(text, offered):
    result = urlchips.repair(text)
    assert result.output == text
    assert apply_fixes(text, typos(result.findings)) == offered


@pytest.mark.parametrize("host", ["example.com", "www.example.com", "open"])
@pytest.mark.parametrize("scheme", REAL)
def test_a_real_scheme_is_no_typo(scheme, host):
    assert typos(urlchips.parse(f"{scheme}://{host}/a").findings) == []


@pytest.mark.parametrize(
    "text",
    [
        "ttp://profile/1",
        "http://http/a.html",
        "http://http:8080/a",
        "http://htp//a.html",
        "https://http.cat/404",
        "https://:secret@example.com/",
        "https:///a/b",
        "http/client.md",
        "https: example.com",
        "https:// is a prefix",
        "HTTPS://example.com/",
    ],
)
def test_what_only_looks_like_a_slip_is_none(text):
    assert typos(urlchips.parse(text).findings) == []


def test_words_after_a_mistyped_link_stay():
    text = "https: //example.com/a.pdf is the one I meant"
    assert urlchips.repair(text).output == text.replace(": //", "://")
