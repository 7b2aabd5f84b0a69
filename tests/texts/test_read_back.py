"""A change that reaches beyond its link is refused, whatever led to it."""

import pytest

import urlchips
from urlchips.texts.link import Link

T = "https://e.com/a?gclid=1"


@pytest.mark.parametrize(
    ("kind", "text", "written"),
    [
        ("json", f'{{"a": "{T}"}}', 'x", "b": "y'),
        ("json", f'{{"a": "{T}"}}', "x\\"),
        ("xml", f"<a>{T}</a>", "x&y"),
        ("xml", f"<a>{T}</a>", "x<b/>"),
        ("html", f'<a href="{T}">a</a>', 'x" onclick="y'),
        ("markdown", f"[a]({T}) b", "x y"),
        ("markdown", f"a|b\n-|-\n{T} |c", "https://e.com/|"),
        ("mdx", f"[a]({T}) b", "x\n\n# y"),
        ("csv", f"a,url\nb,{T}\n", "x,y"),
        ("po", f'msgid "a"\nmsgstr "{T}"\n', 'x"y'),
        ("log", f'::1 - - [1] "GET {T} HTTP/1.1" 200 5\n', "x\ny"),
    ],
)
def test_a_link_that_breaks_out_of_its_place(kind, text, written, monkeypatch, tmp_path):
    (path := tmp_path / "a").write_text(text)
    assert urlchips.rewrite(path, "clean", format=kind).output == text.replace("?gclid=1", "")
    monkeypatch.setattr(Link, "written", lambda *_: written)
    with pytest.raises(urlchips.Refusal) as raised:
        urlchips.rewrite(path, "clean", format=kind, output=path)
    assert (raised.value.code, path.read_text()) == ("read-back", text)
