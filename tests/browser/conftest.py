"""Every browser test also fails on a policy violation, an uncaught error or a stray request."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import chromium
from tests.support.driving import Tool
from tests.support.serving import Served

expect.set_options(timeout=20_000)
CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def browser(playwright):
    return playwright.chromium.launch(**chromium.launch_options())


def watch(context):
    faults = []

    def on_request(request):
        if not request.url.startswith(("http://127.0.0.1:", "http://localhost:", "file:", "blob:")):
            faults.append(f"asked another origin: {request.url}")
        if "/rest." in request.url and not request.service_worker:
            faults.append("needed a module that no bundle has: see bytecode.py")

    def on_console(message):
        if "Content Security Policy" in message.text or message.text.startswith("urlchips: "):
            faults.append(message.text)

    context.on("request", on_request)
    context.on("console", on_console)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("dialog", lambda dialog: (faults.append("opened a dialog"), dialog.dismiss()))
    return faults


@pytest.fixture
def context(browser):
    with browser.new_context(permissions=CLIPBOARD) as fresh:
        fresh.faults = watch(fresh)
        yield fresh
    assert fresh.faults == []


@pytest.fixture
def page(context):
    return context.new_page()


@pytest.fixture
def serve(tmp_path_factory):
    servers = []

    def start(headers=None):
        servers.append(Served(tmp_path_factory.mktemp("host"), headers))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    server = Served(tmp_path_factory.mktemp("site"))
    yield server.with_site()
    server.stop()


@pytest.fixture(scope="module")
def running(browser, site):
    with browser.new_context(permissions=CLIPBOARD, service_workers="block") as shared:
        faults = watch(shared)
        tool = Tool(shared.new_page()).visit(site)
        tool.faults = faults
        yield tool


@pytest.fixture
def tool(running):
    """A page that a module's tests share, as starting one takes seconds."""
    yield running
    faults = list(running.faults)
    running.faults.clear()
    assert faults == []
