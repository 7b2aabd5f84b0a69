import pytest
from playwright.sync_api import expect

from tests.support.driving import Tool


@pytest.fixture
def server(serve):
    server = serve()
    server.site = server.with_site()
    return server


def held(page, server, fragment=""):
    server.gate.clear()
    page.goto(server.site + fragment, wait_until="commit")
    page.locator(".start[data-state=loading]").wait_for(state="attached")
    return Tool(page)


def test_the_first_paint_has_the_example_and_nothing_moves_when_python_takes_over(page, server):
    tool = held(page, server)
    boxes = "all => all.map(element => JSON.stringify(element.getBoundingClientRect()))"
    before = page.locator("[data-tool] *, .guide").evaluate_all(boxes)
    assert tool.chips.count() > 10
    page.wait_for_function("() => document.querySelector('.start progress').value > 0")
    server.gate.set()
    tool.ready()
    assert page.locator("[data-tool] *, .guide").evaluate_all(boxes) == before


def test_what_was_typed_and_chosen_meanwhile_is_answered(page, server):
    tool = held(page, server)
    tool.control("tool", "decode").check()
    tool.control("mode", "form").check()
    tool.input.fill("a+%C3%BC")
    page.keyboard.press("Home")
    server.gate.set()
    expect(tool.ready().output).to_have_text("a ü")
    page.keyboard.type("x")
    expect(tool.output).to_have_text("xa ü")


def test_typing_survives_the_wait_for_a_part_that_loads_on_first_use(page, server):
    tool = held(page, server, "#tool=parse&text=https://e.com/")
    expect(tool.input).to_have_value("https://e.com/")
    tool.input.fill("https://münchen.de/?gclid=1")
    server.gate.set()
    expect(tool.alert("tracker")).to_be_visible()
    expect(tool.input).to_have_value("https://münchen.de/?gclid=1")


def test_the_guide_and_the_example_read_without_javascript(browser, site):
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto(site + "de/")
        expect(page.get_by_role("heading", name="Warum werden URLs kodiert?")).to_be_visible()
        expect(Tool(page).chips.first).to_be_visible()
        expect(page.locator(".start")).to_be_hidden()


@pytest.mark.parametrize("name", ["python.", "stdlib.", "app.", "pyodide.", "pyscript.", "runtime."])
def test_a_missing_file_is_named_and_a_retry_keeps_the_input(page, server, name):
    server.missing.add(f"assets/{name}")
    page.goto(server.site)
    expect(page.locator("[data-state=file] [role=alert]")).to_contain_text("a file is missing")
    tool = Tool(page)
    tool.input.fill("a b")
    server.missing.clear()
    page.get_by_role("link", name="Try again").click()
    expect(tool.ready().output).to_have_text("a%20b")
    page.context.faults.clear()  # Pyodide's loader throws as it gives up.


@pytest.mark.parametrize(
    ("sabotage", "said"),
    [
        ("delete globalThis.WebAssembly", "WebAssembly is switched off"),
        ("indexedDB.open = () => { throw new DOMException('', 'SecurityError') }", "blocks storage"),
    ],
)
def test_a_browser_that_lacks_something_is_told_what(page, site, sabotage, said):
    page.add_init_script(sabotage)
    page.goto(site)
    expect(page.get_by_role("alert")).to_contain_text(said)
    expect(page.get_by_role("link", name="Try again")).to_be_visible()


def test_a_part_that_fails_to_load_is_tried_again(browser, server):
    with browser.new_context(service_workers="block") as context:
        tool = Tool(context.new_page()).visit(server.site)
        assert not any(
            name in path for path in server.requests for name in ("/url.", "/lists.", "/charsets.")
        )
        server.missing.add("assets/url.")
        tool.control("tool", "parse").check()
        expect(tool.page.locator(".trouble")).to_contain_text("couldn't be downloaded")
        server.missing.clear()
        tool.input.fill("https://e.com/?a=1")
        expect(tool.rows).to_have_count(1)
