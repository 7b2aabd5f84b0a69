"""Each fault that `make fuzz` has found, as the target and the input that showed it."""

import pytest

from tests.fuzz import targets

FAULTS = {
    "a joiner after a character that has no name": (targets.splitter, "https://\x01\u200d.com/"),
    "findings that hold a refusal are equal": (targets.checks, "https://a\ufffd.com/"),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_it_stays_fixed(fault):
    target, text = FAULTS[fault]
    target(b"\1" + text.encode())
