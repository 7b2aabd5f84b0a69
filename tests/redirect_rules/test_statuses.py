import random

import pytest

import urlchips
from tests.redirect_rules.tables import made, pairs, warned
from tests.support.tabs import after, opened
from tests.support.workbooks import text_cell, with_xml
from urlchips.cli import main
from urlchips.limits import Refusal
from urlchips.tools.listing import redirects
from urlchips.views.html import join

HEADER = "old,new,status\n"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("302", "302"), ("302.0", "302"), (" 307 ", "307"), ("308 Permanent Redirect", "308"),
        ("302!", "302"),
        ("R=303", "303"), ("HTTP/1.1 302 Found", "302"), ("Temporary", "302"), ("vorübergehend", "302"),
        ("301 Moved Permanently", "301"), ("permanent", "301"), ("Permanent Redirect", "301"), ("", "301"),
    ],
)  # fmt: skip
def test_a_status_is_understood(text, status):
    rows = f"/a > /b > 307 | /c > /d > {text}"
    assert made(rows, header=HEADER).output.endswith(f"/c,/d,{status}\n")
    assert warned(rows, header=HEADER) == {}


@pytest.mark.parametrize(
    ("row", "rule", "warning"),
    [
        *[
            (f"/c > /d > {odd}", "/c > /d", "odd-status")
            for odd in ("404", "301/302", "3010", "302.5", "todo")
        ],
        ("/c >  > 410", "/c >  > 410", None),
        ("/c > - > Gone", "/c >  > 410", None),
        ("/c > /d > 410", "/c >  > 410", "gone-with-target"),
        ("/c > /c > 200", None, None),
        ("/c >  > 200 OK", None, None),
        ("/c > /d > 200", None, "stays-with-target"),
        ("/c >  > 302", None, "half"),
        (" > /d > 410", None, "half"),
        ("/a > /b > 302", None, "two-statuses"),
    ],
)
def test_what_becomes_of_a_row(row, rule, warning):
    rows = f"/a > /b > 301 | {row}"
    assert pairs(rows, header=HEADER).split(" | ")[1:] == ([rule] if rule else [])
    assert warned(rows, header=HEADER) == ({warning: "3"} if warning else {})


@pytest.mark.parametrize(
    ("header", "rows", "status"),
    [
        ("", "/a,/b,302", "302"),
        (HEADER, "/c,/d | /e,/f | /a,/b,302", "302"),
        ("alt,neu,Art\n", "/a,/b,temporär", "302"),
        ("old,new,Status Code,Redirect type\n", "/a,/b,404,307", "307"),
        ("old,new,Status,Code\n", "/a,/b,done,302", "302"),
        ("old,new,Status\n", "/a,/b,OK", "301"),
        ("old,new,Hits\n", "/a,/b,410", "301"),
        ("old,new,Product code\n", "/c,/d,17 | /e,/f,530 | /a,/b,410", "301"),
        (HEADER, "".join(f"/{n},/b, | " for n in range(300)) + "/a,/b,302", "302"),
    ],
    ids=range(9),
)
def test_the_status_column_is_told_by_its_heading_and_its_cells(header, rows, status):
    assert made(rows, header=header).output.endswith(f"/a,/b,{status}\n")
    assert warned(rows, header=header) == {}


@pytest.mark.parametrize(
    ("rows", "first", "warning"),
    [
        ("/a,/b,301 | /b,/c,302", "/a > /b", {}),
        ("/a,/b,302 | /b,/c,301", "/a > /c > 302", {}),
        ("/a,/b,301 | /b,/c,308 | /c,/d,302", "/a > /c", {}),
        ("/a,/b,308 | /b,/c,301", "/a > /b > 308", {}),
        ("/a,/b,301 | /b,/c,301 | /c,,410", "/a >  > 410", {"to-gone": "2, 3"}),
        ("/a,/b,302 | /b,/c,301 | /c,,410", "/a > /b > 302", {"to-gone": "2, 3"}),
        ("/a,/b,301 | /b,/c,200", "/a > /b", {"stays-with-target": "3"}),
    ],
)
def test_a_chain_is_shortened_only_as_far_as_its_status_stays_true(rows, first, warning):
    assert pairs(rows, header=HEADER).split(" | ")[0] == first
    assert warned(rows, header=HEADER) == warning


def test_the_rules_end_where_the_rows_do_whatever_their_statuses():
    def end(table, at):
        while at in table:
            at = table[at]
        return at

    rng = random.Random(1)
    for _ in range(200):
        codes = rng.choices(["301", "302", "303", "307", "308", "410"], k=6)
        table = {
            f"/{n}": "" if code == "410" else f"/{rng.randint(n + 1, 7)}" for n, code in enumerate(codes)
        }
        rows = " | ".join(
            f"{old},{new},{code}" for (old, new), code in zip(table.items(), codes, strict=True)
        )
        rules = dict(line.split(",")[:2] for line in made(rows, header=HEADER).output.splitlines()[1:])
        assert [end(rules, old) for old in table] == [end(table, old) for old in table]


@pytest.mark.parametrize(
    ("rows", "code"),
    [("/a,/b,301 | /b,/a,307", "redirect-loop"), ("/a,/b,301 | /a,,410", "redirect-conflict")],
)
def test_statuses_hide_no_loop_or_conflict(rows, code):
    with pytest.raises(Refusal, match="Rows 2, 3") as refusal:
        made(rows, header=HEADER)
    assert refusal.value.code == code


def test_a_workbooks_number_is_a_status(tmp_path):
    head = "".join(map(text_cell, ("old", "new", "status")))
    row = text_cell("/a") + text_cell("/b") + "<c><v>302.0</v></c>"
    (path := tmp_path / "a.xlsx").write_bytes(with_xml(f"<row>{head}</row><row>{row}</row>"))
    assert urlchips.redirects(path, "csv").output.endswith("/a,/b,302\n")


@pytest.mark.parametrize(("status", "rules"), [(None, "/a,/b,302\n/c,,410\n"), (301, "/a,/b,301\n")])
def test_a_chosen_status_overrides_the_table_in_every_face(status, rules, tmp_path, capsys):
    (path := tmp_path / "a.csv").write_text(table := HEADER + "/a,/b,302\n/c,,410\n")
    assert urlchips.redirects(path, "csv", **({"status": status} if status else {})).output == HEADER + rules
    assert urlchips.redirects(path, "csv", status=status).output == HEADER + rules
    main(["redirects", str(path), "--for", "csv", *(["--status", str(status)] if status else [])])
    printed = capsys.readouterr()
    assert printed.out == HEADER + rules
    assert ("Rows 2, 3: The table asks for another status" in printed.err) == bool(status)
    state = after(opened("list", table), "redirects:server=csv")
    assert "selected>as in the table" in join(redirects.view(state))
    state = after(state, "redirects:status=307", f"redirects:status={status or ''}")
    assert state.tab.copy(state, "redirects") == HEADER + rules
