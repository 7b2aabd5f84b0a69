import pytest
from openpyxl import Workbook

import urlchips
from tests.redirect_rules.tables import made, pairs, warned


@pytest.mark.parametrize(
    ("row", "kind"),
    [
        ("/kÃ¼chen > /kitchens", "old-damaged"),
        ("/kitchens > /k%C3%83%C2%BCchen", "new-damaged"),
        ("/c?x=1&amp;y=2 > /d", "old-damaged"),
        ("/c > /d?x=1&amp;y=2", "new-damaged"),
        ("/c\u200bd > /e", "old-damaged"),
        ("/c (old shop) > /d", "old-damaged"),
        ("/c > /d (ask Kim first)", "new-damaged"),
        ("/c > /d TODO", "new-damaged"),
        ("/c > /d?x=1?y=2", "new-damaged"),
        ("/farben > /farben/rot,blau", "extra"),
        ("/c > /d/$1", "literal"),
        ("/docs/function* > /d", "literal"),
        ("/CSS/:hover > /Web/CSS/:hover", "literal"),
    ],
)
def test_a_doubtful_row_is_written_and_named(row, kind):
    rows = f"/a > /b | {row} | /y > /z"
    assert warned(rows) == {kind: "3"}
    assert len(pairs(rows).split(" | ")) == 3


@pytest.mark.parametrize(
    "row",
    [
        "/blog/{slug}/ > /news/{slug}/", "/c > /d/{{id}}", "/:lang/c > /:lang/d", "/:region/c > /d",
        "/blog/:slug > /d", "/c/:postId > /d", "/c/:rest* > /d", "/blog/* > /d", "/c > /d/:splat",
        "/c-* > /d/$1", "/c/(.*) > /d/$1", "^/c$ > /d", "/c/([0-9]+) > /d", r"/c/\d+ > /d", "/c/.* > /d",
        "/(de|en)/c > /d", "/c/?$ > /d", "https://*.e.com/c > /d", "/c/[slug] > /d", "/c?id=:id > /d",
    ],
)  # fmt: skip
def test_a_pattern_is_left_out_and_named(row):
    rows = f"/a > /b | {row}"
    assert (pairs(rows), warned(rows)) == ("/a > /b", {"pattern": "3"})


@pytest.mark.parametrize("row", ["https://https://e.com/c > /d", "/c > http://https://e.com/d"])
def test_a_doubled_scheme_is_left_out_and_counts_as_no_host(row):
    rows = f"https://e.com/a > /b | {row}"
    assert (pairs(rows), warned(rows)) == ("https://e.com/a > /b", {"unusable": "3"})
    assert "$host" not in made(rows, "nginx").output


@pytest.mark.parametrize(
    "rows",
    [
        "/wiki/Talk:Foo > /wiki/Special:Search", "/wiki/Foo_(bar) > /wiki/C++", "/CSS/::before > /at/10:30",
        "/under-$100 > /deals/$5.99", "/search?q=* > /search/all?q=*:*", "/a.nsf/news**2009** > /b",
        "/api/$metadata > /b?$top=1", "/a?f[size]=1 > /b?f[]=1", "/über uns > /Price list.pdf",
        "/k%FCchen > /küchen", "/a%2520b > /b", "/a?x=1?y=2 > /b?utm_source=a", "/%7Bslug%7D > /b",
        "/a > https://web.archive.org/web/2020/https://e.com/a", "/a > https://e.sharepoint.com/:w:/s/b",
        '/a > "/rot,blau"', "/a > /b,",
        # garbled on purpose
        "/kÃ¼chen > /küchen", "/kÃ¼chen > /kitchens | /küchen > /kitchens",
        "/a?x&amp;y=1 > /b | /a?x&y=1 > /b",
    ],
)  # fmt: skip
def test_a_healthy_row_is_written_without_a_warning(rows):
    assert warned(rows) == {}
    assert pairs(rows).count(" | ") == rows.count(" | ")
    assert pairs(rows)


def test_a_remark_names_all_its_rows_and_explains_the_first():
    [warning] = (each for each in made("/kÃ¼chen > /a | /b > /c | /mÃ¶bel > /d").remarks if each.is_warning)
    assert warning.explain().startswith("Rows 2, 4: Check the old address, such as “/kÃ¼chen”")
    assert "meant to be “ü”" in warning.explain()


def test_a_cell_is_beyond_the_table_without_a_heading_or_where_other_rows_have_none():
    assert warned("/a,/b, | /c,/rot,blau", header="old,new,\n") == {"extra": "3"}
    assert warned("/a,/b | /c,/d | /e,/f | /g,/h | /i,/rot,blau", header="") == {"extra": "5"}
    assert warned("/a,/b, | /c,/d,blau", header="old,new,note\n") == {}


@pytest.mark.parametrize(
    ("row", "kind"),
    [
        ("/k\ufffdche > /d", "lost-letter"),
        ("/c > https://e.com/https://e.com/d", "inner-address"),
        ("/c > /www.e.com/d", "inner-address"),
        *((f"{old} > /d", "literal") for old in ("/c/?", "/c-.+", "/c/...", "/c/…")),
        ("//de/c > /d", "slashes"),
        ("/c > //de/d", "slashes"),
    ],
)
def test_a_garbled_address_is_named(row, kind):
    assert warned(f"/a > /b | {row}") == {kind: "3"}


@pytest.mark.parametrize(
    ("heading", "cells", "rules", "warnings"),
    [
        ("regex", ("0", "1"), "/a > /b", {"pattern": "3"}),
        ("enabled", ("yes", "no"), "/a > /b", {"off": "3"}),
        ("status", ("active", "disabled"), "/a > /b", {"off": "3"}),
        ("permanent", ("true", "false"), "/a > /b | /c > /d > 302", {}),
        ("301 or 302", ("301", "302"), "/a > /b | /c > /d > 302", {}),
        ("Aktion", ("prüfen", "302"), "/a > /b | /c > /d > 302", {"odd-status": "2"}),
        ("Status", ("301", "bleibt"), "/a > /b", {"stays-with-target": "3"}),
        ("Action", ("Redirect", "Keep"), "/a > /b", {"stays-with-target": "3"}),
        ("source_host", ("e.com", "e.de"), "/a > /b | /c > /d", {"host-column": None}),
        ("Domain", ("*", ""), "/a > /b | /c > /d", {}),
        ("Hits", ("302", "410"), "/a > /b | /c > /d", {}),
        ("New URL (final)", ("/x", "/y"), "/a > /b | /c > /d", {"rival": None}),
    ],
)
def test_a_third_column_counts_or_is_named(heading, cells, rules, warnings):
    rows, header = "/a > /b > {} | /c > /d > {}".format(*cells), f"old,new,{heading}\n"
    assert (pairs(rows, header=header), warned(rows, header=header)) == (rules, warnings)


def test_a_hyperlink_that_is_not_what_its_cell_shows_is_named(tmp_path):
    sheet = (book := Workbook()).active
    sheet.append(["old", "new"])
    for row, shown in enumerate(["https://e.com/b", "/b", "Our page", "https://e.com/edited"], 2):
        sheet.append([f"/a{row}", shown])
        sheet.cell(row, 2).hyperlink = "https://e.com/b"
    book.save(path := tmp_path / "a.xlsx")
    warnings = [each for each in urlchips.redirects(path, "csv").remarks if each.is_warning]
    assert [(each.code, each.details["rows"]) for each in warnings] == [("redirect-hyperlink", "5")]
