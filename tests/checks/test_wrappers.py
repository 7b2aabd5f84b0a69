import base64
from urllib.parse import quote

import pytest

import urlchips

TARGET = "https://e.com/a%20b?x=1&y=2"
ENCODED = quote(TARGET, safe="")


@pytest.mark.parametrize(
    "wrapped",
    [
        f"https://eur01.safelinks.protection.outlook.com/?url={ENCODED}&data=1",
        f"https://urldefense.proofpoint.com/v1/url?u={ENCODED.replace('%26', '%26amp%3B')}&k=1",
        "https://urldefense.proofpoint.com/v2/url?u=https-3A__e.com_a-2520b-3Fx-3D1-26y-3D2&d=1",
        "https://urldefense.us/v3/__https://e.com/a*20b?x=1**Ay=2__;JSY!!abc$".replace("**A", "*"),
        f"https://www.google.co.uk/url?sa=t&url={ENCODED}",
        f"https://lm.facebook.com/l.php?u={ENCODED}",
        f"https://www.youtube.com/redirect?q={ENCODED}",
        f"https://www.linkedin.com/safety/go?url={ENCODED}",
        f"https://slack-redir.net/link?url={ENCODED}",
        f"https://www.bing.com/ck/a?!&&u=a1{base64.urlsafe_b64encode(TARGET.encode()).decode().rstrip('=')}",
        f"https://duckduckgo.com/l/?uddg={ENCODED}",
        f"https://linkprotect.cudasvc.com/url?a={ENCODED}",
        f"https://secure-web.cisco.com/token/{ENCODED}",
        "https://www.google.com/amp/s/e.com/a%20b?x=1&y=2",
        "https://e-com.cdn.ampproject.org/c/s/e.com/a%20b?x=1&y=2",
        f"https://x.r.eu-west-1.awstrack.me/L0/{ENCODED}/1/id",
    ],
    ids=lambda url: url[8:45],
)
def test_each_wrapper_keeps_the_targets_own_escapes(wrapped):
    assert urlchips.unwrap(wrapped).output == TARGET


def test_a_run_in_proofpoint_v3_counts_bytes():
    replaced = base64.urlsafe_b64encode("東京".encode()).decode()
    wrapped = f"https://urldefense.com/v3/__https://e.com/**E__;{replaced}!!x$"
    assert urlchips.unwrap(wrapped).output == "https://e.com/東京"


def test_a_chain_shows_each_hop():
    inner = f"https://google.com/url?q={ENCODED}"
    result = urlchips.unwrap(f"https://l.facebook.com/l.php?u={quote(inner, safe='')}")
    assert result.hops == [{"wrapper": "Facebook", "target": inner}, {"wrapper": "Google", "target": TARGET}]


@pytest.mark.parametrize(
    "url",
    [
        f"https://e.com/url?url={ENCODED}",
        f"https://google.com.evil.example/url?q={ENCODED}",
        f"https://notgoogle.com/url?q={ENCODED}",
        "https://google.com/url?q=javascript:alert(1)",
    ],
)
def test_what_only_resembles_a_wrapper_stays(url):
    assert urlchips.unwrap(url).output == url


def test_seventeen_wrappers_are_refused():
    assert urlchips.unwrap("https://google.com/url?q=" * 16 + "https://e.com").output == "https://e.com"
    with pytest.raises(urlchips.Refusal, match="16"):
        urlchips.unwrap("https://google.com/url?q=" * 17 + "https://e.com")
