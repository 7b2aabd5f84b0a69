import pytest

from urlchips.url.previews import preview, text_fragment


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ('{"a":1}', ("json", '{\n  "a": 1\n}')),
        ("SGVsbG8sIHdvcmxk", ("base64", "Hello, world")),
        ("eyJhIjoxfQ.eyJiIjoyfQ.c2ln", ("jwt", '{\n  "a": 1\n}\n{\n  "b": 2\n}')),
        ("1700000000000", ("time", "2023-11-14 22:13:20 UTC")),
        ("newsletter", None),
        ("12345", None),
        ("[" * 10_000, None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_previews(value, expected):
    assert preview(value) == expected


def test_a_text_fragment_shows_its_passage():
    assert text_fragment("top:~:text=a-,gr%C3%BCn,Tee,-z").text == "grün … Tee"
