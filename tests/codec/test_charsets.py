import pytest

import urlchips
from tests.support import shared
from urlchips.codec.readings import likely


@pytest.mark.parametrize(
    ("label", "text", "encoded"),
    [
        ("latin1", "ü€", "%FC%80"),
        ("iso-8859-15", "€", "%A4"),
        ("iso-8859-2", "ą", "%B1"),
        ("windows-1250", "ą", "%B9"),
        ("windows-1251", "да", "%E4%E0"),
        ("koi8-r", "да", "%C4%C1"),
        ("Shift_JIS", "テスト", "%83e%83X%83g"),
        ("euc-jp", "日本", "%C6%FC%CB%DC"),
        ("gb2312", "中文", "%D6%D0%CE%C4"),
        ("gb18030", "🚀", "%950%8B4"),
        ("big5", "中文", "%A4%A4%A4%E5"),
        ("big5", "═␀仝", "%F9%F9%A3%C0%C6%DF"),
        ("koi8-u", "ўЎ", "%AE%BE"),
        ("windows-1255", "\u05ba", "%CA"),
        ("euc-kr", "한글", "%C7%D1%B1%DB"),
    ],
)
def test_both_directions(label, text, encoded):
    assert urlchips.encode(text, charset=label).output == encoded
    assert urlchips.decode(encoded, charset=label).output == text


def test_a_missing_character_becomes_an_html_number_with_a_finding():
    result = urlchips.encode("東", charset="latin1")
    assert (result.output, result.findings[0].code) == ("%26%2326481%3B", "unmappable")


def test_raw_text_beyond_ascii_stays_text():
    assert urlchips.decode("東%FC", charset="latin1").output == "東ü"


@pytest.mark.parametrize("label", ["klingon", "utf-16", "iso-2022-jp", "ü"])
def test_an_unusable_label_is_named(label):
    with pytest.raises(urlchips.Refusal, match=label):
        urlchips.decode("a", charset=label)


@pytest.mark.parametrize(
    ("sample", "reading"),
    [("M%FCnchen", "München"), ("%EF%F0%E8%E2%E5%F2", "привет"), ("%83e%83X%83g", "テスト")],
)
def test_the_likeliest_reading_comes_first(sample, reading):
    assert likely(sample, "component")[0][1] == reading


def test_wpt_but_for_the_stateful_charset():
    def encoded(text, label):
        try:  # The suite's encode set is the query's, which leaves two more characters.
            output = urlchips.encode(text, mode="uri", charset=label).output
            return output.replace("%5C", "\\").replace("%7C", "|")
        except urlchips.Refusal:
            return None

    failures = [
        label
        for case in shared.wpt("percent-encoding")
        for label, expected in case["output"].items()
        if encoded(case["input"], label) != expected
    ]
    assert failures == ["iso-2022-jp", "iso-2022-jp"]
