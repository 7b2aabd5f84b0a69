import pytest
from hypothesis import given
from hypothesis import strategies as st

import urlchips
from tests.checks.test_triggers import hidden
from urlchips.checks.finding import apply_fixes
from urlchips.checks.rules.campaigns import campaign_mistake
from urlchips.checks.subject import Subject

E = "https://e.com/?"


def mistakes(text):
    return [finding for finding in urlchips.parse(text).findings if finding.code == "campaign-mistake"]


@pytest.mark.parametrize(
    ("meant", "names"),
    [
        (
            "source",
            "utm-source UTM_Source utmSource utm_quelle utm_soruce umt_source utm__source %20utm_source",
        ),
        ("medium", "utm_meduim utmmedium utm_media utm.medium"),
        ("campaign", "utm_campain utm_compaign utm_camapgin utm_kampagne utm_campaigns"),
        ("content", "utm_contnet utm_inhalt"),
        ("term", "utm_trem utm_tem"),
        ("id", "UTM_ID"),
    ],
)
def test_a_misspelt_name_is_offered_its_right_one(meant, names):
    rest = "" if meant == "source" else "&utm_source=b"
    for name in names.split():
        text = f"{E}{name}=%c3%bc{rest}"
        [finding] = mistakes(text)
        assert finding.fix.apply(text) == f"{E}utm_{meant}=%c3%bc{rest}"
        assert urlchips.repair(text).output == text


def test_real_names_and_a_companys_own_are_no_mistakes():
    keys = """id source_platform creative_format marketing_tactic name adgroup team context contact consent
        content2 campaign_id campaignid ad cid item course src referrer nooverride keyword"""
    names = [*(f"utm_{key}" for key in keys.split()), "mtm_source", "itm_source", "__utma", "utmost", "um"]
    assert [name for name in names if mistakes(f"{E}utm_source=a&{name}=b")] == []


@pytest.mark.parametrize(
    "query",
    [
        "utm_source={{site_source_name}}&utm_term={keyword}&utm_content=%%ID%%",
        "utm_zone=32&utm_x=&utm_y=",
        "utm_id=7",
        "utm_campaign=a&gclid=1",
        "utm_campaign=a&{{tags}}",
        "utm_medium=a&amp;utm_source=b",
        "utm_source=a&next=https://f.com/?b=1&utm_source=c",
        "next=https://f.com/?utm_source=a&utm_medium=b",
    ],
)
def test_no_false_alarm(query):
    assert mistakes(E + query) == []


@pytest.mark.parametrize(
    ("query", "says", "fixed"),
    [
        ("utm_source=a&utm_term=&x", "empty", "utm_source=a&x"),
        ("utm_source=a&utm_term=%20&utm_content", "empty", "utm_source=a"),
        ("utm_source=&utm_source=a", "empty", "utm_source=a"),
        ("utm_source=&utm_medium=a", "empty", None),
        ("utm_source=a+b&x&utm_source=a%20b", "same value", "utm_source=a+b&x"),
        ("utm_source=a&utm_source=b", "another value", None),
        ("utm_sorce=a&utm_source=b", "stands for", None),
        ("utm_medium=a&utm_source_platform=b", "no utm_source", None),
        ("utm_sorce=a&sv=1&sig=b", "stands for", None),
    ],
)
def test_a_fix_never_loses_a_value_or_a_signature(query, says, fixed):
    found = mistakes(E + query)
    assert says in found[0].message
    assert apply_fixes(E + query, found) == E + (fixed or query)


@pytest.mark.parametrize("query", ["utm_source=a", "a[]=ü/1&utm_medium=%C3%BC&utm_source=b+c&fbclid=1#top"])
def test_a_well_tagged_link_is_spared_the_check(query):
    assert campaign_mistake not in Subject(E + query).checks


_PAIRS = st.builds(
    "{}{}{}".format,
    st.sampled_from("&&&&&&;?#"),
    st.sampled_from(["utm_source", "utm_source", "utm_medium", "utm_term", "utm_Term", "utm_own", "a"]),
    st.sampled_from(["=a", "=a", "=b", "=", "", "=+", "=%20", "=%C2%A0", "=.", "=/a", "=a)", "={a", "=a}"]),
)


@given(st.lists(_PAIRS, max_size=4))
def test_being_spared_hides_no_mistake(pairs):
    assert not hidden(E + "".join(pairs)[1:])
