import gc

import pytest

import urlchips

PROMISED = "Finding Refusal Result batch clean compare decode edit encode host parse render repair unwrap"


def test_what_was_released_stays():
    assert set(PROMISED.split()) <= set(urlchips.__all__)


@pytest.mark.parametrize("name", "encode decode parse edit host clean repair unwrap render".split())
def test_an_overlong_text_is_refused(name):
    with pytest.raises(urlchips.Refusal, match="5,000,000"):
        getattr(urlchips, name)("a" * 5_000_001)


def test_batch_gives_a_result_for_each_row_that_is_not_empty(tmp_path):
    (tmp_path / "a.txt").write_text("https://e.com/?gclid=1\n\nhttps://e.com/b\n")
    results = urlchips.batch(tmp_path / "a.txt", "clean")
    assert [result.output for result in results] == ["https://e.com/", "https://e.com/b"]


@pytest.mark.parametrize("collecting", [False, True])
def test_the_garbage_collector_is_left_as_it_was(collecting):
    (gc.enable if collecting else gc.disable)()
    try:
        urlchips.decode("%")
        assert gc.isenabled() == collecting
    finally:
        gc.enable()
