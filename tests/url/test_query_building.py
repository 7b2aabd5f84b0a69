"""The queries are set against those of npm's `qs`, PHP and `urllib`, and read back."""

import json
import random
import subprocess
from decimal import Decimal
from urllib.parse import quote, urlencode

import pytest

import urlchips
from tests.support.manual import ROOT, quoted, rows
from tests.support.runtimes import needing
from tests.support.tabs import after, opened, output
from urlchips.tools.frame import tool

WORDS = ["a", "x y", "ü&=", "1+1", "50%", "a,b", "🚀", "~*'()!", "", "#?/", "%20", "\n"]


def seeded(*, depth, objects_in_arrays, leaves=(*WORDS, 0, -12, 1.5, True, False, None)):
    pick = random.Random(22)

    def members(depth):
        names = pick.sample([word for word in WORDS if word], pick.randint(1, 4))
        return {name: value(depth) for name in names}

    def value(depth):
        kind = pick.choice(["leaf", "array", "object"] if depth else ["leaf"])
        if kind == "array":
            return [value((depth - 1) * objects_in_arrays) for _ in range(pick.randint(2, 4))]
        return members(depth - 1) if kind == "object" else pick.choice(leaves)

    return [members(depth) for _ in range(300)]


def answers(command, objects):
    done = subprocess.run(
        command, input=json.dumps(objects).encode(), capture_output=True, check=True, cwd=ROOT
    )
    return json.loads(done.stdout)


def built(objects, **options):
    return [urlchips.query(each, **options).output for each in objects]


@pytest.mark.parametrize("style", ["repeat", "brackets", "indices", "comma"])
def test_against_qs(style):
    is_comma = style == "comma"  # Only where it leaves the names raw does `qs` leave its commas.
    leaves = {"leaves": [*filter(None, WORDS), 7, True]} if is_comma else {}
    objects = seeded(depth=3, objects_in_arrays=style == "indices", **leaves)
    options = {"arrayFormat": style, "strictNullHandling": True, "encodeValuesOnly": is_comma}
    if is_comma:
        objects = [
            {f"k{at}": item for at, item in enumerate(each.values()) if not isinstance(item, dict)}
            for each in objects
        ]
    script = f"""const given = JSON.parse(require("fs").readFileSync(0, "utf8"));
        const options = {json.dumps(options)};
        console.log(JSON.stringify(given.map((each) => require("qs").stringify(each, options))))"""
    assert built(objects, arrays=style, mode="rfc3986") == answers(["node", "-e", script], objects)


@needing("php")
def test_against_php():
    """It writes a bool as 1 or 0, and leaves `null` out."""
    objects = seeded(depth=3, objects_in_arrays=True, leaves=[*WORDS, 0, -12, 1.5])
    script = """echo json_encode(array_map(fn($each) => http_build_query($each, "", "&", PHP_QUERY_RFC3986),
        json_decode(file_get_contents("php://stdin"), true)));"""
    assert built(objects, arrays="indices", mode="rfc3986") == answers(["php", "-r", script], objects)


def test_against_urllib():
    objects = seeded(depth=1, objects_in_arrays=False, leaves=[*WORDS, 0, 1.5])
    objects = [{name: item for name, item in each.items() if not isinstance(item, dict)} for each in objects]
    assert built(objects, mode="rfc3986") == [urlencode(each, True, quote_via=quote) for each in objects]


@pytest.mark.parametrize("style", ["repeat", "brackets", "indices"])
def test_the_page_copies_the_same_json_back(style):
    for each in seeded(depth=3, objects_in_arrays=True, leaves=[*WORDS, None])[:100]:
        state = after(opened("parse", json.dumps(each)), f"arrays={style}", "use-query")
        assert json.loads(state.tab.copy(state, "nested:q0")) == each


@pytest.mark.parametrize(
    ("data", "query", "codes"),
    [
        ('{"a": 1.10, "b": 1e400, "a": 12345678901234567890}', "a=1.10&b=1e400&a=12345678901234567890", ""),
        ('\ufeff[["a", "1"], ["a", null]]', "a=1&a", ""),
        ('{"a": [], "b": {"c": {}}, "d": 1}', "d=1", "left-out left-out"),
        ('{"a": [{"b": 1}, {"b": 2}]}', "a%5B0%5D%5Bb%5D=1&a%5B1%5D%5Bb%5D=2", "numbered-array"),
        ({"a": Decimal("1.10"), "b": (True, None)}, "a=1.10&b=true&b", ""),
        ("{}", "", ""),
    ],
)
def test_nothing_is_lost_unsaid(data, query, codes):
    result = urlchips.query(data)
    assert (result.output, [finding.code for finding in result.findings]) == (query, codes.split())


@pytest.mark.parametrize(
    ("text", "code", "says"),
    [
        ('{"a": 1,', "json-end", "column 9"),
        ('{"a": 1,\n}', "json-comma", "line"),
        ("{'a': 1}", "json-quotes", "column 2"),
        ("{a: 1}", "json", "column 2"),
        ("[1, 2]", "json-object", "object"),
        ('{"a":' * 20 + "1" + "}" * 20, "json-depth", "16"),
        ('{"a":' * 200_000, "json-depth", "16"),
    ],
    ids=lambda value: value[:12],
)
def test_a_fault_is_named(text, code, says):
    with pytest.raises(urlchips.Refusal, match=says) as raised:
        urlchips.query(text)
    assert raised.value.code == code


def test_the_page_says_where_json_is_broken_and_keeps_it():
    state = opened("parse", '{"a": 1,')
    assert "column 9" in tool(state)
    assert state.tab.text == '{"a": 1,'


@pytest.mark.parametrize("link", ["{{host}}/a?b=1", "{id}", "{a:b}.example/x", "[::1]:80/"])
def test_a_placeholder_is_no_json(link):
    assert output(opened("parse", link)) == link


def test_the_options_go_into_the_link():
    state = after(opened("parse", '{"t": ["a b", 2]}'), "arrays=comma", "spaces=plus")
    assert output(opened(**state.tab.link())) == "t=a+b,2"


def test_the_table_in_the_docs():
    for style, query, _ in rows("docs/reference/editing.md", "Arrays"):
        assert [urlchips.query('{"t": [1, 2]}', arrays=style.strip("`")).output] == quoted(query)
