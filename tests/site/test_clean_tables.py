"""Clean's early answer against the Clean tab: the same text and nothing to say of it, or else no answer."""

import ast
import json
import random
import re
from functools import cache
from re import _parser
from urllib.parse import quote

import pytest

from tests.support import node, shared, tabs
from tests.support.driving import link
from tests.support.manual import ROOT
from urlchips.checks.personal import DEFAULTS
from urlchips.checks.rules.secrets.shapes import SHAPES, WITH_INFIX
from urlchips.checks.rules.secrets.tables import IN_PATHS, NAMED
from urlchips.checks.rules.trackers.exceptions import NEEDED
from urlchips.checks.rules.trackers.table import ANYWHERE, FRAGMENT_RULES, PATH_RULES, RULES
from urlchips.checks.rules.wrappers.table import SHORTENERS, WRAPPERS
from urlchips.page import settings
from urlchips.site.build.node import bundle
from urlchips.site.build.scripts import clean_constants
from urlchips.tools import actions
from urlchips.url.signatures import SCHEMES

KEY = "q7Zk29LmXp4Tn8Rw3Vb6Yc1Hd5Jf0GsA"
DIGEST = "9f86d081884c7d659a2feaa0c55ad015"
ANSWER = """([start, stored]) => {
    const text = early.cleanQuestion(start);
    return text ? early.cleanAnswer(text, () => stored) : null;
}"""


@cache
def script():
    flags = "--format=iife", "--global-name=early"
    return bundle("static/scripts/clean-answer.js", *flags, **clean_constants()).decode()


def late(start, stored):
    state = actions.starting(start["link"], "en")._replace(personal=settings.read(stored) or DEFAULTS)
    for name, value in start["early"]:
        state = actions.act(state, name, value)
    state = tabs.worked(state)
    outcome = state.tab.outcome(state)
    return tabs.output(state), [
        *outcome.found,
        *outcome.secrets,
        *outcome.remarks,
        *filter(None, [state.notice]),
    ]


def compared(cases):
    """The early answer to each start and its stored settings, once each has proved right."""
    answers = node.mapped(ANSWER, cases, script())
    given = (
        (case, answer, late(*case)) for case, answer in zip(cases, answers, strict=True) if answer is not None
    )
    assert [(case, answer, python) for case, answer, python in given if python != (answer, [])] == []
    return answers


def typed(text):
    return {"link": "#tool=clean&text=", "early": [("text", text)]}


def answers_to(texts):
    return compared([(typed(text), None) for text in texts])


def share_answered(texts):
    return sum(answer is not None for answer in answers_to(texts)) / len(texts)


def sample(pattern, pick):
    """A text that is likely to match. It takes no notice of what the pattern looks ahead or behind for."""

    def spelt(kind, value):
        match kind.name:
            case "LITERAL":
                return chr(value)
            case "RANGE":
                return chr(pick.randint(*value))
            case "IN" if value[0][0].name != "NEGATE":
                return spelt(*pick.choice(value))
            case "IN" | "ANY" | "NOT_LITERAL" | "CATEGORY":
                return pick.choice("0123456789" if "DIGIT" in str(value) else KEY)
            case "BRANCH":
                return whole(pick.choice(value[1]))
            case "SUBPATTERN":
                return whole(value[3])
            case "MAX_REPEAT" | "MIN_REPEAT" | "POSSESSIVE_REPEAT":
                least, most, piece = value
                return "".join(whole(piece) for _ in range(min(least + pick.randrange(3), most)))
        return ""

    def whole(pieces):
        return "".join(spelt(*piece) for piece in pieces)

    return whole(_parser.parse(pattern))


def hosts(sites, pick):
    """Each site, and for one of them the hosts that come close to it."""
    named = [site.replace("*", pick.choice(["com", "de", "co.uk", "com.au"])) for site in sites.split()]
    if not named:
        return ["example.com"]
    main = pick.choice(named).removeprefix("www.")
    near = f"m.{main}", f"help.{main}", f"my{main}", f"{main}.example.org", f"{main.split('.')[0]}.{main}"
    return [*named, main.upper(), *near]


def names(listed):
    return [name.replace("*", "x1") for name in listed.split()]


def of_trackers(pick):
    for rule in (*RULES, *PATH_RULES, *FRAGMENT_RULES):
        every_host, every_name = hosts(rule.sites, pick), names(rule.names)
        pairs = [(every_host[0], name) for name in every_name]
        for host, name in pairs + [(host, pick.choice(every_name)) for host in every_host]:
            path, pair = sample(rule.path, pick) or "/a", f"{name}={sample(rule.value, pick) or 'x1'}"
            other, _, value = pick.choice(rule.beside.split() or ["id"]).partition("=")
            beside = f"{other}={sample(value, pick) or 1}"
            mark = "/" if rule in PATH_RULES else "#" if rule in FRAGMENT_RULES else f"?{beside}&"
            yield f"https://{host}{path}{mark}{pair}"
            if rule.path or rule.beside or rule.value:
                yield from (f"https://{host}/a?{beside}&{pair}", f"https://{host}{path}?{pair}")
                yield f"https://{host}{path}?{name.upper()}=1&{beside}"


def of_exceptions(pick):
    for needed in NEEDED:
        for host in hosts(needed.sites, pick):
            for _ in range(40 if needed.purpose else 2):
                own = [rule for rule in ANYWHERE if needed.purpose in ("", rule.purpose)]
                name = pick.choice(names(pick.choice(own).names if needed.names == "*" else needed.names))
                sign, pair = sample(needed.link, pick), f"{name}={sample(needed.value, pick) or 'x1'}"
                yield f"https://{host}/{sign.removeprefix('.com').strip('/?')}?{pair}"
                yield f"https://{host}/{sign.removeprefix('.com').lstrip('/')}1?{pair}"
                yield f"https://{host}/a?{pair}&{sign.lstrip('?&;')}"


def of_wrappers(pick):
    pages = [*((each.sites, each.path) for each in WRAPPERS), *SHORTENERS.items()]
    for sites, path in pages:
        for host in hosts(sites, pick):
            for query in ("", "?gclid=1", "?url=https%3A%2F%2Fe.com&u=e.com&q=www.e.com"):
                yield f"https://{host}{sample(path, pick)}{query}"


def of_secrets(pick):
    for rule in NAMED * 12:
        name, value = sample(rule.name, pick), sample(rule.value, pick) + pick.choice([KEY, DIGEST, "1234"])
        beside = f"&{sample(rule.beside, pick)}=1" if rule.beside else ""
        for spelt in (name, name + "s", name.title().replace("_", ""), name.replace("_", "-")):
            place = pick.choice(["?{}={}", "?{}={}", "{}={}", "{}:{}", "?a={}:{}", "?a=b%20{}%3A{}"])
            yield f"https://e.com/{place.format(spelt, value)}{beside}"
    yield from (f"https://e.com/?{name}={KEY}" for name in ("cookie", "Set-Cookie", "authentication"))
    for shape in (*SHAPES, *WITH_INFIX):
        for before in ("", "a-", "a_", "?a=", "?a=b+", "?a=b%2F", "?a=b%3A", "#", "?gclid="):
            yield f"https://e.com/{before}{sample(shape.prefix + shape.rest, pick)}"
    for rule in IN_PATHS * 10:
        path = sample(rule.before, pick) + (sample(rule.value, pick) or KEY)
        yield from (f"https://e.com{path}", f"https:/{path}", f"https://e.com/?a={quote(path + '/a/b', '')}")


def of_signatures(pick):
    for name, beside, _, site in SCHEMES:
        for value in (KEY, DIGEST):
            for host in (site or "e.com", "x.com"):
                yield f"https://{host}/?{pick.choice(beside.split() or 'a')}=1&{name}={value}&gclid=1"
    yield from (
        f"https://e.com/?{name}={KEY}&gclid=1" for name in ("api_sig", "urlSignature", "pk_sig", "utm_sig")
    )


def test_it_is_right_for_every_tracker_and_answers_most():
    assert share_answered(list(of_trackers(random.Random(1)))) > 0.85


@pytest.mark.parametrize("links", [of_exceptions, of_wrappers, of_secrets, of_signatures])
def test_it_is_right_for_every_row_of_the_other_tables(links):
    assert share_answered(list(links(random.Random(2)))) < 0.7


def test_it_is_right_for_the_links_of_all_other_tests():
    trees = (ast.parse(path.read_bytes()) for path in sorted(ROOT.glob("tests/**/*.py")))
    values = (each.value for tree in trees for each in ast.walk(tree) if isinstance(each, ast.Constant))
    texts = {value for value in values if isinstance(value, str) and "://" in value}
    links = sorted(texts.union(*(re.findall(r"https?://\S+", text) for text in texts)))
    assert share_answered([*links, *(shared.with_parameter(each, "gclid=1") for each in links)]) > 0.1


PIECES = [
    *"/.~%+,:=@-_?&#" * 2,
    *"a B 7 Word www. http com .html ... == %20 %2F %3A %3D %25 %26 %40 %0A %C3%BC %C3%83%C2%BC %FC".split(),
    *"%E2%80%8B %E2%80%93 %CC%88 %C2%A9 %5C %22 3D amp &a= &q= &gclid= &utm_term= /ref= &tag= key pw".split(),
    *[KEY, DIGEST, "eyJ", "aHR0cHM6Ly9lLmNvbS8_dG9rZW49cTdaazI5TG1YcDRUbjhSdw", "12:30", " ", "\n"],
]


def some_link(pick):
    def piece():
        return "".join(pick.choices(PIECES, k=pick.choice([0, 0, 1, 2, 4])))

    host = pick.choice(["e.com", "www.amazon.de", "youtu.be", "x.com"])
    pairs = (
        f"{name}={piece()}" for name in pick.sample(["q", "id", "utm_source", "utm_content", "si", "t"], 2)
    )
    return f"https://{host}/{piece()}?{'&'.join(pairs)}"


def test_it_is_right_for_odd_links():
    pick = random.Random(3)
    assert share_answered([some_link(pick) for _ in range(6000)]) > 0.1


@pytest.mark.slow
@pytest.mark.parametrize("corpus", [shared.real_urls, shared.search_urls])
def test_it_answers_most_tracked_links_of_a_corpus(corpus):
    pick = random.Random(4)
    trackers = [name for rule in ANYWHERE if not (rule.beside or rule.value) for name in names(rule.names)]

    def tracked(url):
        pairs = (f"{name}={KEY[: pick.randint(1, 32)]}" for name in pick.sample(trackers, pick.randint(1, 3)))
        return shared.with_parameter(url, "&".join(pairs))

    answers_to(corpus()[::5])
    assert share_answered([tracked(url) for url in corpus()]) >= 0.7


SHARED_BY_APPS = {
    "https://youtu.be/dQw4w9WgXcQ?si=Zx3_kP-9aBcDeFgH&t=42": "https://youtu.be/dQw4w9WgXcQ?t=42",
    "https://youtube.com/@nasa?si=Zx3_kP-9aBcDeFgH\n": "https://youtube.com/@nasa\n",
    "https://www.instagram.com/reel/C8aBc_dEfGh/?igsh=MWQ1ZGUxMzBkMA==": "https://www.instagram.com/reel/C8aBc_dEfGh/",
    "https://www.instagram.com/nasa?utm_source=qr&igsh=MzRlODBiNWFlZA%3D%3D": "https://www.instagram.com/nasa",
    "https://open.spotify.com/track/4cOdK2wGLETKBW3PvgPWqT?si=8a1b2c3d4e5f6071": (
        "https://open.spotify.com/track/4cOdK2wGLETKBW3PvgPWqT"
    ),
    "https://www.amazon.de/Gr%C3%BCner-Tee/dp/B07XJ8C8F5/ref=sr_1_3?__mk_de_DE=%C3%85M%C3%85%C5%BD%C3%95%C3%91"
    "&crid=2X9K1LQ&dib=eyJ2IjoiMSJ9.Qm9va3M_x-1.k3Jd8&dib_tag=se&keywords=gr%C3%BCner+tee&qid=1718000000"
    "&sprefix=tee%2Caps%2C95&sr=8-3&th=1": "https://www.amazon.de/Gr%C3%BCner-Tee/dp/B07XJ8C8F5?th=1",
    "https://x.com/nasa/status/1790000000000000000?s=46&t=Ab3dEfGh1jKlMn0pQrStUv": (
        "https://x.com/nasa/status/1790000000000000000"
    ),
    "https://e.com/a?utm_source=chatgpt.com&utm_campaign=spring%20sale#top": "https://e.com/a#top",
    "https://e.com/?fbclid=IwZXh0bgNhZW0CMTEAAR2x_9-Q_aem_Zm9v-1A&id=7": "https://e.com/?id=7",
}


def test_it_answers_what_apps_share():
    assert answers_to(list(SHARED_BY_APPS)) == list(SHARED_BY_APPS.values())


TRACKED = "https://www.amazon.de/dp/B0/ref=a?id=1&utm_source=b"


@pytest.mark.parametrize(
    ("stored", "is_answered"),
    [
        ({"keep": [], "remove": []}, True),
        ({"keep": ["gclid"], "remove": ["aff_*"]}, True),
        ({"keep": ["UTM_*"]}, False),
        ({"keep": ["ref"]}, False),
        ({"remove": ["id"]}, False),
        ({"remove": ["*"]}, False),
        ({"keep": 1}, False),
    ],
)
def test_a_link_with_one_of_the_visitors_own_names_is_left_to_python(stored, is_answered):
    (answer,) = compared([(typed(TRACKED), json.dumps({"version": 1, **stored}))])
    assert (answer is not None) == is_answered


def test_it_is_right_whatever_was_done_before():
    pick = random.Random(5)
    texts = [TRACKED, TRACKED, "https://e.com/?gclid=1", "", f"curl {TRACKED}", f"See {TRACKED}"]

    def some_start():
        keys = {"tool": pick.choice(["clean"] * 8 + ["list", ""]), "text": pick.choice(texts)}
        option = pick.choice(
            ["&do=repair", "&as=markdown", "&x-choices=", "&text=%", *["", "&other_key=1"] * 6]
        )
        return (link(**keys) if pick.random() < 0.8 else "#tool=clean") + option

    def some_action():
        options = [
            ("step:clean", ""),
            ("campaigns", "on"),
            ("personal:keep", "ref"),
            ("undo", ""),
            ("tool", "encode"),
        ]
        usual = [("text", pick.choice(texts))] * 3 + [
            ("clear", ""),
            ("tool", "clean"),
            ("link", some_start()),
        ]
        return pick.choice(options + usual * 3)

    starts = [
        {"link": some_start(), "early": [some_action() for _ in range(turn % 4)]} for turn in range(1500)
    ]
    assert sum(answer is not None for answer in compared([(start, None) for start in starts])) > 200
