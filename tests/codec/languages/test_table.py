import pytest

from tests.codec.languages.texts import WORST
from tests.support.manual import quoted, rows
from urlchips.codec.languages.table import ENCODERS, LANGUAGES


def test_the_rows_are_in_the_order_of_the_languages():
    assert list(dict.fromkeys(encoder.language for encoder in ENCODERS)) == list(LANGUAGES)


@pytest.mark.parametrize("encoder", ENCODERS, ids=lambda encoder: encoder.name)
def test_the_pieces_of_a_text_add_up(encoder):
    text = WORST + "\ud800"
    assert "".join(map(encoder.output, text)) == encoder.output(text)


def test_the_docs_list_each_row():
    listed = [
        (title, *map(quoted, cells))
        for title, *cells in rows("docs/reference/encoders.md", "Language", "Function")
    ]
    assert listed == [
        (LANGUAGES[each.language], [each.name], [each.kept], [each.space], [each.output("é€")])
        for each in ENCODERS
    ]
