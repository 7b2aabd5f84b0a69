"""The rules in real servers. What should match is decided by the normal form that Compare uses."""

import csv
import io
import os
import random
import re
from urllib.parse import quote

import pytest

from tests.support.servers import APACHE, NGINX, SETUPS, running
from urlchips.lists.read.sources import read_text
from urlchips.redirect_rules import wildcards
from urlchips.redirect_rules.conversion import make
from urlchips.url.normal import steps
from urlchips.url.parts import split

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (NGINX.exists() and APACHE.exists()) and not os.environ.get("URLCHIPS_CI"),
        reason="needs Debian's nginx-light and apache2-bin",
    ),
    pytest.mark.parametrize("setup", SETUPS),
]

PIECES = [
    *"aAkz7-._~üÜß日😀 +$&'()*,;=:@![]|^`{}<>\"/",
    *"%20 %2B %24 %25 %2F %3F %23 %26 %3D %5C %22 %0A %0D%0A %09 %7F %FC %E4 %c3%bc %41 %2541".split(),
    "u\u0308",
    *("$1", "${host}", "$uri", "%25{HTTP_HOST}", '"; return 200; ', "} ", " [F]", ".*", "(?i)", "//"),
]
ONLY_IN_QUERIES = ["?", "\\", "\\n", "%00", "%", "%z", "%{HTTP_HOST}"]
PATH_STEPS, QUERY_STEPS = (steps(split("http://h/"), part).values() for part in ("path", "query"))
FRONT_PAGE = (200, None)


def rules_for(rows, setup, header=("old", "new"), **options):
    text = io.StringIO()
    csv.writer(text).writerows([header, *rows])
    return make(read_text(text.getvalue(), "r.csv"), SETUPS[setup], **options).output


def awkward_rows(seed, count):
    rng = random.Random(seed)

    def word(pieces=PIECES):
        # The bar keeps a stray `%` from making an escape with what follows.
        return "".join(piece + "|" * (piece == "%") for piece in rng.choices(pieces, k=rng.randint(1, 4)))

    def query():
        return rng.choice(["?", f"?q={word(PIECES + ONLY_IN_QUERIES)}", f"?{word()}&{word(ONLY_IN_QUERIES)}"])

    def target(number):
        origin = rng.choice(["", "", "https://new.example", "https://new.example:8443"])
        rest = rng.choice(["", "", query()]) + rng.choice(["", "", f"#{word()}"])
        return f"{origin}/new{number}{word()}{rest}".strip()

    for number in range(count):
        path = f"/{number}x{word()}{rng.choice(['', '/', '/' + word() + 'x'])}".strip()
        for rest in rng.choice([[""], [""], [query()], ["", query()]]):
            yield (path + rest).strip(), target(number)


def sent(text):
    """With only that escaped which can't stand in a URL."""
    path, rest = re.fullmatch(r"([^?#]*)(.*)", text).groups()
    query, mark, fragment = rest.partition("#")
    reserved = "%!$&'()*+,/:;=?@[]|"
    return (
        quote(path, reserved) + quote(query, reserved + "\\^`{}") + mark + quote(fragment, reserved + "^{}")
    )


def normal(target):
    """By Compare's steps for a link without placeholders: to a server, `${host}` is text like any other."""
    path, mark, query = target.partition("?")
    for step in PATH_STEPS:
        path = step(path)
    for step in QUERY_STEPS:
        query = step(query)
    return path + mark + query


def requests(source, rng):
    """The source, and other spellings of it. Some are equivalent, and some are near misses."""
    plain = sent(source)
    path, mark, query = plain.partition("?")
    tokens = re.findall("%[0-9A-Fa-f]{2}|.", plain)
    yield from (plain, source.replace(" ", "%20"), re.sub("%..", lambda m: m[0].lower(), plain))
    yield re.sub(r"%..|([\w.~-])", lambda m: f"%{ord(m[1]):02x}" if m[1] else m[0], plain)
    for other in ("/." + path, "/y/%2e%2E" + path, path + "/y/..", path + "/.", "/" + path, "/y" + path):
        yield other + mark + query
    for other in (path + "/", path + "x", path + "%0A", path[:-1], path.swapcase(), path + "%3Fx"):
        yield other + mark + query
    yield from (path, path + "?", path + "?in=%C3%BC+$1%3F&0", plain + "&x", f"{path}%3F{query}")
    for at in rng.sample(range(1, len(tokens)), min(6, len(tokens) - 1)):
        token = tokens[at]
        flipped = f"%{ord(token):02X}" if len(token) == 1 else chr(int(token[1:], 16))
        if re.fullmatch(r"[!-~]+", flipped) and flipped not in "#%":
            yield "".join([*tokens[:at], flipped, *tokens[at + 1 :]])


def expected(targets, request):
    if (whole := normal(request)) in targets and "?" in whole:
        return targets[whole]
    path, _, incoming = request.partition("?")
    if (target := targets.get(normal(path))) is None:
        return None
    start, mark, fragment = target.partition("#")
    return start + (incoming and ("&" if "?" in start else "?") + incoming) + mark + fragment


def answers(setup, rows):
    """For each request: what the server answers, and where it should lead."""
    rng = random.Random(2)
    targets = {normal(sent(old)): sent(new) for old, new in rows}
    with running(setup, rules_for(rows, setup)) as ask:
        for request in dict.fromkeys(request for old, _ in rows for request in requests(old, rng)):
            yield request, ask(request), expected(targets, request)


def is_right(request, answer, target):
    if target is None:
        return answer[0] in (200, 400, 404)
    # Apache passes on even an empty query.
    return answer == (301, target) or (request.endswith("?") and answer == (301, target + "?"))


def test_a_rule_matches_its_equivalent_spellings_and_nothing_else(setup, monkeypatch):
    # Rows with `${host}` or `/.*` are left out as patterns, but the rules' safety must not rest on that.
    monkeypatch.setattr(wildcards, "find", lambda *_: None)
    rows = list(awkward_rows(1, 240))
    size = 25 if setup == "htaccess" else len(rows)  # That file is compiled anew for each request.
    asked = [each for at in range(0, len(rows), size) for each in answers(setup, rows[at : at + size])]
    assert [each for each in asked if not is_right(*each)] == []
    matches = sum(target is not None for _, _, target in asked)
    assert len(rows) > 280
    assert min(matches, len(asked) - matches) > 1500


def test_the_front_page_can_be_a_target_of_its_own_file(setup):
    """Serving `/` leads the server to `/index.html`, which must not match the rule."""
    with running(setup, rules_for([("/index.html", "/")], setup, status="308")) as ask:
        assert [ask("/index.html"), ask("/"), ask("/other")] == [(308, "/"), FRONT_PAGE, FRONT_PAGE]


def test_two_sets_of_rules_work_side_by_side(setup):
    rules = rules_for([("/", "/?lang=de")], setup) + rules_for([("/a", "/b?x=1"), ("/a\\b", "/c")], setup)
    with running(setup, rules) as ask:
        assert [ask("/"), ask("/?lang=de")] == [(301, "/?lang=de"), FRONT_PAGE]
        assert [ask("/a?0"), ask("http://site.test/a")] == [(301, "/b?x=1&0"), (301, "/b?x=1")]
        assert [ask("/a\\b"), ask("/a%5Cb")] == [(301, "/c"), FRONT_PAGE]


def test_each_of_several_hosts_has_its_own_rules(setup):
    rows = [
        ("https://a.test/x", "https://bücher.test/x"),
        ("https://bücher.test/x", "/y"),
        ("https://a.test/p%2Fq", "/slash"),
        ("/all", "/x"),
    ]
    books = "xn--bcher-kva.test"
    with running(setup, rules_for(rows, setup)) as ask:
        assert ask("/x", "A.test:8080") == ask("/all", "a.test.") == (301, f"https://{books}/y")
        assert ask("/x", books) == ask("/all", books) == (301, "/y")
        assert ask("/p%2fq", "a.test") == (301, "/slash")
        assert {ask("/x", "axtest"), ask("/x", "www.a.test"), ask("/p%2Fq", books)} == {FRONT_PAGE}


def test_each_row_has_its_own_status(setup):
    rows = [
        ("/a", "/b", "301"), ("/b", "/c", "302"), ("/post", "/c", "308"), ("/stays", "", "200"),
        ("/weg/ü", "", "410"), ("/q?id=1", "", "gone"), ("/p%2Fq", "", "410"), ("/to-gone", "/weg/ü", ""),
        ("/weg/ü?id=2", "/c", "307"),
    ]  # fmt: skip
    with running(setup, rules_for(rows, setup, ("old", "new", "status"))) as ask:
        assert [ask("/a"), ask("/b"), ask("/post")] == [(301, "/b"), (302, "/c"), (308, "/c")]
        gone = ("/weg/%C3%BC", "/weg/%c3%bc?x=1", "/q?id=1", "/p%2fq", "/to-gone")
        assert {ask(each) for each in gone} == {(410, None)}
        assert ask("/weg/%C3%BC?id=2") == (307, "/c")
        assert {ask("/stays"), ask("/q?id=2"), ask("/weg/"), ask("/p/q")} == {FRONT_PAGE}


def test_a_gone_page_leaves_the_sites_error_page_alone(setup):
    """Only here does the error page redirect, which shows that the server got as far as it."""
    own = {
        "nginx": "error_page 410 /sorry; location = /sorry { return 302 /shown; }\n",
        "apache": "ErrorDocument 410 /sorry\nRewriteRule ^/?sorry$ /shown [R=302,L]\n",
    }
    rows = [("https://a.test/x", "", "410"), ("https://b.test/x", "/y", "301")]
    with running(setup, rules_for(rows, setup, ("old", "new", "status")) + own[SETUPS[setup]]) as ask:
        assert [ask("/x", "a.test")[1], ask("/x", "b.test")] == ["/shown", (301, "/y")]


def test_the_longest_rules_load(setup):
    rows = [(f"/q?{'k' * size}", "/to") for size in range(300, 900, 10)]
    rows += [(f"/t{size}", "/" + "%20" * size) for size in range(1300, 2100, 25)]
    with running(setup, rules_for(rows, setup)) as ask:
        assert [ask(rows[0][0]), ask("/t1300")] == [(301, "/to"), (301, "/" + "%20" * 1300)]


def test_twenty_thousand_rules_load(setup):
    rows = [(f"/küche/{n}" + f"?id={n}" * (n % 4 == 0), f"/kitchen/{n}") for n in range(20_000)]
    with running(setup, rules_for(rows, setup)) as ask:
        assert ask("/k%c3%bcche/0?id=0") == (301, "/kitchen/0")
        assert ask("/k%C3%BCche/19999") == (301, "/kitchen/19999")
        assert ask("/k%C3%BCche/20000") == FRONT_PAGE
