import json
import random

import pytest

import urlchips
from tests.redirect_rules.tables import made, pairs
from tests.support.tabs import EXAMPLES, after, opened
from urlchips.cli import main
from urlchips.limits import Refusal
from urlchips.tools.listing import redirects
from urlchips.views.html import join


def said(rows, server="csv"):
    return {each.code: each.details["rows"] for each in made(rows, server).remarks if "rows" in each.details}


@pytest.mark.parametrize(
    "header",
    ["new,old", "Ziel,Quelle", "Neue URL,Alte URL", "Redirect to,Redirect from", "newUrl,old_url",
     "Redirect URL,Address", "Zieladresse,Seite", "Weiterleitungsziel,Von", "Final URL,Current URL"],
)  # fmt: skip
def test_the_header_says_which_column_is_which(header):
    assert pairs("/b > /a", header=header + "\n") == "/a > /b"


def test_else_the_first_two_columns_with_addresses_are_taken_and_named():
    rules = made("news,/a,3,/b,/c", header="Source,One,Hits,Two,Three\n")
    assert "/a,/b,301" in rules.output
    assert any("“One” and the new ones from “Two”" in remark.explain() for remark in rules.remarks)
    assert pairs("/a,/b,/c", header="", old="3", new="1") == "/c > /a"


@pytest.mark.parametrize(
    ("rows", "first"),
    [
        ("/a > /b | /b > /c | /c > /d", "/a > /d"),
        ("/a > /ü | /%c3%bc > /c", "/a > /c"),
        ("/a > /b?x=1#top | /b > /c?y=2", "/a > /c?y=2&x=1#top"),
        ("/a > /b?x=1 | /b > /c | /b?%78=1 > /d", "/a > /d"),
        ("/b > /c | /c > /d | /c?x=1 > /e | /a > /b?x=1", "/a > /e"),
        ("/a > https://e.com/b | https://E.com:443/b > /c", "/a > https://e.com/c"),
        ("https://e.com/a > https://f.com/b | https://e.com/b > /c", "https://e.com/a > https://f.com/b"),
        ("/a > /b%2Fc | /b/c > /d", "/a > /b%2Fc"),
        ("/a b > /c d%20e%?f=g h#ü", "/a%20b > /c%20d%20e%25?f=g%20h#%C3%BC"),
        ("/a > /\\other.example", "/a > /%5Cother.example"),
        ("/a > www.bücher.de", "/a > https://www.xn--bcher-kva.de/"),
    ],
)
def test_where_a_source_leads(rows, first):
    assert first in pairs(rows).split(" | ")


def test_flattening_ends_where_following_the_rows_does():
    rng, checked = random.Random(1), 0
    addresses = [f"/{path}{query}" for path in "abcdef" for query in ("", "?x", "?y")]

    def followed(table, at):
        for _ in range(50):
            path, _, query = at.partition("?")
            if at not in table and path not in table:
                return at
            at = table.get(at) or table[path] + ("&" if "?" in table[path] else "?") + query
        return None

    for _ in range(400):
        table = {old: rng.choice(addresses) for old in rng.sample(addresses, 5)}
        if any(old[:2] == new[:2] for old, new in table.items()):
            continue
        ends = {old: followed(table, old) for old in table}
        try:
            flat = pairs(" | ".join(map(" > ".join, table.items())))
        except Refusal:
            continue
        assert flat == " | ".join(map(" > ".join, ends.items()))
        checked += 1
    assert checked > 100


def test_a_long_chain_needs_no_recursion():
    assert pairs(" | ".join(f"/{n} > /{n + 1}" for n in range(3000))).count("> /3000") == 3000


@pytest.mark.parametrize(
    ("rows", "code", "words"),
    [
        ("/x > /a | /a > /b | /b > /%61", "loop", "Rows 3, 4 make a loop"),
        ("/a > /b?x=1 | /b > /a", "loop", "Rows 2, 3 "),
        ("/a > /b | /b?x > /a?x", "loop", "Rows 3, 2 "),
        ("https://e.com/a > https://f.com/a | https://f.com/a > https://e.com/a", "loop", "Rows 2, 3 "),
        ("/a > /b | /ü > /%C3%BC#top", "self", "Row 3:"),
        ("/ü > /a | /b > /c | /%c3%bc > /d", "conflict", "Rows 2, 4:"),
        ("http://e.com/a > /b | https://e.com/a > /c", "conflict", "Rows 2, 3:"),
        ("/a > /a?x | /a > /b", "conflict", "Rows 2, 3:"),
        ('/a > /b | /c > "/d\nreturn 200;"', "address", "Row 3:"),
        ("/a > /b | /c > javascript:alert(1) | d > /e", "address", "Rows 3, 4:"),
        ("/a > https://e.com;x/ | /b > https://e.com:8$/", "address", "Rows 2, 3:"),
        ("/a >  | /b > ", "none", "No row"),
    ],
)
def test_refusals_name_their_rows(rows, code, words):
    with pytest.raises(Refusal) as refusal:
        made(rows)
    assert refusal.value.code == f"redirect-{code}"
    assert words in str(refusal.value)
    assert refusal.value.explain("de")


@pytest.mark.parametrize(
    ("row", "server", "kind", "is_written"),
    [
        ("/c > ", "csv", "half", False),
        ("/c#d > /e", "csv", "fragment", False),
        ("/c%00 > /e", "csv", "null", False),
        ("http://e.com/c > https://e.com/c", "csv", "scheme", False),
        ("/%61 > /b", "csv", "repeated", False),
        ("/c?" + "k" * 400 + " > /e", "nginx", "long", False),
        ("/c > /a", "csv", "chain", True),
        ("/c > https://e.com/c", "csv", "elsewhere", True),
        ("/c > /c?x", "csv", "bare", True),
        ("/c* > /e", "csv", "literal", True),
        ("/c|d > /e", "csv", "bar", True),
        ("/c > /e%2520f", "csv", "new-damaged", True),
        ("/c%2fd > /e", "apache", "slash", True),
        ("/" + "ü" * 128 + " > /e", "apache", "segment", True),
        ("/c > /$", "nginx", "dollar", True),
    ],
)
def test_what_is_changed_or_left_out_is_said_with_its_row(row, server, kind, is_written):
    rules = made(f"/a > /b | {row}", server)
    assert said(f"/a > /b | {row}", server) == {f"redirect-{kind}": "3"}
    assert rules.output.count("301") == 1 + is_written
    assert all(remark.explain("de") for remark in rules.remarks)


def test_one_host_is_checked_only_where_a_target_would_match_again():
    assert "$host" not in made("https://e.com/a > https://f.com/b", "nginx").output
    assert "^e\\.com/a" in made("https://e.com/a > https://f.com/a", "nginx").output


def test_the_page_the_command_and_the_api_agree(tmp_path, capsys):
    path = tmp_path / "r.csv"
    path.write_text(EXAMPLES["redirects"]["text"], "utf-8")
    state = after(opened(**EXAMPLES["redirects"]), "redirects:server=apache", "redirects:status=302")
    assert main(["redirects", str(path), "--for", "apache", "--status", "302", "--json"]) == 0
    output = json.loads(capsys.readouterr().out)["output"]
    assert "R=302" in output
    assert (
        state.tab.copy(state, "redirects") == urlchips.redirects(path, "apache", status=302).output == output
    )
    assert after(state, "redirects:download=").download.data == output.encode()


def test_the_page_shows_rules_only_where_the_table_calls_for_them():
    assert "<pre" in join(redirects.view(opened("list", "alt;neu\n/a;/b")))
    assert redirects.view(opened("list", "Title,URL\nA,https://e.com/a")) is None
    state = opened("list", "Address,Canonical\nhttps://e.com/a,https://e.com/b")
    assert "<pre" not in join(redirects.view(state))
    state = after(state, "redirects:shown=yes")
    assert "https://e.com/b$is_args" in join(redirects.view(state))
    state = after(state, "redirects:new=0")
    assert "the same column" in join(redirects.view(state))
    assert state.tab.copy(state, "redirects") == ""
