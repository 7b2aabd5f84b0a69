"""The next step is clear, and no step loses anything."""

import pytest
from playwright.sync_api import expect

from tests.support.driving import Tool, link

WRAPPED = "https://www.google.com/url?q=https%3A%2F%2Fe.com%2Fa%252520b%3Fgclid%3D1&amp;sa=D"


def test_one_button_unwraps_and_repairs_and_tracking_is_a_choice(tool):
    card = tool.open(tool="parse", text=WRAPPED).page.locator(".working")
    expect(card.locator(".result")).to_have_text("https://e.com/a%20b?gclid=1")
    expect(tool.page.locator("button.primary")).to_have_count(1)
    tool.control("cleans").check()
    assert tool.copied("working") == "https://e.com/a%20b"
    tool.control("repair").dblclick()
    expect(tool.input).to_have_value("https://e.com/a%20b")


def test_a_double_click_deletes_one_parameter(tool):
    tool.open(tool="parse", text="https://e.com/?a=1&b=2&c=3").control("delete", "q0").dblclick()
    expect(tool.output).to_have_text("https://e.com/?b=2&c=3")


def test_undo_after_two_pastes_and_redo(tool):
    tool.open(tool="parse", text="").input.fill("https://a.example/one")
    tool.input.fill("https://b.example/two")
    tool.control("undo").click()
    expect(tool.input).to_have_value("https://a.example/one")
    tool.page.keyboard.press("Control+z")
    expect(tool.input).to_have_value("")
    tool.page.keyboard.press("Control+Shift+Z")
    tool.control("redo").click()
    expect(tool.input).to_have_value("https://b.example/two")


def test_undo_outlasts_a_language_switch(page, site):
    Tool(page).visit(site + link(text="mine")).control("example", "emoji").click()
    page.click("a[hreflang=de]")
    page.wait_for_url("**/de/")
    Tool(page).ready().control("undo").click()
    expect(Tool(page).input).to_have_value("mine")


def test_back_after_an_example_returns_to_its_paragraph(page, site):
    Tool(page).visit(site)
    example = page.locator(".guide a[href^='#tool']").last
    example.click()
    expect(example).not_to_be_in_viewport()
    page.go_back()
    expect(example).to_be_in_viewport()


def test_a_nested_editor_stays_open_while_its_scheme_is_retyped(tool):
    tool.open(tool="parse", text="https://e.com/?u=https%3A%2F%2Fb.example%2F").control("open").click()
    tool.page.click(".nested .all-parts summary")
    tool.control("typed:q0:scheme").fill("")
    tool.page.keyboard.type("ftp")
    expect(tool.output).to_have_text("https://e.com/?u=ftp%3A%2F%2Fb.example%2F")


@pytest.mark.parametrize("text", ["https://e.com/", "https://e.com/?a=1"])
def test_typing_and_erasing_leaves_nothing_behind(tool, text):
    tool.open(tool="parse", text=text).control("add").click()
    for key in ("x", "Tab", "1", "Backspace", "Shift+Tab", "Backspace"):
        tool.page.keyboard.press(key)
    expect(tool.input).to_have_value(text)


def test_copying_from_a_cell_copies_the_character(tool):
    tool.open(tool="parse", text="https://e.com/?a=x%0Ay").control("value:q0").select_text()
    tool.page.keyboard.press("Control+c")
    assert tool.page.evaluate("navigator.clipboard.readText()") == "x\ny"


def test_one_row_does_not_delete_a_saved_rule(page, site):
    stored = '{"version": 1, "keep": ["utm_*"], "remove": []}'
    page.add_init_script(f"localStorage.setItem('urlchips.settings', '{stored}')")
    tool = Tool(page).visit(site + link(tool="parse", text="https://e.com/?utm_source=a&utm_medium=b"))
    tool.control("release", "utm_source").click()
    tool.fix("tracker")
    expect(tool.output).to_have_text("https://e.com/?utm_medium=b")
    assert "utm_*" in page.evaluate("localStorage.getItem('urlchips.settings')")


def test_a_masked_password_shows_nowhere_else(tool):
    tool.open(tool="parse", text="postgres://app:hunter#2@db/a")
    expect(tool.page.locator(".working")).not_to_contain_text("hunter")
    tool.control("repair").click()
    expect(tool.page.locator(".fixed")).not_to_contain_text("hunter")
    tool.open(tool="compare", text="https://a:hunter2@e.com/", other="https%3A%2F%2Fa%3Ahunter2%40e.com%2F")
    expect(tool.page.locator(".differences")).not_to_contain_text("hunter")


def test_on_a_phone_the_tabs_fit_and_an_example_comes_into_view(page, site):
    page.set_viewport_size({"width": 375, "height": 667})
    tool = Tool(page).visit(site + "de/" + link(tool="parse"))
    assert len({tab.bounding_box()["y"] for tab in page.locator(".tabs .radio").all()}) == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert tool.control("clear").bounding_box()["height"] >= 44
    tool.control("example", "broken").click()
    expect(page.locator(".working .result")).to_be_in_viewport()
