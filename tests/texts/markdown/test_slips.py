"""Markdown that was meant to be a link."""

import re

import pytest
from markdown_it import MarkdownIt

import urlchips
from tests.support import manual, tabs

E = "https://e.com/a"
LINK = f"[Docs]({E})"
IN_THE_MANUAL = re.findall(
    r"(?m)^\| `([\[(].*)` \| `(\[.*\))` \|$", (manual.ROOT / "docs/reference/formats.md").read_text()
)


def fixed(text, tmp_path):
    (path := tmp_path / "a.md").write_text(text, "utf-8")
    urlchips.check(path, fix=True, select=["markdown-link", "no-scheme", "scheme-typo"])
    return path.read_text("utf-8")


def codes(text):
    return [
        finding.code for link in urlchips.check(text=text, format="markdown") for finding in link.findings
    ]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *IN_THE_MANUAL,
        *(
            (typed, LINK)
            for typed in (
                f"[Docs]\n({E})", f"[Docs][{E}]", f"[Docs]{E}", f"[Docs]{E})", f"[Docs]（{E}）",
                f"[Docs({E})", f"[Docs)({E})", f"[Docs]]({E})", f"[[Docs]({E})", f"[Docs]({E}))",
                f"(Docs)({E})", f"[Docs]({E}]", f"[Docs](({E}))",
                f'[Docs]("{E}")', f"[{E}](Docs)", "[Docs](htps://e.com/a)", "[Docs](https;//e.com/a)",
            )
        ),
        (f"[`a`] ({E})", f"[`a`]({E})"),
        (f"[Docs]({E} “Title”)", f'[Docs]({E} "Title")'),
        ("[Docs](docs/Getting Started)", "[Docs](docs/Getting%20Started)"),
    ],
)  # fmt: skip
def test_a_slip_is_a_warning_and_its_fix_makes_a_link(typed, meant, tmp_path):
    before, after = (f"- Read {each} first.\n" for each in (typed, meant))
    assert codes(before)
    assert fixed(before, tmp_path) == after
    assert not codes(after)
    assert re.search(r"Read <a href=[^<]*>.*</a> first", MarkdownIt().render(after))


def test_the_page_applies_the_fix_once_it_is_chosen():
    state = tabs.opened("list", f"See [Docs] ({E}?gclid=1).", **{"as": "markdown"})
    assert tabs.output(state) == f"See [Docs] ({E})."
    assert tabs.output(tabs.after(state, "fix-link:markdown-link")) == f"See {LINK}."


def test_a_definition_with_a_space(tmp_path):
    text = f"[Docs][a]\n\n[a]: {E}/my file.pdf\n"
    assert (codes(text), fixed(text, tmp_path)) == (["markdown-link"], text.replace("y f", "y%20f"))


def test_a_gap_after_a_label_of_two_lines(tmp_path):
    assert fixed(f"[Our\ndocs] ({E})", tmp_path) == f"[Our\ndocs]({E})"


@pytest.mark.parametrize("text", [f"[a]({E}.mdを参照。", "[a](/prices.html Our prices)"])
def test_words_after_a_target_are_not_taken_in(text, tmp_path):
    assert (codes(text), fixed(text, tmp_path)) == (["markdown-link"], text)


def test_a_plain_fix_leaves_a_slip():
    assert len(IN_THE_MANUAL) > 5
    for typed, _ in IN_THE_MANUAL:
        assert urlchips.check(text=typed, format="markdown", diff=True) == []


@pytest.mark.parametrize(
    "text",
    [f"Docs]({E})", "[a](Other Page.md#Some Heading)", "[a](mailto: kim@e.com)", "[a](https: //e.com/a)"],
)
def test_a_slip_is_reported_where_its_fix_is_unclear(text):
    assert codes(text)


@pytest.mark.parametrize(
    "text",
    [
        f"({LINK})", f"[{LINK}]", f"\\[{LINK}]", f"\\[see {LINK}]", f"[{LINK}\\]", f"(see:\n\n- {LINK})",
        f"`[Docs] ({E})`", f"    [Docs] ({E})", f"[1] ({E})", f"- [x] ({E})", f"[Video] {E}", f"[^a] ({E})",
        f"[Docs] ({E})\n\n[docs]: {E}", f"\\[Docs\\] ({E})", "a[i](x + 1)", "[fixed] (#123)", "[a][b]",
        f"[url={E}]a[/url]", f"[![a]({E})]({E})", f"{LINK} (PDF)", "![a](b.png =100x20)",
        "[a](setup.py)", "[a](example.sh)", "[a](README.de)", "[a](lcov.info)", "![a](logo@2x.png)",
        f"（见 {LINK})", "Option[T](a b.txt)", f"[a]({E}/[your id]/b.html)",
        '[a]({{< ref "b c.md" >}})', "[a]({{ site.url }}/b)",
    ],
)  # fmt: skip
def test_healthy_brackets(text, tmp_path):
    assert (codes(text), fixed(text, tmp_path)) == ([], text)
