"""Which tab an input belongs in, and the way there."""

import pytest

from tests.support.tabs import EXAMPLES, after, opened, output, worked
from urlchips.tools import frame
from urlchips.tools.actions import open_file
from urlchips.tools.format_detection import kind_of
from urlchips.tools.tab_state import File

A, CLEAN = "https://e.com/a?gclid=1", "https://e.com/a"
MAIL = (
    "MIME-Version: 1.0\nContent-Transfer-Encoding: quoted-printable\n\nSee https://e.com/a?gc=\nlid=3D1 now\n"
)
PO = f'msgid "See {A}"\nmsgstr "Siehe {A}"\n'
TEXTS = {
    f"Look at {A}, please": "text",
    f"Hi Anna,\n\nhere it is:\n{A}\n\nThanks": "text",
    f"{A} or {A}": "text",
    f"{A} look at this one\n{A} is good as well": "text",
    f"🙂 {A}\n👉 {A}": "text",
    f"Hey, link, here {A}\nok {A}": "text",
    f"请看{A} 谢谢": "text",
    f"wget '{A}' \\\n  --header 'Accept: a,b'": "text",
    f"# Title\n\nSee [this]({A}).": "markdown",
    f'<p><a href="{A}">x</a></p>': "html",
    f'{{"url":"{A}"}}': "json",
    '::1 - - [01/Jan/2026:00:00:00 +0000] "GET /a?gclid=1 HTTP/1.1" 200 5': "log",
    MAIL: "mail",
    PO: "po",
}
LISTS = [
    "",
    "a b\nc d",
    f"{A}\n{A}",
    f"{A}\nnot a link",
    f"Final URL\n{A}",
    "https://e.com/my file.pdf\nhttps://e.com/your file.pdf",
    f"My page\t{A}\nYour page\t{A}",
    f"Title, URL\nMy page, {A}",
    f"name,by,source\nMy page, Anna, see {A}\nYour page, Ben, none",
    f"My page,{A}\nYour page,{A}",
    f'\n"a","{A}"\n"b","{A}"',
    "<https://e.com/?src=1>\n<https://e.com/?src=2>",
    f"/a b\n/c d\n{A}",
    f'<?xml version="1.0"?>\n<urlset><url><loc>{A}</loc></url></urlset>',
]


@pytest.mark.parametrize(("text", "kind"), [*TEXTS.items(), *((text, "list") for text in LISTS)])
def test_content_tells_a_text_from_a_list(text, kind):
    assert kind_of(text) == kind_of(File("a.txt", text.encode("utf-16"))) == kind


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.md", A, "markdown"),
        ("a.csv", f"See {A}", "list"),
        ("a.xml", LISTS[-1], "list"),
        ("a.md", "", "list"),
    ],
)
def test_a_name_comes_first(name, text, kind):
    assert kind_of(File(name, text.encode())) == kind


@pytest.mark.parametrize("tool", ["encode", "decode", "parse", "compare", "list"])
@pytest.mark.parametrize("text", TEXTS)
def test_a_text_gets_one_pointer_to_clean(tool, text):
    state = after(opened(tool, ""), f"text={text}")
    assert frame.tool(state).count('name="move:') == frame.tool(state).count('name="move:clean"') == 1
    assert tool == "list" or "move:clean" not in frame.tool(state._replace(compact=True))
    there = after(state, "move:clean=text")
    assert (there.tab.name, there.tab.text) == ("clean", text)
    assert after(there, "undo").tab == state.tab


@pytest.mark.parametrize(
    "text",
    [
        "https://e.com/my file.pdf?q=a b",
        "https://e.com/a\nb?next=https://f.com/",
        "https://e.com/?next=\nhttps://f.com/",
        "https://\nwww.e.com/",
        "e.com/a b?next=https://www.f.com/",
        f' "{A}" ',
        f"[my page]({A})",
        'https://e.com/?a=["https://f.com"]',
        *(link["text"] for link in EXAMPLES.values() if link["tool"] not in ("list", "clean")),
    ],
)
def test_a_single_link_gets_none(text):
    assert "holds links" not in frame.tool(opened("encode", text))


@pytest.mark.parametrize("tool", ["encode", "clean", "parse"])
@pytest.mark.parametrize("text", [f"Title,URL\nA,{A}\nB,{A}", f"{A}\n" * 12])
def test_rows_get_a_pointer_to_list(tool, text):
    assert 'name="move:list"' in frame.tool(state := opened(tool, text))
    assert output(after(state, "move:list=text")).startswith(f"{CLEAN}\n{CLEAN}")


def test_list_drops_no_words_of_a_text_unless_told_to_read_it():
    state = after(opened("list", ""), f"text=Look at {A}, please\nor at {A}")
    assert (output(state), after(state, "as=list").tab.is_text) == ("", False)


@pytest.mark.parametrize(
    ("start", "name", "tool"),
    [
        ("encode", "a.md", "clean"),
        ("list", "a.har", "clean"),
        ("encode", "a.csv", "list"),
        ("clean", "a.csv", "clean"),
    ],
)
def test_a_file_opens_where_it_belongs(start, name, tool):
    assert worked(open_file(opened(start, ""), File(name, A.encode()))).tab.name == tool


def test_a_released_link_into_list_gives_what_it_gave():
    assert output(opened("list", "[a](hxxps://e[.]com/a?utm_source=1)")) == f"[a]({CLEAN})"
    assert output(opened("list", "a b https://e.com/%C3%BC", do="encode")).startswith("a%20b%20")
    assert (
        output(opened("list", "a b https://e.com/%C3%BC", do="decode", **{"as": "text"}))
        == "a b https://e.com/ü"
    )
