"""Where a link ends, as users meet it: in cleaning a pasted text, and in rewriting the same text."""

import re
import string
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import urlchips
from urlchips.checks.finding import apply_fixes

E = "https://e.com/p"
WRAPPED = f"https://www.google.com/url?q={quote(E, safe='')}&usg=AOv1"


def cleaned(text):
    """By both ways, which must agree."""
    output = urlchips.clean(text).output
    assert urlchips.rewrite(text=text, do="clean").output == output
    return output


@pytest.mark.parametrize(
    "marked",
    [
        "See **E⟦?gclid=1⟧** now",
        "**See E⟦?gclid=1⟧**, now",
        "Read _E⟦?fbclid=IwAR0a_b⟧_ first",
        "So _E⟦?gclid=1⟧_...then on",
        "~~E⟦?gclid=1⟧~~",
        "See E⟦?gclid=1⟧…and more",
        "E⟦?gclid=1⟧...and more",
        "E⟦?gclid=1⟧.",
        "Really, E⟦?gclid=1⟧?!",
        "E?a=1⟦&utm_source=x⟧ thanks",
        "E⟦?utm_source=wa⟧ Schuhe",
        "E⟦?gclid=1⟧ see a/b.pdf",
        "E⟦?gclid=1⟧ Tom&Jerry",
        "E⟦?gclid=1⟧\nThanks",
        "E⟦?utm_campaign=b⟧ is the one I meant",
        "E⟦?utm_term={{ x }}⟧ thanks for that",
        "E?a=1⟦&utm_campaign=spring⟧，请看这里。",
        "请看E⟦?utm_source=x⟧谢谢",
        "E⟦?utm_source=a⟧、E?id=2",
        "E⟦?gclid=x⟧—really",
        "E⟦?gclid=x⟧\xa0thanks",
        "E⟦?utm_source=x⟧[Our site]",
        "So E⟦?utm_source=x⟧[^1] says",
        "So E⟦?utm_source=x⟧(see there) says",
        "[url=E⟦?utm_source=x⟧]Home[/url]",
        "[[E⟦?utm_source=x⟧|Home]]",
        "| a | E⟦?utm_source=x⟧| b |",
        "E⟦?gclid=1⟧😀 so",
        "a E⟦?gclid=1⟧&nbsp;b",
        "Siehe:E⟦?gclid=1⟧, bitte",
        "At hxxps[://]e[.]com/p⟦?gclid=1⟧.",
        "See https://www.amazon.de/dp/B0⟦/ref=sr_1_3⟧.",
        "https://www.amazon.de/dp/B0⟦/ref=sr_1_3⟧ thanks",
        "See {E⟦?gclid=1⟧} now",
        "See E⟦?utm_term={keyword}⟧[^1] now",
        "See __www.e.com/⟦?gclid=1⟧__ and -www.e.com/",
        "See E#/route⟦?gclid=1⟧#top now".replace("E#", f"{E}#"),
        "-- see E?a={b}⟦&gclid=1⟧ now",
        "انظر E⟦?utm_source=x⟧، شكرا",
        "देखें E⟦?utm_source=x⟧। धन्यवाद",
        "URL=E?a=1⟦&gclid=1⟧ ./run.sh --fast",
        "url=E?a=1⟦&gclid=1⟧ ./run.sh --fast",
        "URL=E⟦?gclid=1⟧; echo $URL",
        r"curl E⟦\?gclid\=1⟧ -o f",
        r"curl E?a\=1⟦\&utm_source\=x⟧ -o f",
        "curl E⟦?gclid=1⟧&&echo ok",
        "curl E⟦?gclid=1⟧&& echo ok",
        "curl E⟦?gclid=1⟧& wait",
        "Use E⟦?utm_source=x⟧ or append&page=2",
        "E⟦?utm_source=feed⟧|E?id=7",
        "Links: E⟦?gclid=1⟧|E?id=7 thanks",
        "E⟦?utm_source=newsletter⟧ 2024",
        "See E?q=red shoes⟦&utm_source=x⟧ for more.",
        "See ==E⟦?gclid=1⟧== now",
        "See E⟦?gclid=YQ==⟧ now",
        "So E⟦?gclid=1⟧->E?a=1 now",
        r"E?q=\⟦&gclid=1⟧",
        "link:https://youtu.be/a⟦?si=Ab3dEfGh1jKlMn0p⟧[Shop^]",
        "[url]E⟦?gclid=1⟧[/url]",
        "E⟦?gclid=1⟧&nbsp;next",
        # These marks are the value's own.
        "See E⟦?utm_source=news.example.com⟧ now",
        "See E⟦?_ga=2.12.34-56.78⟧ now",
        "E?a=1⟦&_gl=1*abc*_ga*MTIzLjE2OTk.*_ga_X*MTY5OS4xLjAuMA..⟧",
        "See **E?a=1⟦&_gl=1*abc*_ga*MTIzLjE2OTk.⟧** now",
        "E⟦?fbclid=IwAR0abc_⟧",
        "E⟦?utm_content=a|b|c⟧",
        "E⟦?utm_source=Facebook.Ads⟧",
        "E⟦?utm_campaign=sale(2026)⟧",
        "E⟦?utm_campaign=春季⟧",
        "E⟦?utm_source=Google Ads⟧",
        "E?a=1⟦&s_kwcid=AL!123!3!456!!!g!!⟧",
        "Use E⟦?utm_source=nl⟧ and R&D=5% of it",
        "| E⟦?utm_source=Facebook⟧ | Ad |",
        "E⟦?utm_source=Newsletter⟧ I liked it a lot",
        "E⟦?utm_medium=paid social⟧",
        'See E?f={"a":1}⟦&gclid=1⟧ now',
        "E⟦?utm_campaign=frühling 2026⟧",
        "See <E⟦?utm_term=a,b.⟧> now",
        'x = "E⟦?utm_term=a,b⟧";',
        "See E?⟦utm_campaign=spring sale&⟧a=1 now",
        "See E?⟦utm_campaign=2026，大促&⟧a=1 now",
        "See E?⟦utm_term=a,b.Then&⟧a=1 now",
        # Only the last one is in doubt.
        "Look at E?⟦utm_source=a&⟧utm_medium=share.Then read on",
    ],
)
def test_just_the_tracker_goes(marked):
    before, _, rest = marked.replace("E?", f"{E}?").replace("E⟦", f"{E}⟦").partition("⟦")
    tracker, _, after = rest.partition("⟧")
    assert cleaned(before + tracker + after) == before + after


@pytest.mark.parametrize(
    ("text", "offered"),
    [
        ("Look at E?utm_medium=share.Then read on", "Look at E.Then read on"),
        ("E?utm_source=x에서 확인하세요", "E에서 확인하세요"),
        ("E?a=1&gclid=x请看", "E?a=1请看"),
        ("E?gclid=abcПривет", "EПривет"),
        ("1;E?utm_source=x;active;42", "1;E;active;42"),
        ("E?utm_source=x,Title,200", "E,Title,200"),
        ("See E?gclid=x|Label now", "See E|Label now"),
        ("See E?gclid=x:(really) now", "See E:(really) now"),
        ("See E?gclid=x--it's good", "See E--it's good"),
        ("See E?gclid=x–50% off", "See E–50% off"),
        ("See E?gclid=x,R&D said", "See E,R&D said"),
        ("See E?gclid=x!#summer now", "See E!#summer now"),
        ("E?gclid=x...2026", "E...2026"),
        ("E?utm_campaign=spring sale", "E"),
        ("E?a=1&utm_campaign=Black Friday (US)", "E?a=1"),
        ("E?a=1&utm_campaign=Sale 2024#top", "E?a=1#top"),
        ("E?utm_campaign=US | Search | Brand", "E"),
        ("E?utm_campaign=back to school", "E"),
        ("E?utm_source=Weekly digest", "E"),
        ("E?utm_medium=email blast", "E"),
        ("E?utm_term=[red shoes]", "E"),
        ("E?a=1&mkt_tok=MTIz..", "E?a=1.."),
        ("E?_ga=2.1.0.", "E."),
        ("Kontakt: E?gclid=1/Tel. 0123", "Kontakt: E/Tel. 0123"),
        ("E?utm_source=x→Warenkorb", "E→Warenkorb"),
        ("So E?utm_source=x^^ good", "So E^^ good"),
        ("E?utm_source=Partner Site", "E"),
        ("E?utm_content=Buy now!", "E"),
        ("E?utm_campaign=Sale!", "E!"),
        ("E?utm_campaign=春季，大促", "E?utm_campaign=春季，大促"),
        ('E?utm_campaign="a"', 'E?utm_campaign="a"'),
        ("E?utm_campaign=US / Brand&id=5", "E?id=5"),
        ("E?gclid=xE", "EE"),
    ],
)
def test_where_the_end_is_unsure_the_removal_is_only_offered(text, offered):
    text = text.replace("E", E)
    assert cleaned(text) == urlchips.rewrite(text=text, do="unwrap,repair,clean").output == text
    [finding] = (finding for finding in urlchips.clean(text).findings if finding.code == "tracker")
    assert "leaves it" in finding.message
    assert finding.explain("de")
    assert apply_fixes(text, [finding]) == offered.replace("E", E)


def test_an_offered_removal_goes_together_with_the_sure_ones():
    text = f"See {E}?gclid=1&a=1&utm_source=a&utm_medium=share.Then on"
    trackers = [finding for finding in urlchips.clean(text).findings if finding.code == "tracker"]
    assert apply_fixes(text, trackers) == f"See {E}?a=1.Then on"


def test_a_space_in_prose_is_not_repaired_though_parameters_follow():
    text = f"See {E}?ip=[base64 text]&gclid=1 now"
    assert urlchips.rewrite(text=text, do="repair").output == text


def test_a_bar_in_a_tables_link_hides_no_secret():
    text = f"| x | {E}?fields=a|b&password=S3cret |"
    assert urlchips.rewrite(text=text, do="redact").output == text.replace("S3cret", "REDACTED")


def test_a_tracker_stays_whose_value_a_shell_adds():
    assert cleaned(text := f'curl "{E}?a=1&utm_source="$SRC"&b=2"') == text


def test_a_command_gains_no_backslash_by_cleaning():
    assert cleaned(f"curl {E}?gclid=1&a=1&b=2&utm_source=x") == f"curl {E}?a=1&b=2"


def test_selecting_the_code_does_not_apply_an_unsure_removal(tmp_path):
    (path := tmp_path / "a.txt").write_text(f"See {E}?gclid=1.Then {E}?gclid=1 too")
    assert len(urlchips.check(path, fix=True, select="tracker")) == 1
    assert path.read_text() == f"See {E}?gclid=1.Then {E} too"


@pytest.mark.parametrize(
    ("kind", "form"), [("html", '<a href="{}">'), ("markdown", "[a]({})"), ("json", '["{}"]')]
)
def test_a_format_makes_the_end_sure(kind, form):
    text = form.format(f"{E}?utm_term=a,b.Then.")
    assert urlchips.rewrite(text=text, format=kind, do="clean").output == form.format(E)


def test_repair_puts_no_words_into_a_tracker(tmp_path):
    (path := tmp_path / "a.txt").write_text(f"{E}?utm_source=wa Schuhe\n{E}?utm_campaign=a Hemd\n")
    assert [row.output for row in urlchips.batch(path, "repair,clean")] == [
        f"{E} Schuhe",
        f"{E}?utm_campaign=a Hemd",
    ]


@pytest.mark.parametrize("mark", ",;| ")
def test_a_second_link_in_a_cell_stays(mark, tmp_path):
    (path := tmp_path / "a.tsv").write_text(f"URL\tn\n{E}?utm_source=x{mark}{E}?id=7\t1\n")
    assert next(urlchips.batch(path, "clean")).output == f"{E}{mark}{E}?id=7"


@pytest.mark.parametrize("first", [f"{E}?gclid=1", WRAPPED])
@pytest.mark.parametrize("form", ["{}", "See {} thanks"])
def test_no_sign_between_two_links_loses_the_second(first, form):
    for sign in set(string.punctuation) - set("=%_"):
        text = form.format(f"{first}{sign}https://second.example/?id=7")
        for output in (urlchips.clean(text).output, urlchips.rewrite(text=text, do="unwrap,clean").output):
            assert "https://second.example/?id=7" in output, sign


def test_a_tables_cell_marks_the_end_unless_it_holds_a_sentence(tmp_path):
    cells = [f"{E}?utm_campaign=spring sale", f"{E}?utm_campaign=2024春季", f"{E}?utm_term=DE | Brand"]
    sentences = [f"See **{E}?gclid=1**.Then on", f"{E}?gclid=1 is the one I meant", f"{E}?gclid=x (old)"]
    (path := tmp_path / "a.csv").write_text("".join(f"{cell};1\n" for cell in ["URL", *cells, *sentences]))
    kept = [re.sub(r"\?gclid=.", "", sentence) for sentence in sentences]
    assert [row.output for row in urlchips.batch(path, "repair,clean")] == [E, E, E, *kept]


def test_deleting_by_name_keeps_words_after_a_tracker_and_takes_any_other_value_whole():
    assert urlchips.edit(f"{E}?gclid=x thanks", delete="gclid").output == f"{E} thanks"
    assert urlchips.edit(f"{E}?gclid=x thanks", set={"gclid": "y"}).output == f"{E}?gclid=y thanks"
    assert urlchips.edit(f"{E}?utm_term=red tea", set={"utm_term": "y"}).output == f"{E}?utm_term=y"
    assert urlchips.edit(f"{E}?utm_campaign=Sale!", delete="utm_campaign").output == E
    assert urlchips.edit(f"{E}?a=1&city=New York", delete="city").output == f"{E}?a=1"
    assert urlchips.edit(f"{E}?a=1&q=Apple+Inc.", delete="q").output == f"{E}?a=1"


@pytest.mark.parametrize("form", ["{}", "{}.", "See {} now", "**{}**", "{} thanks", "({}).", "{}，谢谢"])
def test_unwrapping_keeps_what_stands_beside_the_link(form):
    text = form.format(WRAPPED)
    assert urlchips.unwrap(text).output == urlchips.rewrite(text=text, do="unwrap").output == form.format(E)


@pytest.mark.parametrize("target", ["/My File.pdf", "/?a=1&b=2", "/it's", "/a b)"])
@pytest.mark.parametrize(
    "form", ["See {} now", "curl {} -o x", "curl '{}' -o x", "[Doc]({}) ok", '<a href="{}">']
)
def test_an_unwrapped_link_is_written_for_its_place(form, target):
    text = form.format(f"https://www.google.com/url?q={quote(E + target, safe='')}")
    [found] = urlchips.links(text=urlchips.unwrap(text).output)
    assert urlchips.decode(found.input).output == E + target
    assert "=1&b" not in urlchips.unwrap(text).output or form[:6] not in ("curl {", "<a hre")


def test_further_lines_are_no_part_of_a_title():
    text = f"{E}?utm_campaign=Sale Look:\nmore text here\nand more"
    assert cleaned(text) == urlchips.repair(text).output == text
    assert urlchips.edit(text, delete="utm_campaign").output == text.replace("?utm_campaign=Sale", "")


@pytest.mark.parametrize("tracker", ["utm_source=x", "gclid=1"])
def test_words_stay_apart_once_the_tracker_has_gone(tracker, tmp_path):
    (path := tmp_path / "a.txt").write_text(f"{E}?{tracker} Shoes\n")
    assert next(urlchips.batch(path, "clean,repair")).output == f"{E} Shoes"
    assert next(urlchips.batch(path, "clean", set={"a": "z"})).output == f"{E}?a=z Shoes"


@pytest.mark.parametrize(
    "rest", ["#top thanks Bob", "?id=1#top see you", " thanks Bob", " Red shoes", " (old page)"]
)
def test_repair_leaves_a_few_words_after_a_link(rest):
    assert urlchips.repair(E + rest).output == E + rest


@pytest.mark.parametrize(
    ("form", "is_command"),
    [
        ("git repo is at {}", False),
        ("open {} in a browser", False),
        ("curl fails on {} for me.", False),
        ("wget {} | grep a", True),
        ("sudo curl -X POST \\\n  {} \\\n  -d a", True),
    ],
)
def test_only_a_command_gets_backslashes(form, is_command):
    text, target = form.format(WRAPPED.replace("&", quote("?a=1&b=2") + "&")), f"{E}?a=1&b=2"
    written = form.format(re.sub("[?&]", r"\\\g<0>", target) if is_command else target)
    assert urlchips.unwrap(text).output == urlchips.rewrite(text=text, do="unwrap").output == written


@pytest.mark.parametrize("link", [WRAPPED, f"https://urldefense.com/v3/__{E}__;!!Ab1!c-D$"])
def test_several_wrappers_on_a_line(link):
    form = "See {0} and Web<{0}> | Blog<{0}> today"
    assert urlchips.rewrite(text=form.format(link), do="unwrap").output == form.format(E)
    assert urlchips.unwrap(f"{link}<{link}>").output == f"{E}<{link}>"
    assert urlchips.unwrap(f"{link} price=5&size=2").output == f"{E} price=5&size=2"
    for mark in ",;|，":
        assert urlchips.unwrap(link + mark + link).output == E + mark + link
        assert urlchips.rewrite(text=link + mark + link, do="unwrap").output == E + mark + E


def test_a_quoted_phrase_hides_no_secret():
    text = f'See {E}?q="red shoes"&password=S3cret now'
    assert urlchips.rewrite(text=text, do="repair,redact").output == text.replace("S3cret", "REDACTED")


def test_a_title_in_angle_brackets_is_not_cut_in_two():
    assert cleaned(text := f"Link: <{E}?a=1&utm_campaign=Spring Sale> ok") == text


@pytest.mark.parametrize(
    "form", ["[url]{}[/url] ok", "Source: {}[1]", "{}をご覧ください", "{}😀 ok", "So {}.Then on"]
)
def test_a_wrappers_own_closing_mark_ends_it(form):
    text = form.format(f"https://urldefense.com/v3/__{E}?id=5__;!!Ab1!c-D$")
    assert (
        urlchips.unwrap(text).output
        == urlchips.rewrite(text=text, do="unwrap").output
        == form.format(f"{E}?id=5")
    )


def test_unwrapping_waits_where_words_would_go_with_the_wrapper():
    text = f"See {WRAPPED}.Then go on"
    assert urlchips.unwrap(text).output == urlchips.rewrite(text=text, do="unwrap").output == text
    found = [finding for finding in urlchips.unwrap(text).findings if finding.code == "wrapped"]
    assert apply_fixes(text, found) == f"See {E}.Then go on"


@pytest.mark.parametrize(
    "link",
    [
        "http[:]//e[.]com/a",
        "hxxps[://]e[.]com/a",
        "hxxp://e[.]com/a",
        "h[tt]ps://e(.)com/a",
        "www[.]e[.]com/a",
    ],
)
@pytest.mark.parametrize("kind", ["text", "markdown"])
def test_a_defanged_link_is_a_link_in_a_text(link, kind, tmp_path):
    text = f"Seen at {link} today."
    assert [found.input for found in urlchips.links(text=text, format=kind)] == [link]
    repaired = urlchips.rewrite(text=text, format=kind, do="repair").output
    assert repaired == f"Seen at {urlchips.repair(link).output} today."
    assert "e.com/a" in repaired
    (path := tmp_path / "report").write_text(text)
    urlchips.check(path, format=kind, fix=True)
    assert path.read_text() == text


WORDS = st.sampled_from(
    "See then is Schuhe größer merci 3/4 and/or a@b.de it's R&D 50%".split()
    + "привет 谢谢 確認して 감사합니다 ครับ שלום 😀".split()
)
PAIRS = st.sampled_from(
    ["{}"] * 8
    + "({}) [{}] <{}> \"{}\" '{}' `{}` „{}“ “{}” «{}» »{}«".split()
    + "「{}」 （{}） *{}* **{}** _{}_ __{}__ ~~{}~~ |{}|".split()
    + ["[url={}]Home[/url]", "[Home]({})", "<{}|Home>", "{}[Our site]", "{}[^1]", "(see {})", "**see {}**"]
)
JOINS = st.sampled_from(
    [" "] * 6 + [*"\n\t\xa0,;…—。，、！", *(f"{mark} " for mark in ".,;:!?"), "...", " - "]
)
LINKS = st.builds(
    "{}?{}".format,
    st.sampled_from(
        [E, "www.e.com/", "https://e.com/wiki/A_(b)", "https://e.com/Inc.", "http://e.com/a%20b/"]
    ),
    st.lists(
        st.sampled_from(["gclid=1", "utm_source=t.co", "utm_campaign=sale", "fbclid=I-a_2", "id=7", "q=a+b"]),
        min_size=1,
        max_size=3,
    ).map("&".join),
)


@st.composite
def prose(draw):
    """What stands before a link, the link, and what stands after it."""
    opening, closing = draw(PAIRS).split("{}")
    before = "".join(word + " " for word in draw(st.lists(WORDS, max_size=3)))
    words = draw(st.lists(WORDS, max_size=4))
    after = draw(JOINS) + " ".join(words) if words else draw(st.sampled_from(["", "", ".", "!", "\n"]))
    if before and len(words) > 1 and words[0].isalpha() and draw(st.booleans()):
        after = draw(st.sampled_from(".!?:")) + " ".join(words).capitalize()
    return before + opening, draw(LINKS), closing + after


@settings(max_examples=1500)
@given(prose())
def test_cleaning_a_text_is_rewriting_it_and_keeps_what_stood_beside_the_link(pieces):
    before, link, after = pieces
    output = cleaned(before + link + after)
    assert output.startswith(before + link.partition("?")[0].rstrip("."))
    assert output.endswith(after)
    assert all(pair in output for pair in ("id=7", "q=a+b") if pair in link)


@given(st.lists(WORDS, max_size=3), LINKS, st.lists(WORDS, min_size=3, max_size=5), PAIRS)
def test_a_link_that_stands_apart_loses_all_its_trackers(before, link, after, pair):
    output = cleaned(" ".join([*before, pair.format(link), *after]))
    assert "clid" not in output
    assert "utm_" not in output
