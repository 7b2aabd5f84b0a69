"""What holds for every check, whichever are added."""

import sys
import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import urlchips
from tests.checks.test_findings import EXAMPLES
from tests.support import shared
from tests.support.strategies import PIECES, urls
from urlchips.checks import families, rules
from urlchips.checks.check import Trigger, Use, check
from urlchips.checks.finding import apply_fixes
from urlchips.checks.personal import Personal
from urlchips.checks.subject import Setting, Subject
from urlchips.checks.triggers import Triggers
from urlchips.url.scan.marks import CLOSERS, SENTENCE

_EXAMPLES = [text for _, text, *_ in EXAMPLES.values() if len(text) < 200]


@st.composite
def near_examples(draw):
    """Each code's example with pieces put in anywhere, which is where a trigger would miss."""
    text = draw(st.sampled_from(_EXAMPLES))
    for piece in draw(st.lists(st.sampled_from(PIECES) | st.sampled_from(_EXAMPLES), max_size=3)):
        at = draw(st.integers(0, len(text)))
        text = text[:at] + piece + text[at + draw(st.integers(0, 2)) :]
    return text


def hidden(text, setting=Setting()):
    triggered, every = Subject(text, setting), Subject(text, setting)
    every.checks = families.checks_for(Use.URL)
    return set(every.findings()) ^ set(triggered.findings())


@pytest.mark.slow
@settings(max_examples=3000)
@given(urls | near_examples(), st.sampled_from([None, None, "https://e.com/a/", "no base"]), st.booleans())
def test_no_trigger_hides_a_finding(text, base, has_own_rules):
    assert not hidden(text, Setting(base=base, personal=Personal.of([], ["a*"] if has_own_rules else [])))


@pytest.mark.slow
def test_no_trigger_hides_a_finding_in_real_links():
    links = [*shared.real_urls()[::20], *shared.tracked_urls(shared.search_urls())[::4]]
    assert [link for link in links if hidden(link)] == []


def test_no_trigger_hides_a_pair_after_a_stray_percent_sign():
    assert not hidden("https://e.com/?a=%X-Amz-Signature=a")


def test_no_trigger_hides_a_mark_at_the_end():
    links = [start + mark for start in ("https://e.com/a", "https://e.com/") for mark in CLOSERS + SENTENCE]
    assert [link for link in links if hidden(link)] == []


def test_no_trigger_hides_a_letter_in_two_pieces_or_white_space():
    every = list(map(chr, range(sys.maxunicode + 1)))
    pieces = [unicodedata.normalize("NFD", char) for char in every if unicodedata.decomposition(char)]
    texts = [*(piece for piece in pieces if len(piece) > 1), "\u1100\u1161", *filter(str.isspace, every)]
    assert [text for text in texts if hidden("https://e.com/" + text)] == []


def test_codes_are_unique_and_each_family_serves_its_checks_uses():
    codes = [check.code for check in families.every_check()]
    assert len(set(codes)) == len(codes)
    for name, uses in rules.FAMILIES.items():
        assert all(check.uses in uses for check in families.family(name))


def test_a_plain_host_needs_no_whatwg_parser(monkeypatch):
    monkeypatch.setitem(sys.modules, "pywhatwgurl", None)
    assert urlchips.clean("https://E.com:81/ü?q=a%2520b&gclid=1").output == "https://E.com:81/ü?q=a%2520b"


@given(
    st.lists(st.sampled_from(["a=1", "b", "gclid=1", "utm_source=x%2520y", "c=5%"]), min_size=1, max_size=5),
    st.randoms(),
)
def test_any_set_of_fixes_applies_together(pairs, pick):
    text = "https://e.com/?" + "&".join(pairs)
    chosen = [finding for finding in urlchips.parse(text).findings if pick.random() < 0.7]
    pick.shuffle(chosen)
    fixed = apply_fixes(text, chosen)
    left = [name for name, _ in urlchips.parse(fixed).params]
    assert [name for name in left if len(name) == 1] == [pair[0] for pair in pairs if pair[1:2] in ("", "=")]
    assert len(left) <= len(pairs) - sum(finding.code == "tracker" for finding in chosen)
    assert "&&" not in fixed
    assert not fixed.endswith(("&", "?"))


@pytest.mark.parametrize("text", _EXAMPLES)
def test_repair_applies_a_fix_only_if_it_is_sure(text):
    result = urlchips.repair(text)
    assert (result.output != text) == any(finding.fix and finding.fix.sure for finding in result.findings)


MARKS = [
    *"()[]{}<>'\".,;!:?&#=+",
    "{{",
    "}}",
    "$(",
    "%20",
    "12",
    "%3A",
    "T10:00",
    "NAME",
    "um_term=a",
    "a.x=1",
]


@pytest.mark.slow
@settings(max_examples=2000)
@given(st.sampled_from(["", "?q=", "?utm_source=a&"]), st.lists(st.sampled_from(MARKS), max_size=6))
def test_no_trigger_hides_a_finding_among_marks(start, marks):
    assert not hidden("https://e.com/" + start + "".join(marks))


@pytest.mark.parametrize(
    ("trigger", "text"),
    [
        (Trigger("%E2%84%A2"), "%E2%84%A2"),
        (Trigger({"%": "E2%84%A2"}), "%E2%84%A2"),
        (Trigger({"%E2%84%A2": ""}), "%E2%84%A2"),
        (Trigger("(?i)draft"), "DRAFT"),
        (Trigger({"/": "(?i:draft)"}), "DRAFT"),
        (Trigger(r"(?x) (?P<twice>ab) (?P=twice) \| [|(]  # a comment"), "abab|("),
        (Trigger(r"(q)\1"), "qq"),
        (Trigger(decoded="(?i)Ü"), "%C3%BC"),
        (Trigger(page=r"^\.e\.com/a$"), "a?b"),
    ],
)
def test_a_trigger_means_what_its_pattern_means(trigger, text):
    new = check("new", "note", trigger)(lambda subject: ())
    triggers = Triggers([*families.checks_for(Use.URL), new])
    for _ in range(60):  # The first links take another way.
        assert new in triggers.triggered("https://e.com/" + text, False, False)
        assert new not in triggers.triggered("https://e.com/other", False, False)


def test_the_engine_knows_no_code_by_name():
    for path in Path(families.__file__).parent.glob("*.py"):
        source = path.read_text("utf-8")
        assert [each.code for each in families.every_check() if f'"{each.code}"' in source] == []
