import gzip
import io
import zipfile
from datetime import datetime

import openpyxl
import pytest
from playwright.sync_api import expect

from tests.support.driving import Tool
from tests.support.workbooks import packed, parts

EXPORT = "Titel;Adresse\r\n=1+1;https://e.com/größe?utm_source=a\r\nB;https://e.com/a%2520b\r\n"
TYPES = "[Content_Types].xml"
_DROP = """(root, [name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    root.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


def pick(tool, name, data):
    tool.open(tool="list", text="").control("file").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    )


def downloaded(tool, kind):
    with tool.page.expect_download() as download:
        tool.control("download", kind).click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def test_a_dropped_file_comes_back_with_results(tool):
    tool.open(text="").input.evaluate(_DROP, ["crawl.csv", list(EXPORT.encode("cp1252"))])
    expect(tool.page.locator(".totals")).to_contain_text("2changed")
    assert downloaded(tool, "csv") == (
        "crawl-urlchips.csv",
        "\ufeffTitel;Adresse;result;findings\r\n"
        "'=1+1;https://e.com/größe?utm_source=a;https://e.com/größe;tracker\r\n"
        "B;https://e.com/a%2520b;https://e.com/a%20b;double-encoded\r\n".encode(),
    )
    sheet = openpyxl.load_workbook(io.BytesIO(downloaded(tool, "xlsx")[1])).active
    assert sheet["C2"].value == "https://e.com/größe"
    assert tool.copied("result") == "https://e.com/größe\nhttps://e.com/a%20b"


def workbook():
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.active.append([datetime(2026, 1, 2), "https://e.com/ü?gclid=1", 1.5])
    book.save(out)
    return out.getvalue()


def archive():
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("Seiten.csv", "Seite,CTR\nhttps://e.com/ü?gclid=1,3%\n")
    return out.getvalue()


FILES = {
    "a.xlsx": workbook(),
    "a.zip": archive(),
    "a.xml.gz": gzip.compress("<urlset><url><loc>https://e.com/ü?gclid=1</loc></url></urlset>".encode()),
    "a.txt": "https://e.com/ü?gclid=1".encode("utf-16"),
}


@pytest.mark.parametrize("name", FILES)
def test_each_kind_of_file_reads_in_the_page(tool, name):
    pick(tool, name, FILES[name])
    expect(tool.output).to_have_text("https://e.com/ü")


def test_only_a_new_workbook_fetches_openpyxl(browser, site):
    with browser.new_context(service_workers="block") as context:
        asked = []
        context.on("request", lambda request: asked.append(request.url.rpartition("/")[2].partition(".")[0]))
        tool = Tool(context.new_page()).visit(site)
        pick(tool, "a.txt", FILES["a.txt"])
        expect(tool.output).to_have_text("https://e.com/ü")
        assert "archives" not in asked
        pick(tool, "a.xlsx", FILES["a.xlsx"])
        sheet = openpyxl.load_workbook(io.BytesIO(downloaded(tool, "xlsx")[1])).active
        assert [cell.value for cell in sheet[1]][::3] == [datetime(2026, 1, 2), "https://e.com/ü"]
        assert "openpyxl" not in asked
        # One with macros can't go back into its own file, whatever its name says.
        members = parts(FILES["a.xlsx"])
        members[TYPES] = members[TYPES].replace(b"spreadsheetml.sheet.main", b"sheet.macroEnabled.main")
        pick(tool, "b.xlsx", packed(members))
        sheet = openpyxl.load_workbook(io.BytesIO(downloaded(tool, "xlsx")[1])).active
        assert (sheet.title, sheet.cell(sheet.max_row, 1).value) == ("urlchips", datetime(2026, 1, 2))
        assert "openpyxl" in asked
        assert "rest" not in asked


def test_a_file_that_is_no_list_is_explained(tool):
    pick(tool, "<img src=x onerror=alert(1)>.csv", b"%PDF-1.7")
    expect(tool.page.locator(".trouble")).to_contain_text("This is a PDF")
    expect(tool.page.locator(".source .badge")).to_have_text("<img src=x onerror=alert(1)>.csv")


def test_the_column_and_the_encoding_can_be_changed(tool):
    pick(tool, "a.csv", "From,To\nhttps://a.example/,https://b.example/да\n".encode("koi8-r"))
    expect(tool.control("column")).to_have_value("1")
    tool.control("column").select_option(label="To")
    tool.control("file-encoding").select_option("koi8-r")
    expect(tool.output).to_have_text("https://b.example/да")


def test_a_bar_filters_and_going_back_from_a_row_loses_nothing(tool):
    lines = "\n".join(f"https://e.com/{n}" + "?gclid=1" * (n % 2) for n in range(120))
    tool.open(tool="list", text=lines).control("filter", "tracker").click()
    tool.control("list-page", "1").click()
    tool.control("row").click()
    expect(tool.input).to_have_value("https://e.com/51?gclid=1")
    tool.page.go_back()
    expect(tool.page.locator(".pager")).to_contain_text("26–50 of 60")
    expect(tool.input).to_have_value(lines)
    expect(tool.control("row", "51")).to_be_focused()


def test_the_single_tools_options_apply(tool):
    tool.open(tool="list", text="a b\nü").control("job", "encode").check()
    tool.control("mode", "form").check()
    expect(tool.output).to_have_text("a+b\n%C3%BC")


def test_long_work_shows_progress_and_can_be_cancelled(tool):
    pick(tool, "big.txt", b"https://e.com/a%20b?gclid=1\n" * 200_000)
    expect(tool.page.locator(".progress")).to_contain_text("rows so far")
    tool.control("cancel").click()
    expect(tool.page.locator(".progress")).to_contain_text("Cancelled")


def test_a_file_outlasts_a_stray_key_clear_and_a_language_switch(tool):
    pick(tool, "a.csv", b"From,To\nhttps://a.example/,https://b.example/?gclid=1\n")
    tool.control("column").select_option(label="To")
    tool.input.press("x")
    expect(tool.output).to_have_text("https://b.example/")
    tool.control("clear").click()
    expect(tool.output).to_be_empty()
    tool.control("undo").click()
    expect(tool.output).to_have_text("https://b.example/")
    tool.page.click("a[hreflang=de]")
    tool.page.wait_for_url("**/de/list/")
    expect(tool.ready().output).to_have_text("https://b.example/")
    tool.page.click("a[hreflang=en]")
    expect(tool.page.locator(".totals")).to_contain_text("changed")


def test_the_page_asks_before_it_loses_a_large_file(tool):
    pick(tool, "big.txt", b"https://e.com/" + b"a" * 3_100_000)
    expect(tool.page.locator(".totals")).to_be_visible()
    tool.page.locator("button[data-reload]").dispatch_event("click")
    expect(tool.page.locator(".start [role=alert]")).not_to_be_empty()
    expect(tool.page.locator(".source .badge")).to_have_text("big.txt")


def test_undo_after_a_drop_brings_the_old_lines_and_their_results(tool):
    tool.open(tool="list", text="https://old.example/?gclid=1")
    tool.page.locator("footer").evaluate(_DROP, ["a.txt", list(b"https://new.example/")])
    expect(tool.output).to_have_text("https://new.example/")
    tool.control("undo").click()
    expect(tool.output).to_have_text("https://old.example/")
    expect(tool.input).to_have_value("https://old.example/?gclid=1")


def test_a_file_dropped_while_python_starts_is_taken(page, site):
    held = []
    page.route("**/*.wasm", lambda route: held.append(route))
    page.goto(site, wait_until="commit")
    page.locator(".start[data-state=loading]").wait_for(state="attached")
    page.wait_for_function(
        "() => performance.getEntriesByType('resource').some((r) => r.name.includes('runtime.'))"
    )
    page.locator("h1").evaluate(_DROP, ["a.txt", list(b"https://e.com/?gclid=1")])
    page.unroute("**/*.wasm")
    expect(Tool(page).output).to_have_text("https://e.com/")


def test_a_search_an_offered_fix_and_a_download_of_those_rows(tool):
    tool.open(
        tool="list",
        text="https://e.com/M%FCnchen\nhttps://e.com/K%F6ln\nhttps://e.com/gr%C3%BCn?utm_source=a",
    )
    tool.control("campaigns").check()
    tool.control("filter", "invalid-bytes").click()
    tool.control("offer:invalid-bytes").check()
    tool.control("search").fill("köln")
    expect(tool.output).to_have_text(
        "https://e.com/M%C3%BCnchen https://e.com/K%C3%B6ln https://e.com/gr%C3%BCn?utm_source=a"
    )
    assert downloaded(tool, "csv:these")[1].decode("utf-8-sig").splitlines()[1:] == [
        "https://e.com/K%F6ln,https://e.com/K%C3%B6ln,invalid-bytes"
    ]


def test_a_paste_past_the_limit_is_refused_before_it_is_laid_out(tool):
    paste = """(field) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData("text/plain", "a".repeat(5_000_001));
        const options = { clipboardData, bubbles: true, cancelable: true };
        return field.dispatchEvent(new ClipboardEvent("paste", options));
    }"""
    assert tool.open(tool="encode", text="kept").input.evaluate(paste) is False
    expect(tool.page.locator(".trouble")).to_contain_text("5,000,000")
    expect(tool.input).to_have_value("kept")


@pytest.mark.parametrize("control", ["loose:slash", "against"])
def test_another_question_leaves_the_page_and_its_folds_as_they_are(tool, control):
    rows = "".join(f"https://e.com/{n}?p={n},https://e.com/{n}/\n" for n in range(4000))
    tool.open(tool="list", text=f"Address,Canonical\n{rows}").page.locator(".whole").wait_for()
    tool.page.locator(".whole details").evaluate_all("all => all.forEach(fold => fold.open = true)")
    chosen = tool.control(control)
    chosen.scroll_into_view_if_needed()
    before = chosen.bounding_box()["y"]
    chosen.select_option("1") if control == "against" else chosen.check()
    tool.page.locator("[aria-busy]").wait_for(state="detached")
    assert chosen.bounding_box()["y"] == pytest.approx(before, abs=2)
    expect(tool.page.locator(".whole details:not([open])")).to_have_count(0)
