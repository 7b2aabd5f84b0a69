"""The main flows in Firefox and WebKit, which Playwright can't drive as Debian ships them."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

import urlchips
from tests.support.driving import link
from tests.support.serving import Served

pytestmark = pytest.mark.engines


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH: see docs/development.md"
    return found


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    options = webdriver.WebKitGTKOptions()
    return webdriver.WebKitGTK(options, webdriver.WebKitGTKService(program("WebKitWebDriver")))


class Tool:
    def __init__(self, driver):
        self.driver = driver

    def until(self, script, expected=True):
        """`$` finds an element of the page's tool, or else of its first widget."""
        prelude = (
            "const $ = s => (document.querySelector('url-chips')?.shadowRoot ?? document).querySelector(s);"
        )

        def value():
            return self.driver.execute_script(f"{prelude} return {script}")

        WebDriverWait(self.driver, 60, 0.1).until(
            lambda _: value() == expected or (expected is True and value()), script
        )
        return value()

    def visit(self, address):
        self.driver.get("about:blank")
        self.driver.get(address)
        self.find("[data-ready]")

    def find(self, selector):
        return self.until(f"$({selector!r})")

    def shows(self, text):
        return self.until("$('[data-role=output]')?.textContent", text) == text


@pytest.fixture(scope="module", params=[firefox, webkit])
def tool(request):
    driver = request.param()
    driver.set_window_size(1280, 1400)
    yield Tool(driver)
    driver.quit()


@pytest.fixture
def server(tmp_path):
    server = Served(tmp_path)
    server.site = server.with_site()
    yield server
    server.stop()


def test_encode_decode_and_switch_language(tool, server):
    tool.visit(server.site)
    tool.find("[name=clear]").click()
    tool.find("[data-role=input]").send_keys("a%2520b")
    assert tool.shows("a%252520b")
    tool.find("[data-finding=already-encoded] [data-role=fix]").click()
    tool.find("[data-finding=double-encoded] [data-role=fix]").click()
    assert tool.shows("a b")
    tool.find("a[hreflang=de]").click()
    tool.find("[lang=de] [data-ready]")
    assert tool.shows("a b")


def test_right_to_left_text_and_a_legacy_charset(tool, server):
    tool.visit(server.site + link(text="של"))
    assert tool.shows("%D7%A9%D7%9C")
    assert tool.until("$('.chip').offsetLeft < $('.chip + .chip').offsetLeft")
    tool.visit(server.site + link(tool="decode", text="M%FCnchen"))
    tool.find("[data-role=fix]").click()
    assert tool.shows("München")


def test_edit_clean_and_repair(tool, server):
    tool.visit(server.site + link(tool="parse", text="https://münchen.de/a b?q=%c3%bc&gclid=1"))
    tool.find("[name='value:q0']").send_keys(Keys.END, "ac", Keys.ARROW_LEFT, "b b")
    tool.find("[data-finding=tracker] [data-role=fix]").click()
    tool.find("[name=repair]").click()
    assert tool.shows("https://münchen.de/a%20b?q=%c3%bcab%20bc")


def test_compare_and_a_list_from_a_file(tool, server, tmp_path):
    tool.visit(server.site + link(tool="compare", text="http://e.com", other="http://e.com:80/"))
    assert tool.shows("equivalent")
    (tmp_path / "a.csv").write_text("Titel;URL\nA;https://e.com/ü?gclid=1\n", "utf-16")
    tool.find("[name=tool][value=list]").click()
    tool.find("[name=file]").send_keys(str(tmp_path / "a.csv"))
    assert tool.shows("https://e.com/ü")


def test_an_offline_reload(tool, server):
    tool.visit(server.site)
    tool.until("document.documentElement.dataset.offline", "ready")
    server.stop()
    tool.visit(server.site + "de/" + link(tool="parse", text="https://e.com/?gclid=1"))
    tool.find("[data-role=fix]").click()
    assert tool.shows("https://e.com/")


@pytest.mark.parametrize("is_rendered", [False, True])
def test_a_widget(tool, server, is_rendered):
    plain = f'<script type=module src="{server.site}embed.js"></script><url-chips text="a"></url-chips>'
    html = urlchips.render("a", site=server.site) if is_rendered else plain
    (server.folder / "host.html").write_text(f"<!doctype html><meta charset=utf-8>{html}", "utf-8")
    tool.driver.get(f"{server.origin}/host.html")
    tool.find("[data-tool]:not([hidden]) textarea").send_keys(Keys.END, " b")
    assert tool.shows("a%20b")


def test_clean_a_chat_and_go_back(tool, server):
    tool.visit(server.site + "de/")
    tool.find("[name=clear]").click()
    tool.find("[data-role=input]").send_keys("Hier https://e.com/?gclid=1&fbclid=2 bitte")
    tool.find("[name='move:clean']").click()
    assert tool.shows("Hier https://e.com/ bitte")
    assert tool.until("location.href", server.site + "de/clean/")
    tool.find("[value='tracker:gclid']").click()
    assert tool.shows("Hier https://e.com/?gclid=1 bitte")
    tool.driver.back()
    assert tool.until("$('h1').textContent", "URL kodieren")
    assert tool.until("$('[data-role=input]').value", "Hier https://e.com/?gclid=1&fbclid=2 bitte")
