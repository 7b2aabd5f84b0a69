import pytest
from playwright.sync_api import expect

from tests.support.driving import Tool, link
from tests.test_faces import DOCUMENTS
from urlchips.texts.formats import FORMATS

A, CLEAN = "https://e.com/a?gclid=1", "https://e.com/a"


PHONE = {"width": 375, "height": 667}
LONG = f"https://www.google.com/url?q=https%3A%2F%2Fe.com%2Fa%3Fgclid%3D1&usg={'x' * 400}"
WARNED = f"https://p\u0430ypal.com/{'x' * 200}?access_token=q7Zk2Lm9Xw4R"


def pick(tool, name, data):
    tool.open(tool="clean", do="clean", text="").control("file").set_input_files(
        {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    )


@pytest.mark.parametrize("folder", ["", "de/"])
def test_on_a_phone_it_is_paste_and_copy(page, site, folder):
    page.set_viewport_size(PHONE)
    tool = Tool(page).visit(f"{site}{folder}clean/")
    for text, result in ((LONG, CLEAN), (f"Anna: {A}\n" * 30, f"Anna: {CLEAN}\n" * 30), (WARNED, WARNED)):
        page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
        tool.control("paste").click()
        expect(tool.output).to_have_text(result)
        for shown in (
            tool.control("paste"),
            page.locator("[data-role=copy]"),
            *page.locator(".warnings > *").all(),
        ):
            expect(shown).to_be_in_viewport(ratio=1)
        assert (tool.copied("result"), page.evaluate("scrollY")) == (result, 0)
    expect(page.locator(".warnings [data-finding]")).to_have_count(2)


def test_a_chip_puts_back_and_share_gets_the_result_as_text(page, site):
    page.add_init_script("navigator.share = async (data) => { window.shared = data }")
    tool = Tool(page).visit(f"{site}clean/" + link(text=f"{A}&fbclid=ü"))
    tool.chips.filter(has_text="Meta").press("Enter")
    expect(tool.output).to_have_text(f"{CLEAN}?fbclid=ü")
    tool.control("share").click()
    assert page.evaluate("shared") == {"text": f"{CLEAN}?fbclid=ü"}


def test_without_the_browsers_help_there_is_no_share_and_paste_says_what_to_do(page, site):
    page.add_init_script(
        "delete Navigator.prototype.share; navigator.clipboard.readText = () => Promise.reject()"
    )
    tool = Tool(page).visit(f"{site}clean/")
    expect(tool.control("share")).to_be_hidden()
    tool.control("paste").click()
    expect(page.get_by_role("alert").filter(has_text="Paste into the field")).to_be_visible()
    page.keyboard.insert_text(A)
    expect(tool.output).to_have_text(CLEAN)


def test_a_pasted_text_is_pointed_here_and_an_edit_of_its_link_comes_back(page, site):
    tool = Tool(page).visit(site)
    tool.input.fill(f"Look ({A}), please.")
    tool.control("move:clean").click()
    expect(tool.output).to_have_text(f"Look ({CLEAN}), please.")
    page.click("details.links summary")
    tool.control("open-link").click()
    expect(tool.input).to_have_value(CLEAN)
    tool.input.fill(f"{CLEAN}b")
    page.go_back()
    expect(tool.output).to_have_text(f"Look ({CLEAN}b), please.")


def test_a_paste_over_the_whole_text_drops_the_choices_and_one_into_it_does_not(page, site):
    tool = Tool(page).visit(f"{site}clean/")
    text = f"See {A} now"
    page.evaluate("(text) => navigator.clipboard.writeText(text)", text)
    tool.control("paste").click()
    for paste_over in (tool.control("paste").click, lambda: tool.input.press("Control+a+v")):
        expect(tool.output).to_have_text(f"See {CLEAN} now")
        tool.chips.click()
        expect(tool.output).to_have_text(text)
        tool.input.press("End")
        tool.input.press("Control+v")
        expect(tool.output).to_have_text(text * 2)
        paste_over()
    expect(tool.output).to_have_text(f"See {CLEAN} now")


SHARING = """<meta charset=utf-8><form method=post enctype=multipart/form-data action="{}">
<input name=title><textarea name=text></textarea><input name=url>
<input type=file name=file><button>Go</button>"""


@pytest.mark.parametrize(
    ("folder", "fields", "result"),
    [
        ("", {"title": "Tea", "text": f"Grüße\n{A}"}, f"Grüße\n{CLEAN}"),
        ("de/", {"text": f"See {A} now", "url": A}, f"See {CLEAN} now"),
        ("", {"text": "See", "url": A}, f"See\n{CLEAN}"),
        (
            "",
            {"file": {"name": "a.log", "mimeType": "text/plain", "buffer": b"token=abc123"}},
            "token=REDACTED",
        ),
    ],
)
def test_what_is_shared_reaches_clean_and_no_server(page, serve, folder, fields, result):
    """A share sheet sends what this form does."""
    server = serve()
    site = server.with_site()
    Tool(page).visit(site)
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")
    target = page.request.get(f"{site}{folder}manifest.webmanifest").json()["share_target"]
    (server.folder / "sheet.html").write_text(SHARING.format(site + folder + target["action"]))
    page.goto(f"{server.origin}/sheet.html")
    for name, value in fields.items():
        field = page.locator(f"[name={name}]")
        field.set_input_files(value) if name == "file" else field.fill(value)
    server.stop()
    page.click("button")
    expect(Tool(page).ready().output).to_have_text(result)
    assert (target["method"], page.url) == ("POST", f"{site}{folder}clean/")
    assert not [name for name in page.evaluate("caches.keys()") if "shared" in name]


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
    expect(tool.page.locator(".result:visible mark.changed")).to_have_text(CLEAN)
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
        for (const name of ["a.md", "b.md"]) dataTransfer.items.add(new File(["[a](/b%2520c)"], name));
        root.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
    }""")
    expect(tool.output).to_have_text("[a](/b%20c)")
    expect(tool.page.get_by_text("Only “a.md” was read")).to_be_visible()


@pytest.mark.parametrize("kind", FORMATS)
def test_each_format_and_its_parser_are_in_the_bundles(tool, kind):
    tool.open(tool="list", text=DOCUMENTS[kind].replace("{}", "https://e.com/a?gclid=1"), **{"as": kind})
    expect(tool.output).to_contain_text("https://e.com/a")
    expect(tool.output).not_to_contain_text("gclid")
