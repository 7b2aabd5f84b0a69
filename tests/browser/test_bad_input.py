import pytest
from playwright.sync_api import expect

from tests.support.driving import Tool
from urlchips.tools.links import KEYS

MARKUP = """javascript:alert(1)//"'></textarea><img src=x onerror=alert(1)><a href=javascript:alert(1)>"""
_TYPE = """(area, [unit, count]) => {
    area.value = unit.repeat(count);
    area.dispatchEvent(new Event("input", { bubbles: true }));
}"""


def is_inert(tool):
    return tool.scope.locator("[data-tool] :is(img, a, script, iframe, [onerror])").count() == 0


@pytest.mark.parametrize("name", ["encode", "decode", "parse", "compare", "list"])
def test_markup_stays_text_in_every_link_key_and_field(tool, name):
    for key in KEYS:
        assert is_inert(tool.open(**{"tool": name, "text": MARKUP, key: MARKUP}))
    tool.open(tool=name, text="//u:p@e.com/a/b?c=d#e?f=g")
    tool.page.locator("details").evaluate_all("all => all.forEach(details => details.open = true)")
    for field in tool.page.locator("textarea, input.cell").evaluate_all(
        "all => all.map(field => field.name)"
    ):
        if tool.control(field).count() and tool.control(field).is_visible():
            tool.control(field).fill(MARKUP)
        assert is_inert(tool), field


def test_markup_stays_text_in_every_attribute(page, serve):
    server = serve()
    server.with_site("u/")
    (server.folder / "index.html").write_text(
        "<script type=module src=u/embed.js></script><url-chips></url-chips>"
    )
    page.goto(server.origin)
    tool = Tool(page, page.locator("url-chips"))
    tool.scope.evaluate(
        "(e, [keys, text]) => keys.forEach(key => e.setAttribute(key, text))", [[*KEYS, "lang"], MARKUP]
    )
    tool.input.click()
    expect(tool.ready().input).to_have_value(MARKUP)
    assert is_inert(tool)


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("decode", "%" + "25" * 17 + "20", "16 layers"),
        ("parse", "https://google.com/url?q=" * 17 + "https://e.com", "wrapped more than 16 times"),
        ("parse", f"https://{'ü' * 1025}.de", "1,024 characters"),
    ],
    ids=["layers", "wrappers", "host"],
)
def test_a_limit_is_named_and_the_input_stays(tool, name, text, said):
    tool.open(tool=name, layers="all", text=text)
    expect(tool.page.locator(".answer")).to_contain_text(said)
    expect(tool.input).to_have_value(text)


def test_an_overlong_text_is_refused_and_stays(tool):
    tool.open(text="").input.evaluate(_TYPE, ["abcdefghi\n", 500_001])
    expect(tool.page.locator(".trouble")).to_contain_text("5,000,000 characters")
    assert tool.input.evaluate("area => area.value.length") == 5_000_010
    tool.control("clear").click()


def test_an_oversized_file_is_refused(tool, tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.truncate(100_000_001)
    tool.open(tool="list", text="").control("file").set_input_files(tmp_path / "big.txt")
    expect(tool.page.locator(".trouble")).to_contain_text("100 MB")


def test_an_unexpected_exception_shows_a_message_and_the_tool_goes_on(tool):
    tool.open(text="")
    tool.python(
        "from urlchips.tools.coding import view as coding\ncoding.kept, coding.chips = coding.chips, None"
    )
    tool.input.fill("a b")
    expect(tool.page.locator(".trouble")).to_contain_text("Something went wrong in urlchips (TypeError)")
    tool.python("from urlchips.tools.coding import view as coding\ncoding.chips = coding.kept")
    tool.page.keyboard.type("c")
    expect(tool.output).to_have_text("a%20bc")
    tool.faults.clear()
