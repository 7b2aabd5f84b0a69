import urlchips
from tests.support.workbooks import as_bytes, book_of, opened
from urlchips.lists.xlsx import fresh


def test_links_beyond_excels_limit_become_text_and_that_is_said(tmp_path, monkeypatch):
    monkeypatch.setattr(fresh, "HYPERLINKS", 2)
    links = [f"https://e.com/{number}" for number in range(4)]
    book = book_of(Links=[["URL"], *([f'=HYPERLINK("{link}","Page")'] for link in links)])
    (source := tmp_path / "a.xlsx").write_bytes(as_bytes(book))
    done = urlchips.batch(source, "clean", unique=True, output=tmp_path / "b.xlsx")
    cells = opened((tmp_path / "b.xlsx").read_bytes()).active["A"][1:]
    assert [cell.hyperlink and cell.hyperlink.target for cell in cells] == [*links[:2], None, None]
    assert [cell.value for cell in cells[2:]] == links[2:]
    [remark] = (each for each in done.remarks if each.code == "lost-links")
    assert "Excel takes 2 clickable links" in remark.explain()
