"""Released links and element attributes. Lines are added here, and none is changed or removed."""

import html
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from tests.support.driving import Tool

FOR_ELEMENTS_TOO = {
    "text=a+b%2B": "a%20b%2B",
    "tool=encode&mode=uri&escapes=keep&breaks=crlf&text=/%2520%0Aa": "/%20%0D%0Aa",
    "tool=encode&mode=form&charset=latin1&text=%C3%BC+a": "%FC+a",
    "tool=decode&charset=latin1&layers=all&text=%2525FC": "ü",
    "tool=decode&mode=form&layers=2&text=a%2B%25252541": "a %41",
    "tool=decode&mode=all&text=%2541": "A",
    "tool=parse&text=a%3Fb&base=https://e.com/d/": "a?b",
}
LINKS = FOR_ELEMENTS_TOO | {
    "tool=compare&text=https://E.com&other=https://e.com/": "equivalent",
    "tool=list&text=https://e.com/a+b%3Fgclid=1": "https://e.com/a%20b",
    "tool=list&do=clean,unwrap&text=https://google.com/url%3Fq=https://e.com/%253Fgclid=1": "https://e.com/",
    "tool=list&do=check&text=https://e.com/%3Fgclid=1": "https://e.com/?gclid=1",
    "tool=list&do=encode&mode=form&text=a+b%0Ac/": "a+b c%2F",
    "tool=list&do=decode&layers=all&text=%252541": "A",
    "tool=list&do=redact,normalize&text=https://E.com/%3Ftoken=abc": "https://e.com/?token=REDACTED",
    "tool=list&text=See+https://e.com/%3Fgclid=1.": "See https://e.com/.",
    "tool=list&do=clean&as=list&text=https://e.com/%3Fgclid=1": "https://e.com/",
    "tool=list&as=text&text=`https://e.com/%3Fgclid=1`": "`https://e.com/`",
    "tool=list&as=markdown&text=[a](/%3Fgclid=1)": "[a](/)",
    "tool=list&as=html&text=<a+href=/%3Fgclid=1>": "<a href=/>",
    "tool=list&as=xml&text=<a>https://e.com/%3Fgclid=1</a>": "<a>https://e.com/</a>",
    'tool=list&as=json&text=["/%3Fgclid=1"]': '["/"]',
    'tool=list&as=po&text=msgstr+"https://e.com/%3Fgclid=1"': 'msgstr "https://e.com/"',
    "tool=list&as=mail&text=To:+a%0A%0Ahttps://e.com/%3Fgclid=1": "https://e.com/",
    "tool=list&as=log&text=GET+/%3Fgclid=1": "GET /",
}


@pytest.mark.parametrize("link", LINKS)
def test_links(tool, link):
    expect(tool.open(**dict(parse_qsl(link))).output).to_have_text(LINKS[link])


def test_the_base_of_a_link(tool):
    tool.open(tool="parse", text="a?b", base="https://e.com/d/")
    assert tool.copied("href") == "https://e.com/d/a?b"


def test_element_attributes(page, serve):
    server = serve()
    server.with_site("u/")
    written = (" ".join(f'{k}="{html.escape(v)}"' for k, v in parse_qsl(link)) for link in FOR_ELEMENTS_TOO)
    elements = "".join(f'<url-chips lang="de" {attributes}></url-chips>' for attributes in written)
    (server.folder / "index.html").write_text(
        f"<meta charset=utf-8><script type=module src=u/embed.js></script>{elements}", "utf-8"
    )
    page.goto(server.origin)
    for element, output in zip(page.locator("url-chips").all(), FOR_ELEMENTS_TOO.values(), strict=True):
        tool = Tool(page, element)
        tool.input.click()
        expect(tool.ready().output).to_have_text(output)
        expect(tool.control("clear")).to_have_text("Leeren")


def test_stored_settings(page, site):
    stored = '{"version": 1, "keep": ["gclid"], "remove": ["aff_*"]}'
    page.add_init_script(f"localStorage.setItem('urlchips.settings', '{stored}')")
    tool = Tool(page).visit(site + "#tool=list&do=clean&text=https://e.com/%3Fgclid=1%26aff_id=2")
    expect(tool.output).to_have_text("https://e.com/?gclid=1")
