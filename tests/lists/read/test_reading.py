import io

import pytest

import urlchips
from tests.lists.read.test_sources import urls_of, zipped
from urlchips import Refusal
from urlchips.lists.pipeline import work
from urlchips.lists.read.sources import read_file, read_stream
from urlchips.lists.table import Reading
from urlchips.operations import steps

A, B, C = (f"https://e.com/{name}" for name in "abc")
URLSET = (
    '<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:x="http://www.w3.org/1999/xhtml" '
    'xmlns:i="http://www.google.com/schemas/sitemap-image/1.1"><url>{}</url></urlset>'
)


def read(content, name="a.csv", **choices):
    data = content.encode() if isinstance(content, str) else content
    if name == "-":
        return read_stream(io.BufferedReader(io.BytesIO(data)), Reading(**choices))
    return read_file(data, name, Reading(**choices))


def said(table):
    assert all(remark.explain("de") for remark in table.remarks)
    return {remark.code: remark for remark in table.remarks if remark.code != "table"}


def checked(table):
    return [(row.cells, row.result) for row in work(table, steps(["check"], {}))]


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "-"])
def test_a_plain_list_has_no_remark(name):
    table = read(f"({A})\n{B}\n", name)
    assert (urls_of(table), list(table.remarks)) == ([f"({A})", B], [])


@pytest.mark.parametrize(
    ("text", "urls"),
    [
        (f"page.url,page.title\n{A},x\n", [A]),
        (f"page.id,page.url\n1,{A}\n", [A]),
        (f"page.url\n{A}\n", [A]),
        ("User,Page\njohn.doe,/a\nanna.li,/b\n", ["/a", "/b"]),
        ("User,Site\njohn.doe,e.com\nanna.li,e.de\n", ["e.com", "e.de"]),
        (f"Property,{C}\nURL,Clicks\n{A},1\n", [A]),
        (f"Property,{C}\nZiel,Klicks\n{A},1\n", [A]),
        (f"{C},Report\nURL,Clicks\n{A},1\n", [A]),
        (f"{C} report\nName,URL\nx,{A}\n", [A]),
        (f"Report for {C}, May\nName,URL\nx,{A}\n", [A]),
        (f"Date,May\nSite,{C}\n\nURL,Clicks\n{A},1\n", [A]),
        (f"a,{A}\nb,no link\nc,{B}\n", [A, "no link", B]),
        (f"Name,Ziel\na,{A}\nb,Link\nc,{B}\n", [A, "Link", B]),
        (f"e.com\n{A}\n", ["e.com", A]),
    ],
)
def test_the_header_and_the_column_are_found(text, urls):
    assert urls_of(read(text)) == urls


def test_what_was_guessed_or_left_out_is_said():
    assert [(each.flag, each.explain()) for each in read(f"Report\nNo;URL\n1;{A}\n").remarks] == [
        ("delimiter", "Delimiter: semicolon."),
        ("header", "Header row: 2."),
        ("column", "Column: URL."),
        ("header", "The row “Report” above the header was taken for a title and not worked on."),
    ]


@pytest.mark.parametrize("name", ["a.txt", "a.csv", "-"])
@pytest.mark.parametrize(
    ("text", "choices", "urls"),
    [
        (f"{A}|1\n{B}|2\n", {"delimiter": "|"}, [A, B]),
        (f"{A}\t1\n", {"delimiter": "\\t"}, [A]),
        (f"{A},1\n{B},2\n", {"delimiter": "none"}, [f"{A},1", f"{B},2"]),
        (f"{A}\n{B}\n", {"header": "1"}, [B]),
        (f"URL\n{B}\n", {"header": "none"}, ["URL", B]),
        (f"x\ty\n{A}\t{B}\n", {"delimiter": "tab", "column": "y"}, [B]),
    ],
)
def test_choices_are_honoured(name, text, choices, urls):
    assert urls_of(read(text, name, **choices)) == urls


@pytest.mark.parametrize(
    ("choices", "cause"),
    [({"delimiter": "ab"}, "semicolon"), ({"header": "9"}, "none, 1, 2"), ({"sheet": "x"}, "single list")],
)
def test_a_bad_choice_is_refused(choices, cause):
    with pytest.raises(Refusal, match=cause):
        read(f"URL,n\n{A},1\n", **choices)


@pytest.mark.parametrize(("rest", "code"), [(",1,2.html", "links-whole"), (",1,2", "links-cut")])
def test_commas_in_a_bare_list_get_a_remark(rest, code):
    assert said(read(f"{A}{rest}\n{B}{rest}\n"))[code].flag == "delimiter"


def test_a_quote_that_swallows_rows_is_named():
    table = read(f'URL,Title\n{A},x\n{A},"Big\n{B},y\n{C},27"\n')
    assert said(table)["joined-lines"].explain().startswith("In row 3,")


@pytest.mark.parametrize("cell", ["a, b\n" * 3000, f"{B}\n{C}"], ids=["long", "links"])
def test_a_cell_of_many_lines_is_whole_and_raises_no_doubt(cell):
    table = read(f'URL,Text\n{A},"{cell}"\n{B},x\n')
    assert list(table.rows) == [[A, cell], [B, "x"]]
    assert said(table).keys() <= {"other-columns"}


def test_a_line_break_in_one_column():
    assert urls_of(read(f'URL\n"{A}\nb"\n{B}\n')) == [f"{A}\nb", B]


BROKEN = f"URL,Title\n{A}ä,x\n{B},".encode() + b"\xe4\n"


def test_one_bad_byte_is_named_as_the_cause():
    table = read(BROKEN)
    remark = said(table)["encoding-mixed"]
    assert (table.encoding, remark.is_warning) == ("windows-1252", True)
    assert "E4 in line 3" in remark.explain()


@pytest.mark.parametrize(("name", "encoding"), [("-", ""), ("a.csv", "utf-8")])
def test_a_row_with_a_bad_byte_in_any_cell_is_refused(name, encoding):
    (_, good), (row, bad) = checked(read(BROKEN, name, encoding=encoding))
    assert (good.output, row) == (f"{A}ä", [B, "\\xE4"])
    assert "“Title”" in str(bad.refusal)


def test_a_zip_names_its_other_lists_and_one_can_be_chosen():
    data = zipped({"q.csv": "Query,n\nshop.de,1\n", "d/few.txt": C, "many.txt": f"{A}\n{B}", "x.xlsx": ""})
    table = read(data)
    assert (table.source, table.sources) == ("many.txt", ["q.csv", "d/few.txt", "many.txt"])
    assert said(table)["other-members"].details == {"names": "d/few.txt"}
    assert said(table)["unread-members"].details == {"names": "x.xlsx"}
    assert urls_of(read(data, sheet="Few")) == [C]
    with pytest.raises(Refusal, match="many"):
        read(data, sheet="nope")


@pytest.mark.parametrize("name", ["s.xml", "-"])
@pytest.mark.parametrize(
    ("encoding", "word"), [("iso-8859-2", "żółć"), ("shift_jis", "日本"), ("utf-16", "ż")]
)
def test_a_sitemaps_declaration_counts_even_after_white_space(name, encoding, word):
    text = f'\n<?xml version="1.0" encoding="{encoding}"?>' + URLSET.format(f"<loc>{A}{word}</loc>")
    table = read(text.encode(encoding), name)
    assert urls_of(table) == [A + word]
    assert table.encoding.startswith(encoding)
    assert said(table)["space-before-xml"].is_warning


def test_a_sitemap_that_is_not_in_its_encoding_is_refused():
    with pytest.raises(Refusal, match="E4 in line 1"):
        read(URLSET.format(f"<loc>{A}ä</loc>").encode("cp1252"))


def test_a_sitemaps_other_links_are_columns_and_are_checked():
    entry = (
        f'<i:image><i:loc>{B} b</i:loc></i:image><lastmod>2020</lastmod><loc>{A}</loc><x:link href="{C}"/>'
    )
    table = read(URLSET.format(entry))
    assert (table.header, table.other_urls) == (
        ["loc", "lastmod", "image:loc", "xhtml:link", "hreflang"],
        [2, 3],
    )
    [(row, result)] = checked(table)
    [finding] = result.findings
    assert (row, finding.start, finding.end, finding.fix) == ([A, "2020", f"{B} b", C, ""], 0, len(A), None)
    assert finding.message.startswith(f"In image:loc “{B} b”: ")


def test_one_very_wide_row_does_not_widen_the_table():
    table = read(f"URL,n\n{A}{',x' * 50_000}\n" + f"{B},1\n" * 300)
    assert (table.width, len(next(iter(table.rows))), list(said(table))) == (2, 50_001, ["wide-row"])


def test_a_table_that_would_be_mostly_padding_is_refused():
    with pytest.raises(Refusal, match="1,001 columns"):
        list(read(f"{A}{',x' * 1000}\n" * 200 + f"{B}\n" * 50_000).rows)


@pytest.mark.parametrize("piece", ['"', '"a,', '"a\n', 'a","\n', '"a,""\n', '",\n"a'])
def test_a_file_of_unbalanced_quotes_is_read(piece):
    assert list(read(f'URL,n\n{A},"' + piece * (180_000 // len(piece))).rows)


@pytest.mark.parametrize("start", ["/", "/?", "/#"])
def test_a_long_base_is_read(start):
    base = "https://e.com" + start + "ä" * 300_000
    href = urlchips.parse("#x", base=base).browser["href"]
    assert href == "https://e.com" + ("/" if "#" in start else start + "%C3%A4" * 300_000) + "#x"
