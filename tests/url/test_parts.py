import pytest
from hypothesis import given

from tests.support import shared
from tests.support.strategies import urls
from urlchips.url.parts import PARTS, split, stretches


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("example.com:8080/x", {"host": "example.com", "port": "8080", "path": "/x"}),
        ("localhost:3000", {"host": "localhost", "port": "3000", "path": ""}),
        ("tel:110", {"scheme": "tel", "path": "110"}),
        ("../a.html?#", {"path": "../a.html", "query": "", "fragment": ""}),
        ("index.html", {"path": "index.html"}),
        ("//[fe80::1%25en0]:80", {"host": "[fe80::1%25en0]", "port": "80", "path": ""}),
        ("mailto:a@b.example?cc=c", {"scheme": "mailto", "path": "a@b.example", "query": "cc=c"}),
        (" app://open \n", {"scheme": "app", "host": "open", "path": ""}),
        (
            "mongodb://u:p@ss@a:1,b:2/db",
            {"scheme": "mongodb", "username": "u", "password": "p@ss", "host": "a:1,b:2", "path": "/db"},
        ),
    ],
)
def test_what_people_paste(text, expected):
    url = split(text)
    assert {part: url.get(part) for part in PARTS if url.get(part) is not None} == expected


def rejoined(text):
    return "".join(text[start:end] for _, start, end in stretches(split(text)))


@given(urls)
def test_the_parts_of_any_text_join_up(text):
    assert rejoined(text) == text


def test_the_parts_of_real_urls_join_up():
    assert [url for url in shared.real_urls() if rejoined(url) != url] == []
