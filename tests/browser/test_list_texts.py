import pytest
from playwright.sync_api import expect

from tests.support.driving import Tool, link
from tests.test_faces import DOCUMENTS
from urlchips.texts.formats import FORMATS

A, CLEAN = "https://e.com/a?gclid=1", "https://e.com/a"


def pick(tool, name, data):
    tool.open(tool="list", text="").control("file").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    )


def test_a_pasted_text_goes_to_the_list_and_only_then_loads_its_bundle(page, site):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    tool = Tool(page).visit(site + link(tool="list", text=A))
    expect(tool.output).to_have_text(CLEAN)
    tool.control("tool", "encode").check()
    tool.input.fill(f"Look ({A}), please.")
    assert not [url for url in asked if "/texts." in url]
    tool.control("to-list").click()
    expect(page.locator(".texts mark")).to_have_text([A, CLEAN])
    assert tool.copied("result") == f"Look ({CLEAN}), please."
    tool.control("row").click()
    expect(tool.input).to_have_value(A)
    page.go_back()
    tool.control("as").select_option("markdown")
    page.click("a[hreflang=de]")
    page.wait_for_url("**/de/")
    expect(tool.ready().control("as")).to_have_value("markdown")


FILES = {
    "a.md": "Grüße\r\n\r\n" * 900 + "[a]({})\r\n",
    "a.html": '<a href="{}">Grüße &amp; mehr</a>',
    "a.har": '{{"url": "{}"}}',
    "a.po": 'msgid "a"\nmsgstr "{}"\n',
    "access.log": '::1 - - [x] "GET {} HTTP/1.1" 200 5\n',
}


@pytest.mark.parametrize("name", FILES)
def test_a_file_comes_back_with_only_its_links_changed(tool, name):
    pick(tool, name, FILES[name].format(A).encode("cp1252"))
    expect(tool.page.locator(".texts mark.changed")).to_have_text(CLEAN)
    with tool.page.expect_download() as download:
        tool.control("download-text").click()
    assert download.value.suggested_filename == name
    assert download.value.path().read_bytes() == FILES[name].format(CLEAN).encode("cp1252")


@pytest.mark.parametrize(
    ("transfer", "body"),
    [("quoted-printable", "https://e.com/a?gc=\nlid=3D1"), ("base64", "aHR0cHM6Ly9lLmNvbS9hP2djbGlkPTE=")],
)
def test_a_mail_gives_its_links(tool, transfer, body):
    pick(tool, "a.eml", f"Content-Transfer-Encoding: {transfer}\n\n{body}\n".encode())
    expect(tool.output).to_have_text(CLEAN)


def test_the_second_of_two_dropped_files_is_not_passed_over_in_silence(tool):
    tool.open(text="").input.evaluate("""(root) => {
        const dataTransfer = new DataTransfer();
        for (const name of ["a.md", "b.md"]) dataTransfer.items.add(new File(["[a](/b?gclid=1)"], name));
        root.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }""")
    expect(tool.output).to_have_text("[a](/b)")
    expect(tool.page.get_by_text("Only “a.md” was read")).to_be_visible()


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_and_its_parser_are_in_the_bundles(tool, kind):
    tool.open(tool="list", text=DOCUMENTS[kind].replace("{}", "https://e.com/a?gclid=1"), **{"as": kind})
    expect(tool.output).to_contain_text("https://e.com/a")
    expect(tool.output).not_to_contain_text("gclid")
