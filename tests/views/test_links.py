import pytest
from bs4 import BeautifulSoup
from hypothesis import given

from tests.texts import scalar_text
from urlchips.messages import LANGUAGES
from urlchips.site.build.folder import SOURCE
from urlchips.views import links
from urlchips.views.state import Ask


def opened(link):
    return links.read_fields(links.read_fragment(link))


@pytest.mark.parametrize(
    ("link", "ask"),
    [
        ("#text=a+b%2B", Ask(text="a b+")),
        ("#tool=encode&mode=uri&escapes=keep&breaks=crlf", Ask(mode="uri", keep_escapes=True, crlf=True)),
        ("#tool=decode&charset=latin1&layers=all", Ask("decode", charset="windows-1252", layers=None)),
        ("#tool=parse&text=a&base=b", Ask("parse", "a", base="b")),
        ("#tool=compare&text=a&other=b", Ask("compare", "a", other="b")),
        ("#tool=list&do=clean,repair&text=a%0Ab", Ask("list", lines="a\nb", actions=("repair", "clean"))),
    ],
)
def test_released_keys(link, ask):
    assert opened(link) == (ask, [])
    assert opened(links.fragment(links.fields(ask))) == (ask, [])


@given(scalar_text)
def test_a_hand_over_keeps_every_tools_text(text):
    ask = Ask("decode", text, other=text, base=text, lines=text)
    assert opened(links.hand_over(ask)) == (ask, [])


def test_a_bad_option_is_named_and_the_text_stays():
    ask, [refusal] = opened("#mode=rot13&text=a")
    assert (ask, "rot13" in str(refusal)) == (Ask(text="a"), True)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_guides_examples_open(lang):
    guide = BeautifulSoup(
        (SOURCE / f"static/guide/{lang}.html").read_bytes(), "html.parser", from_encoding="utf-8"
    )
    examples = [opened(link["href"]) for link in guide.select("a")]
    assert len(examples) > 20
    assert all(ask.text and not refusals for ask, refusals in examples)
