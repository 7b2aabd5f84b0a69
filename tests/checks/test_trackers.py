import csv
import json

import pytest
from hypothesis import given

import urlchips
from tests import shared
from tests.texts import urls
from urlchips.checks.personal import matches
from urlchips.checks.tracker_rules import RULES


def clean(url):
    return urlchips.clean(url).output


@pytest.mark.parametrize(
    ("url", "cleaned"),
    [
        ("https://e.com/?UTM_Source=a&q=%fc+b&&fbclid=c#x==", "https://e.com/?q=%fc+b&#x=="),
        ("https://e.com/#/route?gclid=1&page=2", "https://e.com/#/route?page=2"),
        ("https://e.com/?a=1&amp;utm_medium=b", "https://e.com/?a=1"),
        ("https://youtu.be/abc?si=x&t=3", "https://youtu.be/abc?t=3"),
        ("https://e.com/offer?mkt_tok=1", "https://e.com/offer"),
    ],
)
def test_trackers_go(url, cleaned):
    assert clean(url) == cleaned


@pytest.mark.parametrize(
    "url",
    [
        "https://e.com/?si=1&ref=main&source=x",
        "https://notyoutu.be/abc?si=x",
        "https://e.com/?utm_source=a&X-Goog-Signature=b",
        "https://e.com/unsubscribe?mkt_tok=1",
        "https://e.com/#access_token=a&utm_source=b",
        "https://urldefense.com/v3/__https://e.com/?utm_source=a__;!!x$",
    ],
)
def test_cleaning_never_breaks_a_link(url):
    assert clean(url) == url


def test_personal_lists():
    url = "https://e.com/?utm_source=a&utm_medium=b&aff_id=c"
    assert urlchips.clean(url, keep=["utm_source"], remove=["aff_*"]).output == "https://e.com/?utm_source=a"


@given(urls)
def test_cleaning_only_takes_away(text):
    remaining = iter(text)
    assert all(char in remaining for char in clean(text))


def test_every_name_on_braves_list_is_removed_where_brave_removes_it():
    kept = []
    for rule in json.loads(shared.path("data/brave-query-filter.json").read_bytes()):
        for pattern in rule["include"]:
            host = pattern.split("/")[2].replace("*", "www")
            kept += [(host, name) for name in rule["params"] if "?" in clean(f"https://{host}/?{name}=1")]
    assert kept == []


def test_every_name_in_the_registry_has_a_rule():
    patterns = " ".join(rule.names for rule in RULES).lower().split()
    with shared.path("data/tracking-registry.csv").open(encoding="utf-8") as file:
        names = [row["name"].strip().lower() for row in csv.DictReader(file)]
    assert [name for name in names if not any(matches(name, pattern) for pattern in patterns)] == []
