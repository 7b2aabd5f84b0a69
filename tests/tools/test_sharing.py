import random

import markdown
import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

import urlchips
from tests.support.tabs import opened
from urlchips.tools import links, sharing

CONVERTERS = {
    "python-markdown": markdown.Markdown(extensions=["extra", "smarty"]).convert,
    "commonmark": MarkdownIt("js-default", {"html": True, "typographer": True}).render,
}
PIECES = [*"`[]()*_\\~^|${}<>&\"'!#:\t\n\r aü", "\n\n", "--", "...", "&amp;", "[a](b)", "[^1]", "__a__"]
_random = random.Random(1)
TEXTS = [
    "`a` [b](c) *d* _e_ \\* +- ,, \n\n\tf",
    *("".join(_random.choices(PIECES, k=12)) for _ in range(100)),
]


def snippet(kind, text):
    return sharing.embed_snippets(opened("encode", text)._replace(site="https://e.com/_u_/"))[kind]


def parsed(markup):
    return BeautifulSoup(markup, "html.parser", preserve_whitespace_tags={"code", "textarea"})


@pytest.mark.parametrize("converter", CONVERTERS)
def test_the_snippets_survive_markdown(converter):
    for text in TEXTS:
        page = parsed(CONVERTERS[converter](f"{snippet('element', text)}\n\n{snippet('iframe', text)}"))
        assert page.find("url-chips")["text"] == text
        for address in (page.select_one("url-chips a")["href"], page.iframe["src"]):
            assert address.startswith("https://e.com/_u_/")
            assert links.read_fragment(address.partition("#")[2])["text"] == text


@pytest.mark.parametrize("converter", CONVERTERS)
def test_a_rendered_widget_survives_markdown(converter):
    widget = urlchips.render(TEXTS[0], site="u")
    page = parsed(CONVERTERS[converter](widget))
    assert page.find("url-chips") == parsed(widget).find("url-chips")
    assert page.select_one("url-chips > code").text == TEXTS[0]


def test_an_ordinary_link_stays_readable_in_a_snippet():
    link = "https://my-shop.e.com/a.html?utm_source=a+b"
    assert f'text="{link}"' in snippet("element", link)


def test_styles_are_left_alone_but_not_a_text_that_looks_like_them():
    widget = urlchips.render("<style>*</style>")
    assert "&#" not in parsed(widget).style.string
    assert "&lt;style&gt;&#42;&lt;/style&gt;" in widget
