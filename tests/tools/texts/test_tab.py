import codecs

import pytest

from tests.support.tabs import EXAMPLES, after, opened, output, worked
from urlchips.tools import frame, links
from urlchips.tools.actions import open_file, starting
from urlchips.tools.bulk.format_detection import kind_of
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


def dropped(name, data):
    return worked(open_file(opened("list", ""), File(name, data)))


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


def test_a_text_is_marked_rewritten_and_its_links_open():
    state = opened("list", f"Hi <b>,\nsee ({A}) and {CLEAN}.")
    assert output(state) == f"Hi <b>,\nsee ({CLEAN}) and {CLEAN}."
    html = frame.tool(state)
    for tone, link in (("note", A), ("sound", CLEAN), ("changed", CLEAN)):
        assert f'<mark class="{tone}">{link}</mark>' in html
    assert "<b>" not in html
    assert "Open the link in line 2" in html
    single = after(state, "row=0")
    assert (single.tab.name, single.tab.text) == ("parse", A)
    assert after(single, "back").tab == state.tab


@pytest.mark.parametrize(("mark", "codec"), [(b"", "cp1252"), (codecs.BOM_UTF16_BE, "utf-16-be")])
def test_a_download_has_the_files_own_bytes(mark, codec):
    def data(link):
        return mark + f"Grüße\r\n[a]({link})\r\n".encode(codec)

    assert after(dropped("a.md", data(A)), "download-text").download == File("a.md", data(CLEAN))


def test_the_choice_survives_a_hand_over_and_an_encoding_but_not_a_new_paste():
    state = after(dropped("a.md", f"`{A}`".encode()), "as=text", "file-encoding=utf-8")
    assert output(worked(starting(links.hand_over(state), "de"))) == f"`{CLEAN}`"
    assert after(state, f"text={A}").tab.kind == "list"
    assert "as" in after(state, "as=pdf").notice


def test_encoding_takes_lines_unless_a_text_is_on_show():
    text = "a b https://e.com/%C3%BC"
    assert output(opened("list", text, do="encode")).startswith("a%20b%20")
    assert output(after(opened("list", text), "job=decode")) == "a b https://e.com/ü"


def test_locked_links_are_said_to_be():
    state = opened("list", PO)
    assert output(state) == f'msgid "See {A}"\nmsgstr "Siehe {CLEAN}"\n'
    assert frame.tool(state).count("This link stays") == 1
    assert "One link can" in frame.tool(state)
    mail = opened("list", MAIL)
    assert output(mail) == CLEAN
    assert "only be read" in frame.tool(mail)
    assert "download-text" not in frame.tool(mail)


@pytest.mark.parametrize("gap", [" ", "\n", " words\n" * 900, " " + "x" * 2950 + " "])
def test_the_windows_of_a_long_text_show_every_link_once(gap):
    state = opened("list", "".join(f"see {CLEAN}{n}?gclid=1{gap}" for n in range(150)), **{"as": "text"})
    pages = range(len(state.tab.work.outcome.windows))
    html = "".join(frame.tool(after(state, f"text-page={page}"), with_text=False) for page in pages)
    for n in range(150):
        assert html.count(f'"note">{CLEAN}{n}?gclid=1</mark>') == 1
        assert html.count(f'"changed">{CLEAN}{n}</mark>') == 1
    assert output(state) == state.tab.text.replace("?gclid=1", "")


@pytest.mark.parametrize("tool", ["encode", "decode", "parse", "compare"])
@pytest.mark.parametrize("text", TEXTS)
def test_a_text_gets_one_pointer_to_the_list(tool, text):
    state = opened(tool, text)
    html = frame.tool(state)
    assert (html.count('name="to-list"'), html.count('name="inspect"')) == (1, 0)
    assert "to-list" not in frame.tool(state._replace(compact=True))
    there = after(state, "to-list=text")
    assert (there.tab.name, there.tab.text) == ("list", text)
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
        *(link["text"] for link in EXAMPLES.values() if link["tool"] != "list"),
    ],
)
def test_a_single_link_gets_none(text):
    assert "to-list" not in frame.tool(opened("encode", text))


def test_a_tables_choices_come_back_after_a_text():
    state = after(opened("list", A), "utm:utm_source=mail", f"text=Look at {A}, please")
    assert output(state) == f"Look at {CLEAN}, please"
    assert output(after(state, f"text={A}")) == f"{CLEAN}?utm_source=mail"
    assert output(after(state, "undo")) == f"{CLEAN}?utm_source=mail"


def test_a_link_that_was_left_for_its_unsure_end_can_be_found():
    state = opened("list", f"Look at {A}.Then at {A} too")
    assert state.tab.current(state).report.matching("unsure") == [0]
    assert "its end is unsure" in frame.tool(state)


def test_repairing_a_defanged_link_is_announced():
    state = opened("list", "The host is hxxps[:]//e[.]com/a so stay away")
    assert "clickable again" in frame.tool(state)
    assert "clickable again" not in frame.tool(after(state, "step:repair="))
