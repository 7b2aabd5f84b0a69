"""The manual and the tool, built by the Pages workflow's own commands and served under a sub-path."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest
import yaml
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import urlchips
from tests.support import manual
from tests.support.driving import Tool
from tests.support.serving import Served

SOURCE = "https://git.example/urlchips/blob/main/"


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    server = Served(tmp_path_factory.mktemp("pages"))
    server.site, server.root = f"{server.origin}/project/", server.folder / "project"
    environment = os.environ | {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "SITE_URL": server.site,
        "MANUAL_URL": f"{server.site}manual/",
        "SOURCE_URL": SOURCE,
    }
    steps = yaml.safe_load(manual.read(".github/workflows/pages.yml"))["jobs"]["publish"]["steps"]
    for command in (step["run"] for step in steps if "_site" in step.get("run", "")):
        shell = ["bash", "-c", command.replace("_site", f"'{server.root}'")]
        subprocess.run(shell, cwd=manual.ROOT, env=environment, check=True)
    yield server
    server.stop()


def test_a_widget_answers_with_the_tools_own_runtime(page, published):
    page.goto(f"{published.site}manual/tour/")
    widget = Tool(page, page.locator("url-chips").nth(1))
    expect(widget.output).to_have_text("caf%C3%A9")
    widget.input.click()
    widget.ready().fix("double-encoded")
    expect(widget.output).to_have_text("café")
    assert len(list(published.root.rglob("*.wasm"))) == 1


def test_the_tool_and_the_manual_link_to_each_other(page, published):
    Tool(page).visit(f"{published.site}decode/")
    page.locator("html[data-offline=ready]").wait_for(timeout=60_000)
    page.get_by_role("link", name="Deutsch").click()
    page.get_by_role("link", name="Handbuch (auf Englisch)").click()
    expect(page.locator("h1")).to_contain_text("The urlchips manual")

    with page.expect_response(f"{published.site}manual/compare/") as response:
        page.get_by_role("article").get_by_role("link", name="Compare two links").click()
    assert not response.value.from_service_worker
    page.get_by_role("link", name="Open the tool").click()
    expect(page).to_have_url(f"{published.site}compare/")
    expect(page.get_by_role("link", name="Read the manual")).to_be_visible()
    stored = """async () => {
        const [name] = await caches.keys();
        return (await (await caches.open(name)).keys()).map((request) => request.url);
    }"""
    assert [url for url in page.evaluate(stored) if "/manual/" in url] == []


def test_search_finds_a_job(page, published):
    page.goto(f"{published.site}manual/")
    page.get_by_role("textbox", name="Search").press_sequentially("canonicals")
    expect(page.locator(".md-search-result__link").first).to_have_attribute("href", re.compile("/crawls/"))


@pytest.mark.parametrize("path", ["", "tour/", "clean/", "findings/", "reference/api/"])
def test_a_page_fits_a_phone(page, published, path):
    page.set_viewport_size({"width": 375, "height": 667})
    page.goto(f"{published.site}manual/{path}")
    assert page.evaluate("document.documentElement.scrollWidth") <= 375


def test_the_api_page_has_each_docstring_and_links_to_the_source(published):
    page = BeautifulSoup((published.root / "manual/reference/api/index.html").read_bytes(), "html.parser")
    assert [name for name in urlchips.__all__ if not page.find(id=f"urlchips.{name}")] == []
    assert urlchips.encode.__doc__.splitlines()[0] in page.text
    assert page.find("a", href=f"{SOURCE}pysrc/urlchips/api/lists.py")
