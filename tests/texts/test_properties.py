"""Whatever a link turns into, its text keeps its structure, as another parser reads it."""

import json
import shlex
from html import escape
from html.parser import HTMLParser
from urllib.parse import quote, unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

import urlchips
from urlchips.operations.links import Examine
from urlchips.quoting import entities
from urlchips.texts import document, formats
from urlchips.texts.document import Document
from urlchips.texts.rewriting import changes
from urlchips.texts.working import work
from urlchips.url.splice import apply_all

_NASTY = [
    *"\"'<>()[]{}\\`*_~|&;,.!?#$= \n\tü“。",
    "&copy;",
    "&lt",
    "</script>",
    "](",
    "a",
    "a",
    "%20",
    "https://",
]
targets = st.lists(st.sampled_from(_NASTY), max_size=8).map(lambda pieces: "https://t.de/x" + "".join(pieces))
_SCRAPS = [
    *_NASTY,
    "\r\n",
    "https://e.com/?gclid=1",
    "<a href=",
    "msgstr ",
    '"GET /',
    " HTTP/1.1",
    "- ",
    "```",
]
OLD = "https://e.com/?a=1&b=2"


def with_target(text, kind, url):
    [link] = Document(text, kind).links()
    return text[: link.start] + link.written(text, url) + text[link.end :]


def same(one, other):
    return unquote(one) == unquote(other)


@settings(max_examples=300)
@given(
    st.lists(st.sampled_from(_SCRAPS), max_size=25).map("".join),
    st.sampled_from(list(formats.FORMATS)),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_with_no_step_any_file_comes_back_and_with_one_only_links_differ(text, kind, codec):
    data = text.encode(codec, "ignore")
    read = document.read(data, kind=kind)
    assert read.as_bytes(apply_all(read.text, changes(read, work(read, read.links(), Examine())))) == data
    if kind != "mail":
        after, done, at = urlchips.rewrite(text=text, format=kind, do="repair,clean").output, 0, 0
        for link in Document(text, kind).links():
            assert done <= link.start <= link.end
            at, done = after.index(text[done : link.start], at) + link.start - done, link.end
        assert after[at:].endswith(text[done:])


@given(targets, st.sampled_from(['"{}"', "'{}'", "{}"]))
def test_a_target_stays_in_its_attribute(url, form):
    events = []
    parser = HTMLParser()
    parser.handle_starttag, parser.handle_data = lambda *tag: events.append(tag), events.append
    parser.feed(with_target(f"<a href={form.format(escape(OLD))} id=x>t</a>", "html", url))
    [(_, [(_, href), other]), words] = events
    assert (other, words) == (("id", "x"), "t")
    assert same(href, url) or "&lt" in url  # `html.parser` reads that in more places than a browser


@given(targets, st.sampled_from(["{}", "see {} now"]))
def test_a_target_stays_in_its_string(url, form):
    text = json.dumps({"u": form.format(OLD), "n": 1}).replace("/", "\\/")
    read = json.loads(with_target(text, "json", url))
    assert read.keys() == {"u", "n"}
    assert same(read["u"], form.format(url))


@settings(max_examples=300)
@given(
    targets,
    st.sampled_from(["[t]({} 'x') z", "[t](<{}>)", "[t][r]\n\n[r]: {}", "<{}>", "|a|\n|-|\n|[t]({})|"]),
)
def test_a_target_stays_in_its_brackets(url, form):
    def tokens(text):
        blocks = MarkdownIt().enable("table").parse(text)
        return [token for block in blocks for token in [block, *(block.children or ())]]

    before, after = tokens(form.format(OLD)), tokens(with_target(form.format(OLD), "markdown", url))
    assert [token.type for token in after] == [token.type for token in before]
    assert same(next(token.attrs["href"] for token in after if token.type == "link_open"), url)


@given(targets, st.sampled_from(["'{}'", '"{}"', "{}"]))
def test_a_target_stays_one_word_of_a_command(url, form):
    after = with_target(f"curl {form.format('https://e.com/a')} -s", "text", url)
    [_, word, flag] = (
        shlex.shlex(after, posix=True, punctuation_chars=True) if form != "{}" else shlex.split(after)
    )
    assert (same(word, url), flag) == (True, "-s")
    assert "$" not in after and "`" not in after


@settings(max_examples=300)
@given(targets, st.sampled_from(["text", "markdown"]), st.sampled_from(["See {}, then", "a ({}) b"]))
def test_a_target_in_prose_is_found_whole_again(url, kind, form):
    [link] = Document(with_target(form.format(OLD), kind, url), kind).links()
    assert same(link.url.rstrip("?#"), url.rstrip("?#"))


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_keeps_its_encoding(codec, tmp_path):
    wrapped = "https://www.google.com/url?q=" + quote("https://e.com/ü東", safe="")
    path = tmp_path / "a.txt"
    path.write_bytes(f"Grüße\r\n{wrapped}\rx".encode(codec))
    urlchips.rewrite(path, "unwrap", output=path)
    before, link, after = path.read_bytes().decode(codec).split("\r")
    assert (before, unquote(link), after) == ("Grüße", "\nhttps://e.com/ü東", "x")


def test_two_harmless_halves_do_not_join_to_an_escape():
    assert entities.QUOTED.write("/?a&b", "/?a&copy;") == "/?a&amp;copy;"
