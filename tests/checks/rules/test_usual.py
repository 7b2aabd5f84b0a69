"""The quick way through a usual link says what the general one says."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support import shared
from urlchips.checks.rules import trackers
from urlchips.checks.rules.trackers.exceptions import NEEDED
from urlchips.checks.rules.trackers.table import RULES
from urlchips.checks.rules.trackers.usual import in_usual_link
from urlchips.checks.subject import Subject
from urlchips.url.parts import split, split_usual

NAMES = sorted({name.replace("*", "x") for each in (*RULES, *NEEDED) for name in each.names.split()})
SITES = sorted({site.replace("*", "de") for each in (*RULES, *NEEDED) for site in each.sites.split()})
PAIRS = st.builds(
    "{}{}".format,
    st.sampled_from(NAMES) | st.sampled_from(["utm_source", "gclid", "UTM_Id", "a", "", "sig", "%66bclid"]),
    st.sampled_from(
        ["=1", "=x", "=Ab-3_c", "=", "", "=a.b", "=a%20b", "=1,2", "=a==", "=x_", "=a:b@c", "=ü北"]
    ),
)
LINKS = st.builds(
    "https://{}{}?{}".format,
    st.sampled_from(["e.com", "E.com:81", "e.com."]) | st.sampled_from(SITES),
    st.sampled_from(
        ["", "/", "/unsubscribe", "/a/b.html", "/20200101000000/http:", "/url", "/%C3%BC", "/grün"]
    ),
    st.lists(PAIRS, max_size=4).map("&".join),
)


def differs(link):
    subject = Subject(link)
    if subject.usual_url:
        assert subject.usual_url == split(link)
    general = subject.as_findings(trackers.trackers, trackers.in_any_link(subject))
    return [(f, f.message) for f in subject.found(trackers.trackers)] != [(f, f.message) for f in general]


@settings(max_examples=2000)
@given(LINKS)
def test_both_ways_agree(link):
    assert not differs(link)


def test_both_ways_agree_on_each_row_of_the_tables():
    rows = [(each.names or "utm_source", each.sites or "e.com") for each in (*RULES, *NEEDED)]
    links = [
        f"https://{site.replace('*', 'de')}/a?{before}{name.replace('*', 'x')}=12{after}"
        for names, sites in rows
        for name in names.split()
        for site in (*sites.split()[:2], "e.com")
        for before, after in (("", ""), ("a=1&", ""), ("", "&b=2"))
    ]
    assert [link for link in links if differs(link)] == []


@pytest.mark.slow
def test_both_ways_agree_on_real_links():
    links = [*shared.tracked_urls()[::6], *shared.tracked_urls(shared.search_urls())]
    assert [link for link in links if differs(link)] == []


def test_the_quick_way_takes_the_usual_campaign_link():
    assert len(in_usual_link(split_usual("https://e.com/a?id=1&utm_source=x&fbclid=y"))) == 2
