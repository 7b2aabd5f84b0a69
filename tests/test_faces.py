"""The page's logic, the command, the API and a list give the same output and findings."""

import json
from contextlib import redirect_stdout
from io import StringIO

import pytest

import urlchips
from tests.checks.test_findings import EXAMPLES
from tests.support import tabs
from urlchips.cli import main
from urlchips.lists.results import SUMMARY_TAGS
from urlchips.tools.signed import with_warning

TEXTS = [
    *(text for _, text, *_ in EXAMPLES.values() if text.isprintable() and len(text) < 200),
    *(link["text"] for link in tabs.EXAMPLES.values() if link["tool"] != "list"),
    "a%2520b",
    "hello big world",
    "https://google.com/url?q=https://e.com/a%252520b%3Fgclid%3D1&amp;sa=D",
]
# The operation, its options, and the tab and action that run it in the page.
WAYS = [
    ("encode", {}, "encode", ""),
    ("encode", {"mode": "form", "charset": "latin1"}, "encode", ""),
    ("decode", {}, "decode", ""),
    ("decode", {"layers": "all"}, "decode", ""),
    ("decode", {"mode": "uri", "layers": "2", "charset": "koi8-r"}, "decode", ""),
    ("repair", {}, "parse", "repair"),
    ("clean", {}, "parse", "fix=tracker"),
    ("unwrap", {}, "parse", "fix=wrapped"),
]


def seen(output, findings):
    return output, [(f.code, f.severity, f.start, f.end) for f in findings]


def command(*args, **options):
    with redirect_stdout(StringIO()) as printed:
        main([*map(str, args), "--json", *(f"--{name}={value}" for name, value in options.items())])
    records = map(json.loads, printed.getvalue().splitlines())
    return [
        (one["output"], [(f["code"], f["severity"], f["start"], f["end"]) for f in one["findings"]])
        for one in records
    ]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(["https://e.com/", *TEXTS]), "utf-8")
    return tmp_path / "a.txt"


def in_list(file, steps, options):
    """From the command and from the page. Each list starts with a link, so that it has no header."""
    rows = command("batch", file, "--do", steps, **options)
    state = tabs.opened("list", file.read_text("utf-8"), do=steps, **options)
    report = state.tab.current(state).report
    assert list(report.results.outputs) == [output for output, _ in rows]
    assert [set(tags) - {*SUMMARY_TAGS, "duplicate"} for tags in report.tags] == [
        {code for code, *_ in findings} for _, findings in rows
    ]
    return rows[1:]


@pytest.mark.parametrize(("name", "options", "tab", "action"), WAYS)
def test_every_face_gives_the_same(name, options, tab, action, file):
    for text, row in zip(TEXTS, in_list(file, name, options), strict=True):
        result = getattr(urlchips, name)(text, **options)
        if name == "repair" and "wrapped" in {
            finding.code for finding in urlchips.parse(result.output).findings
        }:
            continue  # The page's button unwraps too.
        state = tabs.opened(tab, text, **options)
        in_page = seen(tabs.output(tabs.after(state, action)), state.tab.answer(state).findings)
        assert [seen(result.output, result.findings)] == command(name, text, **options) == [row] == [in_page]


@pytest.mark.parametrize("steps", ["clean,encode", "unwrap,repair,clean", "repair,decode", "decode,clean"])
def test_steps_follow_one_another(steps, file):
    order = steps.replace("unwrap,", "repair,unwrap,").split(",")
    by_api = [result.output for result in urlchips.batch(file, steps.split(","))][1:]
    for text, (output, _), other in zip(TEXTS, in_list(file, steps, {}), by_api, strict=True):
        for step in order:
            text = getattr(urlchips, step)(text).output
        assert output == other == text


def test_an_edit_of_a_signed_link_is_a_warning_everywhere():
    url = "https://e.com/?X-Amz-Signature=b&a=1"
    result, state = urlchips.edit(url, set={"a": "2"}), tabs.after(tabs.opened("parse", url), "value:q1=2")
    expected = (url[:-1] + "2", [("signed", "warning", 15, 32), ("secret", "note", 31, 32)])
    assert seen(result.output, result.findings) == command("edit", url, set="a=2")[0] == expected
    assert seen(tabs.output(state), with_warning(state, state.tab.answer(state).findings)) == expected


def test_a_later_steps_findings_are_reported(tmp_path):
    (tmp_path / "a.txt").write_text("https://e.com/東?gclid=1", "utf-8")
    [row] = urlchips.batch(tmp_path / "a.txt", ["clean", "encode"], charset="latin1")
    assert [finding.code for finding in row.findings] == ["tracker", "unmappable"]
