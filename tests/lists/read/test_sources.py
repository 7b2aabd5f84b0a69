import gzip
import io
import zipfile

import openpyxl
import pytest

from urlchips import Refusal, limits
from urlchips.lists.read.sources import read_file, read_stream
from urlchips.lists.table import Reading

URLS = ["https://e.com/größe?id=1", "https://e.com/a,1,2.html"]
A, B = URLS
SITEMAP = (
    '<?xml version="1.0"?><urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">'
    f"<url><loc>{A}</loc></url><url><loc>\n {B}\n</loc></url></urlset>"
)
SHAPES = {
    "plain.txt": f"{A}\n\n{B}",
    "headed.txt": f"URL\n{A}\n{B}\n",
    "tabs.txt": f"1\t{A}\n2\t{B}\n",
    "one-column.csv": f"{A}\n{B}\n",
    "crawler.csv": f'"Internal - All"\n"Adresse","Titel"\n"{A}","two\nlines"\n"{B}","x"\n',
    "excel.csv": f"sep=;\nName;Ziel\na;{A}\n;\nb;{B}\n",
    "no-header.csv": f"a;{A};3,5\nb;{B};4\n",
    "backlinks.csv": f"Title\tFrom\tTo\nx\t{A}\thttps://z.example\ny\t{B}\thttps://z.example\n",
}


def urls_of(table):
    return [row[table.column] for row in table.rows if any(row)]


def zipped(members):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return out.getvalue()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"], ids=repr)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", SHAPES)
def test_a_file_as_people_save_it(name, encoding, ending):
    assert urls_of(read_file(SHAPES[name].replace("\n", ending).encode(encoding), name)) == URLS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("name", ["plain.txt", "excel.csv", "backlinks.csv"])
def test_a_stream_reads_like_a_file(name, encoding):
    assert urls_of(read_stream(io.BufferedReader(io.BytesIO(SHAPES[name].encode(encoding))))) == URLS


def test_sitemaps_plain_and_gzipped():
    assert urls_of(read_file(SITEMAP.encode(), "sitemap.xml")) == URLS
    assert urls_of(read_file(gzip.compress(SITEMAP.encode()), "sitemap.xml.gz")) == URLS


def test_search_consoles_zip():
    members = {"Queries.csv": "Query,Clicks\nshop.de,3\n", "Pages.csv": f'Page,CTR\n{A},3%\n"{B}",4%\n'}
    table = read_file(zipped(members), "export.zip")
    assert (table.source, urls_of(table)) == ("Pages.csv", URLS)


def test_a_workbook():
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes"])
    sheet = book.create_sheet("Links")
    for row in (["No.", "Link"], [1, A], [], [2, B]):
        sheet.append(row)
    book.save(out)
    assert urls_of(read_file(out.getvalue(), "a.xlsx")) == URLS


def test_the_encoding_can_be_named():
    assert urls_of(read_file("https://e.com/да".encode("koi8-r"), "a.txt", Reading("", "koi8-r"))) == [
        "https://e.com/да"
    ]


def test_a_column_is_chosen_by_name_or_number_and_an_unknown_one_lists_the_names():
    table = read_file(SHAPES["backlinks.csv"].encode(), "a.csv")
    assert table.with_column("to").column == table.with_column("3").column == 2
    with pytest.raises(Refusal, match="Title, From, To"):
        table.with_column("URL")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n", "image"),
        (b"\xd0\xcf\x11\xe0", r"\.xls"),
        (b"<!doctype html><html>", "web page"),
        (b'[{"url": "x"}]', "JSON"),
        (b"\0\1\2\3\xff\0\0\5\6", "binary"),
        (b"<urlset>\n<url><loc>a&b</loc>", "line 2"),
        (b'<!DOCTYPE x [<!ENTITY a "b">]><urlset/>', "entities"),
        (b"<sitemapindex><sitemap><loc>https://e.com/1.xml</loc></sitemap></sitemapindex>", "sitemap index"),
        (gzip.compress(b"https://e.com")[:-9], "damaged"),
        (zipped({"a.png": "x"}), "a.png"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_list_gets_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_file(data, "file.csv")


@pytest.mark.parametrize("pack", [bytes, gzip.compress, lambda data: zipped({"a.txt": data})])
def test_the_limit_counts_unpacked_bytes(pack, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 2_000_000)
    with pytest.raises(Refusal, match="2 MB"):
        read_file(pack(b"a" * 2_000_001), "a")


@pytest.mark.parametrize("link", ["https://e.com/?ids=1,2&page=3", "https://e.com/a;jsessionid=1"])
def test_a_csv_of_bare_links_is_not_cut_inside_their_parameters(link):
    assert urls_of(read_file(f"{link}\n{link}4\n".encode(), "a.csv")) == [link, f"{link}4"]
