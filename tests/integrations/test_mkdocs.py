import json

import pytest
from bs4 import BeautifulSoup
from mkdocs.commands.build import build
from mkdocs.config import load_config


def built(folder, markdown, plugins=("search", "urlchips")):
    (folder / "docs").mkdir()
    (folder / "docs/index.md").write_text(markdown, "utf-8")
    config = {"site_name": "T", "plugins": plugins, "markdown_extensions": ["admonition", "def_list"]}
    (folder / "mkdocs.yml").write_text(json.dumps(config))
    build(load_config(str(folder / "mkdocs.yml")))
    return BeautifulSoup((folder / "site/index.html").read_text("utf-8"), "html.parser").find(role="main")


@pytest.mark.parametrize(
    ("before", "first", "prefix", "inside"),
    [
        ("", "", "", ""),
        ("> Quote\n", "> ", "> ", "blockquote"),
        ("", ">", ">", "blockquote"),
        ("", "> > ", "> > ", "blockquote blockquote"),
        ("", "- ", "  ", "li"),
        ("1. Step\n", "   ", "   ", "li"),
        ("1. Step\n\n", "    ", "    ", "li"),
        ("", "> 1. ", ">    ", "blockquote li"),
        ("- Item\n\n", "    > ", "    > ", "li blockquote"),
        ("!!! note\n", "    ", "    ", ".admonition"),
        ("!!! note\n", "    > ", "    > ", ".admonition blockquote"),
        ("> !!! note\n", ">     ", ">     ", "blockquote .admonition"),
        ("Term\n", ":   ", "    ", "dd"),
    ],
)
def test_a_block_stays_where_it_stands(tmp_path, before, first, prefix, inside):
    block = f"{first}```urlchips mode=form\n{prefix}a *b*\n{prefix.rstrip()}\n{prefix}> c\n{prefix}```\n"
    page = built(tmp_path, f"{before}{block}\nAfter")
    [widget] = page.select(f"{inside} url-chips")
    assert (widget["text"], widget["mode"]) == ("a *b*\n\n> c", "form")
    assert page.find_all("p", recursive=False)[-1].text == "After"


def test_a_list_goes_on_after_a_block(tmp_path):
    page = built(tmp_path, "1. One\n   ~~~urlchips\n   a\n   ~~~\n2. Two\n")
    assert [len(numbered("li", recursive=False)) for numbered in page("ol", recursive=False)] == [2]


@pytest.mark.parametrize(
    "markdown",
    [
        "````\n> ```urlchips\n> a\n> ```\n````",
        "> ````\n> ```urlchips\n> a\n> ```\n> ````",
        "> ```urlchips\n> a\n\nThe quote is over.\n\n```\nb\n```",
    ],
)
def test_a_block_that_is_only_shown_or_never_closed_is_left(tmp_path, markdown):
    page = built(tmp_path, markdown)
    assert (page.find("url-chips"), "urlchips" in page.text) == (None, True)


@pytest.mark.parametrize("plugins", [("search", "urlchips"), ("urlchips", "search")])
def test_search_has_the_text_of_a_widget_and_none_of_its_labels(tmp_path, plugins):
    blocks = "```urlchips\nfirst\n```\n\n```urlchips tool=parse\nhttps://e.com/?gclid=1\n```"
    page = built(tmp_path, f"# Title\n\n{blocks}\n\nAfter", plugins)
    entries = json.loads((tmp_path / "site/search/search_index.json").read_bytes())["docs"]
    words = "first https://e.com/?gclid=1 After"
    assert [entry["text"] for entry in entries] == [f"Title {words}", words]
    inputs = page.find_all(attrs={"data-role": "input"})
    assert [field.decode_contents().strip() for field in inputs] == ["first", "https://e.com/?gclid=1"]


@pytest.mark.parametrize(
    ("site", "script"),
    [("..", "../embed.js"), ("/tools/", "/tools/embed.js"), ("https://e.com/u", "https://e.com/u/embed.js")],
)
def test_a_hosted_copy_takes_the_place_of_the_files(tmp_path, site, script):
    page = built(tmp_path, "```urlchips\na b\n```", [{"urlchips": {"site": site}}])
    assert page.find("script")["src"] == script
    assert list((tmp_path / "site").rglob("*.wasm")) == []
