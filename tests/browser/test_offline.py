import os
import re
import time

import pytest
from playwright.sync_api import expect

from tests.support import chromium
from tests.support.driving import Tool, link
from urlchips.tools import PAGES


def stored(page):
    expect(page.locator("html")).to_have_attribute("data-offline", "ready")


def deploy_new_build(folder):
    """The next build: another id, and one changed asset under a new name."""
    old = re.search(r'data-build="(\w+)"', (folder / "index.html").read_text("utf-8"))[1]
    [styles] = folder.glob("assets/page.*.css")
    styles.rename(styles.with_name("page.next.css"))
    pages = [*(f"{path}index.html" for path in PAGES), "embed.html", "de/embed.html"]
    for path in (folder / name for name in [*pages, "sw.js"]):
        text = path.read_text("utf-8").replace(old, "nextbuild").replace(styles.name, "page.next.css")
        path.write_text(text, "utf-8")
        os.utime(path, (time.time() + 10,) * 2)  # The server tells versions apart by whole seconds.


_UPDATE = """async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state))
        await new Promise((resolve) => (worker.onstatechange = resolve));
    return worker.state;
}"""


def test_after_one_visit_everything_works_with_the_server_gone_and_the_browser_restarted(
    playwright, serve, tmp_path
):
    server = serve()
    site = server.with_site()
    with playwright.chromium.launch_persistent_context(tmp_path, **chromium.launch_options()) as context:
        page = Tool(context.new_page()).visit(site + "de/").page
        expect(page.get_by_text("Offline nutzbar")).to_be_visible()
        session = context.new_cdp_session(page)
        assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        session.send("Network.clearBrowserCache")
    server.stop()
    with playwright.chromium.launch_persistent_context(tmp_path, **chromium.launch_options()) as context:
        tool = Tool(context.new_page()).visit(site + "index.html?x" + link(tool="parse", text="münchen.de"))
        assert "xn--mnchen-3ya.de" in tool.page.content()
        expect(tool.open(tool="decode", charset="sjis", text="%83e").output).to_have_text("テ")
        tool.visit(site + "de/" + link(tool="list", text="https://e.com/?gclid=1"))
        with tool.page.expect_download():
            tool.control("download", "xlsx").click()
        for path, (name, _) in PAGES.items():
            expect(tool.visit(site + path).control("tool", name)).to_be_checked()
        expect(tool.visit(site + "embed.html#text=a+b").output).to_have_text("a%20b")


def test_an_update_fetches_only_what_changed_and_keeps_the_input(page, serve):
    server = serve()
    tool = Tool(page).visit(server.with_site(""))
    stored(page)
    tool.input.fill("keep me")
    deploy_new_build(server.folder)
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    server.requests.clear()
    assert page.evaluate(_UPDATE) == "activated"
    assert [path for path in server.requests if "assets/" in path] == ["/assets/page.next.css"]
    page.get_by_role("button", name="Load the new version").click()
    expect(page.locator("html")).to_have_attribute("data-build", "nextbuild")
    expect(tool.ready().output).to_have_text("keep%20me")


def test_an_update_that_is_cut_off_leaves_the_old_build_whole(page, serve):
    server = serve()
    tool = Tool(page).visit(server.with_site(""))
    stored(page)
    build = page.locator("html").get_attribute("data-build")
    deploy_new_build(server.folder)
    server.missing.add("page.next.css")
    assert page.evaluate(_UPDATE) == "redundant"
    server.stop()
    page.reload()
    expect(tool.ready().open(tool="parse", text="https://e.com/?a").rows).to_have_count(1)
    expect(page.locator("html")).to_have_attribute("data-build", build)


def test_two_copies_on_one_origin_leave_each_other_alone(page, serve):
    server = serve()
    outer, inner = server.with_site("a/"), server.with_site("a/b/")
    for site in (inner, outer):
        stored(Tool(page).visit(site).page)
    deploy_new_build(server.folder / "a")
    assert page.evaluate(_UPDATE) == "activated"
    server.stop()
    for site in (inner, outer):
        expect(Tool(page).visit(site + "#text=a+b").output).to_have_text("a%20b")


_DELETE = "async () => { for (const name of await caches.keys()) await caches.delete(name); }"
_DELETE_PYTHON = """async () => {
    const cache = await caches.open((await caches.keys())[0]);
    await cache.delete((await cache.keys()).find(({ url }) => url.endsWith(".wasm")));
}"""
_UNREGISTER = "async () => (await navigator.serviceWorker.getRegistration()).unregister()"


def works_without(server, page, site):
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    server.stop()
    expect(Tool(page).visit(site + "de/#text=a+b").ready().output).to_have_text("a%20b")


@pytest.mark.parametrize("losses", [[_DELETE], [_DELETE_PYTHON], [_DELETE, _UNREGISTER]])
def test_the_next_visit_refills_what_was_deleted(page, serve, losses):
    server = serve()
    site = server.with_site()
    stored(Tool(page).visit(site).page)
    for loss in losses:
        page.evaluate(loss)
    page.reload()
    stored(page)
    works_without(server, page, site)


def test_an_open_page_takes_back_its_claim_until_the_cache_is_whole_again(page, serve):
    server = serve()
    site = server.with_site()
    stored(Tool(page).visit(site).page)
    page.evaluate(_DELETE)
    server.missing.add("licences.txt")
    with page.context.expect_event("response", lambda response: response.status == 404):
        page.evaluate("dispatchEvent(new Event('focus'))")
    expect(page.locator("html")).not_to_have_attribute("data-offline", "ready")
    server.missing.clear()
    # One that comes while the failed attempt winds down joins that attempt.
    page.wait_for_function(
        "() => (dispatchEvent(new Event('online')), document.documentElement.dataset.offline)", polling=500
    )
    stored(page)
    works_without(server, page, site)


def test_after_a_forced_reload_the_claim_is_checked_too(page, serve):
    server = serve()
    site = server.with_site()
    stored(Tool(page).visit(site).page)
    page.evaluate(_DELETE)
    with page.expect_navigation():
        page.context.new_cdp_session(page).send("Page.reload", {"ignoreCache": True})
    stored(page)
    assert page.evaluate("navigator.serviceWorker.controller") is None
    works_without(server, page, site)


def test_a_folder_opens_offline_without_its_final_slash(page, serve):
    server = serve()
    site = server.with_site()
    stored(Tool(page).visit(site).page)
    server.stop()
    expect(Tool(page).visit(site + "de?x#text=a+b").ready().output).to_have_text("a%20b")
    assert page.url.startswith(site + "de/?x")
