"""Each job has its page, and the address follows the tabs and the language without a reload."""

import pytest
from playwright.sync_api import expect

from tests.support.driving import Tool, link
from urlchips.site import hosting

AROUND = """() => {
    const links = "[hreflang], [rel=canonical], [rel=manifest], [rel=icon], a[href]";
    const parts = [...document.querySelectorAll(`${links}, meta[name=description], h1, .guide`)]
        .filter((each) => !each.closest("[data-tool], .start"))
        .map((each) => each.href ?? each.content ?? each.textContent);
    return [document.title, document.documentElement.lang, ...parts];
}"""


def test_a_switch_gives_the_page_that_a_visit_does_and_back_loses_nothing(page, serve):
    server = serve()
    hosting.write_site(server.folder / "u", "https://e.com/u/")
    site = f"{server.origin}/u/"
    tool = Tool(page).visit(site + "decode/" + link(text="old"))
    tool.input.fill("https://e.com/a%20b")
    page.evaluate("window.isSamePage = true")
    tool.control("tool", "parse").check()
    page.wait_for_url(site + "inspect/")
    page.click("a[hreflang=de]")
    page.click("footer [data-page=clean]")
    page.wait_for_url(site + "de/clean/")
    assert page.evaluate(AROUND) == Tool(page.context.new_page()).visit(page.url).page.evaluate(AROUND)
    for path, name in (("de/inspect/", "parse"), ("inspect/", "parse"), ("decode/", "decode")):
        page.go_back()
        expect(tool.control("tool", name)).to_be_checked()
        expect(tool.input).to_have_value("https://e.com/a%20b")
        assert page.url == site + path
    assert page.evaluate("window.isSamePage")
    expect(tool.control("clear")).to_have_text("Clear")


def test_a_links_tool_wins_over_the_pages_own(page, site):
    tool = Tool(page).visit(site + "clean/" + link(tool="decode", text="a%20b"))
    expect(tool.output).to_have_text("a b")
    expect(page.locator("h1")).to_have_text("URL decode")
    page.evaluate("location.hash = '#text=%2541'")
    expect(tool.output).to_have_text("A")


@pytest.mark.parametrize("folder", ["", "de/"])
def test_on_a_phone_each_label_is_whole_and_pointers_are_above_the_fold(page, site, folder):
    tool = Tool(page).visit(site + folder)
    is_whole = """(label) => {
        const range = new Range();
        range.selectNode(label.lastChild);
        const [text, ...more] = range.getClientRects(), box = label.getBoundingClientRect();
        return !more.length && text.left >= box.left && text.right <= Math.min(box.right, innerWidth);
    }"""
    for width in (320, 360, 640, 720, 375):
        page.set_viewport_size({"width": width, "height": 667})
        assert [label.evaluate(is_whole) for label in page.locator(".tabs .radio").all()] == [True] * 6
    tool.input.fill(f"https://e.com/a%20b?gclid=1&x={'y' * 500}")
    for shown in (tool.control("move:clean"), tool.alert("already-encoded").locator(".fix")):
        expect(shown).to_be_in_viewport(ratio=1)
    tool.open(tool="parse", text=f"https://www.google.com/url?q=https://e.com/&usg={'y' * 500}")
    page.evaluate("scrollTo(0, 0)")
    expect(page.locator("[data-role=copy]")).to_be_in_viewport(ratio=1)


def test_back_after_an_example_in_the_guide_brings_the_users_text(page, site):
    tool = Tool(page).visit(site + "decode/")
    tool.input.fill("my%20own")
    page.locator(".guide a[href^='#tool=parse']").first.click()
    page.wait_for_url(site + "inspect/")
    page.go_back()
    expect(tool.output).to_have_text("my own")
