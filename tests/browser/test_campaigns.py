from playwright.sync_api import expect

E = "https://e.com/a"


def test_the_form_keeps_the_caret_and_undoes(tool):
    keys = tool.page.keyboard
    tool.open(tool="parse", text=E + "?utm_term=ad#top").page.click(".campaign summary")
    tool.control("utm:utm_term").focus()
    keys.press("End")
    keys.press("ArrowLeft")
    keys.type("b {keyword}")
    expect(tool.output).to_have_text(E + "?utm_term=ab%20{keyword}d#top")
    keys.press("Control+a")
    keys.press("Delete")
    expect(tool.output).to_have_text(E + "#top")
    expect(tool.control("utm:utm_term")).to_be_focused()
    keys.press("Control+z")
    expect(tool.control("utm:utm_term")).to_have_value("ad")


def test_tagging_a_list(tool):
    tool.open(tool="list", text=f"{E}?gclid=1\n{E}?sv=1&sig=a")
    tool.page.locator(".campaign summary").click()
    tool.control("utm:utm_source").press_sequentially("a b")
    expect(tool.output).to_have_text(f"{E}?utm_source=a%20b\n{E}?sv=1&sig=a")
    expect(tool.page.locator(".tagging .remark")).to_contain_text("1 row wasn't tagged")
