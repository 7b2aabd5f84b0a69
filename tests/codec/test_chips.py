from itertools import islice

from hypothesis import given
from hypothesis import strategies as st

from tests.support.strategies import awkward
from urlchips.codec.charsets import OFFERED
from urlchips.codec.chips import decode_chips, encode_chips
from urlchips.codec.decoding import decode
from urlchips.codec.encoding import encode
from urlchips.codec.sets import DECODE_MODES, ENCODE_MODES

charsets = st.sampled_from(list(OFFERED))


def joined(chips):
    chips = list(chips)
    return "".join(chip.source for chip in chips), "".join(chip.result for chip in chips)


@given(awkward, st.sampled_from(ENCODE_MODES), charsets, st.booleans(), st.booleans())
def test_encode_chips_join_up(text, mode, charset, keep, crlf):
    options = mode, charset, keep, crlf
    assert joined(encode_chips(text, *options)) == (text, encode(text, *options))


@given(awkward, st.sampled_from(DECODE_MODES), charsets)
def test_decode_chips_join_up(text, mode, charset):
    assert joined(decode_chips(text, mode, charset)) == (text, decode(text, mode, charset))


def test_a_category_says_what_a_character_is_in_any_mode():
    expected = "unreserved delimiter sub-delimiter non-ascii space control escape unsafe fault".split()
    for mode in ENCODE_MODES:
        assert [chip.category for chip in encode_chips("a/&ü \t%20<\ud800", mode)] == expected


def test_decode_marks_faults_and_further_layers():
    assert [chip[:3] for chip in decode_chips("%C3%BC%FC%2520%")] == [
        ("%C3%BC", "ü", "non-ascii"),
        ("%FC", "\ufffd", "fault"),
        ("%2520", "%20", "escape"),
        ("%", "%", "fault"),
    ]


def test_a_window_can_be_taken_from_a_huge_text():
    assert [chip.result for chip in islice(encode_chips("/" * 5_000_000), 2)] == ["%2F", "%2F"]
