import pytest
from playwright.sync_api import expect

from tests.support.driving import Tool


def test_the_result_and_chips_follow_each_key(tool):
    tool.open(text="").input.press_sequentially("a/ü ")
    expect(tool.output).to_have_text("a%2F%C3%BC%20")
    assert tool.chips.evaluate_all("chips => chips.map(chip => chip.dataset.category)") == [
        "unreserved",
        "delimiter",
        "non-ascii",
        "space",
    ]
    tool.control("mode", "form").check()
    expect(tool.output).to_have_text("a%2F%C3%BC+")


def test_a_pasted_link_replaces_the_example_and_its_double_encoding_is_fixed_in_a_click(tool):
    tool.open(tool="decode")
    tool.page.evaluate("navigator.clipboard.writeText('https://e.com/a%2520b')")
    tool.input.click()
    tool.page.keyboard.press("Control+v")
    expect(tool.output).to_have_text("https://e.com/a%20b")
    tool.fix("double-encoded")
    expect(tool.output).to_have_text("https://e.com/a b")
    expect(tool.alert("double-encoded")).to_have_count(0)
    tool.control("layers", "1").click()
    expect(tool.output).to_have_text("https://e.com/a%20b")


def test_the_alarm_for_encoded_input_leads_to_decode(tool):
    tool.open(text="a%20b")
    expect(tool.output).to_have_text("a%2520b")
    expect(tool.alert("already-encoded")).to_be_in_viewport()
    tool.fix("already-encoded")
    expect(tool.output).to_have_text("a b")
    expect(tool.input).to_have_value("a%20b")


def test_a_faulty_place_is_selected_in_utf_16_units(tool):
    tool.open(tool="decode", text="🚀\r\n🚀%FCx")
    tool.alert("invalid-bytes").locator("[name=place]").click()
    assert tool.input.evaluate("area => area.value.slice(area.selectionStart, area.selectionEnd)") == "%FC"
    tool.fix("invalid-bytes")
    assert tool.output.text_content() == "🚀\r\n🚀üx"


def test_the_other_reading_of_a_plus_is_one_click_away(tool):
    tool.open(tool="decode", text="a+b").page.get_by_role("button", name="Read as a space").click()
    expect(tool.output).to_have_text("a b")
    expect(tool.control("mode", "form")).to_be_checked()


def test_options_stay_open_and_apply(tool):
    tool.open(tool="compare").open(text="%41\nü").page.get_by_text("More options").click()
    tool.control("escapes").check()
    tool.control("breaks").select_option("crlf")
    tool.control("charset").select_option("windows-1252")
    expect(tool.output).to_have_text("%41%0D%0A%FC")
    tool.open(text="%41\nü")
    expect(tool.control("escapes")).not_to_be_checked()
    expect(tool.control("charset")).to_have_value("utf-8")


def test_chips_are_one_tab_stop_with_arrow_keys(tool):
    tool.open(text="aü" * 150).output.focus()
    tool.page.keyboard.press("Tab")
    tool.page.keyboard.press("ArrowRight")
    explanation = tool.page.locator(".explanation")
    expect(explanation).to_contain_text(
        "U+00FC LATIN SMALL LETTER U WITH DIAERESIS · 2 bytes in UTF-8: C3 BC"
    )
    for key in ("End", "ArrowRight"):
        tool.page.keyboard.press(key)
    expect(tool.page.locator(".pager")).to_contain_text("201–300")
    expect(tool.chips.first).to_be_focused()
    tool.page.keyboard.press("Tab")
    expect(tool.page.locator("[data-role=chip]:focus")).to_have_count(0)


def test_hovering_explains_in_decode_too(tool):
    tool.open(tool="decode", text="a%F0%9F%9A%80").chips.last.hover()
    expect(tool.page.locator(".explanation")).to_contain_text("U+1F680 ROCKET")


def test_a_long_result_is_all_there(tool):
    tool.open(text="").input.fill("ü/" * 20_000)
    assert tool.output.text_content() == tool.copied("result") == "%C3%BC%2F" * 20_000
    expect(tool.chips).to_have_count(200)
    expect(tool.alert("too-long")).to_be_visible()


def test_the_output_is_exact_where_html_is_not(tool):
    assert tool.open(tool="decode", text="%0A%00%0D%20%20<b>").output.text_content() == "\n\0\r  <b>"


def test_a_lone_surrogate_is_pointed_out(tool):
    tool.open(text="").input.evaluate(
        r"area => { area.value = 'a\ud83d'; area.dispatchEvent(new Event('input', { bubbles: true })) }"
    )
    expect(tool.output).to_have_text("a%EF%BF%BD")
    expect(tool.alert("lone-surrogate")).to_be_visible()


def test_swap_clear_and_undo(tool):
    tool.open(text="a b").control("swap").click()
    expect(tool.input).to_have_value("a%20b")
    tool.control("clear").click()
    expect(tool.input).to_have_value("")
    tool.control("undo").click()
    expect(tool.output).to_have_text("a b")


def test_a_copied_link_opens_the_same_view(tool, page):
    tool.open(tool="decode", mode="form", charset="latin1", text="a+%FC&#")
    expect(Tool(page).visit(tool.copied("link")).output).to_have_text("a ü&#")


def test_a_guide_example_loads_into_the_tool(tool):
    tool.page.get_by_role("link", name="Decode all three").click()
    expect(tool.output).to_have_text(" :é")
    expect(tool.input).to_be_in_viewport()


def test_composition_is_not_interrupted(tool):
    tool.open(text="").input.focus()
    session = tool.page.context.new_cdp_session(tool.page)
    for text in ("と", "とう", "とうきょう"):
        session.send("Input.imeSetComposition", {"text": text, "selectionStart": 1, "selectionEnd": 1})
    session.send("Input.insertText", {"text": "東京"})
    expect(tool.input).to_have_value("東京")
    expect(tool.output).to_have_text("%E6%9D%B1%E4%BA%AC")


@pytest.mark.parametrize("width", [375, 1280])
def test_each_input_faces_its_output_in_logical_order(tool, width):
    tool.page.set_viewport_size({"width": width, "height": 800})
    boxes = tool.open(text="שלום עולם/" * 6).chips.evaluate_all(
        "chips => chips.map(chip => [...chip.children].map(half => half.getBoundingClientRect().toJSON()))"
    )
    assert all(top["x"] == bottom["x"] and abs(top["bottom"] - bottom["top"]) < 2 for top, bottom in boxes)
    corners = [(top["y"], top["x"]) for top, _ in boxes]
    assert corners == sorted(corners)


def test_the_input_is_stored_nowhere_and_crosses_a_language_switch(page, site):
    tool = Tool(page).visit(site + "#tool=decode&text=old")
    tool.input.fill("secret%20token")
    stores = "JSON.stringify([location.href, history.state, localStorage, sessionStorage, document.cookie])"
    assert not any(word in page.evaluate(stores) for word in ("secret", "old"))
    page.get_by_role("link", name="Deutsch").click()
    page.wait_for_url(site + "de/decode/")
    expect(tool.ready().output).to_have_text("secret token")
    expect(page.get_by_role("radio", name="Dekodieren")).to_be_checked()
    assert "secret" not in page.evaluate(stores)


def test_on_a_phone_a_tapped_chip_is_explained_beside_it(browser, site):
    with browser.new_context(viewport={"width": 375, "height": 667}, has_touch=True) as phone:
        tool = Tool(phone.new_page()).visit(site).open(text="aü/" * 60)
        explanation = tool.page.locator(".explanation")
        for index, name in ((1, "U+00FC"), (92, "U+002F")):
            tool.chips.nth(index).tap()
            expect(explanation).to_contain_text(name)
            chip, box = tool.chips.nth(index).bounding_box(), explanation.bounding_box()
            assert 0 <= box["y"] - chip["y"] - chip["height"] < 20
            assert 0 <= box["x"] <= 375 - box["width"]


def test_the_pointer_takes_a_tracked_link_to_clean(tool):
    tool.open(text="https://e.com/?gclid=1").control("move:clean").click()
    expect(tool.control("tool", "clean")).to_be_checked()
    expect(tool.input).to_have_value("https://e.com/?gclid=1")
