import pytest

import urlchips
from urlchips.url.scan.likeness import Likeness, likeness

GRADES = {
    Likeness.NONE: [
        "",
        "word",
        "two words",
        "Does 3/4 work?",
        "3/4 cup of sugar",
        '{"a":"5%"}',
        "Node.js is fine",
    ],
    Likeness.SCRAP: ["a=1&b=2 3", "img/my own logo.png", "my file.pdf", "/a b", "50%off", "tel:+49 30"],
    Likeness.DOTTED: ["john.doe", "chart.js", "README.md"],
    Likeness.HOST: ["example.com", "anna.li", "example[.]org", "(example.de)"],
    Likeness.PATH: ["/a", "../a", "example.com/a b", "john.doe:80"],
    Likeness.URL: [
        "https://e",
        "<www.e.com>",
        "hxxps[://]e",
        "http[:]//e",
        "https%3A%2F%2Fe",
        r"https:\/\/e",
    ],
}


@pytest.mark.parametrize(("text", "grade"), [(text, grade) for grade in GRADES for text in GRADES[grade]])
def test_grades(text, grade):
    assert likeness(text) is grade


@pytest.mark.parametrize(
    "text",
    [
        "Does 3/4 work for you?",
        "Please open the report.pdf",
        "It is 50% off, and/or free",
        "Tom &amp; Jerry\nare back",
        "Node.js is great",
        '{"a": "b c", "u":"x/y"}',
        '{"a":"5%","u":"x\\/y"}',
        '{\n  "a": "\\u0022"\n}',
        '[{"a": "b c"}]',
        "example.com/docs is down again.",
        "/help shows you the list",
        "https://e.com/docs is down",
        "https://e.com/docs не работает",
        "https://e.com/a.html Artikel",
        "https://e.com/a is 3/4 done by now",
        "Link:https://e.com/a and more",
    ],
)
def test_repair_leaves_words_and_json_alone(text):
    assert urlchips.repair(text).output == text
