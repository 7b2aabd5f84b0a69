import subprocess
import sys

import pytest
from playwright.sync_api import expect

import urlchips
from tests.support import manual
from tests.support.driving import Tool

CORS = {"Access-Control-Allow-Origin": "*"}
FITS = "() => innerHeight === Math.ceil(document.documentElement.getBoundingClientRect().height)"


def host_page(server, body):
    (server.folder / "host.html").write_text(f"<!doctype html><meta charset=utf-8><body>{body}", "utf-8")
    # Another name for this machine makes it another site.
    return server.origin.replace("127.0.0.1", "localhost") + "/host.html"


def widget(page, index=0):
    return Tool(page, page.locator("url-chips").nth(index))


def script(site):
    return f'<script type="module" src="{site}embed.js"></script>'


def test_widgets_cost_little_until_touched_and_then_share_one_runtime(page, serve):
    assets = serve(CORS)
    policy = f"default-src 'none'; script-src {assets.origin} 'wasm-unsafe-eval'; connect-src {assets.origin}"
    elements = (
        '<url-chips text="a b" mode="form"></url-chips>'
        '<p lang="de-AT"><url-chips tool="parse" text="https://e.com/?gclid=1"></url-chips>'
    )
    page.goto(host_page(serve({"Content-Security-Policy": policy}), script(assets.with_site()) + elements))
    first, second = widget(page), widget(page, 1)
    expect(first.input).to_be_visible()
    expect(first.input).to_have_value("a b")
    assert sum((assets.folder / path[1:]).stat().st_size for path in assets.requests) < 30_000

    first.input.fill("a ü")
    expect(first.output).to_have_text("a+%C3%BC")
    second.scope.get_by_text("Tracking entfernen").click()
    expect(second.output).to_have_text("https://e.com/")
    assert sum(path.endswith(".wasm") for path in assets.requests) == 1
    assert page.evaluate("navigator.serviceWorker.getRegistrations().then(all => all.length)") == 0


def test_widgets_come_change_go_and_come_back(page, serve):
    server = serve()
    server.with_site("u/")
    page.goto(host_page(server, script("u/") + '<url-chips text="a"></url-chips><main></main>'))
    widget(page).input.fill("typed text")
    widget(page).ready()
    later = '<url-chips tool="decode" text="%C3%BC"></url-chips>' + urlchips.render("c d", site="u")
    page.locator("main").evaluate("(main, html) => main.innerHTML = html", later)
    expect(widget(page, 1).output).to_have_text("ü")
    widget(page, 2).input.fill("e f")
    expect(widget(page, 2).output).to_have_text("e%20f")
    widget(page, 1).scope.evaluate("element => element.setAttribute('text', '%3Cb%3E')")
    expect(widget(page, 1).output).to_have_text("<b>")
    page.evaluate("window.taken = document.querySelector('url-chips'); taken.remove()")
    page.evaluate("document.body.prepend(taken)")
    widget(page).control("mode", "form").check()
    expect(widget(page).output).to_have_text("typed+text")


def test_a_widget_takes_its_colours_from_the_host(page, serve):
    html = f'<div style="color: #eee; --urlchips-accent: #060">{urlchips.render("a")}</div>'
    page.goto(host_page(serve(), html))
    expect(widget(page).input).to_have_css("color", "rgb(238, 238, 238)")
    expect(widget(page).control("copy")).to_have_css("background-color", "rgb(0, 102, 0)")


def test_a_rendered_widget_reads_without_javascript(browser, tmp_path):
    (tmp_path / "a.html").write_text("<meta charset=utf-8>" + urlchips.render("\nü</textarea>"), "utf-8")
    with browser.new_context(java_script_enabled=False) as context:
        page = context.new_page()
        page.goto((tmp_path / "a.html").as_uri())
        expect(widget(page).input).to_have_value("\nü</textarea>")
        expect(widget(page).chips.nth(1)).to_have_text("ü%C3%BC")


def test_the_chips_remain_where_python_cannot_start(page, serve):
    server = serve({"Content-Security-Policy": "script-src 'self'"})
    server.with_site("u/")
    page.goto(host_page(server, urlchips.render("a b", site="u")))
    widget(page).input.click()
    expect(page.get_by_text("security policy forbids it")).to_be_visible()
    expect(widget(page).chips.nth(1)).to_be_visible()
    page.context.faults.clear()


def test_the_embed_buttons_snippets_work(page, serve):
    site = serve(CORS).with_site()
    tool = Tool(page).visit(site + "de/#tool=decode&mode=form&text=a%2B%22%3E%3Cimg%3E%0A%0A%26amp;")
    tool.control("embed").click()
    page.goto(host_page(serve(), tool.copied("embed:element") + tool.copied("embed:iframe")))
    widget(page).input.click()
    for embedded in (widget(page), Tool(page, page.frame_locator("iframe"))):
        assert embedded.ready().output.text_content() == 'a "><img>\n\n&amp;'
        expect(embedded.control("swap")).to_have_text("Tauschen")
    expect(page.get_by_text("In urlchips öffnen")).to_be_hidden()
    page.frames[1].wait_for_function(FITS)


def test_the_elements_snippet_is_a_link_where_its_script_is_blocked(page, serve, site):
    tool = Tool(page).visit(site + "#tool=decode&text=a%2520*b*")
    tool.control("embed").click()
    snippet = tool.copied("embed:element")
    page.goto(host_page(serve({"Content-Security-Policy": "script-src 'none'"}), snippet))
    page.get_by_role("link", name="Open in urlchips: a%20*b*").click()
    expect(tool.ready().output).to_have_text("a *b*")
    page.context.faults.clear()


def test_a_frame_is_sized_by_a_script_that_comes_late(page, serve, site):
    page.goto(host_page(serve(), f'<iframe width=700 src="{site}embed.html#text=a+b"></iframe>'))
    Tool(page, page.frame_locator("iframe")).ready()
    page.frames[1].evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert not page.frames[1].evaluate(FITS)
    page.add_script_tag(url=f"{site}embed-resize.js")
    page.frames[1].wait_for_function(FITS)


def test_a_frame_sizes_itself_and_falls_back_to_selecting(browser, serve, site):
    frame = f'<iframe width=700 src="{site}embed.html#text=a+b"></iframe>'
    with browser.new_context() as context:
        page = context.new_page()
        page.goto(host_page(serve(), f'<script src="{site}embed-resize.js"></script>{frame}'))
        tool = Tool(page, page.frame_locator("iframe")).ready()
        page.frames[1].wait_for_function(
            "() => innerHeight > 250 && innerHeight >= document.body.scrollHeight"
        )
        tool.control("copy").click()
        expect(tool.control("uncopied")).to_be_focused()
        selected = "area => area.value.slice(area.selectionStart, area.selectionEnd)"
        assert tool.control("uncopied").evaluate(selected) == "a%20b"


MKDOCS = {
    "mkdocs.yml": "site_name: T\ntheme: {name: mkdocs, highlightjs: false}\nplugins: [search, urlchips]\n"
    "markdown_extensions: [admonition]",
    "docs/deep/page.md": "# T\n\n!!! note\n"
    '    ```urlchips tool=decode mode="form"\n    a+*b*%C3%BC\n    ```\n\n'
    "````\n```urlchips\nonly quoted\n```\n````\n",
}
SPHINX = {
    "conf.py": "extensions = ['urlchips.integrations.sphinx']\nroot_doc = 'deep/page'",
    "deep/page.rst": "T\n=\n\n.. urlchips::\n   :tool: decode\n   :mode: form\n\n   a+*b*%C3%BC\n",
}
GENERATORS = {
    "mkdocs": (MKDOCS, ["build", "--strict", "--site-dir", "out"], "deep/page/index.html"),
    "sphinx": (SPHINX, ["-W", ".", "out"], "deep/page.html"),
}


def generate(name, folder, files):
    _, arguments, _ = GENERATORS[name]
    for path, text in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text, "utf-8")
    return subprocess.run(
        [sys.executable, "-m", name, *arguments], cwd=folder, capture_output=True, text=True
    )


@pytest.mark.parametrize("name", GENERATORS)
def test_a_documentation_site(page, serve, name):
    server = serve()
    built = generate(name, server.folder, GENERATORS[name][0])
    assert built.returncode == 0, built.stderr
    path = f"out/{GENERATORS[name][2]}"
    for address in ((server.folder / path).as_uri(), f"{server.origin}/{path}"):
        page.goto(address)
        expect(page.locator("url-chips")).to_have_count(1)
        expect(widget(page).output).to_have_text("a *b*ü")
        expect(widget(page).chips.first).to_have_css("display", "grid")
    page.context.faults.clear()  # MkDocs' own search can't start on file://.
    widget(page).input.fill("")
    page.keyboard.type("s/?+%21")  # The themes have shortcuts on these keys.
    expect(widget(page).output).to_have_text("s/? !")


@pytest.mark.parametrize("name", GENERATORS)
def test_a_bad_option_in_documentation_names_its_page(name, tmp_path):
    files = {path: text.replace("form", "rot13") for path, text in GENERATORS[name][0].items()}
    built = generate(name, tmp_path, files)
    assert built.returncode
    assert "deep/page" in built.stderr
    assert "“rot13” is not a valid mode" in built.stderr


def test_the_examples_in_the_docs_work(page, serve):
    def example(language):
        return "".join(manual.blocks("docs/embedding.md", language))

    host, site = serve(), serve(CORS).with_site()
    page.goto(host_page(host, example("html").replace("https://example.com/urlchips/", site)))
    widget(page).input.click()
    for embedded in (widget(page), Tool(page, page.frame_locator("iframe"))):
        expect(embedded.ready().output).to_have_text("Grüße aus Köln")
    theme = "theme: {name: mkdocs, highlightjs: false}"  # or it would load that from a CDN
    for name, files in {
        "mkdocs": {"mkdocs.yml": example("yaml") + theme, "docs/index.md": example("markdown")},
        "sphinx": {"conf.py": example("python"), "index.rst": example("rst")},
    }.items():
        assert generate(name, host.folder / name, files).returncode == 0
        page.goto(f"{host.origin}/{name}/out/")
        expect(widget(page).output).to_have_text("Grüße aus Köln")


def widgets(page, server, *tools):
    site = server.with_site("u/")
    elements = "".join(
        f'<url-chips tool="{tool}" text="https://e.com/?a=%2520&b&c&d"></url-chips>' for tool in tools
    )
    html = (
        f'<!doctype html><script type=module src="{site}embed.js"></script>{elements}<p style="height:200vh">'
    )
    (server.folder / "host.html").write_text(html)
    page.goto(f"{server.origin}/host.html")
    return [Tool(page, element) for element in page.locator("url-chips").all()]


@pytest.mark.parametrize("name", ["python", "stdlib", "app", "links", "pyodide", "pyscript", "runtime"])
def test_a_widget_says_that_a_download_failed_and_tries_again(page, serve, name):
    (server := serve()).missing.add(f"assets/{name}.")
    [tool] = widgets(page, server, "encode")
    tool.input.click()
    status = tool.scope.locator(".start")
    expect(status).to_contain_text("try again")
    page.wait_for_load_state("networkidle")
    expect(status).to_contain_text("try again")
    server.missing.clear()
    tool.input.fill("a%20b")
    expect(tool.ready().output).to_have_text("a%2520b")


def test_the_widget_in_use_stays_where_it_is_while_another_grows(page, serve):
    above, used = widgets(page, serve(), "parse", "encode")
    used.input.click()
    before = used.scope.bounding_box()["y"]
    expect(above.rows).to_have_count(4)
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    assert used.scope.bounding_box()["y"] == pytest.approx(before, abs=1)
