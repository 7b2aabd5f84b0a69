import pytest
from bs4 import BeautifulSoup
from hypothesis import given

from tests.support import tabs
from tests.support.strategies import scalar_text
from urlchips.messages import LANGUAGES
from urlchips.site.build.folder import guide as read_guide
from urlchips.tools import TOOLS, links
from urlchips.tools.actions import starting


def opened(link):
    return links.read(links.read_fragment(link))


@pytest.mark.parametrize(
    "link",
    [
        "#tool=encode&mode=component&text=a+b%2B",
        "#tool=encode&mode=uri&escapes=keep&breaks=crlf&text=",
        "#tool=decode&mode=form&charset=windows-1252&layers=all&text=a",
        "#tool=parse&base=b&text=a",
        "#tool=compare&other=b&text=a",
        "#tool=list&do=repair%2Cclean&text=a%0Ab",
        "#tool=list&do=clean%2Cencode&mode=uri&text=a",
    ],
)
def test_a_link_is_written_as_it_is_read(link):
    tab, refusals = opened(link)
    assert (links.fragment(tab.link()), refusals) == (link, [])


@given(scalar_text.filter(bool))
def test_a_hand_over_keeps_every_tabs_text_and_options(text):
    steps = (
        "mode=form",
        "tool=parse",
        f"base={text}",
        "tool=compare",
        f"other={text}",
        "tool=list",
        "text=a",
    )
    state = tabs.after(tabs.opened("decode", text), *steps)
    handed = starting(links.hand_over(state), "de")
    for name in ("list", "decode", "parse", "compare"):
        assert tabs.after(handed, f"tool={name}").tab == tabs.after(state, f"tool={name}").tab


def test_a_hand_over_from_the_first_version():
    state = starting("#tool=decode&mode=form&text=a&other=b&base=&x-lines=c", "en")
    assert [tabs.after(state, f"tool={name}").tab.areas() for name in ("compare", "list")] == [
        {"text": "a", "other": "b"},
        {"text": "c"},
    ]


def test_a_bad_option_is_named_and_the_text_stays():
    tab, [refusal] = opened("#mode=rot13&text=a")
    assert (tab, "rot13" in str(refusal)) == (opened("#text=a")[0], True)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_guides_examples_open(lang):
    guide = BeautifulSoup("".join(read_guide(tool, lang) for tool in TOOLS), "html.parser")
    examples = [opened(link["href"]) for link in guide.select("a")]
    assert len(examples) > 20
    assert all(tab.text and not refusals for tab, refusals in examples)
