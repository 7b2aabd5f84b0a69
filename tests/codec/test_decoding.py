from urllib.parse import unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.strategies import awkward
from urlchips import Refusal
from urlchips.codec.charsets import OFFERED
from urlchips.codec.decoding import decode, layers, origins, pieces
from urlchips.codec.sets import DECODE_MODES


@pytest.mark.parametrize(
    ("text", "mode", "expected"),
    [
        ("30%%20off%2", "component", "30% off%2"),
        ("M%FCnchen%20%E2%82", "component", "M\ufffdnchen \ufffd"),
        ("%u00FC%uD83D%uDE80", "component", "ü🚀"),
        ("a+b%2B", "component", "a+b+"),
        ("a+b%2B", "form", "a b+"),
        ("%2f%20%23", "uri", "%2f %23"),
        (r"\x41\n%5Cx41", "component", r"\x41\n\x41"),
        ("%EF%BB%BFa", "component", "\ufeffa"),
    ],
)
def test_all_that_is_valid_is_decoded(text, mode, expected):
    assert decode(text, mode) == expected


@given(st.binary())
def test_bytes_read_as_in_urllib(data):
    text = "".join(f"%{byte:02x}" for byte in data)
    assert decode(text) == unquote(text)


@given(awkward, st.sampled_from(DECODE_MODES), st.sampled_from(list(OFFERED)))
def test_the_fast_path_and_the_pieces_agree(text, mode, charset):
    every = list(pieces(text, mode, charset))
    assert "".join(piece.source for piece in every) == text
    assert "".join(piece.text for piece in every) == decode(text, mode, charset)
    assert len(origins(text, mode, charset)) == len(decode(text, mode, charset)) + 1


def test_layers_end_when_no_escape_is_left():
    assert layers("a%252520b", None) == ["a%2520b", "a%20b", "a b"]


def test_a_plus_from_decoding_is_never_a_space():
    assert layers("a+b%2Bc%2521", None, "form")[-1] == "a b+c!"


def test_sixteen_layers_are_the_limit():
    assert layers("%" + "25" * 15 + "20", None)[-1] == " "
    with pytest.raises(Refusal, match="16 layers"):
        layers("%" + "25" * 16 + "20", None)
