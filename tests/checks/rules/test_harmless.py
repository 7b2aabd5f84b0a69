"""Links that look damaged and aren't, and the causes that a working link could look like."""

import pytest

import urlchips
from tests.support import tabs
from urlchips.checks.finding import apply_fixes
from urlchips.tools import frame

E = "https://e.com/"
PLACEHOLDERS = [
    "{keyword}", "{keyword:green tea}", "{{ a.b | default: 'x?y#z' }}", "{% tag %}", "${VAR}", "$API_KEY",
    "%%first name%%", "%DATE%", "%CAMPAIGN_ID%", "%contact.email%", "*|FNAME|*", "<%= a %>", "%s", "%(name)s",
    "%{name}", "#{id}", "%%=v(@id)=%%", "%Y-%m-%d", "%.6f", "%@", "{!A.B & 'c d'}", "[[NAME]]", "##name##",
    "{{${mail} | url_encode}}", "$(whoami | tr a b)",
]  # fmt: skip


def loud(result):
    return [finding.code for finding in result.findings if finding.severity != "note"]


@pytest.mark.parametrize("name", PLACEHOLDERS)
@pytest.mark.parametrize(
    "link", [E + "?a=@&b=2", E + "@/b", "https://@/a", "@/a?b=1", "http://db:@/a?m=b@e.com"]
)
def test_a_placeholder_stays(link, name):
    text = link.replace("@", name, 1)
    result = urlchips.repair(text)
    assert (result.output, loud(result)) == (text, [])
    assert "placeholder" in {finding.code for finding in result.findings}


@pytest.mark.parametrize("name", PLACEHOLDERS)
def test_an_edit_can_keep_a_placeholder(name):
    assert urlchips.edit(E, set={"a": f"ü {name}"}, keep_placeholders=True).output == f"{E}?a=%C3%BC%20{name}"
    state = tabs.opened("parse", f"{E}?a={name}")
    assert tabs.after(state, f"value:q0={name} ü").tab.text == f"{E}?a={name}%20%C3%BC"


def test_the_table_encodes_a_new_placeholder_until_told_otherwise():
    state = tabs.opened("parse", E + "?a=1")
    assert tabs.after(state, "value:q0={keyword}").tab.text == E + "?a=%7Bkeyword%7D"
    assert tabs.after(state, "placeholders=on", "value:q0={keyword}").tab.text == E + "?a={keyword}"


@pytest.mark.parametrize(
    "text",
    [
        E + "job/app/job/fix%252Fa/",
        "https://www.ebay.de/sch/i.html?Marke=Hugo%2520Boss",
        "https://b.s3.amazonaws.com/t/hour=12%253A00/a.csv",
        E + "ara?q=%2520+indirim",
        E + "a%2520b%C3%BC",
        E + "?q=IRMÃ–MAÇÃ",
        E + "?q=AMANHÃ…",
        E + "?q=5%20Å%C2%A0thick",
        E + "?q=Ñ…",
        E + r"?re=[\u4e00-\u9fa5]\/\.",
        E + "?doc=%7B8A3F0C11-52B4-4D7E-9A10-0F5B6C7D8E9F%7D",
        E + "?query=%7Bme%7Bname%7D%7D",
        E + "?q=iPhone+15+Pro+Max+256GB",
        E + "?q=mail+ana@e.com",
        E + "?id=3D5A17",
        "s3://bucket/My Folder/a.csv",
        "Server=db;Initial Catalog=shop",
        E + "?a=1&debug&NoCache",
        E + "?size=3×4=12",
        E + "wiki/Apple_Inc.",
        E + "wiki/Mercury_(planet)",
        E + "search/a=1&b=2",
        E + "#/orders?utm_source=a",
        "data:text/html,<a href='https:\\/\\/e.com'>5% &amp; more</a>",
        "javascript:alert('a b%2520')",
        r"\\server\share\50% off\a b.txt",
    ],
)
def test_what_may_be_meant_stays_and_raises_no_alarm(text):
    result = urlchips.repair(text)
    assert (result.output, loud(result)) == (text, [])


@pytest.mark.parametrize(
    ("text", "link"),
    [
        (f"Siehe {E}a?b=1&amp;c=2, 50% günstiger.", E + "a?b=1&amp;c=2"),
        (f"wget '{E}a b' -O x", E + "a b"),
        (f"{E}a {E}b", E + "a"),
        (f"{E}a\n{E}b", E + "a"),
        (f"{E}a?id=7 is the one I meant", E + "a?id=7"),
        (f"{E}docs and then click Save.", E + "docs"),
        (f"{E}a HTTP/1.1", E + "a"),
        ("GET /a?b=1 HTTP/1.1 200", "/a?b=1"),
        (f"{E}?utm_source=x\t404", E + "?utm_source=x"),
        (f"{E}?gclid=x thanks", E + "?gclid=x"),
        (f'<a href="{E}a">A</a>', E + "a"),
        (f"(see {E}wiki/A_(b)).", E + "wiki/A_(b)"),
        (f"请看{E}a。谢谢", E + "a"),
    ],
)
def test_text_around_a_link_stays(text, link):
    result = urlchips.repair(text)
    assert result.output == text
    assert apply_fixes(text, [f for f in result.findings if f.code == "surrounding-text"]) == link


@pytest.mark.parametrize(
    ("text", "mended"),
    [
        (E + "Terms and Conditions", E + "Terms%20and%20Conditions"),
        (E + "a guide to the city.pdf", E + "a%20guide%20to%20the%20city.pdf"),
        (E + "?q=salt and pepper", E + "?q=salt%20and%20pepper"),
        (E + "?q=gr%25C3%25BCn%2Btee", E + "?q=gr%C3%BCn+tee"),
        (E + r"My\ Files\%20a", E + "My%20Files%20a"),
        (f'![a]({E}a_(b) "Title")', E + "a_(b)"),
        (f"<{E}?a=1&amp;b=2|A b>", E + "?a=1&b=2"),
        (E + "very/lo=\nng", E + "very/long"),
        (E + "?a=3DM=C3=BCller&b=3D1", E + "?a=M%C3%BCller&b=1"),
    ],
)
def test_the_usual_damage_is_repaired(text, mended):
    assert urlchips.repair(text).output == mended


@pytest.mark.parametrize(
    ("value", "code", "offered"),
    [
        ("%anna%", "stray-percent", "%25anna%25"),
        ("%42%", "stray-percent", "%2542%25"),
        ("100%Baumwolle+5%", "stray-percent", "100%25Baumwolle+5%25"),
        ("100%Baumwolle", "invalid-bytes", "100%25Baumwolle"),
        ("%EA%EE%F2+caf%C3%A9", "invalid-bytes", "%D0%BA%D0%BE%D1%82+caf%C3%A9"),
        ("%E6%9D%B1%E4%BA", "invalid-bytes", "%E6%9D%B1%E4%BA"),
        ("2026-01-01T00:00:00 02:00", "plus-as-space", "2026-01-01T00:00:00%2B02:00"),
        ("Dolce&Gabbana", "raw-ampersand", "Dolce%26Gabbana"),
        ("C#&page=2", "raw-hash", "C%23&page=2"),
    ],
)
def test_a_guess_is_only_offered(value, code, offered):
    text = f"{E}?q={value}"
    result = urlchips.repair(text)
    assert result.output == text
    assert apply_fixes(text, [f for f in result.findings if f.code == code]) == f"{E}?q={offered}"


def test_an_ampersand_in_a_placeholder_ends_no_parameter():
    assert urlchips.clean(E + '?utm_source={{ x | default: "a&b" }}&c=1').output == E + "?c=1"


def warns(state):
    return 'class="alert warning" data-finding="signed"' in str(frame.tool(state))


def test_the_warning_lasts_as_long_as_a_signed_link_differs():
    signed = f"{E}Mu\u0308he?a=1&amp;X-Amz-Signature=ab12"
    state = tabs.after(tabs.opened("parse", signed), "fix=html-escaped")
    assert not warns(state)
    state = tabs.after(state, "fix=decomposed")
    assert warns(state)
    assert warns(tabs.after(state, "delete=q1", "value:q0=2"))
    assert warns(tabs.after(state, "tool=decode"))
    assert not warns(tabs.after(state, "undo"))
    assert not warns(tabs.after(state, "text=https://other.example/"))
