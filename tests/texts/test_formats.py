"""What each format takes for a link, and how a changed one is written."""

import base64
import re
from collections import Counter

import pytest
from markdown_it import MarkdownIt

import urlchips
from tests.support import shared
from urlchips.texts import formats

A, T = "https://e.com/a", "https://e.com/a?gclid=1"


def found(text, kind):
    return [link.input for link in urlchips.links(text=text, format=kind)]


@pytest.mark.parametrize(
    ("text", "links"),
    [
        (f"({A}), [{A}_(b)]. „{A}“ »{A}« '{A}', <{A}.>", [A, A + "_(b)", A, A, A, A + "."]),
        (f"詳しくは{A}を参照。「{A}」 https://e.com/東京", [A, A, "https://e.com/東京"]),
        (f"{A},{A};x <{A}|label> [label|{A}]", [A, A + ";x", A, A]),
        (f"Siehe:{A}! www.e.com. git+ssh://e.com/r", [A, "www.e.com", "git+ssh://e.com/r"]),
        (f"curl '{A} b?c=$d' {A}\\?b=1\\&c", [A + " b?c=$d", A + "?b=1&c"]),
        (f'He said "{A} is down" and "{A}\\n"', [A, A]),
        (f"{A}?u={{{{ user.id }}}} and <{A}/b\r\nc>", [A + "?u={{ user.id }}", A + "/bc"]),
        (
            f'<a href="{A}?b&amp;c"><loc>{A}?b&amp;c</loc> "https:\\/\\/e.com\\/a"',
            [A + "?b&c", A + "?b&c", A],
        ),
        ("https:// and 'http://' + host, awww.nice, a@www.e.com", []),
    ],
)
def test_plain_text(text, links):
    assert found(text, "text") == links


@pytest.mark.parametrize(
    ("text", "links"),
    [
        (f"[![i](i.png)]({A}_(b) 't') [x]({A}\\)&amp;&region)", ["i.png", A + "_(b)", A + ")&&region"]),
        (f"> [x](\n> {A})\n\n[r]:\n  <{A} b> 't'", [A, A + " b"]),
        (f"| a | b |\n|-|-|\n| ` | **{A}** | `\n", [A]),
        (f"``a ` {A}`` <!-- {A} -->\n\n    {A}\n\n- ~~~\n  {A}\n  ~~~\n", []),
        (f"- a\n\n    {A}\n\n!!! note\n\n    [x]({A})\n", [A, A]),
        (f'[{A}]({A}) <img src="i.png"> <{A}>\n\n<div>\n<a href={A}>', [A, "i.png", A, A]),
        (f"[x](my file.md) [y]({A} b) a[i](see this) \\[x](y) [^1]\n\n[^1]: Word", ["my file.md", A + " b"]),
    ],
)
def test_markdown(text, links):
    assert found(text, "markdown") == links


@pytest.mark.parametrize(
    ("kind", "text", "links"),
    [
        (
            "html",
            "<A HREF = ' ../a?b&copy=1&amp;c '><img srcset='a,b.png 1x,c.png 2x'>",
            ["../a?b&copy=1&c", "a,b.png", "c.png"],
        ),
        ("html", f"<!-- <a href=x> --><script>'<a href=y>'</script><p title='<a href=z>'>{A}", []),
        (
            "html",
            f'<meta content="0; url={A}"><svg xmlns="{A}"><a href="{{% url "a" %}}">',
            [A, '{% url "a" %}'],
        ),
        ("xml", f"<loc>{A}?b&amp;c</loc><d><![CDATA[{A}?b&c]]></d>", [A + "?b&c"] * 2),
        (
            "json",
            f'{{"{A}": ["see {A}\\nnext", "<a href=\\"{A}?b&amp;c\\">", "{A} b.pdf"]}}',
            [A, A + "?b&c", A + " b.pdf"],
        ),
        ("po", f'# {A}\nmsgid "{A}"\nmsgstr[0] ""\n"https://e."\n"com/a.\\n"\n', [A, A]),
        ("po", f'msgid "a"\nmsgstr "{A}/\\303\\274 b"\n', [A + "/ü"]),
        ("html", f'<!--[if mso]><v:roundrect href="{A}"><![endif]--><!-- <a href=b> -->', [A]),
        ("html", f"""<meta http-equiv=refresh content="0; URL='{A}'">""", [A]),
        ("html", f'<svg><title/></svg><a href="{A}">', [A]),
        ("mdx", f"<Tabs>\n[a]({A})\n\n    [b](c.md)\n</Tabs>\n\n{{/* [d](e.md) */}}", [A, "c.md"]),
        ("csv", f"url\n{A}/my file.pdf\n", [A + "/my file.pdf"]),
        ("csv", f'a;b\n{A}?c=1,2;"see {A}?d=1;e now"\n', [A + "?c=1,2", A + "?d=1;e"]),
        ("mail", f"Content-Type: text/plain; format=flowed; delsp=yes\n\n{A}/ \nb now", [A + "/b"]),
        ("mail", f"Content-Type: text/plain; format=flowed\n\n{A} \nnow", [A]),
        ("mail", f"Content-Transfer-Encoding: quoted-printable\n\n{A}/= \t\nb now", [A + "/b"]),
        ("log", f'- "GET /\\xC3\\xBC HTTP/2.0" 200 1 "{A}." "bot (+{A})"', ["/%C3%BC", A + ".", A]),
    ],
)
def test_other_formats(kind, text, links):
    assert found(text, kind) == links


def test_a_mail_is_read_part_by_part_and_not_written():
    body = base64.b64encode(f'<a href="{A}?ü&amp;b">'.encode("latin-1")).decode()
    mail = (
        "Content-Type: multipart/alternative; boundary=b\n\n--b\n"
        "Content-Transfer-Encoding: quoted-printable\n\n"
        f"=C3=BC {A}?x=3D=\n1\n--b\nContent-Type: text/html; charset=latin1\n"
        f"Content-Transfer-Encoding: base64\n\n{body}\n--b--\n"
    )
    places = [(link.input, link.line, link.column) for link in urlchips.links(text=mail, format="mail")]
    assert places == [(A + "?x=1", 6, 8), (A + "?ü&b", 12, 1)]
    with pytest.raises(urlchips.Refusal, match="only be read"):
        urlchips.rewrite(text=mail, format="mail", do="clean")


@pytest.mark.parametrize(
    ("kind", "text", "after"),
    [
        ("html", f'<a href="{T}&a=1&fbclid=2&b">', f'<a href="{A}?a=1&b">'),
        ("html", f"<a href='{T}&#38;a&#38;fbclid=2&#38;b'>", f"<a href='{A}?a&#38;b'>"),
        ("html", '<a href="?gclid=1">', '<a href="?">'),
        ("po", f'msgid "{T}"\nmsgstr "{A}"\n"?gclid=1"\n" x"', f'msgid "{T}"\nmsgstr "{A}"\n" x"'),
        ("text", f"{A}_Inc.?gclid=1 is", f"{A}_Inc%2E is"),
        ("text", f"\\url{{{A}?a\\&gclid=1\\&b}}", f"\\url{{{A}?a\\&b}}"),
        (
            "text",
            "curl https://google.com/url?q=https://e.com/%3Fa%26b%3Bc",
            "curl https://e.com/\\?a\\&b\\;c",
        ),
    ],
)
def test_a_changed_link_is_written_as_its_format_needs(kind, text, after):
    assert urlchips.rewrite(text=text, format=kind, do="unwrap,clean").output == after


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("a.MD", "See [x](a.md)", "markdown"),
        ("a.json", '{"log": 1}', "json"),
        ("a.har", '{"log": {"version": "1.2"}}', "har"),
        ("a.http", "GET / HTTP/1.1", "request"),
        ("access.log.1", '::1 - - [2/Mar] "GET / HTTP/1.1"', "log"),
        ("a.eml", "To: a\nMIME-Version: 1.0\n\nx", "mail"),
        ("de.po", 'msgid ""\nmsgstr ""', "po"),
        ("a.htm", "<p>\n<a href=x>", "html"),
        ("chat.txt", f"Kim: {A}", "text"),
    ],
)
def test_the_format_follows_from_name_or_content(name, text, kind):
    assert formats.by_name(name) == formats.by_content(text) == kind


@pytest.mark.parametrize(
    ("kind", "text", "code"),
    [
        ("markdown", "> # a\nb\n" * 2000, "markdown-quotes"),
        ("mail", "Content-Type: text/plain" + ";" * 2000 + "\n\na", "mail-header"),
    ],
    ids=["quotes", "parameters"],
)
def test_what_would_take_its_parser_minutes_is_refused(kind, text, code):
    with pytest.raises(urlchips.Refusal) as raised:
        urlchips.links(text=text, format=kind)
    assert raised.value.code == code


def test_real_markdown_has_the_links_that_markdown_it_finds():
    parser = MarkdownIt()
    parser.normalizeLink = str
    for path in shared.path("data/markdown").iterdir():
        inline = (child for token in parser.parse(path.read_text("utf-8")) for child in token.children or ())
        theirs = Counter(token.attrs.get("href") or token.attrs.get("src") for token in inline)
        del theirs[None]
        assert Counter(link.input for link in urlchips.links(path)) == theirs


def test_the_links_with_a_scheme_in_linkify_its_examples():
    lines = iter(
        re.sub(r"(?m)(?:^| )%.*", "", shared.path("data/linkify-links.txt").read_text("utf-8")).split("\n")
    )
    cases = [(line.strip(), next(lines, "").strip() or line.strip()) for line in lines if line.strip()]
    cases = [(text, link) for text, link in cases if re.match(r"(?i)\w+://|mailto:", link)]
    assert len(cases) > 80
    missed = [text for text, link in cases if found(text, "text")[:1] != [link]]
    assert missed == ['http://foo.com/blah_blah_"doublequoted"']


@pytest.mark.parametrize(
    "text",
    [
        r"r = /^https:\/\/e\.com\/a/; sed 's/https:\/\/e.com\/a/x/'",
        r'"https://e.com/a%%20b/%s" % x, "<a href=\"https://e.com/?a=1&amp;b=2\">"',
        'curl ^"https://e.com/?a=1^&q=a^%^20b^" ^',
        '"https://e.com/?gclid=" + x, http://host:port/a, https://[your-host]/a',
    ],
)
def test_what_only_looks_damaged_stays_and_passes(text):
    assert urlchips.rewrite(text=text, do="repair,clean").output == text
    assert urlchips.check(text=text) == []


@pytest.mark.parametrize("form", ["{}[^1]", "{}😀 so", "{}...und dann", "*{}*", "|{}|"])
def test_what_follows_a_tracker_stays(form):
    assert urlchips.rewrite(text=form.format(T), do="clean").output == form.format(A)


@pytest.mark.parametrize(
    ("kind", "form"),
    [
        ("text", "U=redis://:{}@e.com:6379/0"),
        ("text", r"curl $'https://e.com/?q=it\'s&password={}'"),
        ("text", r"curl 'https://e.com/?q=it'\''s&password={}'"),
        ("text", 'Invoke-WebRequest -Uri "https://e.com/?`$top=1&password={}"'),
        ("json", '["wss://e.com/s?q=a b&password={0}", "/cb?password={0}"]'),
        ("log", "GET /a?password={} 200"),
    ],
)
def test_a_secret_is_reached(kind, form):
    assert urlchips.rewrite(text=form.format("x1y2"), format=kind, do="redact").output == form.format(
        "REDACTED"
    )


@pytest.mark.parametrize("password", ["pa<ss1", "pa)ss1", "pa(ss1"])
def test_a_password_may_hold_brackets(password):
    output = urlchips.rewrite(text=f"(postgres://u:{password}@db.example/x)", do="redact").output
    assert output == "(postgres://u:REDACTED@db.example/x)"


def test_a_mail_with_a_bad_byte_is_read():
    assert found(f"A: b\n\n\udcff ä {A}\n", "mail") == [A]


@pytest.mark.parametrize(("start", "encoding"), [(b"\xef\xbb\xbf", None), (b"", "utf-8")])
def test_a_text_past_the_limit_is_refused_though_it_holds_a_nul(start, encoding, tmp_path, monkeypatch):
    monkeypatch.setattr("urlchips.limits.FILE_BYTES", 50)
    data = start + f"\0 {A}%2520b {'x' * 50}".encode()
    (path := tmp_path / "a.txt").write_bytes(data)
    [refused] = urlchips.check(path, fix=True, encoding=encoding)
    assert (refused.refusal.code, path.read_bytes()) == ("file-size", data)
