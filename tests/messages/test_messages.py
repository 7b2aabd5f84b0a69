import re
from pathlib import Path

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


GERMAN = [
    *catalogue("de").values(),
    *"".join(map(Path.read_text, Path(__file__).parents[2].glob("static/guide/de/*"))).splitlines(),
]


def test_german_has_one_word_for_a_layer():
    assert [text for text in GERMAN if re.search(r"(?i)\bschicht", text)] == []


def test_german_imperatives_keep_their_e():
    verbs = "prüf füg zeig geh wähl kopier dekodier kodier drück lösch schreib setz such schau mach probier"
    also_nouns = "(?:versuch|klick|tipp|speicher) (?:es|sie|die|den|auf die|hier)"
    short = re.compile(rf"(?i)(?<!der )\b(?:{verbs.replace(' ', '|')}|{also_nouns})\b")
    assert [text for text in GERMAN if short.search(text)] == []
