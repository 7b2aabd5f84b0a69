import csv
import json

import pytest
from hypothesis import given

import urlchips
from tests.support import shared
from tests.support.strategies import urls
from urlchips.checks.personal import matches
from urlchips.checks.rules.trackers.table import RULES

VALUE = "abcdefghij0123456789"
# Names that the block lists agree on, and that stay all the same.
LEFT_OUT = {
    "aliexpress.com": {"pdp_npi": "carries the price that is shown"},
    "amazon.com": {
        "field-lbr_brands_browse-bin": "filters by brand",
        "initialIssue": "may choose a magazine's issue",
        "keywords": "is the search, except on a product's page",
        "th": "chooses a variant",
    },
    "bilibili.com": {"mid": "names a user, except on a video", "timestamp": "is known only on a video"},
    "ebay.com": {"hash": "is known only on an item's page"},
    "flipkart.com": {"cid": "may name a category", "lid": "chooses the seller", "store": "names a category"},
    "google.com": {"oe": "sets the page's charset"},
    "idealo.de": {"offerListId": "may choose the offers"},
    "tiktok.com": {
        "q": "is the search",
        "sec_uid": "names a user, except on a video",
        "t": "is known only on a video",
    },
    "yandex.com": {
        "from": "is the start of a route or a range",
        "persistent_id": "names a news story",
        "stid": "names a news story",
    },
}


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
        ("https://e.com/?__s=abcdefghij0123456789&cmpid=mail", "https://e.com/"),
        ("https://e.com/?utm_zone=33&utm_x=1&utm_source=a", "https://e.com/?utm_zone=33&utm_x=1"),
        ("https://sendgb.com/?utm_source=a&utm_medium=b", "https://sendgb.com/?utm_source=a"),
        ("https://amazon.co.uk/dp/B0/ref=sr_1_3?keywords=tea&th=1", "https://amazon.co.uk/dp/B0?th=1"),
        ("https://www.amazon.de/s/ref=nb?keywords=tea", "https://www.amazon.de/s?keywords=tea"),
        ("https://smile.amazon.de/ref=nav_logo", "https://smile.amazon.de/"),
        ("https://www.amazon.de/dp/B0/ref=a/1-2#r", "https://www.amazon.de/dp/B0/1-2#r"),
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
        "https://e.com/email/1?h_sid=1",
        "https://www.transfernow.net/dl?utm_source=key",
        "https://tix.axs.com/a?utm_medium=a&fbclid=b",
        "https://s.click.aliexpress.com/deep_link.htm?aff_short_key=a",
        "https://twitter.com/i/redirect?t=1",
        "https://e.com/?__s=2&cmpid=17",
        "https://web.archive.org/web/2020/https://e.com/?utm_source=a",
        "https://archive.example/wayback/20200101000000id_/http://e.com/?gclid=a",
        "https://aws.amazon.com/blogs/ref=a?tag=serverless",
        "https://e.com/dp/ref=a",
        "https://www.tiktok.com/search?q=tea",
        "https://docs.google.com/viewer?source=a",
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
            kept += [
                (host, name) for name in rule["params"] if "?" in clean(f"https://{host}/?{name}={VALUE}")
            ]
    assert kept == []


def test_every_name_in_the_registry_has_a_rule():
    patterns = " ".join(rule.names for rule in RULES).lower().split()
    with shared.path("data/tracking-registry.csv").open(encoding="utf-8") as file:
        names = [row["name"].strip().lower() for row in csv.DictReader(file)]
    assert [name for name in names if not any(matches(name, pattern) for pattern in patterns)] == []


def test_nine_in_ten_names_that_block_lists_agree_on_are_removed():
    consensus = json.loads(shared.path("data/tracker-consensus.json").read_bytes())
    sites = {"e.com": consensus["global"], **consensus["sites"]}
    listed = [(site, name) for site, names in sites.items() for name in names]
    kept = {(site, name) for site, name in listed if "?" in clean(f"https://{site}/?{name}={VALUE}")}
    assert kept == {(site, name) for site, names in LEFT_OUT.items() for name in names}
    assert len(kept) <= len(listed) / 10


def test_no_search_loses_its_words():
    lines = shared.path("data/search-urls.txt").read_text("utf-8-sig").split("\n")
    searches = [line.replace("{{{s}}}", "WORDS") for line in lines]
    assert [url for url in searches if "WORDS" in url and "WORDS" not in clean(url)] == []


def test_a_tracker_in_the_path_can_be_kept():
    url = "https://www.amazon.de/dp/B0/ref=a"
    assert urlchips.clean(url, keep=["ref"]).output == url


@pytest.mark.parametrize("text", ["/*?utm_source=", "/shop/*?gclid=*", "https://e.com/#a=1&utm_source=x"])
def test_a_pattern_and_a_fragments_own_pairs_stay(text):
    assert urlchips.clean(text).output == text
