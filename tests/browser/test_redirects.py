import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("steps", ["repair", "encode"])
def test_a_table_of_moves_gives_rules_to_copy_and_download(tool, steps):
    tool.open(tool="list", do=steps, text="alt;neu\n/küche;/b\n/b;https://bücher.example/c")
    rules = tool.page.locator(".rules")
    expect(rules).to_contain_text('return 301 "https://xn--bcher-kva.example/c')
    tool.control("redirects:server").select_option("apache")
    expect(rules).to_contain_text("RewriteEngine On")
    with tool.page.expect_download() as download:
        tool.control("redirects:download").click()
    assert download.value.path().read_text() == tool.copied("redirects") == rules.text_content()


def test_the_status_is_the_tables_until_one_is_chosen(tool):
    tool.open(tool="list", do="encode", text="old,new,status\n/a,/b,302\n/c,,410")
    rules = tool.page.locator(".rules")
    expect(rules).to_contain_text("return 302")
    expect(rules).to_contain_text("return 410")
    tool.control("redirects:status").select_option("308")
    expect(rules).to_contain_text("return 308")
    tool.control("redirects:status").select_option("")
    expect(rules).to_contain_text("return 302")
