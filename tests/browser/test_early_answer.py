"""What the browser's own functions answer while Python loads."""

import json
import random
import re

import pytest
from playwright.sync_api import expect

from tests.support.driving import Tool, link
from urlchips.checks.personal import Personal
from urlchips.page import settings
from urlchips.site.build.node import bundle
from urlchips.site.build.scripts import early_constants
from urlchips.tools import actions

MODES = ["component", "uri", "form"]
PIECES = [
    *map(chr, range(128)),
    *"üß東🚀\ufeff\ufffd\u202e\u2028",
    *["%20", "%2F", "%2b", "%25", "%C3%BC", "%EF%BB%BF", "%F0%9F%9A%80", "%00", "%0D%0A", "+", "\\x41"] * 4,
    *["%FC", "%C0%80", "%ED%A0%80", "%u00FC", "%2520", "\ud83d", "\r\n"],
]
CHECKING = "[data-stale=answered] .result + .counter"


@pytest.fixture
def early(page):
    """The early answer to each start, or None."""
    script = bundle(
        "static/scripts/answer.js", "--format=iife", "--global-name=early", **early_constants(for_page=True)
    )
    page.add_script_tag(content=script.decode())
    each = """(json) => JSON.stringify(JSON.parse(json).map(([start, isCompact]) => {
        const view = early.question(start, isCompact);
        return (view && early.answer(view)) ?? null;
    }))"""
    return lambda starts: json.loads(page.evaluate(each, json.dumps(starts)))


def late(start, compact):
    state = actions.starting(start["link"], "en", compact=compact)
    for name, value in start["early"]:
        state = actions.act(state, name, value)
    return state.tab.copy(state, "result")


def some_text(chance):
    return "".join(chance.choices(PIECES, k=chance.randrange(8)))


def some_link(chance):
    keys = {"tool": chance.choice(["encode", "decode"]), "mode": chance.choice([*MODES, "", "all"])}
    keys["text"] = some_text(chance).replace("\ud83d", "")
    odd = ["&charset=latin1", "&charset=UTF-8", "&layers=2", "&breaks=crlf", "&escapes=keep", "&text=%u00FC%"]
    kept = {key: value for key, value in keys.items() if chance.random() < 0.7}
    return link(**kept) + chance.choice(odd + [""] * 20)


def some_action(chance):
    return chance.choice(
        [("text", some_text(chance)), ("tool", chance.choice(["encode", "decode"]))] * 4
        + [("mode", chance.choice(MODES))] * 3
        + [("clear", ""), ("link", some_link(chance)), ("swap", ""), ("breaks", "crlf")]
    )


def test_it_is_pythons_answer_whatever_was_done(early):
    chance = random.Random(13)
    starts = [
        ({"link": some_link(chance), "early": [some_action(chance) for _ in range(turn % 5)]}, turn % 3 == 0)
        for turn in range(5000)
    ]
    answered = [(start, text) for start, text in zip(starts, early(starts), strict=True) if text is not None]
    assert len(answered) > 2000
    assert [(start, text) for start, text in answered if text != late(*start)] == []


def test_it_leaves_the_doubtful_to_python(early):
    doubtful = [
        ("encode", "component", "a%20b"),
        ("encode", "form", "\ud83d"),
        ("encode", "rfc3986", "a"),
        ("decode", "component", "30%"),
        ("decode", "component", "M%FCnchen"),
        ("decode", "form", "%2520"),
        ("decode", "uri", "a%2Fb"),
        ("parse", "component", "a"),
    ]
    starts = [
        ({"link": link(tool=tool, mode=mode), "early": [("text", text)]}, False)
        for tool, mode, text in doubtful
    ]
    assert early(starts) == [None] * len(doubtful)


@pytest.fixture
def server(serve):
    """Python doesn't arrive until its gate is set."""
    server = serve()
    server.site = server.with_site()
    server.gate.clear()
    return server


def held(page, address):
    page.goto(address, wait_until="commit")
    page.locator(".start[data-state=loading]").wait_for(state="attached")
    return Tool(page)


def test_the_page_answers_and_copies_before_python_and_nothing_moves_after(page, server):
    tool = held(page, server.site)
    assert tool.copied("result") == late({"link": "", "early": []}, False)
    tool.control("tool", "decode").check()
    expect(tool.output).to_have_text(late({"link": "", "early": [("tool", "decode")]}, False))
    tool.control("tool", "encode").check()
    tool.input.fill("a%20b")
    expect(tool.output).to_be_empty()
    expect(page.locator(CHECKING)).to_have_count(0)
    tool.input.fill("<b> ü")
    tool.control("mode", "form").check()
    expect(page.locator(CHECKING)).to_have_text("Not checked yet …")
    expect(page.locator(CHECKING)).to_be_visible()
    expect(tool.chips.first).to_be_hidden()
    assert tool.copied("result") == tool.output.text_content() == "%3Cb%3E+%C3%BC"
    page.evaluate("navigator.clipboard.writeText('copied since')")
    box = tool.output.bounding_box()
    server.gate.set()
    expect(tool.ready().output).to_have_text("%3Cb%3E+%C3%BC")
    expect(page.get_by_text("Not checked yet")).to_have_count(0)
    assert tool.output.bounding_box() == box
    assert page.evaluate("navigator.clipboard.readText()") == "copied since"


@pytest.mark.parametrize("path", ["", "de/", "embed.html"])
def test_links_are_answered(page, server, path):
    tool = held(page, server.site + path + link(tool="decode", mode="form", text="a+%C3%BC"))
    expect(tool.output).to_have_text("a ü")
    assert tool.copied("result") == "a ü"
    page.evaluate("location.hash = '#text=a/b'")
    expect(tool.output).to_have_text("a%2Fb")
    expect(tool.control("tool", "encode")).to_be_checked()
    expect(tool.control("mode", "component")).to_be_checked()


SHARED, CLEANED = "https://youtu.be/dQw4w9WgXcQ?si=Zx3_kP-9aB&t=42", "https://youtu.be/dQw4w9WgXcQ?t=42"
_WATCH_OUTPUT = """() => {
    globalThis.shown = new Set();
    const root = document.querySelector("[data-tool]");
    new MutationObserver(() => shown.add(root.querySelector("[data-role=output]")?.textContent))
        .observe(root, { subtree: true, childList: true });
}"""


@pytest.mark.parametrize("path", ["clean/", "de/clean/"])
def test_clean_answers_copies_and_shares_before_python_and_nothing_moves_after(page, server, path):
    page.set_viewport_size({"width": 360, "height": 640})
    page.add_init_script("navigator.share = async ({ text }) => { globalThis.passedOn = text }")
    tool = held(page, server.site + path + link(text=SHARED))
    assert tool.copied("result") == tool.output.text_content() == CLEANED
    expect(page.locator("[data-stale=answered] .cleaned .counter")).to_be_visible()
    tool.control("share").click()
    assert page.evaluate("passedOn") == CLEANED
    tool.input.fill(SHARED + "&token=q7Zk29LmXp4Tn8Rw")
    expect(tool.output).to_be_empty()
    tool.input.fill(SHARED + "&list=a")
    expect(tool.output).to_have_text(CLEANED + "&list=a")
    parts = tool.input, tool.output, tool.control("copy")
    boxes = [part.bounding_box() for part in parts]
    page.evaluate(_WATCH_OUTPUT)
    server.gate.set()
    expect(tool.ready().chips).to_have_count(1)
    expect(tool.input).to_have_value(SHARED + "&list=a")
    assert [part.bounding_box() for part in parts] == boxes
    assert page.evaluate("[...shown]") == [CLEANED + "&list=a"]


def test_clean_answers_what_another_app_shares(page, server):
    held(page, server.site + "decode/")
    page.evaluate(
        """async ([site, text]) => {
            const form = new FormData();
            form.set("text", text);
            await (await caches.open(`urlchips-shared ${site}`)).put(site, new Response(form));
        }""",
        [server.site, SHARED],
    )
    expect(held(page, server.site + "clean/#shared").output).to_have_text(CLEANED)


def test_clean_leaves_the_visitors_own_names_to_python(page, server):
    stored = settings.write(Personal.of(["si"], []))
    page.add_init_script(f"localStorage.setItem('{settings.KEY}', '{stored}')")
    tool = held(page, server.site + "clean/" + link(text=SHARED))
    expect(tool.output).to_be_empty()
    server.gate.set()
    expect(tool.ready().output).to_have_text(SHARED)


def test_a_widget_answers_without_python(page, server):
    script = f'<script type="module" src="{server.site}embed.js"></script>'
    (server.folder / "host.html").write_text(f'{script}<url-chips tool="decode" text="a%20b"></url-chips>')
    page.goto(f"{server.origin}/host.html")
    tool = Tool(page)
    expect(tool.output).to_have_text("a b")
    assert not any(path.endswith(".wasm") for path in server.requests)
    tool.input.fill("%C3%BC")
    assert tool.copied("result") == "ü"
    server.gate.set()
    expect(tool.ready().chips).to_have_count(1)


def test_a_link_into_parse_fetches_its_parts_beside_python(page, server):
    with page.expect_request(re.compile("/links[.]")), page.expect_request(re.compile("/url[.]")):
        tool = held(page, server.site + link(tool="parse", text="https://e.com/?a=1"))
    server.gate.set()
    expect(tool.ready().rows).to_have_count(1)


def test_encode_works_without_the_other_tabs_which_are_tried_again(browser, server):
    server.gate.set()
    server.missing.add("assets/links.")
    with browser.new_context(service_workers="block") as context:
        tool = Tool(context.new_page()).visit(server.site)
        tool.input.fill("a b")
        expect(tool.output).to_have_text("a%20b")
        tool.control("tool", "parse").click()
        expect(tool.page.locator(".trouble")).to_contain_text("couldn't be downloaded")
        server.missing.clear()
        tool.input.fill("https://e.com/?a=1")
        tool.control("tool", "parse").click()
        expect(tool.rows).to_have_count(1)


def test_typing_after_clear_is_kept_and_the_page_stays_where_it_was_scrolled(page, server):
    tool = held(page, server.site)
    tool.control("clear").click()
    page.keyboard.type("a b")
    page.evaluate("scrollTo(0, 600)")
    server.gate.set()
    expect(tool.ready().output).to_have_text("a%20b")
    assert page.evaluate("scrollY") == 600


@pytest.mark.parametrize("path", ["", "clean/"])
def test_a_copy_with_no_result_never_happens(page, server, path):
    tool = held(page, server.site + path)
    tool.input.fill("a%20b")
    page.click("[data-role=copy]")
    expect(page.get_by_text("Nothing was copied")).to_be_visible()
    page.evaluate("navigator.clipboard.writeText('copied since')")
    server.gate.set()
    expect(tool.ready().input).to_have_value("a%20b")
    assert page.evaluate("navigator.clipboard.readText()") == "copied since"


def test_the_hint_is_that_of_the_tab_and_the_mode(page, server):
    tool, hint = held(page, server.site), page.locator(".settings .hint")
    tool.control("tool", "decode").check()
    tool.control("mode", "form").check()
    expect(hint).to_contain_text("+ is read as a space")
    tool.control("tool", "clean").check()
    expect(hint).to_be_hidden()
    server.gate.set()
    page.wait_for_url("**/clean/")


def test_back_stays_on_the_site_before_python_and_after(page, server):
    tool = held(page, server.site)
    tool.input.fill("a b")
    for name in ("decode", "clean", "parse"):
        tool.control("tool", name).check()
    page.go_back()
    expect(page.locator("h1")).to_have_text("Clean a link")
    server.gate.set()
    expect(tool.ready().control("tool", "clean")).to_be_checked()
    expect(page).to_have_title(re.compile("Link cleaner"))
    page.go_back()
    expect(tool.control("tool", "decode")).to_be_checked()
    expect(tool.input).to_have_value("a b")
    assert page.url == server.site + "decode/"


def test_back_after_an_early_switch_of_language_keeps_the_input(page, server):
    tool = held(page, server.site)
    tool.input.fill("my text")
    tool.control("tool", "decode").check()
    page.click("a[hreflang=de]", no_wait_after=True)
    page.locator("[lang=de] .start[data-state=loading]").wait_for(state="attached")
    page.evaluate("setTimeout(() => history.back(), 50)")
    page.locator("html[lang=en]").wait_for()
    server.gate.set()
    expect(tool.ready().output).to_have_text("my%20text")
