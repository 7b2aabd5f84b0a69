import re

import pytest

from urlchips.messages import LANGUAGES, catalogue, say


def fields(lang):
    return {key: set(re.findall(r"\{(\w+)\}", text)) for key, text in catalogue(lang).items()}


@pytest.mark.parametrize("lang", LANGUAGES[1:])
def test_every_language_has_every_message_with_the_same_fields(lang):
    assert fields(lang) == fields("en")


def test_numbers_and_singulars():
    assert [say("characters", "de", count=2000), say("characters", count=1)] == [
        "2.000 Zeichen",
        "1 character",
    ]


def test_german_says_du():
    assert [
        text for text in catalogue("de").values() if re.search(r"[a-z,] (Sie|Ihr\w*|Ihnen)\b", text)
    ] == []
