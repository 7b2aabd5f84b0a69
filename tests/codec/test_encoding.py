from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.strategies import awkward, scalar_text
from urlchips.codec.decoding import decode
from urlchips.codec.encoding import encode
from urlchips.codec.sets import ENCODE_MODES


@pytest.mark.parametrize(
    ("mode", "expected"),
    [
        ("component", "a%20%2F%2B~!*%C3%BC"),
        ("uri", "a%20/+~!*%C3%BC"),
        ("form", "a+%2F%2B%7E%21*%C3%BC"),
        ("rfc3986", "a%20%2F%2B~%21%2A%C3%BC"),
        ("all", "%61%20%2F%2B%7E%21%2A%C3%BC"),
    ],
)
def test_modes(mode, expected):
    assert encode("a /+~!*ü", mode) == expected


@given(scalar_text, st.sampled_from(ENCODE_MODES))
def test_round_trip(text, mode):
    assert decode(encode(text, mode), mode if mode in ("uri", "form") else "component") == text


@given(scalar_text)
def test_strict_mode_is_what_urllib_writes(text):
    assert encode(text, "rfc3986") == quote(text, safe="")


@given(awkward)
def test_keeping_escapes_makes_encoding_idempotent(text):
    once = encode(text, keep_escapes=True)
    assert encode(once, keep_escapes=True) == once


def test_escapes_are_encoded_again_unless_kept():
    assert encode("%2f 5%") == "%252f%205%25"
    assert encode("%2f 5%", keep_escapes=True) == "%2f%205%25"


def test_line_breaks_stay_as_given_or_become_crlf():
    assert encode("a\nb\r\nc\r") == "a%0Ab%0D%0Ac%0D"
    assert encode("a\nb\r\nc\r", crlf=True) == "a%0D%0Ab%0D%0Ac%0D%0A"


def test_a_lone_surrogate_encodes_as_the_replacement_character():
    assert encode("a\ud83d") == "a%EF%BF%BD"
