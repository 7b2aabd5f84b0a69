"""In each example, ⟦ and ⟧ stand around what must go. The labels are a model's."""

import random
import re
import string
from base64 import urlsafe_b64encode
from urllib.parse import quote

import pytest
from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

import urlchips
from tests.support.strategies import urls
from tests.support.tabs import after, opened, output
from urlchips.checks.rules.secrets.shapes import SHAPES, WITH_INFIX
from urlchips.messages import LANGUAGES
from urlchips.operations import steps
from urlchips.tools import frame

E = "https://e.com/"
R = "q7Zk2Lm9Xw4Rt8Bn3Vc6"
JWT = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2ln"
HIDDEN = urlsafe_b64encode(f"{E}?token=abc123".encode()).decode().rstrip("=")
SECRETS = [
    E + "?user%5Bpassword%5D=⟦a%26b⟧&accessToken=⟦abc⟧&x=1#id_token=⟦abc⟧&state=1",
    E + "?password=⟦my pass⟧&x=1",
    E + f"cb?code=⟦{R}⟧",
    E + "cb?code=⟦abc123⟧&state=xyz",
    E + f"?key=⟦{R}⟧",
    E + "?sv=1&sig=⟦a%2Fb%3D⟧",
    E + "?X-Amz-Credential=⟦AKIA%2F2026⟧&X-Amz-Signature=⟦ab12⟧",
    E + "a;jsessionid=⟦1CE8⟧/b?x=1",
    E + "?a=1;token=⟦abc⟧;b=2",
    E + "#/route?token=⟦abc⟧",
    E + f"?x=⟦{JWT}⟧&y=Bearer%20⟦{JWT}⟧",
    E + f"a/⟦ghp_{R}⟧/b",
    E + "users/⟦anna@example.org⟧/a?to=⟦a%2Bb%40example.org⟧,⟦c@münchen.de⟧",
    E + "?f=%7B%22password%22%3A%22⟦abc⟧%22%7D",
    E + f"reset-password/⟦{R}⟧?a=1",
    f"https://hooks.slack.com/services/T01/B02/⟦{R}⟧",
    f"https://discord.com/api/webhooks/123456789012/⟦{R}⟧",
    f"https://api.telegram.org/bot⟦123456:{R}⟧/getMe",
    f"https://⟦{R}⟧@e.com/a.git",
    "redis://:⟦pw1⟧@cache:6379/0",
    "postgres://app:⟦s3cr#t/42⟧@db.example:5432/shop",
    "postgres://app:⟦p@ss⟧@db.example/shop",
    "postgres://app:⟦P@ss#2024⟧@db.example/shop",
    "https://bob:⟦ab%20cd⟧@e.com/",
    "jdbc:postgresql://db/shop?user=app&password=⟦S#m&mer⟧&ssl=true",
    "jdbc:oracle:thin:anna/⟦a@b⟧@(DESCRIPTION=(HOST=db))",
    "jdbc:mysql://(host=db,user=a,password=⟦a#b⟧)/shop",
    "jdbc:teradata://db/DATABASE=shop,PASSWORD=⟦a&b⟧,USER=anna",
    "jdbc:db2://db:50000/shop:password=⟦a#b⟧;user=a;",
    "cache.example:6380,password=⟦ab+c/d=⟧,ssl=True",
    E + "?minio_password=⟦a⟧&nextcloud_token=⟦" + R + "⟧&password_new=⟦$ecret⟧&password[first]=⟦a⟧&pass1=⟦a⟧",
    f"https://chat.example/hooks/⟦{R}⟧/⟦{R[::-1]}⟧",
    f"https://e.webhook.office.com/webhookb2/a/IncomingWebhook/⟦{'a1' * 16}⟧/⟦{R}⟧",
    f"https://hooks.slack.com/triggers/T0123ABCD/123/⟦{R}⟧",
    f"https://hook.eu1.make.com/⟦{R.lower()}⟧",
    f"https://api.netlify.com/build_hooks/⟦{'5c2f' * 6}⟧",
    f"https://calendar.google.com/calendar/ical/a/⟦private-{'a1' * 16}⟧/basic.ics",
    f"https://cloud.example/index.php/s/⟦{R[:15]}⟧",
    "app:⟦pw1⟧@tcp(db:3306)/shop",
    "jdbc:oracle:thin:scott/⟦tiger⟧@db:1521:SID",
    "jdbc:sqlserver://db:1433;user=sa;password=⟦a#b&c⟧;encrypt=true",
    "Driver={SQL Server};Uid=sa;Pwd=⟦{a;b}⟧;",
    "mssql+pyodbc:///?odbc_connect=UID%3Dsa%3BPWD%3D⟦a%26b⟧%3BX%3D1",
    E + "?a=1&amp;token=⟦abc⟧&amp;b=2",
    E + "?a=1&#038;token=⟦abc⟧&#038;b=2",
    r"https:\/\/e.com\/?a=1\u0026token=⟦abc⟧\u0026b=2",
    E + "?a=3D1&tok=\nen=3D⟦abc⟧&b=3D2",
    E + "?email=⟦anna%2540example.org⟧",
    "https%3A%2F%2Fu%3A⟦pw1⟧%40e.com%2F%3Ftoken%3D⟦abc⟧%26a%3D1",
    E + "?next=https://u:⟦pw1⟧@e.org/?token=⟦abc⟧",
    "hxxps://e[.]com/?token=⟦abc⟧",
    f"curl '{E}?token=⟦abc⟧' and ({E}?pwd=⟦x1⟧).",
    f"https://www.bing.com/ck/a?u=⟦a1{HIDDEN}⟧&ntb=1",
    "https://urldefense.proofpoint.com/v2/url?u=https-3A__e.com_-3Fapi-5Fkey-3D⟦abc⟧-26a-3D1&d=D",
    "https://urldefense.com/v3/__https://e.com/?token=⟦abc⟧__;!!Ab$",
    "https://urldefense.com/v3/__⟦https://e.com/*token=abc__;Iw⟧!!Ab$",
    "https://protect.checkpoint.com/v2/___https://e.com/?token=⟦abc⟧___.YzJ1",
    "https://a.awstrack.me/L0/https:%2F%2Fe.com%2F%3Ftoken=⟦abc⟧/1/0100",
]
HARMLESS = [
    E + "?code=DE&key=name&q=password&token=&password&sig=Regards&session=morning",
    E + "?token=REDACTED&api_key=YOUR_API_KEY&pwd=****&secret=xxxx&password=<password>",
    E + "?token={{token}}&api_key=${KEY}&pwd=%s&access_token=%7B%7Bt%7D%7D&secret=$SECRET",
    E + f"?code=SUMMER2024&pageToken={R}&token=ETH&show_password=1&session_id=12",
    E + "logo@2x.png",
    E + "@user/pkg@1.2.3/a@1.0.0-beta.rc/@kim@mastodon.social",
    E + "reset/how-to-reset-a-ps5-in-2024",
    E + "sk-slovakia-travel-guide-for-beginners-and-others",
    "git@github.com:org/repo.git",
    "ssh://git@e.com/a.git",
    "https://kim@e.com/",
    "https://e.com:8080/a@b",
    "postgres://app:${PASSWORD}@db.example/shop",
    "mailto:info@example.org",
]


def has_secret(result):
    return any(finding.code == "secret" for finding in result.findings)


@pytest.mark.parametrize("marked", SECRETS)
def test_just_the_secret_goes(marked):
    result = urlchips.redact(re.sub("[⟦⟧]", "", marked))
    assert result.output == re.sub("⟦.*?⟧", "REDACTED", marked)
    assert has_secret(result)
    again = urlchips.redact(result.output)
    assert again.output == result.output
    assert not has_secret(again)


@pytest.mark.parametrize("url", HARMLESS)
def test_no_false_alarm(url):
    result = urlchips.redact(url)
    assert result.output == url
    assert not has_secret(result)


@given(
    st.sampled_from(["?password=", "#access_token=", "?a=1&api_key=", ";jsessionid="]),
    st.text(max_size=8),
    st.lists(st.sampled_from([E + "?next=", E + "#to=", "https://google.com/url?q="]), max_size=4),
)
def test_a_secret_goes_at_any_depth_and_no_message_quotes_it(before, rest, outer):
    def link(value):
        text = E + before + value + "&z=1"
        for start in outer:
            text = start + quote(text, safe="") + "&y=2"
        return text

    result = urlchips.redact(link("k9z" + quote(rest.encode().hex())))
    assert result.output == link("REDACTED")
    assert has_secret(result)
    assert not any("k9z" in finding.explain(lang) for finding in result.findings for lang in LANGUAGES)


@given(urls, st.sampled_from(SECRETS), st.integers(0, 60), st.booleans())
def test_redacting_twice_changes_nothing_more(noise, marked, at, defang):
    text = re.sub("[⟦⟧]", "", marked)
    text = text[:at] + noise + text[at:]
    once = urlchips.redact(text, defang=defang).output
    assert urlchips.redact(once, defang=defang).output == once
    assert defang or re.fullmatch(".+".join(map(re.escape, once.split("REDACTED"))), text, re.DOTALL)


def test_repair_keeps_a_secret_and_undoes_defanging():
    url = "https://www.e.com/a.html?token=abc&u=ftp://e.org/b.c"
    assert urlchips.repair(url).output == url
    defanged = urlchips.redact(url, defang=True).output
    assert defanged == "hxxps://www[.]e[.]com/a.html?token=REDACTED&u=fxp://e[.]org/b.c"
    assert urlchips.repair(urlchips.redact(E, defang=True).output).output == E


def test_a_relative_link():
    assert steps(["redact"], {"base": E}).run("../a?token=abc#b").output == "../a?token=REDACTED#b"


def test_a_list(tmp_path):
    (tmp_path / "links.txt").write_text(E + "?gclid=1&token=abc\n")
    [row] = urlchips.batch(tmp_path / "links.txt", "clean,redact", defang=True)
    assert row.output == "hxxps://e[.]com/?token=REDACTED"
    state = after(opened("list", E + "?gclid=1&token=abc"), "step:redact=on")
    assert output(state) == E + "?token=REDACTED"
    assert state.tab.link()["do"] == "unwrap,repair,clean,redact"


def test_the_page_offers_a_copy_only_where_there_are_secrets():
    assert "Copy without secrets" not in frame.tool(opened("parse", E))
    state = opened("parse", E + "?token=abc")
    assert "Copy without secrets" in frame.tool(state)
    assert E + "?token=REDACTED" in frame.tool(state._replace(copied="redacted"))
    state = after(state, "defang=on")
    assert state.tab.copy(state, "redacted") == "hxxps://e[.]com/?token=REDACTED"


@pytest.mark.parametrize("tool", ["encode", "decode", "parse", "compare", "list"])
def test_passing_a_view_on_warns_of_a_secret(tool):
    state = opened(tool, E + "?token=abc")
    assert "carried" not in frame.tool(state)
    assert "carried" in frame.tool(state._replace(copied="link"))
    assert "carried" not in frame.tool(opened(tool, E)._replace(copied="link"))


def test_embedding_warns_of_a_secret():
    assert "carried" in frame.tool(after(opened("decode", "a%3Ftoken%3Dabc"), "embed"))


@pytest.mark.parametrize("start", ["https;//", "https//", "https:://", "https:///", "See htps//"])
def test_a_password_after_a_mistyped_scheme(start):
    assert urlchips.redact(f"{start}bob:geheim1@e.com/x").output == f"{start}bob:REDACTED@e.com/x"


@pytest.mark.parametrize(
    ("value", "hidden"),
    [
        ("%SUMMER24%", "REDACTED"),
        ("%DB_PASSWORD%", "%DB_PASSWORD%"),
        ("S#mmer2024&a=1", "REDACTED&a=1"),
        ("Xk29fjw8#/route", "REDACTED#/route"),
    ],
)
def test_all_of_a_password_goes(value, hidden):
    assert urlchips.redact(f"https://e.com/?password={value}").output == f"https://e.com/?password={hidden}"


@pytest.mark.parametrize("alphabet", [string.ascii_letters + string.digits + "-_", "0123456789abcdef"])
def test_nearly_every_random_reset_token_goes(alphabet):
    rng = random.Random(1)
    links = (f"{E}reset-password/{''.join(rng.choices(alphabet, k=22))}" for _ in range(1000))
    assert sum(not urlchips.redact(link).output.endswith("/REDACTED") for link in links) <= 1


@pytest.mark.parametrize("shape", SHAPES + WITH_INFIX, ids=lambda shape: shape.prefix)
@settings(max_examples=3, suppress_health_check=list(HealthCheck))
@given(st.data())
def test_each_shape_is_found_under_a_neutral_name(shape, data):
    pattern = re.sub(
        r"(?<=[*+}])\+", "", shape.prefix + shape.rest
    )  # Hypothesis knows no possessive repeats.
    key = data.draw(st.from_regex(re.compile(pattern, re.ASCII), fullmatch=True))
    assume(not re.search("(?i)x{12}", key))
    assert urlchips.rewrite(text=f"got {key} back", do="redact").output.startswith("got REDACTED")
    assert shape in WITH_INFIX or has_secret(urlchips.parse(f"{E}?a={key}"))
